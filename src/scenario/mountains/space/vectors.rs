//! Eight of a node's moves over terrain, priced in one vector.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

use super::{Lengths, MountainSpace};
use crate::map::Cell;
use crate::scenario::mountains::cost::move_cost;
use crate::scenario::rules::CostModel;
use crate::scenario::zones::Zones;
use crate::search::bucketed::{MoveVector, VectorSpace};
use crate::search::raster::{Cost, Layout, Node, sum_crossed};

/// Moves whose costs are not yet rounded.
#[derive(Clone, Copy)]
pub(super) struct Prices<V: Simd> {
    pub allowed: mask32x8<V>,
    pub costs: f32x8<V>,
}

impl<V: Simd> Prices<V> {
    #[inline(always)]
    fn rounded(self) -> MoveVector<V> {
        let costs = self.costs.round_ties_even().to_int::<i32x8<V>>().cast_unsigned();
        MoveVector { allowed: self.allowed, costs }
    }
}

/// All that pricing reads, where a loop can keep it in registers. Floats are held as their bits.
#[derive(Clone, Copy)]
pub(super) struct Pricer<'a, V> {
    simd: V,
    layout: Layout,
    heights: &'a [u32],
    friction: Option<&'a [u32]>,
    lengths: &'a Zones<Lengths>,
    only_lengths: Option<&'a Lengths>,
    corner_rule: Option<&'a [u8; 256]>,
    per_rise: f32,
    is_reversed: bool,
    goal_height: Option<f32>,
}

impl MountainSpace {
    #[inline(always)]
    pub(super) fn pricer<V: Simd>(&self, simd: V) -> Pricer<'_, V> {
        Pricer {
            simd,
            layout: self.layout,
            heights: bytemuck::cast_slice(self.ground.padded()),
            friction: self.ground.padded_friction().map(|(_, it)| bytemuck::cast_slice(&it.values)),
            lengths: &self.lengths,
            only_lengths: self.lengths.only(),
            corner_rule: self.corner_rule.as_deref(),
            per_rise: self.units.per_rise,
            is_reversed: self.is_reversed,
            goal_height: self.goal_height,
        }
    }
}

impl<V: Simd> Pricer<'_, V> {
    #[inline(always)]
    fn fill(self, model: CostModel, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        for (&node, vector) in nodes.iter().zip(vectors) {
            *vector = self.adjacent(model, node).rounded();
        }
    }

    #[inline(always)]
    pub fn adjacent(&self, model: CostModel, node: Node) -> Prices<V> {
        let Self { simd, ref layout, .. } = *self;
        let (here, there) = self.heights_around(node);
        let lengths = self.only_lengths.unwrap_or_else(|| self.lengths.at(layout, node));
        let mut prices = self.slopes(model, lengths, here, there);
        if let Some(rule) = self.corner_rule {
            let free = there.simd_eq(there).to_bitmask() as u8;
            prices.allowed &= mask32x8::from_bitmask(simd, rule[usize::from(free)].into());
        }
        if let Some(friction) = self.friction {
            let (here, there) = layout.around(simd, friction, node);
            prices.costs *= (there.bitcast::<f32x8<V>>() + f32::from_bits(here)) * 0.5;
        }
        prices
    }

    #[inline(always)]
    pub fn knight(
        &self,
        model: CostModel,
        (layout, lengths): &(Layout, Zones<Lengths>),
        node: Node,
    ) -> Prices<V> {
        let ((here, around), lengths) = (self.heights_around(node), lengths.at(layout, node));
        let halfway = sum_crossed(around) * 0.5;
        let there = layout.gather(self.simd, self.heights, node).bitcast();
        let first = self.slopes(model, lengths, here, halfway);
        let second = self.slopes(model, lengths, halfway, there);
        let mut costs = first.costs + second.costs;
        if let Some(friction) = self.friction {
            costs *= layout.sums_along_knight_moves(self.simd, friction, node) * 0.25;
        }
        Prices { allowed: first.allowed & second.allowed, costs }
    }

    #[inline(always)]
    fn heights_around(&self, node: Node) -> (f32x8<V>, f32x8<V>) {
        let (here, around) = self.layout.around(self.simd, self.heights, node);
        (f32x8::splat(self.simd, f32::from_bits(here)), around.bitcast())
    }

    #[inline(always)]
    fn slopes(
        &self,
        model: CostModel,
        lengths: &Lengths,
        here: f32x8<V>,
        there: f32x8<V>,
    ) -> Prices<V> {
        let simd = self.simd;
        // A blocked neighbour's NaN fails this too.
        let allowed = (there - here).abs().simd_le(f32x8::simd_from(simd, lengths.greatest_rises));
        let (from, to) = if self.is_reversed { (there, here) } else { (here, there) };
        let rise = match self.goal_height {
            None => to - from,
            // A climb toward the goal's height is in the estimate already. Any other counts
            // twice, as it must be undone.
            Some(goal) => (to - to.max(from.min(goal)).min(from.max(goal))) * 2.0,
        };
        let least = f32x8::simd_from(simd, lengths.least_costs);
        let per_run = f32x8::simd_from(simd, lengths.per_run);
        Prices {
            allowed,
            costs: move_cost(model, least, rise, per_run, f32x8::splat(simd, self.per_rise)),
        }
    }
}

impl VectorSpace for MountainSpace {
    fn max_cost(&self) -> Cost {
        self.max_cost.unwrap_or(Cost::MAX)
    }

    #[inline(always)]
    fn move_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        let (pricer, model) = (self.pricer(simd), self.ground.model);
        // The commonest cases get loops with fewer choices left in them.
        let is_plain = !model.is_time() && pricer.friction.is_none() && !pricer.is_reversed;
        let plain = Pricer { friction: None, is_reversed: false, ..pricer };
        match pricer.goal_height {
            _ if !is_plain => pricer.fill(model, nodes, vectors),
            None => Pricer { goal_height: None, ..plain }.fill(CostModel::Ground, nodes, vectors),
            Some(_) => plain.fill(CostModel::Ground, nodes, vectors),
        }
    }

    #[inline(always)]
    fn knight_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        let Some(knight) = self.knight.as_deref() else { return };
        let (pricer, model) = (self.pricer(simd), self.ground.model);
        for (&node, vector) in nodes.iter().zip(vectors) {
            *vector = pricer.knight(model, knight, node).rounded();
        }
    }

    fn reduced_toward(&self, goal: Cell) -> Self {
        if self.ground.model.is_time() || self.ground.padded_friction().is_some() {
            return self.clone();
        }
        // A climb costs the same both ways, so the search may set out from either end.
        Self { goal_height: Some(self.height(goal)), is_reversed: false, ..self.clone() }
    }
}
