//! Moves over terrain, in whole units chosen to suit the map.

mod units;
mod vectors;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use self::units::Units;
use self::vectors::Prices;
use super::ground::Ground;
use super::heights::HeightRange;
use crate::map::Cell;
use crate::scenario::prepared::RuleError;
use crate::scenario::zones::Zones;
use crate::search::Reading;
use crate::search::raster::{Cost, Layout, Metric, Moves, Node, RasterSpace, directions_in};

/// What each move is like from one kind of cell. For a knight's move, it is each half that is.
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
    lengths: Arc<Zones<Lengths>>,
    knight: Option<Arc<(Layout, Zones<Lengths>)>>,
    /// Allowed moves by the mask of free neighbours, unless every free neighbour is allowed.
    corner_rule: Option<Arc<[u8; 256]>>,
    units: Units,
    /// `None` where moves are free, or too dear for the vectors. They are then not rounded.
    max_cost: Option<Cost>,
    is_reversed: bool,
    /// Where set, costs are reduced by the climb that remains to this height.
    goal_height: Option<f32>,
}

impl MountainSpace {
    pub fn new(ground: Ground, range: &HeightRange) -> Result<Self, RuleError> {
        let rules = ground.rules;
        let (layout, knight_layout) = rules.layouts(ground.map.size());
        let (units, steepest) = (Units::new(&ground, range), ground.steepest_allowed());
        let lengths = |layout: &Layout, parts: f64| {
            Zones::new(&ground.sizes, layout, |cell| {
                let runs = layout.deltas.map(|delta| ground.sizes.run(cell, delta) / parts);
                let least = layout.deltas.map(|delta| ground.least_cost(cell, delta) / parts);
                Lengths {
                    least_costs: least.map(|cost| (cost * units.per_cost) as f32),
                    greatest_rises: runs.map(|run| (run * steepest) as f32),
                    per_run: runs.map(|run| run.recip() as f32),
                }
            })
        };
        let corner_rule = std::array::from_fn(|free| {
            rules.allowed_moves(std::array::from_fn(|direction| free as u8 >> direction & 1))
        });
        let mut space = Self {
            allows_any_rise: false,
            layout,
            lengths: Arc::new(lengths(&layout, 1.0)),
            knight: knight_layout.map(|layout| Arc::new((layout, lengths(&layout, 2.0)))),
            corner_rule: (!rules.passes_between(false, false)).then(|| Arc::new(corner_rule)),
            ground: Arc::new(ground),
            units,
            max_cost: None,
            is_reversed: false,
            goal_height: None,
        };
        space.find_max_cost(range)?;
        Ok(space)
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> f32 {
        self.ground.padded()[self.layout.node(cell).index()]
    }

    /// Moves as the plain algorithms take them, rounded wherever the vectors' are.
    #[inline(always)]
    fn one_by_one<V: Simd>(&self, prices: Prices<V>) -> Moves {
        let costs =
            if self.max_cost.is_some() { prices.costs.round_ties_even() } else { prices.costs };
        let costs = std::array::from_fn(|direction| costs[direction].into());
        Moves { allowed: prices.allowed.to_bitmask() as u8, costs }
    }
}

impl RasterSpace for MountainSpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn metric(&self) -> &Metric {
        &self.units.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        let mut moves = dispatch!(Level::baseline(), simd => {
            self.one_by_one(self.pricer(simd).adjacent(self.ground.model, node))
        });
        // A float would round these.
        if self.units.are_whole && self.max_cost.is_none() {
            let here = self.layout.cell(node);
            for direction in directions_in(moves.allowed) {
                let there = self.layout.cell(self.layout.step(node, direction));
                moves.costs[direction] = self.ground.cost(here, there);
            }
        }
        moves
    }

    #[inline(always)]
    fn knight_layout(&self) -> Option<&Layout> {
        self.knight.as_ref().map(|knight| &knight.0)
    }

    fn knight_moves(&self, node: Node) -> Moves {
        let Some(knight) = self.knight.as_deref() else { return Moves::NONE };
        dispatch!(Level::baseline(), simd => {
            self.one_by_one(self.pricer(simd).knight(self.ground.model, knight, node))
        })
    }

    fn reading(&self, cost: f64) -> Reading {
        (cost / self.units.per_cost).into()
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell, goal: Cell) -> Cost {
        let rise = f64::from(self.height(cell)) - f64::from(self.height(goal));
        // Fractional or huge climbs are rounded as floats, which can fall this much short.
        let is_exact = self.units.are_whole && self.max_cost.is_some();
        let margin = if is_exact { 1.0 } else { 1.0 - 1e-6 };
        let climb = rise.abs() * self.units.least_per_rise * margin;
        self.units.metric.distance(cell.span(goal)) + climb as i64 as Cost
    }

    fn reversed(&self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self.clone() }
    }
}
