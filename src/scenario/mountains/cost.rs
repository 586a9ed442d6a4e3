//! What a move over terrain costs. Routes are priced by it in full precision, and searches in vectors.

use std::ops::{Add, Mul};

use fearless_simd::{f32x8, prelude::*};

use crate::scenario::rules::CostModel;

/// Tobler's hiking function: the top speed, the rise over run that it is reached at, and how fast
/// speed falls away from there.
pub(super) const TOP_SPEED: f64 = 6.0 / 3.6;
const EASIEST_GRADE: f64 = -0.05;
const SLOWING: f64 = 3.5;

/// Naismith's rule as `r.walk` has it, in seconds: for a metre on the level, for a metre up, and for
/// a metre down, which a gentle descent saves and a steep one adds.
const LEVEL_PACE: f64 = 0.72;
pub(super) const ASCENT_PACE: f64 = 6.0;
const DESCENT_PACE: f64 = 1.9998;
/// The margin keeps a descent of exactly 0.2125 gentle, however it is rounded.
const STEEPEST_GENTLE_DESCENT: f64 = 0.2125 * (1.0 + 1e-6);
pub(super) const QUICKEST_PACE: f64 = LEVEL_PACE - DESCENT_PACE * STEEPEST_GENTLE_DESCENT;

/// `least` is the move's cost at its easiest, `per_run` one over its length, and `climb` the cost of
/// a metre up.
#[inline(always)]
pub(super) fn move_cost<R: Real>(model: CostModel, least: R, rise: R, per_run: R, climb: R) -> R {
    match model {
        CostModel::Classic | CostModel::Ground => least + rise.magnitude() * climb,
        CostModel::Hiking => {
            let from_easiest = rise * per_run + rise.constant(-EASIEST_GRADE);
            least * (from_easiest.magnitude() * rise.constant(SLOWING)).exponential()
        }
        CostModel::Naismith => {
            let past_gentle = rise * per_run + rise.constant(STEEPEST_GENTLE_DESCENT);
            let descent = climb * rise.constant(DESCENT_PACE / ASCENT_PACE);
            let down = past_gentle.if_negative(descent * rise.constant(-1.0), descent);
            least * rise.constant(LEVEL_PACE / QUICKEST_PACE) + rise * rise.if_negative(down, climb)
        }
    }
}

/// A number, or a vector of them.
pub(super) trait Real: Copy + Add<Output = Self> + Mul<Output = Self> {
    /// A value of the same type.
    fn constant(self, value: f64) -> Self;
    fn magnitude(self) -> Self;
    fn exponential(self) -> Self;
    fn if_negative(self, then: Self, otherwise: Self) -> Self;
}

impl Real for f64 {
    fn constant(self, value: f64) -> Self {
        value
    }

    fn magnitude(self) -> Self {
        self.abs()
    }

    fn exponential(self) -> Self {
        libm::exp(self)
    }

    fn if_negative(self, then: Self, otherwise: Self) -> Self {
        if self < 0.0 { then } else { otherwise }
    }
}

impl<V: Simd> Real for f32x8<V> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::splat(self.simd, value as f32)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn if_negative(self, then: Self, otherwise: Self) -> Self {
        self.simd_lt(0.0).select(then, otherwise)
    }

    /// For 0 to 7, by steps that every CPU rounds alike: a Taylor series, squared four times.
    #[inline(always)]
    fn exponential(self) -> Self {
        let small = self * (1.0 / 16.0);
        let mut power = small * (1.0 / 720.0) + 1.0 / 120.0;
        for term in [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
            power = power * small + term;
        }
        for _ in 0..4 {
            power = power * power;
        }
        power
    }
}
