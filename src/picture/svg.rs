//! A canvas that writes SVG.

use std::fmt::{self, Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;

use super::canvas::{Canvas, Point};
use super::figure::placement;
use super::palette::{self, Rgba};
use super::typeface::BASELINE;
use super::{Figure, Patch, Viewport, write_png};

/// An SVG document that is being drawn.
pub struct Svg(String);

impl Svg {
    /// A blank one, whose width and height are in a `unit` such as `px` or `pt`.
    pub fn new([width, height]: Point, unit: &str, title: &str) -> Self {
        let mut svg = Self(String::new());
        svg.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}" font-family="Inter, Helvetica, Arial, sans-serif" font-weight="500" stroke-linejoin="round">"#
        ));
        svg.add(format_args!("<title>{}</title>", as_text(title)));
        svg
    }

    /// Draws within a rectangle, from its own top left corner.
    pub fn within(&mut self, [x, y]: Point, [width, height]: Point, draw: impl FnOnce(&mut Self)) {
        self.add(format_args!(r#"<svg x="{x}" y="{y}" width="{width}" height="{height}">"#));
        draw(self);
        self.add("</svg>");
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    fn add(&mut self, element: impl Display) {
        let _ = writeln!(self.0, "{element}");
    }
}

impl Figure for Svg {
    fn blank(size: [u32; 2]) -> Self {
        let size = size.map(|side| side as f32);
        let mut svg = Self::new(size, "px", "A search");
        svg.rectangle([0.0; 2], size, 0.0, palette::PAGE);
        svg
    }

    fn pane(&mut self, corner: [u32; 2], size: [u32; 2], draw: impl FnOnce(&mut Self)) {
        self.within(corner.map(|at| at as f32), size.map(|side| side as f32), draw);
    }

    /// Cells are rectangles, unless they are so many or so blended that they are a picture.
    fn cells(&mut self, texels: Vec<Rgba>, patch: &Patch, viewport: &Viewport, is_smooth: bool) {
        const MOST_RECTANGLES: usize = 40_000;
        let [[left, top], _, [across, down]] = placement(patch, viewport);
        let [width, height] = [patch.size().width(), patch.size().height()];
        self.add(format_args!(
            r#"<g transform="matrix({across} 0 0 {down} {left} {top})" shape-rendering="crispEdges">"#
        ));
        let runs = texels.chunks(width as usize).zip(0..).flat_map(|(row, y)| {
            row.chunk_by(Rgba::eq).scan(0, move |x, run| {
                let first = std::mem::replace(x, *x + run.len());
                Some(([first, y], [*x, y + 1], run[0]))
            })
        });
        if !is_smooth && runs.clone().count() <= MOST_RECTANGLES {
            for (min, max, colour) in runs {
                self.rectangle(min.map(|at| at as f32), max.map(|at| at as f32), 0.0, colour);
            }
        } else {
            let mut png = Vec::new();
            write_png(&mut png, [width, height], &texels).expect("memory takes any write");
            let (png, blending) =
                (BASE64_STANDARD.encode(png), if is_smooth { "auto" } else { "pixelated" });
            self.add(format_args!(
                r#"<image width="{width}" height="{height}" style="image-rendering:{blending}" href="data:image/png;base64,{png}"/>"#
            ));
        }
        self.add("</g>");
    }
}

impl Canvas for Svg {
    fn line(&mut self, points: &[Point], width: f32, colour: Rgba) {
        let (points, stroke) = (list(points), paint("stroke", colour));
        let width = short(width);
        self.add(format_args!(
            r#"<polyline points="{points}" fill="none" {stroke} stroke-width="{width}"/>"#
        ));
    }

    fn polygon(&mut self, points: &[Point], colour: Rgba) {
        self.add(format_args!(r#"<polygon points="{}" {}/>"#, list(points), paint("fill", colour)));
    }

    fn rectangle(&mut self, min: Point, max: Point, rounding: f32, colour: Rgba) {
        let [x, y, width, height, rounding] =
            [min[0], min[1], max[0] - min[0], max[1] - min[1], rounding].map(short);
        let fill = paint("fill", colour);
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}" {fill}/>"#
        ));
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Rgba) {
        let ([x, y, radius], fill) = ([x, y, radius].map(short), paint("fill", colour));
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {fill}/>"#));
    }

    fn text(&mut self, [x, y]: Point, anchor: f32, size: f32, text: &str, colour: Rgba) {
        // A viewer may have to use another typeface, so it is left to align the text.
        let anchor = match anchor {
            ..0.25 => "start",
            ..0.75 => "middle",
            _ => "end",
        };
        let [x, y, size] = [x, y + size * BASELINE, size].map(short);
        let (fill, text) = (paint("fill", colour), as_text(text));
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {fill}>{text}</text>"#
        ));
    }
}

/// XML has no way to write most control characters.
fn as_text(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    escape(text.replace(is_forbidden, " ")).into()
}

fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn list(points: &[Point]) -> impl Display {
    fmt::from_fn(|f| points.iter().try_for_each(|&[x, y]| write!(f, "{},{} ", short(x), short(y))))
}

/// The attributes that give a `fill` or a `stroke` its colour.
fn paint(part: &str, [red, green, blue, alpha]: Rgba) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, r##"{part}="#{red:02x}{green:02x}{blue:02x}""##)?;
        match alpha {
            255 => Ok(()),
            _ => write!(f, r#" {part}-opacity="{}""#, short(f32::from(alpha) / 255.0)),
        }
    })
}
