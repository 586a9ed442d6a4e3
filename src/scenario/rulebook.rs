//! What each scenario tells the rest of the engine.

use std::any::Any;
use std::sync::Arc;

use super::{Route, Rules, Scenario, Scene, grid, knight, mountains, roads};
use crate::OutOfMemory;
use crate::map::{Cell, Layer, Regions, Size};
use crate::search::{Algorithm, AnyKernel, Ends, Engine, FloodSpace, Heuristic, Method};

/// Why a cell cannot be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::FromRepr)]
#[repr(u8)]
pub enum Blocked {
    /// It holds a wall.
    #[strum(to_string = "a wall")]
    Wall,
    /// It holds a wall on a road map, or lies in a flat sea or a lake.
    #[strum(to_string = "water")]
    Water,
    /// It is the bed of the sea.
    #[strum(to_string = "below sea level")]
    Sea,
    /// It has no elevation.
    #[strum(to_string = "a cell with no data")]
    NoData,
    /// Its slope is over the limit.
    #[strum(to_string = "steeper than the slope limit")]
    Steep,
}

/// Why a scene's rules cannot be applied to its map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RuleError {
    /// A number is outside its range.
    #[error("{name} is {value}, but must be {range}")]
    OutOfRange {
        /// The setting.
        name: &'static str,
        /// What it was.
        value: f64,
        /// What it may be.
        range: &'static str,
    },
    /// One move could cost tens of millions of times another.
    #[error(
        "elevations from {0:e} to {1:e} m are too far apart for this climb weight and cell size; \
         the file may hold a no-data value that it does not declare"
    )]
    Extreme(f32, f32),
    /// There is not enough memory to search the map.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

/// Which way paths run from the cell that a cost surface is measured at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Outward,
    Inward,
}

/// What a search would find, less the route's cells.
pub(crate) struct Measure {
    /// `None` where there is no path.
    pub cost_and_moves: Option<(f64, usize)>,
    pub expanded: usize,
}

/// A map made ready for searching under one scenario's rules. It keeps no layer that it has made
/// a copy of, so that a caller who drops the map gets the memory back.
pub(super) trait Rulebook: Any + Send + Sync {
    fn blocked(&self, cell: Cell) -> Option<Blocked>;

    /// Why an algorithm that the scenario offers does not apply to this map or these rules.
    fn refusal(&self, _algorithm: Algorithm) -> Option<&'static str> {
        None
    }

    /// The ends are free cells, and the algorithm applies and has a goal if it needs one.
    fn kernel(&self, engine: &Engine, ends: Ends, method: Method) -> AnyKernel;

    /// The value of a legal path of at least one cell, by the scenario's own formula.
    fn price(&self, path: &[Cell]) -> f64;

    /// The value of a path, given that of all but its last move and that of the last move.
    fn combine(&self, before: f64, last: f64) -> f64 {
        before + last
    }

    /// What there is to say about a route beyond its cost and moves.
    fn particulars(&self, _route: &Route) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn overestimates(&self, heuristic: Heuristic) -> bool;

    /// Sets of cells that no path leaves, where those are quick to find.
    fn regions(&self) -> Option<Regions>;

    /// The rule that stands between two free cells that no path joins, if a rule does.
    fn barrier(&self, _start: Cell, _goal: Cell) -> Option<String> {
        None
    }

    /// Builds whatever will repay itself over these queries.
    fn prepare(&self, _engine: &Engine, _queries: &[(Cell, Cell)], _algorithm: Algorithm) {}

    /// What `auto` finds between two free cells, where that is quicker to say than the route.
    fn measure(&self, _start: Cell, _goal: Cell) -> Option<Measure> {
        None
    }

    /// Each cell's cost from or to one cell, in scenarios whose costs add up to one number.
    fn surface(&self, _engine: &Engine, _cell: Cell, _way: Way) -> Option<Layer<f32>> {
        None
    }
}

pub(super) fn rulebook(scene: &Scene) -> Result<Arc<dyn Rulebook>, RuleError> {
    let rules =
        Rules { corners: scene.rules.corner_rule(scene.scenario, &scene.map), ..scene.rules };
    Ok(match scene.scenario {
        Scenario::Grid => Arc::new(grid::Grid::new(&scene.map, rules)),
        Scenario::Mountains => Arc::new(mountains::Mountains::new(&scene.map, rules)?),
        Scenario::Knight => Arc::new(knight::Knight::new(&scene.map)),
        Scenario::Roads => Arc::new(roads::RoadMap::new(&scene.map)),
    })
}

/// Whether these queries' searches would cover a map often enough to repay a table built over it.
pub(super) fn cover_often(size: Size, queries: &[(Cell, Cell)]) -> bool {
    const COVERINGS: u64 = 6;
    let reach = |(start, goal): &(Cell, Cell)| {
        let (columns, rows) = start.span(*goal);
        u64::from(columns.max(rows)).pow(2).min(size.area() as u64)
    };
    queries.iter().map(reach).sum::<u64>() >= COVERINGS * size.area() as u64
}

/// [`Rulebook::surface`] for any space that floods. Cells out of reach are infinite.
pub(super) fn surface_of<S: FloodSpace>(
    space: &S,
    engine: &Engine,
    cell: Cell,
    way: Way,
) -> Layer<f32> {
    let space = if way == Way::Inward { space.reversed() } else { space.clone() };
    let layout = space.layout();
    let mut costs = vec![f32::INFINITY; layout.size.area()];
    engine.cover(&space, cell, |node, cost| {
        costs[layout.size.index(layout.cell(node))] = space.reading(cost).value as f32;
    });
    Layer::new(layout.size, costs)
}
