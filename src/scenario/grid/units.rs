//! The units in which a grid's searches count, chosen to suit its weights and its cells.

use super::lengths::Lengths;
use crate::map::WeightRange;
use crate::scenario::prepared::RuleError;
use crate::scenario::rules::{Diagonal, Moves, Rules};
use crate::scenario::zones::Zones;
use crate::search::bucketed::MAX_MOVE_COST;
use crate::search::raster::{Cost, Layout, Metric, real};

/// The units in the cheapest move. Rounding a move down then errs by less than 7e-6 of it, and the
/// vectors still have room for weights from 1 to 1000.
const FINE_UNITS: f64 = 160_000.0;

pub(super) struct Units {
    /// Half of each move's cost at weight 1, to be multiplied by the sum of two weights.
    pub halves: Zones<[f64; 8]>,
    /// A quarter of each knight's move's, to be multiplied by the sum of four.
    pub quarters: Option<Zones<[f64; 8]>>,
    pub metric: Metric,
    pub per_cost: f64,
    /// `None` where moves are free, or too unlike for the vectors. They are then not rounded.
    pub max_cost: Option<Cost>,
    /// Whether every move costs a whole number of them.
    pub are_exact: bool,
}

impl Units {
    pub fn new(
        lengths: &Lengths,
        range: WeightRange,
        layout: &Layout,
        rules: &Rules,
    ) -> Result<Self, RuleError> {
        let has_diagonals = rules.moves != Moves::Four;
        let Some(side) = lengths.side.filter(|_| range.are_digits) else {
            return Self::fine(lengths, range, rules.layouts(layout.size), has_diagonals);
        };
        // A float holds each of these exactly, even at the weight 9.
        let (straight, diagonal) = match rules.diagonal {
            // A convergent of √2, off by one part in 10^12.
            Diagonal::Sqrt2 => (941_664, 1_331_714),
            Diagonal::OnePointFour => (1_000_000, 1_400_000),
            Diagonal::One => (1_000_000, 1_000_000),
        };
        let half = |(dx, dy)| real(if dx != 0 && dy != 0 { diagonal } else { straight }) / 2.0;
        Ok(Self {
            halves: Zones::new(&lengths.sizes, layout, |_| layout.deltas.map(half)),
            quarters: None,
            metric: Metric::new(straight, straight, diagonal, has_diagonals),
            per_cost: real(straight) / side,
            max_cost: Some(2 * straight * range.greatest as Cost),
            are_exact: true,
        })
    }

    pub fn are_rounded(&self) -> bool {
        !self.are_exact && self.max_cost.is_some()
    }

    fn fine(
        lengths: &Lengths,
        range: WeightRange,
        (layout, knight_layout): (Layout, Option<Layout>),
        has_diagonals: bool,
    ) -> Result<Self, RuleError> {
        let scaled_runs = |layout: &Layout, scale: f64| {
            Zones::new(&lengths.sizes, layout, |cell| {
                layout.deltas.map(|delta| scale * lengths.sizes.run(cell, delta))
            })
        };
        let runs = scaled_runs(&layout, 1.0);
        if let Some(value) = runs.all().find(|run| !(1e-100..1e100).contains(run)) {
            return Err(RuleError::OutOfRange {
                name: "the cell size",
                value,
                range: "a length above 0",
            });
        }
        let shortest @ [east, south, _] = runs.least(&layout);
        let per_cost = FINE_UNITS / (east.min(south) * f64::from(range.least_positive));

        let at_least_weight = |run: f64| run * per_cost * f64::from(range.least);
        let mut metric = Metric::below(shortest.map(at_least_weight), has_diagonals);
        let mut longest = runs.all().fold(0.0, f64::max);
        if let Some(layout) = &knight_layout {
            let runs = scaled_runs(layout, 1.0);
            metric = metric.with_knight_moves(runs.least_of_knight(layout).map(at_least_weight));
            longest = runs.all().fold(longest, f64::max);
        }

        // As the vectors work it out, so that it is infinite wherever their floats would be.
        let max_cost = ((longest * per_cost / 2.0) as f32 * (4.0 * range.greatest) / 2.0) as Cost;
        Ok(Self {
            halves: scaled_runs(&layout, per_cost / 2.0),
            quarters: knight_layout.map(|layout| scaled_runs(&layout, per_cost / 4.0)),
            metric,
            per_cost,
            max_cost: (range.least > 0.0 && max_cost <= MAX_MOVE_COST).then_some(max_cost),
            are_exact: false,
        })
    }
}
