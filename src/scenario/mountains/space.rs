//! Moves over terrain, priced eight at a time in whole units.

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch, f32x8, i32x8, mask32x8, prelude::*};

use super::ground::{EASIEST_GRADE, Ground, SLOWING};
use super::heights::Heights;
use crate::scenario::{CostModel, Moves as MoveRule, RuleError, corners};
use crate::search::{
    Cost, DEAREST_MOVE, FloodSpace, Lane, Lanes, Layout, Moves, Node, Reading, Ruler, Space,
    Target, Tariff, lanes_in,
};

/// The units in the cheapest move where costs are fractional. Rounding a move then errs by at most
/// 3e-5 of it, and a path found is within 1e-4 of the best.
const FINE_UNITS: f64 = 16_384.0;
/// A float holds every whole number up to this, with room for a doubled climb.
const EXACT_IN_FLOAT: Cost = 1 << 23;
/// Beyond this, half a million moves could reach the ordered kernel's cost limit.
const DEAREST_AT_ALL: f64 = (1_u64 << 40) as f64;

/// What each lane's move is like from one row.
#[derive(Clone, Copy)]
struct Row {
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
    /// One for each row, or one for all.
    rows: Arc<Vec<Row>>,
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
        let row_count = if ground.is_uniform() { 1 } else { layout.size.height() };
        let least_costs: Vec<[f64; 8]> = (0..row_count)
            .map(|y| layout.deltas.map(|delta| ground.least_cost(y, delta)))
            .collect();
        let least = |kind: (i32, i32)| {
            let lanes = (0..8).filter(move |&lane| {
                (layout.deltas[lane].0.abs(), layout.deltas[lane].1.abs()) == kind
            });
            lanes
                .flat_map(|lane| least_costs.iter().map(move |row| row[lane]))
                .fold(f64::INFINITY, f64::min)
        };
        let (east, south, diagonal) = (least((1, 0)), least((0, 1)), least((1, 1)));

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
        let rows = least_costs.iter().zip(0..).map(|(least_costs, y)| {
            let runs = layout.deltas.map(|delta| ground.run(y, delta));
            Row {
                least_costs: least_costs.map(|cost| (cost * units_per_cost) as f32),
                greatest_rises: runs.map(|run| (run * ground.steepest_allowed()) as f32),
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
            rows: Arc::new(rows.collect()),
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

/// What a node's eight moves are priced from.
struct Slopes<'a, V: Simd> {
    here: f32x8<V>,
    there: f32x8<V>,
    least_costs: f32x8<V>,
    row: &'a Row,
}

impl MountainSpace {
    #[inline(always)]
    fn tariff(&self) -> Option<&Tariff> {
        self.tariff.get()?.as_ref().filter(|_| self.goal_height.is_none())
    }

    #[inline(always)]
    fn price_by<V: Simd>(
        &self,
        simd: V,
        nodes: impl Iterator<Item = Node>,
        priced: &mut [Lanes<V>],
        formula: impl Fn(Slopes<V>) -> f32x8<V>,
    ) {
        let (layout, rows, corner_rule) =
            (self.layout, &self.rows[..], self.corner_rule.as_deref());
        let heights = layout.surroundings(bytemuck::cast_slice(&self.heights));
        for (node, lanes) in nodes.zip(priced) {
            let row = match rows {
                [only] => only,
                rows => &rows[layout.cell(node).y as usize],
            };
            let (here, there) = heights.of(simd, node);
            let (here, there): (_, f32x8<V>) =
                (f32x8::splat(simd, f32::from_bits(here)), there.bitcast());
            // A blocked neighbour's NaN fails this too.
            let mut allowed =
                (there - here).abs().simd_le(f32x8::simd_from(simd, row.greatest_rises));
            if let Some(rule) = corner_rule {
                let free = there.simd_eq(there).to_bitmask() as u8;
                allowed &= mask32x8::from_bitmask(simd, rule[usize::from(free)].into());
            }
            let least_costs = f32x8::simd_from(simd, row.least_costs);
            let costs = formula(Slopes { here, there, least_costs, row }).round_ties_even();
            *lanes = Lanes { allowed, costs: costs.to_int::<i32x8<V>>().cast_unsigned() };
        }
    }
}

/// e^x for x from 0 to 7, by steps that every CPU rounds alike.
#[inline(always)]
fn exp<V: Simd>(x: f32x8<V>) -> f32x8<V> {
    let small = x * (1.0 / 16.0);
    let mut power = small * (1.0 / 720.0) + 1.0 / 120.0;
    for term in [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        power = power * small + term;
    }
    for _ in 0..4 {
        power = power * power;
    }
    power
}

impl FloodSpace for MountainSpace {
    fn dearest(&self) -> Cost {
        self.dearest
    }

    #[inline(always)]
    fn price<V: Simd>(
        &self,
        simd: V,
        nodes: impl Iterator<Item = Node> + Clone,
        priced: &mut [Lanes<V>],
    ) {
        let (is_reversed, per_rise) = (self.is_reversed, self.units_per_rise);
        if self.is_hiking {
            let easiest = if is_reversed { -EASIEST_GRADE } else { EASIEST_GRADE } as f32;
            self.price_by(
                simd,
                nodes,
                priced,
                #[inline(always)]
                |Slopes { here, there, least_costs, row }| {
                    let grades = (there - here) * f32x8::simd_from(simd, row.per_run);
                    least_costs * exp((grades - easiest).abs() * SLOWING as f32)
                },
            );
        } else if let Some(goal) = self.goal_height {
            self.price_by(
                simd,
                nodes,
                priced,
                #[inline(always)]
                |Slopes { here, there, least_costs, .. }| {
                    let (from, to) = if is_reversed { (there, here) } else { (here, there) };
                    let astray = to - to.max(from.min(goal)).min(from.max(goal));
                    least_costs + astray.abs() * (2.0 * per_rise)
                },
            );
        } else if let Some(tariff) = self.tariff() {
            tariff.price(simd, nodes, priced);
        } else {
            self.price_by(
                simd,
                nodes,
                priced,
                #[inline(always)]
                |Slopes { here, there, least_costs, .. }| {
                    least_costs + (there - here).abs() * per_rise
                },
            );
        }
    }

    #[inline(always)]
    fn herald(&self) -> impl Fn(Node) {
        let (tariff, layout, heights) = (self.tariff(), self.layout, &self.heights[..]);
        move |node| match tariff {
            Some(tariff) => tariff.herald(node),
            None => layout.prefetch_around(heights, node),
        }
    }

    fn leaning_toward(&self, goal: Target) -> Self {
        Self { goal_height: Some(self.heights[goal.node.index()]), ..self.clone() }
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
