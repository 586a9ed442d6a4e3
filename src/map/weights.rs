//! The range of a grid's weights, which decides how they are searched, drawn and written.

use super::Map;

/// Whether a cell can have this weight.
pub(crate) fn is_weight(value: f32) -> bool {
    (0.0..f32::INFINITY).contains(&value)
}

/// Whether a weight is a whole number from 1 to 9.
#[inline(always)]
pub(crate) fn is_digit(weight: f32) -> bool {
    /// Adding this drops a float's fraction, and unlike `trunc` compiles to vector code anywhere.
    const WHOLE: f32 = (1 << 23) as f32;
    (1.0..=9.0).contains(&weight) & (weight + WHOLE - WHOLE == weight)
}

/// What the weights of a map's free cells have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WeightRange {
    pub least: f32,
    /// The least above 0, or 1 if there is none.
    pub least_positive: f32,
    /// It is no [weight](is_weight) if any cell's is none.
    pub greatest: f32,
    /// Whether each is a [digit](is_digit).
    pub are_digits: bool,
}

impl WeightRange {
    pub const DIGITS: Self = Self { greatest: 9.0, ..Self::BLANK };
    pub const BLANK: Self =
        Self { least: 1.0, least_positive: 1.0, greatest: 1.0, are_digits: true };

    /// Floats from 0 up order as their bits do, and any other has greater bits. Unlike floats,
    /// those are compared in vectors.
    pub fn of(map: &Map) -> Self {
        let Some(weights) = map.weights() else { return Self::BLANK };
        let (mut least, mut before_least_positive, mut greatest) = (u32::MAX, u32::MAX, 0);
        let mut are_digits = true;
        for (weights, walls) in weights.rows().zip(map.walls().rows()) {
            for (&weight, &is_wall) in weights.iter().zip(walls) {
                // Adding 0 turns −0 into 0.
                let bits = (weight + 0.0).to_bits();
                let ones_on_a_wall = u32::from(is_wall).wrapping_neg();
                least = least.min(bits | ones_on_a_wall);
                before_least_positive =
                    before_least_positive.min(bits.wrapping_sub(1) | ones_on_a_wall);
                greatest = greatest.max(bits & !ones_on_a_wall);
                are_digits &= is_wall | is_digit(weight);
            }
        }
        if least > greatest {
            return Self::BLANK;
        }
        Self {
            least: f32::from_bits(least),
            least_positive: before_least_positive.checked_add(1).map_or(1.0, f32::from_bits),
            greatest: f32::from_bits(greatest),
            are_digits,
        }
    }

    /// Whether every free cell has the weight 1.
    pub fn is_blank(self) -> bool {
        self == Self::BLANK
    }

    /// Whether all of this would stay true with another cell of some weight.
    pub fn admits(self, weight: f32) -> bool {
        let is_within =
            weight == self.least || (self.least_positive..=self.greatest).contains(&weight);
        is_within && (is_digit(weight) || !self.are_digits)
    }
}
