//! The few shapes that everything over the map is made of.

use super::palette::{self, Rgba, faded};

/// A position in a picture, from its top left corner.
pub type Point = [f32; 2];

/// Something to draw on: the window, or an image being exported.
pub trait Canvas {
    /// A line through points, with flat ends.
    fn line(&mut self, points: &[Point], width: f32, colour: Rgba);
    /// A filled convex polygon, clockwise.
    fn polygon(&mut self, points: &[Point], colour: Rgba);
    /// A filled rectangle with rounded corners.
    fn rectangle(&mut self, min: Point, max: Point, rounding: f32, colour: Rgba);
    /// A filled circle.
    fn disc(&mut self, centre: Point, radius: f32, colour: Rgba);
    /// One line of text. `anchor` is the part of it at `at`: 0 its left end, 1 its right.
    fn text(&mut self, at: Point, anchor: f32, size: f32, text: &str, colour: Rgba);

    /// Centred text on a light plate, readable over anything.
    fn label(&mut self, [x, y]: Point, text: &str, colour: Rgba) {
        let half_width = text_width(11.0, text) / 2.0 + 5.0;
        self.rectangle(
            [x - half_width, y - 9.0],
            [x + half_width, y + 9.0],
            4.0,
            faded(palette::CASING, 230),
        );
        self.text([x, y], 0.5, 11.0, text, colour);
    }
}

/// About how wide a line of text is.
pub(super) fn text_width(size: f32, text: &str) -> f32 {
    size * text
        .chars()
        .map(|c| {
            if c.is_ascii_digit() {
                0.65
            } else if c.is_alphabetic() {
                0.56
            } else {
                0.32
            }
        })
        .sum::<f32>()
}

/// The point so far from `from` toward `to`.
pub(super) fn toward(from: Point, to: Point, distance: f32) -> Point {
    let part = distance / separation(from, to).max(1e-6);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
}

pub(super) fn separation(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}
