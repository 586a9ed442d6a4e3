//! Moves on a road map, ordered by length and then by price.

use std::sync::Arc;

use fearless_simd::{prelude::*, u32x8};

use crate::map::{Cell, Layer, Roads};
use crate::scenario::prepared::Edit;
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
    /// The flags of each node.
    nodes: Arc<Vec<u8>>,
}

const IS_LAND: u8 = 1;
const ROAD_EAST: u8 = 2;
const ROAD_SOUTH: u8 = 4;

fn flags(is_water: bool, roads: Roads) -> u8 {
    (u8::from(!is_water) * IS_LAND)
        | (u8::from(roads.has(Roads::EAST)) * ROAD_EAST)
        | (u8::from(roads.has(Roads::SOUTH)) * ROAD_SOUTH)
}

impl RoadSpace {
    pub fn new(water: &Layer<bool>, roads: &Layer<Roads>) -> Self {
        let layout = Layout::adjacent(water.size());
        let nodes = layout.padded(0, |y| {
            water.row(y).iter().zip(roads.row(y)).map(|(&is_water, &roads)| flags(is_water, roads))
        });
        let metric = Metric::straight(layout.size.area().next_power_of_two() as Cost);
        Self { layout, metric, nodes: Arc::new(nodes) }
    }

    pub fn edit(&mut self, &Edit { cell, after, .. }: &Edit) {
        let index = self.layout.node(cell).index();
        Arc::make_mut(&mut self.nodes)[index] = flags(after.wall, after.roads);
    }

    /// The mask of a node's allowed moves, and their costs.
    #[inline(always)]
    fn priced_moves(&self, node: Node, length: Cost) -> (u8, [u32; 8]) {
        let here = self.nodes[node.index()];
        let [north, east, south, west] =
            [N, E, S, W].map(|way| self.nodes[self.layout.step(node, way.index()).index()]);
        let (mut allowed, mut costs) = (0, [length as u32; 8]);
        for (way, there, road) in [
            (N, north, north & ROAD_SOUTH),
            (E, east, here & ROAD_EAST),
            (S, south, here & ROAD_SOUTH),
            (W, west, west & ROAD_EAST),
        ] {
            allowed |= (there & IS_LAND) << way.index();
            costs[way.index()] += u32::from(road == 0);
        }
        (allowed, costs)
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
        let (allowed, costs) = self.priced_moves(node, self.metric.east);
        Moves { allowed, costs: costs.map(f64::from) }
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
            let (allowed, costs) = self.priced_moves(node, self.metric.east);
            *vector = MoveVector::new(simd, allowed, u32x8::simd_from(simd, costs));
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
        let (mut allowed, costs) = self.roads.priced_moves(node, 0);
        for direction in directions_in(allowed) {
            if !self.approaches(node, self.layout().step(node, direction)) {
                allowed ^= 1 << direction;
            }
        }
        Moves { allowed, costs: costs.map(f64::from) }
    }
}
