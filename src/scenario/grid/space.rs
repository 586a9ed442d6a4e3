//! A grid's moves and their costs.

use std::sync::Arc;

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::units::Units;
use crate::map::{Cell, Layer, Map};
use crate::scenario::prepared::Edit;
use crate::scenario::rules::{Rules, WeightRule};
use crate::search::bucketed::{MoveVector, VectorSpace};
use crate::search::raster::{
    Cost, KNIGHT_MOVES, Layout, Metric, Moves, Node, RasterSpace, crossed, directions_in,
};
use crate::search::{Direction, Reading};

#[derive(Clone)]
pub(in crate::scenario) struct GridSpace {
    layout: Layout,
    knight_layout: Option<Layout>,
    pub(super) units: Arc<Units>,
    allowed: Arc<Vec<u8>>,
    /// `None` where every weight is 1.
    weights: Option<Arc<Vec<f32>>>,
    /// How many halves of a move pay the weight of the cell that it leaves, and of the one that it enters.
    shares: [f32; 2],
}

impl GridSpace {
    pub(super) fn new(
        map: &Map,
        weights: Option<&Layer<f32>>,
        layout: Layout,
        units: Units,
        rules: &Rules,
    ) -> Self {
        let padded =
            |all: &Layer<f32>| Arc::new(layout.padded(1.0, |y| all.row(y).iter().copied()));
        Self {
            layout,
            knight_layout: rules.layouts(layout.size).1,
            units: Arc::new(units),
            allowed: Arc::new(rules.moves_among(map.walls(), &layout)),
            weights: weights.map(padded),
            shares: if rules.weights == WeightRule::Mean { [1.0, 1.0] } else { [0.0, 2.0] },
        }
    }

    pub fn edit(&mut self, edit: &Edit, walls: &Layer<bool>, rules: &Rules) {
        rules.mend_moves(&mut Arc::make_mut(&mut self.allowed)[..], walls, &self.layout, edit.cell);
        if let Some(weights) = &mut self.weights {
            Arc::make_mut(weights)[self.layout.node(edit.cell).index()] = edit.after.weight;
        }
    }

    /// The mask of the moves to adjacent cells.
    #[inline(always)]
    pub fn allowed(&self, node: Node) -> u8 {
        self.allowed[node.index()]
    }

    /// The weight that a move pays.
    #[inline(always)]
    pub fn weight(&self, from: Cell, to: Cell) -> f64 {
        let Some(weights) = &self.weights else { return 1.0 };
        let weight = |cell| weights[self.layout.node(cell).index()];
        match crossed(from, to) {
            None => self.doubled_weight(weight(from), weight(to)) / 2.0,
            Some([a, b]) => {
                [from, a, b, to].map(|it| f64::from(weight(it))).iter().sum::<f64>() / 4.0
            }
        }
    }

    /// A loop would not be unrolled, and would look up each direction as it ran.
    #[inline(always)]
    fn allowed_knight_moves(&self, node: Node) -> u8 {
        let bit = Self::knight_move_bit;
        (bit(self, node, 0) | bit(self, node, 1) | bit(self, node, 2) | bit(self, node, 3))
            | (bit(self, node, 4) | bit(self, node, 5) | bit(self, node, 6) | bit(self, node, 7))
    }

    /// A knight's move is allowed where straight moves lead through both cells that it crosses.
    #[inline(always)]
    fn knight_move_bit(&self, node: Node, lane: usize) -> u8 {
        let can_go = |from: Node, way: Direction| self.allowed[from.index()] >> way.index() & 1;
        let [straight, diagonal] = KNIGHT_MOVES[lane];
        let first = self.layout.step(node, straight.index());
        let second = self.layout.step(node, diagonal.index());
        // A move's bit says only that the cell ahead is free.
        let is_free = can_go(node, straight) & can_go(second, straight);
        (is_free & can_go(first, diagonal.without(straight))) << lane
    }

    #[inline(always)]
    fn doubled_weight(&self, here: f32, there: f32) -> f64 {
        let [leaving, entering] = self.shares.map(f64::from);
        leaving * f64::from(here) + entering * f64::from(there)
    }
}

impl RasterSpace for GridSpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn metric(&self) -> &Metric {
        &self.units.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        let (allowed, halves) =
            (self.allowed[node.index()], self.units.halves.at(&self.layout, node));
        let costs = match &self.weights {
            _ if self.units.are_rounded() => self.moves_by_vector(node).costs,
            None => halves.map(|half| 2.0 * half),
            Some(weights) => {
                let (here, mut costs) = (weights[node.index()], *halves);
                for (direction, cost) in costs.iter_mut().enumerate() {
                    *cost *= self
                        .doubled_weight(here, weights[self.layout.step(node, direction).index()]);
                }
                costs
            }
        };
        Moves { allowed, costs }
    }

    #[inline(always)]
    fn knight_layout(&self) -> Option<&Layout> {
        self.knight_layout.as_ref()
    }

    fn knight_moves(&self, node: Node) -> Moves {
        let Some((layout, quarters)) = self.knight_layout.zip(self.units.quarters.as_ref()) else {
            return Moves::NONE;
        };
        if self.units.are_rounded() {
            return self.knight_moves_by_vector(node);
        }
        let (allowed, mut costs) = (self.allowed_knight_moves(node), *quarters.at(&layout, node));
        for direction in directions_in(allowed) {
            let [from, to] = [node, layout.step(node, direction)].map(|it| layout.cell(it));
            costs[direction] *= 4.0 * self.weight(from, to);
        }
        Moves { allowed, costs }
    }

    fn reading(&self, cost: f64) -> Reading {
        (cost / self.units.per_cost).into()
    }

    fn reversed(&self) -> Self {
        let [leaving, entering] = self.shares;
        Self { shares: [entering, leaving], ..self.clone() }
    }
}

impl VectorSpace for GridSpace {
    fn max_cost(&self) -> Cost {
        self.units.max_cost.unwrap_or(Cost::MAX)
    }

    #[inline(always)]
    fn move_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        let (layout, allowed, halves) = (self.layout, &self.allowed[..], &self.units.halves);
        let weights = self.weights.as_ref().map(|weights| bytemuck::cast_slice(weights));
        let [leaving, entering] = self.shares;
        if let (None, Some(halves)) = (weights, halves.only()) {
            let costs = u32x8::simd_from(simd, halves.map(|half| (2.0 * half as f32) as u32));
            for (&node, vector) in nodes.iter().zip(vectors) {
                *vector = MoveVector::new(simd, allowed[node.index()], costs);
            }
            return;
        }
        for (&node, vector) in nodes.iter().zip(vectors) {
            let doubled = match weights {
                None => f32x8::splat(simd, 2.0),
                Some(weights) => {
                    let (here, there) = layout.around(simd, weights, node);
                    there.bitcast::<f32x8<V>>() * entering + f32::from_bits(here) * leaving
                }
            };
            let halves = f32x8::simd_from(simd, halves.at(&layout, node).map(|half| half as f32));
            let costs = (halves * doubled).to_int::<i32x8<V>>().cast_unsigned();
            *vector = MoveVector::new(simd, allowed[node.index()], costs);
        }
    }

    #[inline(always)]
    fn knight_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        let Some((layout, quarters)) = self.knight_layout.zip(self.units.quarters.as_ref()) else {
            return;
        };
        let weights = self.weights.as_ref().map(|weights| bytemuck::cast_slice(weights));
        for (&node, vector) in nodes.iter().zip(vectors) {
            let sums = match weights {
                None => f32x8::splat(simd, 4.0),
                Some(weights) => layout.sums_along_knight_moves(simd, weights, node),
            };
            let quarters = f32x8::simd_from(simd, quarters.at(&layout, node).map(|it| it as f32));
            let costs = (quarters * sums).to_int::<i32x8<V>>().cast_unsigned();
            *vector = MoveVector::new(simd, self.allowed_knight_moves(node), costs);
        }
    }

    fn has_coarse_costs(&self) -> bool {
        self.units.are_exact
    }
}
