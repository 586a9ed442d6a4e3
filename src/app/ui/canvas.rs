//! Lets the shared drawing code draw with egui.

use crate::picture::palette::Rgba;
use crate::picture::{Canvas, Point};
use egui::ecolor::{linear_f32_from_gamma_u8, linear_u8_from_linear_f32};
use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke};

/// egui's colours are meant to be blended in sRGB, as the exported pictures are, but bevy_egui
/// blends in linear light. This alpha gives the same result over both black and white.
pub fn colour([red, green, blue, alpha]: Rgba) -> Color32 {
    let usual = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
    if alpha == u8::MAX {
        return usual;
    }
    let [over_black, over_white] =
        [usual.g(), usual.g().saturating_add(u8::MAX - alpha)].map(linear_f32_from_gamma_u8);
    let alpha = linear_u8_from_linear_f32(1.0 - (over_white - over_black));
    Color32::from_rgba_premultiplied(usual.r(), usual.g(), usual.b(), alpha)
}

/// A painter, and where on the screen its picture's corner is.
pub struct EguiCanvas(pub Painter, pub Pos2);

impl EguiCanvas {
    fn at(&self, point: Point) -> Pos2 {
        self.1 + point.into()
    }

    fn all(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }
}

impl Canvas for EguiCanvas {
    fn line(&mut self, points: &[Point], width: f32, ink: Rgba) {
        let mut points = self.all(points);
        points.dedup();
        self.0.add(Shape::line(points, Stroke::new(width, colour(ink))));
    }

    fn polygon(&mut self, points: &[Point], fill: Rgba) {
        self.0.add(Shape::convex_polygon(self.all(points), colour(fill), Stroke::NONE));
    }

    fn rectangle(&mut self, min: Point, max: Point, rounding: f32, fill: Rgba) {
        self.0.rect_filled(Rect::from_min_max(self.at(min), self.at(max)), rounding, colour(fill));
    }

    fn disc(&mut self, centre: Point, radius: f32, fill: Rgba) {
        self.0.circle_filled(self.at(centre), radius, colour(fill));
    }

    fn text(&mut self, at: Point, anchor: f32, size: f32, text: &str, ink: Rgba) {
        let across = [Align::Min, Align::Center, Align::Max][(anchor * 2.0) as usize];
        self.0.text(
            self.at(at),
            Align2([across, Align::Center]),
            text,
            FontId::proportional(size.round()),
            colour(ink),
        );
    }
}
