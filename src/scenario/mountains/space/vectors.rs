//! A node's eight moves over terrain, priced in one vector.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

use super::MountainSpace;
use crate::map::Cell;
use crate::scenario::mountains::cost::move_cost;
use crate::scenario::rules::CostModel;
use crate::search::bucketed::{MoveVector, VectorSpace};
use crate::search::raster::{Cost, Node};

impl VectorSpace for MountainSpace {
    fn max_cost(&self) -> Cost {
        self.max_cost.unwrap_or(Cost::MAX)
    }

    #[inline(always)]
    fn move_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        let Self { layout, is_reversed, goal_height, .. } = *self;
        let (all_lengths, corner_rule) = (&*self.lengths, self.corner_rule.as_deref());
        let (model, heights) = (self.ground.model, bytemuck::cast_slice(self.ground.padded()));
        let climb = f32x8::splat(simd, self.units_per_rise);
        for (&node, vector) in nodes.iter().zip(vectors) {
            let lengths = all_lengths.at(&layout, node);
            let (here, there) = layout.around(simd, heights, node);
            let here = f32x8::splat(simd, f32::from_bits(here));
            let there: f32x8<V> = there.bitcast();

            // A blocked neighbour's NaN fails this too.
            let greatest_rises = f32x8::simd_from(simd, lengths.greatest_rises);
            let mut allowed = (there - here).abs().simd_le(greatest_rises);
            if let Some(rule) = corner_rule {
                let free = there.simd_eq(there).to_bitmask() as u8;
                allowed &= mask32x8::from_bitmask(simd, rule[usize::from(free)].into());
            }

            let (from, to) = if is_reversed { (there, here) } else { (here, there) };
            let rise = match goal_height {
                None => to - from,
                // A climb toward the goal's height is in the estimate already. Any other counts
                // twice, as it must be undone.
                Some(goal) => (to - to.max(from.min(goal)).min(from.max(goal))) * 2.0,
            };
            let least = f32x8::simd_from(simd, lengths.least_costs);
            let per_run = f32x8::simd_from(simd, lengths.per_run);
            let costs = move_cost(model, least, rise, per_run, climb).round_ties_even();
            *vector = MoveVector { allowed, costs: costs.to_int::<i32x8<V>>().cast_unsigned() };
        }
    }

    fn reduced_toward(&self, goal: Cell) -> Self {
        if self.ground.model == CostModel::Hiking {
            return self.clone();
        }
        // A climb costs the same both ways, so the search may set out from either end.
        Self { goal_height: Some(self.height(goal)), is_reversed: false, ..self.clone() }
    }
}
