//! Moves over terrain, in whole units chosen to suit the map.

mod vectors;

use std::sync::Arc;

use super::cost::move_cost;
use super::ground::Ground;
use super::heights::{HeightRange, greatest_rise};
use crate::map::Cell;
use crate::scenario::prepared::RuleError;
use crate::scenario::rules::{CostModel, Moves as MoveRule};
use crate::scenario::zones::Zones;
use crate::search::Reading;
use crate::search::bucketed::{MAX_MOVE_COST, VectorSpace};
use crate::search::raster::{Cost, Layout, Metric, Moves, Node, RasterSpace, directions_in};

/// The units in the cheapest move where costs are fractional. Rounding a move then errs by at most
/// 3e-5 of it, and a path found is within 1e-4 of the best.
const FINE_UNITS: f64 = 16_384.0;
/// A float holds every whole number up to this, with room for a doubled climb.
const EXACT_IN_FLOAT: Cost = 1 << 23;
/// A move that costs more than this comes from a value that is no elevation.
const MAX_SENSIBLE_COST: f64 = (1_u64 << 40) as f64;

/// What each move is like from one kind of cell.
#[derive(Clone, Copy)]
struct Lengths {
    least_costs: [f32; 8],
    greatest_rises: [f32; 8],
    per_run: [f32; 8],
}

#[derive(Clone)]
pub(super) struct MountainSpace {
    pub ground: Arc<Ground>,
    /// Whether the units suit a move between any two heights in the map's range.
    pub allows_any_rise: bool,
    layout: Layout,
    metric: Metric,
    lengths: Arc<Zones<Lengths>>,
    /// Allowed moves by the mask of free neighbours, unless every free neighbour is allowed.
    corner_rule: Option<Arc<[u8; 256]>>,
    units_per_cost: f64,
    units_per_rise: f32,
    /// `None` where moves are too dear for the vectors, and are priced one by one.
    max_cost: Option<Cost>,
    is_reversed: bool,
    /// Where set, costs are reduced by the climb that remains to this height.
    goal_height: Option<f32>,
}

impl MountainSpace {
    pub fn new(ground: Ground, layout: Layout, range: &HeightRange) -> Result<Self, RuleError> {
        let rules = ground.rules;
        let least_from = |cell: Cell| layout.deltas.map(|delta| ground.least_cost(cell, delta));
        let least_costs = Zones::new(&ground.sizes, &layout, least_from);
        let least @ [east, south, diagonal] = least_costs.least();

        let is_hiking = ground.model == CostModel::Hiking;
        let is_whole = !is_hiking
            && range.are_whole
            && least_costs.all().chain([rules.climb]).all(|cost| cost.fract() == 0.0);
        let units_per_cost = if is_whole { 1.0 } else { FINE_UNITS / east.min(south) };

        let steepest = ground.steepest_allowed();
        let longest = least_costs.all().fold(0.0, f64::max);
        let max_cost_with = |rise: f32| {
            // A hiker's cost goes by the grade, which is a rise over a run of 1.
            let rise = if is_hiking { steepest } else { rise.into() };
            units_per_cost * move_cost(ground.model, longest, rise, 1.0, rules.climb)
        };
        let limit = if is_whole { EXACT_IN_FLOAT } else { MAX_MOVE_COST } as f64;
        let mut max_cost = max_cost_with(range.highest - range.lowest);
        let allows_any_rise = max_cost <= limit;
        if !allows_any_rise {
            max_cost = max_cost_with(greatest_rise(ground.padded(), &layout));
        }
        if max_cost.is_nan() || max_cost > MAX_SENSIBLE_COST {
            return Err(RuleError::Extreme(range.lowest, range.highest));
        }

        let has_diagonals = rules.moves == MoveRule::Eight;
        let metric = if is_whole {
            Metric::new(east as Cost, south as Cost, diagonal as Cost, has_diagonals)
        } else {
            Metric::below(least.map(|cost| cost * units_per_cost), has_diagonals)
        };
        let lengths = Zones::new(&ground.sizes, &layout, |cell| {
            let runs = layout.deltas.map(|delta| ground.sizes.run(cell, delta));
            Lengths {
                least_costs: least_from(cell).map(|cost| (cost * units_per_cost) as f32),
                greatest_rises: runs.map(|run| (run * steepest) as f32),
                per_run: runs.map(|run| run.recip() as f32),
            }
        });
        let corner_rule = std::array::from_fn(|free| {
            rules.allowed_moves(std::array::from_fn(|direction| free as u8 >> direction & 1))
        });
        Ok(Self {
            allows_any_rise,
            layout,
            metric,
            lengths: Arc::new(lengths),
            ground: Arc::new(ground),
            corner_rule: (!rules.passes_between(false, false)).then(|| Arc::new(corner_rule)),
            units_per_cost,
            units_per_rise: if is_hiking { 0.0 } else { (rules.climb * units_per_cost) as f32 },
            max_cost: (max_cost <= limit).then_some(max_cost.ceil() as Cost),
            is_reversed: false,
            goal_height: None,
        })
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> f32 {
        self.ground.padded()[self.layout.node(cell).index()]
    }
}

impl RasterSpace for MountainSpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn metric(&self) -> &Metric {
        &self.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        let mut moves = self.moves_by_vector(node);
        if self.max_cost.is_none() {
            let here = self.layout.cell(node);
            for direction in directions_in(moves.allowed) {
                let there = self.layout.cell(self.layout.step(node, direction));
                let (from, to) = if self.is_reversed { (there, here) } else { (here, there) };
                let units = self.ground.cost(from, to) * self.units_per_cost;
                moves.costs[direction] = units.round();
            }
        }
        moves
    }

    fn reading(&self, cost: f64) -> Reading {
        (cost / self.units_per_cost).into()
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell, goal: Cell) -> Cost {
        let rise = f64::from(self.height(cell)) - f64::from(self.height(goal));
        // Fractional or huge climbs are rounded as floats, which can fall this much short.
        let is_exact = self.units_per_cost == 1.0 && self.max_cost.is_some();
        let margin = if is_exact { 1.0 } else { 1.0 - 1e-6 };
        let climb = rise.abs() * f64::from(self.units_per_rise) * margin;
        self.metric.distance(cell.span(goal)) + climb as i64 as Cost
    }

    fn reversed(&self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self.clone() }
    }
}
