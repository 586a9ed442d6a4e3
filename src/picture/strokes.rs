//! Remembers where lines have been drawn, so that no number is written across one.

use super::canvas::{Canvas, Point, separation, toward};
use super::palette::Rgba;
use crate::map::{Bits, Cell, Size};

/// The side of the squares that a line is remembered by.
const GRAIN: f32 = 3.0;

/// A canvas that passes everything on to another.
pub(super) struct Strokes<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub crossed: Crossed,
}

/// The parts of a picture that a line passes through.
pub(super) struct Crossed(Bits);

impl Crossed {
    pub fn nothing_of(extent: Point) -> Self {
        let [columns, rows] = extent.map(|side| (side / GRAIN) as u32 + 1);
        Self(Bits::clear(Size::of(columns, rows)))
    }

    /// Whether a line comes near a rectangle.
    pub fn touches(&self, min: Point, max: Point) -> bool {
        let span = |axis: usize| (min[axis] / GRAIN) as i64 - 1..=(max[axis] / GRAIN) as i64 + 1;
        let size = self.0.size();
        let mut squares = span(1).flat_map(|y| span(0).filter_map(move |x| size.cell(x, y)));
        squares.any(|square| self.0.contains(square))
    }

    fn add(&mut self, from: Point, to: Point) {
        /// A line can run far out of the picture.
        const MOST_SAMPLES: u32 = 4000;
        let samples = ((separation(from, to) / GRAIN) as u32).min(MOST_SAMPLES);
        for sample in 0..=samples {
            let [x, y] = toward(from, to, sample as f32 * GRAIN).map(|at| (at / GRAIN) as i64);
            let square: Option<Cell> = self.0.size().cell(x, y);
            square.inspect(|&square| self.0.set(square, true));
        }
    }
}

impl Canvas for Strokes<'_> {
    fn line(&mut self, points: &[Point], width: f32, colour: Rgba) {
        points.array_windows().for_each(|&[from, to]| self.crossed.add(from, to));
        self.canvas.line(points, width, colour);
    }

    fn polygon(&mut self, points: &[Point], colour: Rgba) {
        self.canvas.polygon(points, colour);
    }

    fn rectangle(&mut self, min: Point, max: Point, rounding: f32, colour: Rgba) {
        self.canvas.rectangle(min, max, rounding, colour);
    }

    fn disc(&mut self, centre: Point, radius: f32, colour: Rgba) {
        self.canvas.disc(centre, radius, colour);
    }

    fn text(&mut self, at: Point, anchor: f32, size: f32, text: &str, colour: Rgba) {
        self.canvas.text(at, anchor, size, text, colour);
    }
}
