//! The formulas for lengths, costs and times over terrain, in full precision.

use std::ops::Range;
use std::sync::Arc;

use super::cost::{ASCENT_PACE, QUICKEST_PACE, TOP_SPEED, move_cost};
use super::friction::PaddedFriction;
use crate::map::{Cell, CellSizes, Layer, Map, Runs, Size, Spacing};
use crate::scenario::rules::{CostModel, Rules};
use crate::search::Blocked;
use crate::search::raster::{Layout, crossed};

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
    /// A graph's own copy, which has none for blocked cells, with its friction.
    Padded(Layout, Vec<f32>, Option<PaddedFriction>),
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
    /// The seconds it takes: its cost where that is a time, or else by Tobler's hiking function, which
    /// is infinite if a move is steeper than 60°.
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
    pub(super) fn over(
        self,
        layout: Layout,
        padded: Vec<f32>,
        friction: Option<PaddedFriction>,
    ) -> Self {
        Self {
            map: self.map.blank(),
            elevations: Elevations::Padded(layout, padded, friction),
            ..self
        }
    }

    pub(super) fn row(&self, y: u32) -> &[f32] {
        match &self.elevations {
            Elevations::OfMap(layer) => layer.row(y),
            Elevations::Padded(layout, padded, _) => &padded[layout.row(y)],
        }
    }

    /// A graph's own heights, by node.
    #[inline(always)]
    pub(super) fn padded(&self) -> &[f32] {
        match &self.elevations {
            Elevations::OfMap(_) => &[],
            Elevations::Padded(_, padded, _) => padded,
        }
    }

    #[inline(always)]
    pub(super) fn padded_friction(&self) -> Option<(&Layout, &PaddedFriction)> {
        match &self.elevations {
            Elevations::Padded(layout, _, Some(friction)) => Some((layout, friction)),
            _ => None,
        }
    }

    pub(super) fn set_height(&mut self, cell: Cell, height: f32) {
        match &mut self.elevations {
            Elevations::OfMap(layer) => layer.set(cell, height),
            Elevations::Padded(layout, padded, _) => padded[layout.node(cell).index()] = height,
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
        let slopes = path.array_windows().flat_map(|&[from, to]| self.slopes(from, to));
        let survey = slopes.fold(Survey::default(), |so_far, (run, rise)| Survey {
            distance: so_far.distance + run,
            ascent: so_far.ascent + rise.max(0.0),
            descent: so_far.descent + (-rise).max(0.0),
            steepest_grade: so_far.steepest_grade.max(libm::atan(rise.abs() / run).to_degrees()),
            walking_time: so_far.walking_time + walking_seconds(run, rise),
        });
        if self.model.is_time() {
            Survey { walking_time: self.price(path), ..survey }
        } else {
            survey
        }
    }

    /// The cost of a path of moves between cells that have elevations, whether or not the rules allow it.
    pub fn price(&self, path: &[Cell]) -> f64 {
        path.array_windows().fold(0.0, |cost, &[from, to]| cost + self.cost(from, to))
    }

    /// The distance from the start and the elevation at each cell of a path, in metres.
    pub fn profile(&self, path: &[Cell]) -> Vec<[f64; 2]> {
        let runs = path.array_windows().map(|&[from, to]| self.sizes.between(from, to));
        let runs = std::iter::once(0.0).chain(runs);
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

    /// The least that a move can cost at a friction of 1, whatever it rises.
    pub(super) fn least_cost(&self, from: Cell, (dx, dy): (i32, i32)) -> f64 {
        match self.model {
            CostModel::Classic => CLASSIC_RUNS[usize::from(dx != 0 && dy != 0)],
            CostModel::Ground => self.sizes.run(from, (dx, dy)),
            CostModel::Hiking => self.sizes.run(from, (dx, dy)) / TOP_SPEED,
            CostModel::Naismith => self.sizes.run(from, (dx, dy)) * QUICKEST_PACE,
        }
    }

    /// What a metre up adds to a move, where that does not depend on its length.
    pub(super) fn climb(&self) -> f64 {
        match self.model {
            CostModel::Classic | CostModel::Ground => self.rules.climb,
            CostModel::Hiking => 0.0,
            CostModel::Naismith => ASCENT_PACE,
        }
    }

    pub(super) fn cost(&self, from: Cell, to: Cell) -> f64 {
        let (least, crossed) = (self.least_cost(from, from.delta(to)), crossed(from, to));
        let least = if crossed.is_some() { least / 2.0 } else { least };
        let cost =
            |(run, rise): (f64, f64)| move_cost(self.model, least, rise, run.recip(), self.climb());
        let mean =
            |[a, b]: [Cell; 2]| f64::from(self.friction(a)).midpoint(self.friction(b).into());
        let friction = crossed.map_or(mean([from, to]), |it| mean([from, to]).midpoint(mean(it)));
        self.slopes(from, to).map(cost).sum::<f64>() * friction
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

    /// A move's run and rise. A knight's move has two halves, which meet at the mean height of the
    /// cells that it crosses.
    fn slopes(&self, from: Cell, to: Cell) -> impl Iterator<Item = (f64, f64)> {
        let (run, rise) = (self.sizes.between(from, to), self.rise(from, to));
        let slopes = match crossed(from, to) {
            None => [Some((run, rise)), None],
            Some([a, b]) => {
                let first = self.rise(from, a).midpoint(self.rise(from, b));
                [Some((run / 2.0, first)), Some((run / 2.0, rise - first))]
            }
        };
        slopes.into_iter().flatten()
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
