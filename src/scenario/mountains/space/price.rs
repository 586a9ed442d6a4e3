//! A node's eight moves over terrain, priced in one vector.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

use super::{Lengths, MountainSpace};
use crate::scenario::mountains::ground::{EASIEST_GRADE, SLOWING};
use crate::search::{Cost, FloodSpace, Lanes, Node, Target, Tariff};

/// What a node's eight moves are priced from.
struct Slopes<'a, V: Simd> {
    here: f32x8<V>,
    there: f32x8<V>,
    least_costs: f32x8<V>,
    lengths: &'a Lengths,
}

impl MountainSpace {
    #[inline(always)]
    pub fn tariff(&self) -> Option<&Tariff> {
        self.tariff.get()?.as_ref().filter(|_| self.goal_height.is_none())
    }

    #[inline(always)]
    fn price_by<V: Simd>(
        &self,
        simd: V,
        nodes: &[Node],
        priced: &mut [Lanes<V>],
        formula: impl Fn(Slopes<V>) -> f32x8<V>,
    ) {
        let (layout, all_lengths, corner_rule) =
            (self.layout, &self.lengths[..], self.corner_rule.as_deref());
        let heights = bytemuck::cast_slice(&self.heights);
        for (&node, lanes) in nodes.iter().zip(priced) {
            let lengths = match all_lengths {
                [only] => only,
                all => &all[self.zones.of(layout.cell(node))],
            };
            let (here, there) = layout.around(simd, heights, node);
            let (here, there): (_, f32x8<V>) =
                (f32x8::splat(simd, f32::from_bits(here)), there.bitcast());
            // A blocked neighbour's NaN fails this too.
            let mut allowed =
                (there - here).abs().simd_le(f32x8::simd_from(simd, lengths.greatest_rises));
            if let Some(rule) = corner_rule {
                let free = there.simd_eq(there).to_bitmask() as u8;
                allowed &= mask32x8::from_bitmask(simd, rule[usize::from(free)].into());
            }
            let least_costs = f32x8::simd_from(simd, lengths.least_costs);
            let costs = formula(Slopes { here, there, least_costs, lengths }).round_ties_even();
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
    fn price<V: Simd>(&self, simd: V, nodes: &[Node], priced: &mut [Lanes<V>]) {
        let (is_reversed, per_rise) = (self.is_reversed, self.units_per_rise);
        if self.is_hiking {
            let easiest = if is_reversed { -EASIEST_GRADE } else { EASIEST_GRADE } as f32;
            self.price_by(
                simd,
                nodes,
                priced,
                #[inline(always)]
                |Slopes { here, there, least_costs, lengths }| {
                    let grades = (there - here) * f32x8::simd_from(simd, lengths.per_run);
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
        // Only hiking costs differ by direction, and they have no such part.
        let is_reversed = self.is_reversed && self.is_hiking;
        Self { goal_height: Some(self.heights[goal.node.index()]), is_reversed, ..self.clone() }
    }
}
