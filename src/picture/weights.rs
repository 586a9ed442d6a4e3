//! How dark each weight of a grid is drawn, on a scale that suits their range.

use super::canvas::{Canvas, Point};
use super::palette::{self, Rgba};
use crate::map::{Map, WeightRange};
use crate::number::brief;

/// Digits always have the same shades. Other weights are spread over the whole ramp.
#[derive(Clone, Copy, PartialEq)]
pub struct WeightScale(WeightRange);

impl WeightScale {
    /// The place on the ramp of the least weight above 0, where 0 has the first.
    const ABOVE_ZERO: f32 = 0.12;

    pub fn of(map: &Map) -> Self {
        Self(WeightRange::of(map))
    }

    /// Whether every free cell has the weight 1.
    pub fn is_blank(self) -> bool {
        self.0.is_blank()
    }

    pub fn has_digits(self) -> bool {
        self.0.are_digits
    }

    /// Whether another cell of some weight could be drawn on it.
    pub fn admits(self, weight: f32) -> bool {
        if self.has_digits() { WeightRange::DIGITS } else { self.0 }.admits(weight)
    }

    /// Its range in words, for a legend.
    pub fn describe(self) -> String {
        let [least, greatest] = [self.0.least, self.0.greatest].map(|it| brief(it.into()));
        match self.is_logarithmic() {
            _ if least == greatest => format!("cell cost {least}"),
            true => format!("cell cost {least} to {greatest}, log scale"),
            false => format!("cell cost {least} to {greatest}"),
        }
    }

    /// Draws its colours from the least weight to the greatest, in a rectangle.
    pub fn draw_ramp(self, canvas: &mut dyn Canvas, [left, top]: Point, [right, bottom]: Point) {
        const BANDS: u32 = 8;
        let [lightest, darkest] = [self.0.least, self.0.greatest].map(|weight| self.colour(weight));
        let edge = |band: u32| left + (right - left) * band as f32 / BANDS as f32;
        for band in 0..BANDS {
            let colour = palette::mix(lightest, darkest, 256 * band / (BANDS - 1));
            canvas.rectangle([edge(band), top], [edge(band + 1), bottom], 0.0, colour);
        }
    }

    #[inline]
    pub fn colour(self, weight: f32) -> Rgba {
        let shade = match weight {
            1.0 if self.has_digits() => 0.0,
            _ if self.has_digits() => 25.0 * weight,
            _ => 256.0 * self.fraction(weight),
        };
        palette::mix(palette::FLOOR, palette::HEAVIEST, (shade as u32).min(256))
    }

    /// Where a weight lies on the ramp, from 0 to 1. Weights that are all alike lie at 0.
    #[inline]
    pub fn fraction(self, weight: f32) -> f32 {
        let WeightRange { least, least_positive, greatest, .. } = self.0;
        if weight <= least || greatest == least {
            return 0.0;
        } else if !self.is_logarithmic() {
            return (weight - least) / (greatest - least);
        }
        let first = if least == 0.0 { Self::ABOVE_ZERO } else { 0.0 };
        let above_least = |weight: f32| weight.log2() - least_positive.log2();
        first + (1.0 - first) * above_least(weight) / above_least(greatest)
    }

    /// On an even scale, a few barriers would leave all the rest one colour.
    fn is_logarithmic(self) -> bool {
        self.0.greatest > 30.0 * self.0.least_positive
    }
}

#[cfg(test)]
#[test]
fn weights_of_any_range_are_told_apart_in_order() {
    use crate::map::{Layer, Size};

    for (weights, words) in [
        ([1.0, 2.0, 5.0, 9.0], "cell cost 1 to 9"),
        ([0.25, 0.5, 1.0, 2.5], "cell cost 0.25 to 2.5"),
        ([0.0, 0.001, 1.0, 1e9], "cell cost 0 to 1e9, log scale"),
        ([1e-40, 1e-20, 1e20, 3e38], "cell cost 1e-40 to 3e38, log scale"),
    ] {
        let size = Size::of(4, 1);
        let scale = WeightScale::of(&Map::new(size).with_weights(Layer::new(size, weights.into())));
        let greens = weights.map(|weight| scale.colour(weight)[1]);
        assert!(
            greens.array_windows().all(|&[lighter, darker]| lighter - darker > 10),
            "{greens:?}"
        );
        assert_eq!(scale.describe(), words);
    }
}
