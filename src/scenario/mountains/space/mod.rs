//! Moves over terrain, in whole units chosen to suit the map.

mod price;
mod zones;

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use self::zones::Zones;
use super::ground::{EASIEST_GRADE, Ground, SLOWING};
use super::heights::Heights;
use crate::scenario::{CostModel, Moves as MoveRule, RuleError, corners};
use crate::search::{
    Cost, DEAREST_MOVE, FloodSpace, Lane, Layout, Moves, Node, Reading, Ruler, Space, Target,
    Tariff, lanes_in,
};

/// The units in the cheapest move where costs are fractional. Rounding a move then errs by at most
/// 3e-5 of it, and a path found is within 1e-4 of the best.
const FINE_UNITS: f64 = 16_384.0;
/// A float holds every whole number up to this, with room for a doubled climb.
const EXACT_IN_FLOAT: Cost = 1 << 23;
/// Beyond this, half a million moves could reach the ordered kernel's cost limit.
const DEAREST_AT_ALL: f64 = (1_u64 << 40) as f64;

/// What each lane's move is like from one kind of cell.
#[derive(Clone, Copy)]
struct Lengths {
    least_costs: [f32; 8],
    greatest_rises: [f32; 8],
    per_run: [f32; 8],
}

#[derive(Clone)]
pub(super) struct MountainSpace {
    layout: Layout,
    ruler: Ruler,
    /// NaN where a node is blocked.
    heights: Arc<Vec<f32>>,
    zones: Arc<Zones>,
    /// One for each of the zones' samples.
    lengths: Arc<Vec<Lengths>>,
    /// Allowed moves by the mask of free neighbours, unless every free neighbour is allowed.
    corner_rule: Option<Arc<[u8; 256]>>,
    is_hiking: bool,
    units_per_cost: f64,
    units_per_rise: f32,
    dearest: Cost,
    is_reversed: bool,
    /// Where set, only climbing away from this height is charged, but doubly.
    goal_height: Option<f32>,
    /// Prices moves one by one where they are too dear for the vectors.
    too_dear: Option<Arc<Ground>>,
    /// Of the plain costs, which are the same both ways.
    tariff: Arc<OnceLock<Option<Tariff>>>,
}

impl MountainSpace {
    pub fn new(ground: &Ground, layout: Layout, heights: Heights) -> Result<Self, RuleError> {
        let rules = &ground.rules;
        let zones = Zones::new(&ground.sizes, layout.size);
        let least_costs: Vec<[f64; 8]> = (zones.samples.iter())
            .map(|&cell| layout.deltas.map(|delta| ground.least_cost(cell, delta)))
            .collect();
        let least = |kind: (i32, i32)| {
            let lanes = (0..8).filter(move |&lane| {
                (layout.deltas[lane].0.abs(), layout.deltas[lane].1.abs()) == kind
            });
            lanes
                .flat_map(|lane| least_costs.iter().map(move |row| row[lane]))
                .fold(f64::INFINITY, f64::min)
        };
        // On a sheared grid a diagonal can be the shortest move, and two of them make a straight one.
        let diagonal = least((1, 1));
        let (east, south) = (least((1, 0)).min(diagonal), least((0, 1)).min(diagonal));

        let is_hiking = ground.model == CostModel::Hiking;
        let is_whole = !is_hiking
            && heights.are_whole
            && least_costs.iter().flatten().chain([&rules.climb]).all(|cost| cost.fract() == 0.0);
        let units_per_cost = if is_whole { 1.0 } else { FINE_UNITS / east.min(south) };
        let longest = least_costs.iter().flatten().copied().fold(0.0, f64::max);
        let dearest_with = |rise: f32| {
            units_per_cost
                * match is_hiking {
                    true => {
                        longest * libm::exp(SLOWING * (ground.steepest_allowed() - EASIEST_GRADE))
                    }
                    false => longest + rules.climb * f64::from(rise),
                }
        };
        let limit = if is_whole { EXACT_IN_FLOAT } else { DEAREST_MOVE } as f64;
        let mut dearest = dearest_with(heights.highest - heights.lowest);
        if dearest > limit {
            dearest = dearest_with(heights.greatest_rise(&layout));
        }
        if dearest.is_nan() || dearest > DEAREST_AT_ALL {
            return Err(RuleError::Extreme(heights.lowest, heights.highest));
        }

        // Rounded costs can fall a little short, and an estimate must stay below them.
        let units = |cost: f64, margin: f64| {
            (cost * units_per_cost * if is_whole { 1.0 } else { 1.0 - margin }) as Cost
        };
        let steepest = ground.steepest_allowed();
        let lengths = least_costs.iter().zip(&zones.samples).map(|(least_costs, &cell)| {
            let runs = layout.deltas.map(|delta| ground.sizes.run(cell, delta));
            Lengths {
                least_costs: least_costs.map(|cost| (cost * units_per_cost) as f32),
                greatest_rises: runs.map(|run| (run * steepest) as f32),
                per_run: runs.map(|run| run.recip() as f32),
            }
        });
        let corner_rule = std::array::from_fn(|free| {
            corners::allowed_moves(rules, std::array::from_fn(|lane| free as u8 >> lane & 1))
        });
        Ok(Self {
            layout,
            ruler: Ruler::new(
                units(east, 2e-4),
                units(south, 2e-4),
                units(diagonal, 1e-4),
                rules.moves == MoveRule::Eight,
            ),
            heights: heights.padded,
            lengths: Arc::new(lengths.collect()),
            zones: Arc::new(zones),
            corner_rule: (!corners::passes(rules, false, false)).then(|| Arc::new(corner_rule)),
            is_hiking,
            units_per_cost,
            units_per_rise: if is_hiking { 0.0 } else { (rules.climb * units_per_cost) as f32 },
            dearest: if dearest > limit { Cost::MAX } else { dearest.ceil() as Cost },
            is_reversed: false,
            goal_height: None,
            too_dear: (dearest > limit).then(|| Arc::new(ground.clone())),
            tariff: Arc::default(),
        })
    }

    /// Lists the costs for later floods, where they are small whole numbers.
    pub fn list_costs(&self, level: Level) {
        if self.units_per_cost == 1.0 && self.too_dear.is_none() {
            self.tariff.get_or_init(|| Tariff::new(self, level));
        }
    }
}

impl Space for MountainSpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn ruler(&self) -> &Ruler {
        &self.ruler
    }

    #[inline(always)]
    fn moves(&self, node: Node, _: Option<Lane>) -> Moves {
        let mut moves = dispatch!(Level::baseline(), simd => self.lanes(simd, node).into_moves(&self.layout, node));
        if let Some(ground) = &self.too_dear {
            for lane in lanes_in(moves.allowed) {
                let (here, there) = (self.layout.cell(node), self.layout.cell(moves.targets[lane]));
                let cost = if self.is_reversed {
                    ground.cost(there, here)
                } else {
                    ground.cost(here, there)
                };
                moves.costs[lane] = (cost * self.units_per_cost).round() as Cost;
            }
        }
        moves
    }

    fn reading(&self, cost: Cost) -> Reading {
        (cost as f64 / self.units_per_cost).into()
    }

    #[inline(always)]
    fn lower_bound(&self, from: Target, goal: Target) -> Cost {
        let rise =
            f64::from(self.heights[from.node.index()]) - f64::from(self.heights[goal.node.index()]);
        // Fractional or huge climbs are rounded as floats, which can fall this much short.
        let margin =
            if self.units_per_cost == 1.0 && self.too_dear.is_none() { 1.0 } else { 1.0 - 1e-6 };
        let climb = rise.abs() * f64::from(self.units_per_rise) * margin;
        self.ruler.shortest(from.cell.span(goal.cell)) + climb as i64 as Cost
    }

    fn reversed(&self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self.clone() }
    }
}
