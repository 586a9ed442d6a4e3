//! A grid's moves and their costs.

use std::ops::Add;
use std::sync::Arc;

use fearless_simd::{f32x8, i32x8, prelude::*};

use super::units::Units;
use crate::map::{Cell, Layer, Map};
use crate::scenario::prepared::Edit;
use crate::scenario::rules::{Rules, WeightRule};
use crate::search::Reading;
use crate::search::bucketed::{MoveVector, VectorSpace};
use crate::search::raster::{Cost, Layout, Metric, Moves, Node, RasterSpace};

/// Twice the weight that a move pays, for one move or a vector of them.
#[inline(always)]
fn doubled_weight<T: Copy + Add<Output = T>>(rule: WeightRule, leaving: T, entering: T) -> T {
    entering + if rule == WeightRule::Mean { leaving } else { entering }
}

#[derive(Clone)]
pub(super) struct GridSpace {
    layout: Layout,
    pub units: Arc<Units>,
    allowed: Arc<Vec<u8>>,
    /// `None` where every weight is 1.
    weights: Option<Arc<Vec<f32>>>,
    weight_rule: WeightRule,
    is_reversed: bool,
}

impl GridSpace {
    pub fn new(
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
            units: Arc::new(units),
            allowed: Arc::new(rules.moves_among(map.walls(), &layout)),
            weights: weights.map(padded),
            weight_rule: rules.weights,
            is_reversed: false,
        }
    }

    pub fn edit(&mut self, edit: &Edit, walls: &Layer<bool>, rules: &Rules) {
        rules.mend_moves(&mut Arc::make_mut(&mut self.allowed)[..], walls, &self.layout, edit.cell);
        if let Some(weights) = &mut self.weights {
            Arc::make_mut(weights)[self.layout.node(edit.cell).index()] = edit.after.weight;
        }
    }

    /// The weight that a move pays.
    #[inline(always)]
    pub fn weight(&self, from: Cell, to: Cell) -> f64 {
        let Some(weights) = &self.weights else { return 1.0 };
        let weight = |cell| f64::from(weights[self.layout.node(cell).index()]);
        doubled_weight(self.weight_rule, weight(from), weight(to)) / 2.0
    }

    /// Twice the weight of a move between a node and its neighbour, whichever way this space runs.
    #[inline(always)]
    fn doubled<T: Copy + Add<Output = T>>(&self, here: T, there: T) -> T {
        let (leaving, entering) = if self.is_reversed { (there, here) } else { (here, there) };
        doubled_weight(self.weight_rule, leaving, entering)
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
                let weight = |node: Node| f64::from(weights[node.index()]);
                std::array::from_fn(|to| {
                    halves[to] * self.doubled(weight(node), weight(self.layout.step(node, to)))
                })
            }
        };
        Moves { allowed, costs }
    }

    fn reading(&self, cost: f64) -> Reading {
        (cost / self.units.per_cost).into()
    }

    fn reversed(&self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self.clone() }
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
        for (&node, vector) in nodes.iter().zip(vectors) {
            let doubled = match weights {
                None => f32x8::splat(simd, 2.0),
                Some(weights) => {
                    let (here, there) = layout.around(simd, weights, node);
                    self.doubled(f32x8::splat(simd, f32::from_bits(here)), there.bitcast())
                }
            };
            let halves = f32x8::simd_from(simd, halves.at(&layout, node).map(|half| half as f32));
            let costs = (halves * doubled).to_int::<i32x8<V>>().cast_unsigned();
            *vector = MoveVector::new(simd, allowed[node.index()], costs);
        }
    }

    fn has_coarse_costs(&self) -> bool {
        self.units.are_exact
    }
}
