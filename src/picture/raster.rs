//! Pictures made without a GPU, for PNG and GIF.

use ab_glyph::{Font, ScaleFont};
use tiny_skia::{
    Color, FillRule, FilterQuality, IntSize, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap,
    PixmapPaint, Rect, SpreadMode, Stroke, Transform,
};

use super::canvas::{Canvas, Point};
use super::figure::placement;
use super::palette::{self, Rgba, faded, mix};
use super::typeface::{BASELINE, TYPEFACE, in_ems};
use super::viewport::Viewport;
use super::{Figure, Patch};

/// An opaque image.
pub struct Raster(Pixmap);

impl Raster {
    /// Its width and height.
    pub fn dimensions(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Its pixels, in reading order.
    pub fn pixels(&self) -> &[Rgba] {
        self.0.data().as_chunks().0
    }

    fn fill(&mut self, path: Option<Path>, fill: Rgba) {
        path.inspect(|path| {
            self.0.fill_path(path, &paint(fill), FillRule::Winding, Transform::identity(), None)
        });
    }
}

impl Figure for Raster {
    fn blank([width, height]: [u32; 2]) -> Self {
        let mut pixmap = Pixmap::new(width.max(1), height.max(1))
            .expect("pictures are a few thousand pixels a side at most");
        pixmap.fill(colour(palette::PAGE));
        Self(pixmap)
    }

    fn pane(&mut self, corner: [u32; 2], size: [u32; 2], draw: impl FnOnce(&mut Self)) {
        let mut pane = Self::blank(size);
        draw(&mut pane);
        let ([left, top], paint) = (corner.map(u32::cast_signed), PixmapPaint::default());
        self.0.draw_pixmap(left, top, pane.0.as_ref(), &paint, Transform::identity(), None);
    }

    fn cells(&mut self, texels: Vec<Rgba>, patch: &Patch, viewport: &Viewport, is_smooth: bool) {
        let [[left, top], [right, bottom], [across, down]] = placement(patch, viewport);
        let area = Rect::from_ltrb(left, top, right.max(left + 1.0), bottom.max(top + 1.0));
        let size = IntSize::from_wh(patch.size().width(), patch.size().height());
        let texels = size.and_then(|size| Pixmap::from_vec(texels.into_flattened(), size));
        let Some((texels, area)) = texels.zip(area) else { return };
        let quality = if is_smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let transform = Transform::from_row(across, 0.0, 0.0, down, left, top);
        let shader = Pattern::new(texels.as_ref(), SpreadMode::Pad, quality, 1.0, transform);
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        self.0.fill_rect(area, &paint, Transform::identity(), None);
    }
}

fn colour([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint(fill: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(fill));
    paint
}

fn through(points: &[Point]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

impl Canvas for Raster {
    fn line(&mut self, points: &[Point], width: f32, colour: Rgba) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        through(points).inspect(|path| {
            self.0.stroke_path(path, &paint(colour), &stroke, Transform::identity(), None)
        });
    }

    fn polygon(&mut self, points: &[Point], colour: Rgba) {
        self.fill(through(points), colour);
    }

    fn rectangle(&mut self, min: Point, max: Point, rounding: f32, colour: Rgba) {
        self.polygon(&super::polyline::rounded_rectangle(min, max, rounding), colour);
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Rgba) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour);
    }

    fn text(&mut self, at: Point, anchor: f32, size: f32, text: &str, colour: Rgba) {
        // `size` is the em, as in the window; this library scales by the line's height.
        let font = TYPEFACE.as_scaled(size * in_ems(TYPEFACE.height_unscaled()));
        let advance = |c| font.h_advance(font.glyph_id(c));
        let (mut pen, baseline) = (
            at[0] - anchor * text.chars().map(advance).sum::<f32>(),
            (at[1] + size * BASELINE).round(),
        );
        let [width, height] = self.dimensions();
        let pixels: &mut [Rgba] = self.0.data_mut().as_chunks_mut().0;
        for character in text.chars() {
            let glyph =
                font.glyph_id(character).with_scale_and_position(font.scale(), (pen, baseline));
            pen += advance(character);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (
                    x.wrapping_add_signed(corner.x as i32),
                    y.wrapping_add_signed(corner.y as i32),
                );
                if x < width && y < height {
                    let pixel = &mut pixels[(y * width + x) as usize];
                    *pixel = mix(
                        *pixel,
                        faded(colour, 255),
                        (coverage.min(1.0) * f32::from(colour[3])) as u32,
                    );
                }
            });
        }
    }
}
