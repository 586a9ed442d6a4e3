//! The page, its greys, and the few things that every part of a sheet draws.

use crate::picture::palette::Rgba;
use crate::picture::{Canvas, Point, line_width, wrap};

/// A4, in points. All that is printed also lies within Letter, which is wider and 50 points shorter.
pub const PAGE: Point = [595.28, 841.89];
pub const LEFT: f32 = 44.0;
pub const RIGHT: f32 = PAGE[0] - LEFT;
pub const TOP: f32 = 48.0;
pub const BOTTOM: f32 = 768.0;

pub const BLACK: Rgba = grey(0);
pub const FAINT: Rgba = grey(95);
pub const RULE: Rgba = grey(150);
pub const WHITE: Rgba = grey(255);

pub const fn grey(level: u8) -> Rgba {
    [level, level, level, 255]
}

pub fn outline(canvas: &mut dyn Canvas, [left, top]: Point, [right, bottom]: Point, width: f32) {
    let middle = [(left + right) / 2.0, top];
    let corners = [middle, [right, top], [right, bottom], [left, bottom], [left, top], middle];
    canvas.line(&corners, width, BLACK);
}

/// The largest size up to `size` at which text fits a width.
pub fn fitted(size: f32, width: f32, text: &str) -> f32 {
    size.min(width / line_width(1.0, text))
}

/// Text that has been broken into lines.
#[derive(Default)]
pub struct Paragraph {
    lines: Vec<String>,
    size: f32,
}

impl Paragraph {
    const LEADING: f32 = 1.32;

    pub fn new(text: &str, size: f32, width: f32) -> Self {
        Self { lines: wrap(text, size, width), size }
    }

    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.size * Self::LEADING
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, [left, top]: Point) {
        for (line, index) in self.lines.iter().zip(0..) {
            let middle = top + (index as f32 + 0.5) * self.size * Self::LEADING;
            canvas.text([left, middle], 0.0, self.size, line, BLACK);
        }
    }
}
