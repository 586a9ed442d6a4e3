//! Moves on a road map, ordered by length and then by price.

use std::sync::Arc;

use fearless_simd::{prelude::*, u32x8};

use crate::map::{Cell, Layer, Roads};
use crate::scenario::prepared::Edit;
use crate::scenario::rules::Rules;
use crate::search::Direction::{E, N, S, W};
use crate::search::bucketed::{MoveVector, VectorSpace};
use crate::search::raster::{Cost, Layout, Metric, Moves, Node, RasterSpace, directions_in, real};
use crate::search::{Labels, Reading};

/// A move costs one length and its price. A length is worth more than any path's whole price, so
/// that one number orders paths by both.
#[derive(Clone)]
pub(super) struct RoadSpace {
    layout: Layout,
    metric: Metric,
    allowed: Arc<Vec<u8>>,
    roads: Arc<Vec<Roads>>,
}

impl RoadSpace {
    pub fn new(water: &Layer<bool>, roads: &Layer<Roads>) -> Self {
        let layout = Layout::adjacent(water.size());
        Self {
            layout,
            metric: Metric::straight(layout.size.area().next_power_of_two() as Cost),
            allowed: Arc::new(Rules::USUAL.moves_among(water, &layout)),
            roads: Arc::new(layout.padded(Roads::NONE, |y| roads.row(y).iter().copied())),
        }
    }

    pub fn edit(&mut self, edit: &Edit, water: &Layer<bool>) {
        let allowed = &mut Arc::make_mut(&mut self.allowed)[..];
        Rules::USUAL.mend_moves(allowed, water, &self.layout, edit.cell);
        Arc::make_mut(&mut self.roads)[self.layout.node(edit.cell).index()] = edit.after.roads;
    }

    #[inline(always)]
    fn costs(&self, node: Node, length: Cost) -> [u32; 8] {
        let price = |holder: Node, road| u32::from(!self.roads[holder.index()].has(road));
        let mut costs = [length as u32; 8];
        costs[N.index()] += price(self.layout.step(node, N.index()), Roads::SOUTH);
        costs[E.index()] += price(node, Roads::EAST);
        costs[S.index()] += price(node, Roads::SOUTH);
        costs[W.index()] += price(self.layout.step(node, W.index()), Roads::EAST);
        costs
    }
}

impl RasterSpace for RoadSpace {
    const MEASURE: &'static str = "length";

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn metric(&self) -> &Metric {
        &self.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        Moves {
            allowed: self.allowed[node.index()],
            costs: self.costs(node, self.metric.east).map(f64::from),
        }
    }

    fn reading(&self, cost: f64) -> Reading {
        let (cost, length) = (cost as Cost, self.metric.east);
        Reading { value: real(cost / length), price: Some((cost % length) as u32) }
    }
}

impl VectorSpace for RoadSpace {
    #[inline(always)]
    fn move_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        for (&node, vector) in nodes.iter().zip(vectors) {
            let costs = u32x8::simd_from(simd, self.costs(node, self.metric.east));
            *vector = MoveVector::new(simd, self.allowed[node.index()], costs);
        }
    }

    fn has_coarse_costs(&self) -> bool {
        true
    }

    fn max_cost(&self) -> Cost {
        self.metric.east + 1
    }

    fn reduced_bucket_width(&self) -> Cost {
        1
    }
}

/// How the moves left to the goal are known.
#[derive(Clone)]
pub(super) enum Remaining {
    Manhattan(Cell),
    /// For each node that a breadth-first pass from the goal reached, one more than their number
    /// modulo 3, which is enough to tell nearer neighbours from farther.
    Counted(Arc<Vec<u8>>),
}

impl Remaining {
    /// No cell farther than `reach` from the goal has a label.
    pub fn counted(space: &RoadSpace, from_goal: &Labels, goal: Cell, reach: usize) -> Self {
        let (size, reach) = (space.layout.size, reach as u32);
        let around =
            |middle: u32, end: u32| middle.saturating_sub(reach)..end.min(middle + reach + 1);
        let mut stamps = vec![0; space.layout.node_count()];
        for y in around(goal.y, size.height()) {
            let row = around(goal.x, size.width()).map(|x| Cell::new(x, y));
            for cell in row.filter(|&cell| from_goal.is_reached(cell)) {
                let moves = from_goal.cost(cell) as Cost >> space.metric.east.ilog2();
                stamps[space.layout.node(cell).index()] = (moves % 3) as u8 + 1;
            }
        }
        Self::Counted(Arc::new(stamps))
    }
}

/// Only the moves that approach the goal, at their price alone.
#[derive(Clone)]
pub(super) struct Approach {
    pub roads: RoadSpace,
    pub remaining: Remaining,
}

impl Approach {
    #[inline(always)]
    fn approaches(&self, from: Node, to: Node) -> bool {
        match &self.remaining {
            Remaining::Manhattan(goal) => {
                self.layout().cell(to).manhattan(*goal) < self.layout().cell(from).manhattan(*goal)
            }
            Remaining::Counted(stamps) => {
                matches!((stamps[from.index()], stamps[to.index()]), (1, 3) | (2, 1) | (3, 2))
            }
        }
    }
}

impl RasterSpace for Approach {
    const MEASURE: &'static str = "price";

    fn layout(&self) -> &Layout {
        &self.roads.layout
    }

    fn metric(&self) -> &Metric {
        &self.roads.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        let mut allowed = self.roads.allowed[node.index()];
        for direction in directions_in(allowed) {
            if !self.approaches(node, self.layout().step(node, direction)) {
                allowed ^= 1 << direction;
            }
        }
        Moves { allowed, costs: self.roads.costs(node, 0).map(f64::from) }
    }
}
