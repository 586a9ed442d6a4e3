//! The spec's formulas for lengths, costs and times over terrain, in full precision.

use std::sync::Arc;

use crate::map::{Cell, Layer, Map, Spacing};
use crate::scenario::{CostModel, Rules};
use crate::search::Layout;

/// The lengths of a straight and a diagonal move under `classic`, and where no cell size is known.
pub(super) const CLASSIC_RUNS: [f64; 2] = [1840.0, 2601.0];
/// Tobler's hiking function: the top speed, the rise over run that it is reached at, and how fast
/// speed falls away from there.
pub(super) const TOP_SPEED: f64 = 6.0 / 3.6;
pub(super) const EASIEST_GRADE: f64 = -0.05;
pub(super) const SLOWING: f64 = 3.5;

/// Measures routes over a map's terrain.
#[derive(Clone, Debug)]
pub struct Ground {
    pub(super) map: Map,
    elevations: Elevations,
    pub(super) rules: Rules,
    pub(super) model: CostModel,
}

#[derive(Clone, Debug)]
enum Elevations {
    OfMap(Layer<f32>),
    /// A graph's own copy, which has none for blocked cells.
    Padded(Layout, Arc<Vec<f32>>),
}

/// A route's figures on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Survey {
    /// Its length on the map, in metres.
    #[serde(rename = "distance_m")]
    pub distance: f64,
    /// The metres climbed.
    #[serde(rename = "ascent_m")]
    pub ascent: f64,
    /// The metres descended.
    #[serde(rename = "descent_m")]
    pub descent: f64,
    /// Its steepest move, up or down, in degrees.
    #[serde(rename = "steepest_grade_degrees")]
    pub steepest_grade: f64,
    /// The seconds it takes by Tobler's hiking function.
    #[serde(rename = "walking_time_s")]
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
        }
    }

    /// The same ground for free cells, holding none of the map's layers.
    pub(super) fn over(self, layout: Layout, padded: Arc<Vec<f32>>) -> Self {
        Self { map: self.map.blank(), elevations: Elevations::Padded(layout, padded), ..self }
    }

    pub(super) fn row(&self, y: u32) -> &[f32] {
        match &self.elevations {
            Elevations::OfMap(layer) => layer.row(y),
            Elevations::Padded(layout, padded) => &padded[layout.row(y)],
        }
    }

    pub(super) fn height(&self, cell: Cell) -> f32 {
        self.row(cell.y)[cell.x as usize]
    }

    /// A path's distance, climb and time.
    pub fn survey(&self, path: &[Cell]) -> Survey {
        self.moves(path).fold(Survey::default(), |so_far, (run, rise)| Survey {
            distance: so_far.distance + run,
            ascent: so_far.ascent + rise.max(0.0),
            descent: so_far.descent + (-rise).max(0.0),
            steepest_grade: so_far.steepest_grade.max(libm::atan(rise.abs() / run).to_degrees()),
            walking_time: so_far.walking_time + hiking_seconds(run, rise),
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

    /// The size of a cell halfway down the map: as stated, or else as `classic` has it.
    pub fn cell_size(&self) -> Spacing {
        self.spacing(f64::from(self.map.size().height()) / 2.0)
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

    pub(super) fn spacing(&self, rows_down: f64) -> Spacing {
        let assumed = Spacing { east: CLASSIC_RUNS[0], south: CLASSIC_RUNS[0] };
        let Spacing { east, south } = self.rules.spacing(&self.map, rows_down).unwrap_or(assumed);
        // A row on a pole has no width, and a move must cost something.
        Spacing { east: east.max(south * 1e-4), south }
    }

    /// Whether every row's cells are one size.
    pub(super) fn is_uniform(&self) -> bool {
        let is_flat = |georeference: &crate::map::Georeference| {
            matches!(georeference.unit, crate::map::Unit::Length(_))
        };
        self.rules.cell_size.is_some() || self.map.georeference.as_ref().is_none_or(is_flat)
    }

    /// The ground length of a move from row `y`, at the move's own latitude.
    pub(super) fn run(&self, y: u32, (dx, dy): (i32, i32)) -> f64 {
        let Spacing { east, south } = self.spacing(f64::from(y) + 0.5 + f64::from(dy) / 2.0);
        match (dx, dy) {
            (_, 0) => east,
            (0, _) => south,
            _ if self.rules.spacing(&self.map, 0.0).is_none() => CLASSIC_RUNS[1],
            _ => libm::hypot(east, south),
        }
    }

    /// The least that a move can cost, whatever it rises.
    pub(super) fn least_cost(&self, y: u32, (dx, dy): (i32, i32)) -> f64 {
        match self.model {
            CostModel::Classic => CLASSIC_RUNS[usize::from(dx != 0 && dy != 0)],
            CostModel::Ground => self.run(y, (dx, dy)),
            CostModel::Hiking => self.run(y, (dx, dy)) / TOP_SPEED,
        }
    }

    /// The cost of a move between adjacent cells.
    pub(super) fn cost(&self, from: Cell, to: Cell) -> f64 {
        match self.model {
            CostModel::Hiking => {
                hiking_seconds(self.run(from.y, delta(from, to)), self.rise(from, to))
            }
            _ => {
                self.least_cost(from.y, delta(from, to))
                    + self.rules.climb * self.rise(from, to).abs()
            }
        }
    }

    /// The greatest rise over run that a move may have.
    pub(super) fn steepest_allowed(&self) -> f64 {
        let limits = self
            .rules
            .max_grade
            .into_iter()
            .chain((self.model == CostModel::Hiking).then_some(60.0));
        limits
            .filter(|&degrees| degrees < 90.0)
            .map(|degrees| libm::tan(degrees.to_radians()))
            .fold(f64::INFINITY, f64::min)
    }

    pub(super) fn rise(&self, from: Cell, to: Cell) -> f64 {
        f64::from(self.height(to)) - f64::from(self.height(from))
    }

    /// Each move's run and rise.
    fn moves(&self, path: &[Cell]) -> impl Iterator<Item = (f64, f64)> {
        path.windows(2)
            .map(|pair| (self.run(pair[0].y, delta(pair[0], pair[1])), self.rise(pair[0], pair[1])))
    }
}

fn delta(from: Cell, to: Cell) -> (i32, i32) {
    (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32)
}

fn hiking_seconds(run: f64, rise: f64) -> f64 {
    run / TOP_SPEED * libm::exp(SLOWING * (rise / run - EASIEST_GRADE).abs())
}
