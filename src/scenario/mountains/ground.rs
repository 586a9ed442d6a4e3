//! The formulas for lengths, costs and times over terrain, in full precision.

use std::ops::Range;
use std::sync::Arc;

use super::cost::{TOP_SPEED, move_cost};
use crate::map::{Cell, CellSizes, Layer, Map, Runs, Size, Spacing};
use crate::scenario::rules::{CostModel, Rules};
use crate::search::Blocked;
use crate::search::raster::Layout;

/// The lengths of a straight and a diagonal move under `classic`, and where no cell size is known.
pub(super) const CLASSIC_RUNS: [f64; 2] = [1840.0, 2601.0];
/// In degrees. Anything steeper is a climb and not a walk.
const STEEPEST_WALK: f64 = 60.0;

/// Measures routes over a map's terrain.
#[derive(Clone, Debug)]
pub struct Ground {
    pub(super) map: Map,
    elevations: Elevations,
    pub(super) rules: Rules,
    pub(super) model: CostModel,
    pub(super) sizes: Arc<CellSizes>,
}

#[derive(Clone, Debug)]
enum Elevations {
    OfMap(Layer<f32>),
    /// A graph's own copy, which has none for blocked cells.
    Padded(Layout, Vec<f32>),
}

/// A route's figures on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Survey {
    /// Its length on the map, in metres.
    #[cfg_attr(feature = "serde", serde(rename = "distance_m"))]
    pub distance: f64,
    /// The metres climbed.
    #[cfg_attr(feature = "serde", serde(rename = "ascent_m"))]
    pub ascent: f64,
    /// The metres descended.
    #[cfg_attr(feature = "serde", serde(rename = "descent_m"))]
    pub descent: f64,
    /// Its steepest move, up or down, in degrees.
    #[cfg_attr(feature = "serde", serde(rename = "steepest_grade_degrees"))]
    pub steepest_grade: f64,
    /// The seconds it takes by Tobler's hiking function. Infinite if a move is steeper than 60°.
    #[cfg_attr(feature = "serde", serde(rename = "walking_time_s"))]
    pub walking_time: f64,
}

impl Ground {
    /// A map with no elevation layer is level at 0 m.
    pub fn new(map: &Map, rules: Rules) -> Self {
        let heights = map.elevation().cloned().unwrap_or_else(|| Layer::filled(map.size(), 0.0));
        Self {
            map: map.clone(),
            elevations: Elevations::OfMap(heights),
            rules,
            model: rules.cost_model(map),
            sizes: rules.cell_sizes(map).unwrap_or_else(|| assumed_sizes(map.size())),
        }
    }

    /// The same ground for free cells, holding none of the map's layers.
    pub(super) fn over(self, layout: Layout, padded: Vec<f32>) -> Self {
        Self { map: self.map.blank(), elevations: Elevations::Padded(layout, padded), ..self }
    }

    pub(super) fn row(&self, y: u32) -> &[f32] {
        match &self.elevations {
            Elevations::OfMap(layer) => layer.row(y),
            Elevations::Padded(layout, padded) => &padded[layout.row(y)],
        }
    }

    /// A graph's own heights, by node.
    #[inline(always)]
    pub(super) fn padded(&self) -> &[f32] {
        match &self.elevations {
            Elevations::OfMap(_) => &[],
            Elevations::Padded(_, padded) => padded,
        }
    }

    pub(super) fn set_height(&mut self, cell: Cell, height: f32) {
        match &mut self.elevations {
            Elevations::OfMap(layer) => layer.set(cell, height),
            Elevations::Padded(layout, padded) => padded[layout.node(cell).index()] = height,
        }
    }

    pub(in crate::scenario) fn height(&self, cell: Cell) -> f32 {
        self.row(cell.y)[cell.x as usize]
    }

    /// Which cells are water or too steep, or `None` if none is. It leaves out those that are water
    /// only for being below [`Ground::sea_level`].
    pub fn hazards(&self) -> Option<Layer<Option<Blocked>>> {
        let (mut hazards, size) = (None, self.map.size());
        self.each_hazard(|y, columns, why| {
            let layer = hazards.get_or_insert_with(|| Layer::filled(size, None));
            let run = &mut layer.values_mut()[size.index(Cell::new(columns.start, y))..];
            run[..columns.len()].iter_mut().for_each(|hazard| *hazard = hazard.or(Some(why)));
        });
        hazards
    }

    /// The row and columns of each run of them. Where runs overlap, the first gives the cause.
    pub(super) fn each_hazard(&self, mut found: impl FnMut(u32, Range<u32>, Blocked)) {
        self.each_run_of_water(&mut found);
        self.each_steep_cell(|Cell { x, y }| found(y, x..x + 1, Blocked::Steep));
    }

    /// A path's distance, climb and time.
    pub fn survey(&self, path: &[Cell]) -> Survey {
        self.moves(path).fold(Survey::default(), |so_far, (run, rise)| Survey {
            distance: so_far.distance + run,
            ascent: so_far.ascent + rise.max(0.0),
            descent: so_far.descent + (-rise).max(0.0),
            steepest_grade: so_far.steepest_grade.max(libm::atan(rise.abs() / run).to_degrees()),
            walking_time: so_far.walking_time + walking_seconds(run, rise),
        })
    }

    /// The distance from the start and the elevation at each cell of a path, in metres.
    pub fn profile(&self, path: &[Cell]) -> Vec<[f64; 2]> {
        let runs = std::iter::once(0.0).chain(self.moves(path).map(|(run, _)| run));
        let distances = runs.scan(0.0, |distance, run| {
            *distance += run;
            Some(*distance)
        });
        distances.zip(path).map(|(distance, &cell)| [distance, self.height(cell).into()]).collect()
    }

    /// The size of a cell in the middle of the map: on the ground, or else as `classic` has it.
    pub fn cell_size(&self) -> Spacing {
        let size = self.map.size();
        self.sizes.spacing(Cell::new(size.width() / 2, size.height() / 2))
    }

    /// The cell size in words, saying so where it is only assumed.
    pub fn describe_cell_size(&self) -> String {
        let Spacing { east, south } = self.cell_size();
        let [east, south] =
            [east, south].map(|side| crate::number::grouped(side, if side < 10.0 { 3 } else { 1 }));
        let sides = if east == south { east } else { format!("{east} × {south}") };
        format!(
            "{sides} m{}",
            if self.rules.middle_spacing(&self.map).is_some() { "" } else { " (assumed)" }
        )
    }

    /// The least that a move can cost, whatever it rises.
    pub(super) fn least_cost(&self, from: Cell, (dx, dy): (i32, i32)) -> f64 {
        match self.model {
            CostModel::Classic => CLASSIC_RUNS[usize::from(dx != 0 && dy != 0)],
            CostModel::Ground => self.sizes.run(from, (dx, dy)),
            CostModel::Hiking => self.sizes.run(from, (dx, dy)) / TOP_SPEED,
        }
    }

    /// The cost of a move between adjacent cells.
    pub(super) fn cost(&self, from: Cell, to: Cell) -> f64 {
        let (least, run) = (self.least_cost(from, from.delta(to)), self.sizes.between(from, to));
        move_cost(self.model, least, self.rise(from, to), run.recip(), self.rules.climb)
    }

    /// The steepest move allowed, in degrees, if there is a limit.
    pub fn greatest_grade(&self) -> Option<f64> {
        let degrees = match (self.model, self.rules.max_grade) {
            (CostModel::Classic, given) => given?,
            (CostModel::Hiking, Some(given)) => given.min(STEEPEST_WALK),
            (_, given) => given.unwrap_or(STEEPEST_WALK),
        };
        (degrees < 90.0).then_some(degrees)
    }

    /// The same as rise over run.
    pub(super) fn steepest_allowed(&self) -> f64 {
        self.greatest_grade().map_or(f64::INFINITY, |degrees| libm::tan(degrees.to_radians()))
    }

    pub(super) fn rise(&self, from: Cell, to: Cell) -> f64 {
        f64::from(self.height(to)) - f64::from(self.height(from))
    }

    /// Each move's run and rise.
    fn moves(&self, path: &[Cell]) -> impl Iterator<Item = (f64, f64)> {
        path.array_windows().map(|&[from, to]| (self.sizes.between(from, to), self.rise(from, to)))
    }
}

fn assumed_sizes(size: Size) -> Arc<CellSizes> {
    let [straight, diagonal] = CLASSIC_RUNS;
    Arc::new(CellSizes::uniform(size, Runs::square(straight, diagonal)))
}

/// Tobler's function grows without bound on a cliff. The margin is for a search's rounding.
fn walking_seconds(run: f64, rise: f64) -> f64 {
    let is_walkable = rise.abs() <= run * libm::tan(STEEPEST_WALK.to_radians()) * (1.0 + 1e-6);
    if is_walkable {
        move_cost(CostModel::Hiking, run / TOP_SPEED, rise, run.recip(), 0.0)
    } else {
        f64::INFINITY
    }
}
