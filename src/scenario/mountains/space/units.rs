//! The units in which searches over terrain count, and the most that a move costs in them.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use super::MountainSpace;
use crate::scenario::mountains::cost::move_cost;
use crate::scenario::mountains::ground::Ground;
use crate::scenario::mountains::heights::{HeightRange, greatest_rise};
use crate::scenario::prepared::RuleError;
use crate::scenario::rules::{CostModel, Moves};
use crate::scenario::zones::Zones;
use crate::search::bucketed::MAX_MOVE_COST;
use crate::search::raster::{Cost, Layout, Metric, Node};

/// The units in the cheapest move where costs are fractional. Rounding a move then errs by at most
/// 3e-5 of it, and a path found is within 1e-4 of the best.
const FINE_UNITS: f64 = 16_384.0;
/// A float holds every whole number up to this, with room for a doubled climb.
const EXACT_IN_FLOAT: Cost = 1 << 23;
/// A move that costs more than this comes from a value that is no elevation.
const MAX_SENSIBLE_COST: f64 = (1_u64 << 40) as f64;

#[derive(Clone, Copy)]
pub(super) struct Units {
    pub metric: Metric,
    /// Whether every cost is a whole number, which is then its own unit.
    pub are_whole: bool,
    pub per_cost: f64,
    /// For a metre up, at a friction of 1.
    pub per_rise: f32,
    /// What a metre up or down is sure to add, whatever the friction.
    pub least_per_rise: f64,
    /// The greatest of the moves' least costs.
    longest: f64,
}

impl Units {
    pub fn new(ground: &Ground, range: &HeightRange) -> Self {
        let (rules, friction) = (ground.rules, ground.padded_friction().map(|(_, it)| it));
        let (layout, knight_layout) = rules.layouts(ground.map.size());
        let least_costs_of = |layout: &Layout| {
            Zones::new(&ground.sizes, layout, |cell| {
                layout.deltas.map(|it| ground.least_cost(cell, it))
            })
        };
        let least_costs = least_costs_of(&layout);
        let least @ [east, south, diagonal] = least_costs.least(&layout);
        let are_whole = !ground.model.is_time()
            && range.are_whole
            && friction.is_none()
            && knight_layout.is_none()
            && least_costs.all().chain([rules.climb]).all(|cost| cost.fract() == 0.0);
        let cheapest = east.min(south) * friction.map_or(1.0, |it| it.least_rounded.into());
        let per_cost = if are_whole { 1.0 } else { FINE_UNITS / cheapest };

        let least_friction = friction.map_or(1.0, |it| it.least.into());
        let in_units = |cost: f64| cost * per_cost * least_friction;
        let has_diagonals = rules.moves != Moves::Four;
        let mut metric = if are_whole {
            Metric::new(east as Cost, south as Cost, diagonal as Cost, has_diagonals)
        } else {
            Metric::below(least.map(in_units), has_diagonals)
        };
        let mut longest = least_costs.all().fold(0.0, f64::max);
        if let Some(layout) = &knight_layout {
            let least_costs = least_costs_of(layout);
            metric = metric.with_knight_moves(least_costs.least_of_knight(layout).map(in_units));
            longest = least_costs.all().fold(longest, f64::max);
        }
        let per_rise = (ground.climb() * per_cost) as f32;
        let least_per_rise =
            if ground.model.is_time() { 0.0 } else { f64::from(per_rise) * least_friction };
        Self { metric, are_whole, per_cost, per_rise, least_per_rise, longest }
    }
}

impl MountainSpace {
    /// Tries a bound from the range of heights, and then ever closer ones that take longer to find.
    pub(super) fn find_max_cost(&mut self, range: &HeightRange) -> Result<(), RuleError> {
        let (ground, units) = (&self.ground, self.units);
        let (least, least_rounded, greatest) = match ground.padded_friction() {
            Some((_, it)) => (it.least, it.least_rounded, it.greatest),
            None => (1.0, 1.0, 1.0),
        };
        let bound_before_friction = |rise: f32| {
            // A hiker's cost goes by the grade, which is a rise over a run of 1. A knight's move rises twice.
            let rise = match ground.model {
                CostModel::Hiking => ground.steepest_allowed(),
                _ => f64::from(rise) * if self.knight.is_some() { 2.0 } else { 1.0 },
            };
            units.per_cost * move_cost(ground.model, units.longest, rise, 1.0, ground.climb())
        };
        let limit = if units.are_whole { EXACT_IN_FLOAT } else { MAX_MOVE_COST } as f64;
        let mut max_cost =
            bound_before_friction(range.highest - range.lowest) * f64::from(greatest);
        self.allows_any_rise = max_cost <= limit;
        if !self.allows_any_rise {
            let bound = bound_before_friction(greatest_rise(ground.padded(), &self.layout));
            if bound.is_nan() || bound * f64::from(least_rounded) > MAX_SENSIBLE_COST {
                return Err(RuleError::Extreme(range.lowest, range.highest));
            }
            max_cost = bound * f64::from(greatest);
        }
        if least == least_rounded {
            if max_cost > limit {
                max_cost = dispatch!(Level::new(), simd => self.dearest_move(simd)).into();
            }
            self.max_cost = (max_cost <= limit).then_some(max_cost.ceil() as Cost);
        }
        Ok(())
    }

    #[inline(always)]
    fn dearest_move<V: Simd>(&self, simd: V) -> f32 {
        let (pricer, model) = (self.pricer(simd), self.ground.model);
        let mut dearest = f32x8::splat(simd, 0.0);
        for y in 0..self.layout.size.height() {
            for node in self.layout.row(y).map(|index| Node(index as u32)) {
                let prices = pricer.adjacent(model, node);
                dearest = prices.allowed.select(prices.costs.max(dearest), dearest);
                if let Some(knight) = self.knight.as_deref() {
                    let prices = pricer.knight(model, knight, node);
                    dearest = prices.allowed.select(prices.costs.max(dearest), dearest);
                }
            }
        }
        dearest.reduce_max()
    }
}
