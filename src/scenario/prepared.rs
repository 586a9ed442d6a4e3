//! What each scenario tells the rest of the engine about a map.

use std::any::Any;
use std::sync::Arc;

use super::rules::{Diagonal, Rules};
use crate::map::{Bits, Cell, Map, Regions, Tile};
use crate::number::amount;
use crate::search::{
    Algorithm, Blocked, Engine, Heuristic, Observer, Query, Route, Spread, Stepper, Surfaces,
};
use crate::{Cancelled, OutOfMemory};

/// A cell that has changed.
pub(super) struct Edit {
    pub cell: Cell,
    pub before: Tile,
    pub after: Tile,
}

impl Edit {
    pub fn of(before: &Map, after: &Map, cells: Vec<Cell>) -> Vec<Self> {
        let edit = |cell| Self { cell, before: before.tile(cell), after: after.tile(cell) };
        cells.into_iter().map(edit).collect()
    }
}

/// A map made ready for searching under one scenario's rules. It keeps no layer that it has made
/// a copy of, so that a caller who drops the map gets the memory back.
pub(super) trait PreparedMap: Any + Send + Sync {
    fn blocked(&self, cell: Cell) -> Option<Blocked>;

    /// The ends are free cells, and the algorithm applies and has a goal if it needs one.
    fn start(&self, query: Query, engine: &Engine, observer: &mut Observer) -> Box<dyn Stepper>;

    /// The value of a legal path of at least one cell, by the scenario's own formula.
    fn price(&self, path: &[Cell]) -> f64;

    fn reachable(&self, start: Cell) -> Bits;

    /// A copy that shares its tables until it is edited.
    fn duplicate(&self) -> Arc<dyn PreparedMap>;

    /// Mends what these edits touch. False, with nothing changed, if the map must be prepared anew.
    fn edit(&mut self, map: &Map, edits: &[Edit]) -> bool;

    /// Why an algorithm that the scenario offers does not apply to this map or these rules.
    fn refusal(&self, _algorithm: Algorithm) -> Option<&'static str> {
        None
    }

    /// The route along a path that a search has found, which may jump over cells.
    fn route(&self, cells: Vec<Cell>) -> Route {
        Route { cost: self.price(&cells), cells, waypoints: Vec::new() }
    }

    /// The value of a path, given that of all but its last move and that of the last move.
    fn combine(&self, before: f64, last: f64) -> f64 {
        before + last
    }

    /// How much worse a route is than a best one, in words, if it is worse at all.
    fn shortfall(&self, route: &Route, best: &Route) -> Option<String> {
        excess_cost(route, best, 1e-12)
    }

    /// Whether its searches add rounded costs.
    fn rounds_costs(&self) -> bool {
        false
    }

    /// What there is to say about a route beyond its cost and moves.
    fn route_facts(&self, _route: &Route) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn overestimates(&self, _heuristic: Heuristic) -> bool {
        false
    }

    /// Sets of cells that no path leaves, where those are quick to find.
    fn regions(&self) -> Option<Regions> {
        None
    }

    /// The rule that stands between two free cells that no path joins, if a rule does.
    fn barrier(&self, _start: Cell, _goal: Cell) -> Option<String> {
        None
    }

    /// Builds whatever will repay itself over these queries of `auto`.
    fn prepare(&self, _queries: &[(Cell, Cell)], _engine: &Engine) {}

    /// `None` unless costs add up to one number.
    fn spread(&self, _spread: Spread, _engine: &Engine) -> Option<Result<Surfaces, Cancelled>> {
        None
    }
}

/// By how much a route is dearer than the best, unless by less than the part that is `noise`.
pub(super) fn excess_cost(route: &Route, best: &Route, noise: f64) -> Option<String> {
    let gap = route.cost - best.cost;
    (gap > best.cost * noise).then(|| {
        let percent = amount(100.0 * gap / best.cost);
        format!("{} ({percent}%) dearer than the best, {}", amount(gap), amount(best.cost))
    })
}

pub(super) fn excess_moves(route: &Route, best: &Route) -> Option<String> {
    let [made, needed] = [route, best].map(|route| route.moves() as f64);
    (made > needed).then(|| format!("{} moves where {} would do", amount(made), amount(needed)))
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
    /// A diagonal of 1.4 or 1 is asked for, on a grid whose cells are not all one square.
    #[error(
        "a diagonal of {0} does not apply: these cells are not all one square, so each move has its true length"
    )]
    Diagonal(Diagonal),
    /// An estimate is set by hand where it cannot be.
    #[error("the estimate at {0} {1}")]
    Estimate(Cell, &'static str),
    /// Sixteen moves are asked for beside a rule that has no price for a knight's move.
    #[error("16 moves do not go with {0}")]
    Sixteen(&'static str),
    /// There is not enough memory to search the map.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

impl Rules {
    /// Whether every number is in its range.
    pub fn check(&self) -> Result<(), RuleError> {
        let settings = [
            ("the climb weight", Some(self.climb), 0.0..=1e6, "from 0 to 1,000,000"),
            ("the unit size", Some(self.unit_size.into()), 1.0..=1000.0, "from 1 to 1000 cells"),
            ("the sea level", self.sea_level, -1e30..=1e30, "a number of metres"),
            ("the greatest grade", self.max_grade, 0.0..=90.0, "from 0 to 90 degrees"),
            ("the greatest slope", self.max_slope, 0.0..=90.0, "from 0 to 90 degrees"),
            ("the trail factor", Some(self.trail_factor), 0.0..=1e6, "from 0 to 1,000,000"),
            ("the cell size", self.cell_size, 1e-6..=1e7, "from 0.000001 to 10,000,000 metres"),
        ];
        settings.into_iter().try_for_each(|(name, value, allowed, range)| match value {
            Some(value) if !allowed.contains(&value) => {
                Err(RuleError::OutOfRange { name, value, range })
            }
            _ => Ok(()),
        })
    }
}
