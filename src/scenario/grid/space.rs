//! A grid's moves and their costs.

use std::sync::Arc;

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::units::Units;
use crate::map::{Cell, Layer, Map};
use crate::scenario::prepared::Edit;
use crate::scenario::rules::{Rules, WeightRule};
use crate::search::Reading;
use crate::search::bucketed::{MoveVector, VectorSpace};
use crate::search::raster::{Cost, Layout, Metric, Moves, Node, RasterSpace};

#[derive(Clone)]
pub(super) struct GridSpace {
    layout: Layout,
    pub units: Arc<Units>,
    allowed: Arc<Vec<u8>>,
    /// `None` where every weight is 1.
    weights: Option<Arc<Vec<f32>>>,
    /// How many halves of a move pay the weight of the cell that it leaves, and of the one that it enters.
    shares: [f32; 2],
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
            shares: if rules.weights == WeightRule::Mean { [1.0, 1.0] } else { [0.0, 2.0] },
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
        let [here, there] = [from, to].map(|cell| weights[self.layout.node(cell).index()]);
        self.doubled_weight(here, there) / 2.0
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

    fn has_coarse_costs(&self) -> bool {
        self.units.are_exact
    }
}
