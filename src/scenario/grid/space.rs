//! A grid's moves and their costs in whole units.

use std::sync::Arc;

use crate::map::{Cell, Layer};
use crate::scenario::prepared::Edit;
use crate::scenario::rules::{Diagonal, Moves as MoveRule, Rules, WeightRule};
use crate::search::bucketed::VectorSpace;
use crate::search::raster::{Cost, Layout, Metric, Moves, Node, RasterSpace, prefetch, real};
use crate::search::{Direction, Reading};

/// Twice the weight that a move pays, so that a mean is a whole number.
#[inline(always)]
pub(super) fn doubled_weight(rule: WeightRule, leaving: u8, entering: u8) -> u32 {
    let other = if rule == WeightRule::Mean { leaving } else { entering };
    u32::from(other) + u32::from(entering)
}

/// One shortest way over an open map, as two straight runs: each one's step, and how many.
pub(super) fn straight_runs(from: Cell, to: Cell, has_diagonals: bool) -> [((i32, i32), u32); 2] {
    let (columns, rows) = from.span(to);
    let (dx, dy) = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
    if has_diagonals {
        let straight = if columns > rows { (dx, 0) } else { (0, dy) };
        [((dx, dy), columns.min(rows)), (straight, columns.abs_diff(rows))]
    } else {
        [((0, dy), rows), ((dx, 0), columns)]
    }
}

/// What moves cost on cells of weight 1.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    /// Half of each move's cost, to be multiplied by a doubled weight.
    halves: [u32; 8],
    pub metric: Metric,
}

impl Lengths {
    pub fn new(rules: &Rules) -> Self {
        let (straight, diagonal) = match rules.diagonal {
            // A convergent of √2, off by one part in 10^12.
            Diagonal::Sqrt2 => (470_832, 665_857),
            Diagonal::OnePointFour => (500_000, 700_000),
            Diagonal::One => (500_000, 500_000),
        };
        let half = |(dx, dy)| if dx != 0 && dy != 0 { diagonal } else { straight };
        let (side, corner) = (2 * Cost::from(straight), 2 * Cost::from(diagonal));
        Self {
            halves: Direction::BY_INDEX.map(|direction| half(direction.offset())),
            metric: Metric::new(side, side, corner, rules.moves == MoveRule::Eight),
        }
    }

    pub fn reading(&self, cost: f64) -> Reading {
        (cost / real(self.metric.east)).into()
    }
}

#[derive(Clone)]
pub(super) struct GridSpace {
    layout: Layout,
    lengths: Lengths,
    allowed: Arc<Vec<u8>>,
    weights: Option<Arc<Vec<u8>>>,
    weight_rule: WeightRule,
    is_reversed: bool,
}

impl GridSpace {
    pub fn new(walls: &Layer<bool>, weights: Option<&Layer<f32>>, rules: &Rules) -> Self {
        let layout = Layout::adjacent(walls.size());
        let padded =
            |all: &Layer<f32>| layout.padded(1, |y| all.row(y).iter().copied().map(in_range));
        Self {
            layout,
            lengths: Lengths::new(rules),
            allowed: Arc::new(rules.moves_among(walls, &layout)),
            weights: weights.map(padded).map(Arc::new),
            weight_rule: rules.weights,
            is_reversed: false,
        }
    }

    pub fn edit(&mut self, edit: &Edit, walls: &Layer<bool>, rules: &Rules) {
        rules.mend_moves(&mut Arc::make_mut(&mut self.allowed)[..], walls, &self.layout, edit.cell);
        if let Some(weights) = &mut self.weights {
            Arc::make_mut(weights)[self.layout.node(edit.cell).index()] =
                in_range(edit.after.weight);
        }
    }
}

fn in_range(weight: f32) -> u8 {
    weight.clamp(1.0, 9.0) as u8
}

impl RasterSpace for GridSpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn metric(&self) -> &Metric {
        &self.lengths.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        let (allowed, halves) = (self.allowed[node.index()], &self.lengths.halves);
        let Some(weights) = &self.weights else {
            return Moves { allowed, costs: std::array::from_fn(|to| (2 * halves[to]).into()) };
        };
        let (here, around) = (weights[node.index()], self.layout.bytes_around(weights, node));
        let cost = |to: usize| {
            let (leaving, entering) =
                if self.is_reversed { (around[to], here) } else { (here, around[to]) };
            Cost::from(halves[to] * doubled_weight(self.weight_rule, leaving, entering))
        };
        Moves { allowed, costs: std::array::from_fn(cost) }
    }

    fn reading(&self, cost: f64) -> Reading {
        self.lengths.reading(cost)
    }

    fn reversed(&self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self.clone() }
    }
}

impl VectorSpace for GridSpace {
    const HAS_COARSE_COSTS: bool = true;

    fn max_cost(&self) -> Cost {
        let heaviest = if self.weights.is_some() { 9_u8 } else { 1 };
        2 * self.metric().east * Cost::from(heaviest)
    }

    #[inline(always)]
    fn prefetcher(&self) -> impl Fn(Node) {
        let allowed = &self.allowed[..];
        move |node| prefetch(allowed, node.index())
    }
}
