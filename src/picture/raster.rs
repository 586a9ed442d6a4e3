//! Pictures made without a GPU, for PNG and GIF.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{
    Color, FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap,
    PixmapPaint, Rect, SpreadMode, Stroke, Transform,
};

use super::canvas::{Canvas, Point};
use super::palette::{self, Rgba, faded, mix};
use super::viewport::Viewport;
use super::{Backdrop, FONT, Moment, Patch, compose, draw_overlay, is_smooth, pane_grid};
use crate::scenario::Scene;

const CAPTION_HEIGHT: u32 = 30;
const LEGEND_HEIGHT: u32 = 24;

/// An opaque image.
pub struct Raster(Pixmap);

impl Raster {
    fn new(width: u32, height: u32) -> Self {
        let mut pixmap = Pixmap::new(width.max(1), height.max(1))
            .expect("pictures are a few thousand pixels a side at most");
        pixmap.fill(colour(palette::PAGE));
        Self(pixmap)
    }

    /// Captioned panes side by side, whose longer side together is about `side` pixels.
    pub fn of(backdrop: &Backdrop, panes: &[(String, Moment)], side: u32) -> Self {
        let Some((_, first)) = panes.first() else { return Self::new(1, 1) };
        let ([columns, rows], viewport) = layout(first.scene, panes.len(), side);
        let [width, height] = viewport.extent.map(|side| side as u32);
        let (scale, bottom) = (backdrop.weight_scale(), (height + CAPTION_HEIGHT) * rows);
        let mut page = Self::new(width * columns, bottom + scale.map_or(0, |_| LEGEND_HEIGHT));
        if let Some(scale) = scale {
            let top = bottom as f32 + 2.0;
            scale.draw_ramp(&mut page, [10.0, top], [106.0, top + 12.0]);
            page.text([114.0, top + 6.0], 0.0, 13.0, &scale.describe(), palette::CAPTION);
        }
        for ((caption, moment), index) in panes.iter().zip(0..) {
            let (left, top) =
                (index % columns * width, index / columns * (height + CAPTION_HEIGHT));
            let mut pane = Self::new(width, height);
            pane.draw_cells(backdrop, moment, &viewport);
            draw_overlay(&mut pane, moment, &viewport);
            page.0.draw_pixmap(
                left as i32,
                (top + CAPTION_HEIGHT) as i32,
                pane.0.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
            let size = 14_f32.min((width as f32 - 20.0) / super::canvas::text_width(1.0, caption));
            page.text(
                [left as f32 + 10.0, top as f32 + 20.0],
                0.0,
                size,
                caption,
                palette::CAPTION,
            );
        }
        page
    }

    /// The texels that each pane of such a picture is composed from.
    pub fn patch(scene: &Scene, panes: usize, side: u32) -> Option<Patch> {
        Patch::visible(&layout(scene, panes, side).1, 1.0)
    }

    /// Its width and height.
    pub fn dimensions(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Its pixels, in reading order.
    pub fn pixels(&self) -> &[Rgba] {
        self.0.data().as_chunks().0
    }

    fn draw_cells(
        &mut self,
        backdrop: &Backdrop,
        moment: &Moment,
        viewport: &Viewport,
    ) -> Option<()> {
        let patch = Patch::visible(viewport, 1.0)?;
        let mut texels = Pixmap::new(patch.size().width(), patch.size().height())?;
        let colours = texels.data_mut().as_chunks_mut().0;
        compose(backdrop, moment, &patch, colours);
        colours.iter_mut().for_each(|texel| *texel = faded(*texel, 255));

        let ([left, top], [across, down]) = (
            viewport.picture_from_map(patch.origin()),
            viewport.scale().map(|side| (side * patch.texel_side()) as f32),
        );
        let quality = if is_smooth(moment.scene.scenario, viewport) {
            FilterQuality::Bilinear
        } else {
            FilterQuality::Nearest
        };
        let shader = Pattern::new(
            texels.as_ref(),
            SpreadMode::Pad,
            quality,
            1.0,
            Transform::from_row(across, 0.0, 0.0, down, left, top),
        );
        let [right, bottom] = viewport
            .picture_from_map([viewport.size.width().into(), viewport.size.height().into()]);
        let area = Rect::from_ltrb(left, top, right.max(left + 1.0), bottom.max(top + 1.0))?;
        self.0.fill_rect(
            area,
            &Paint { shader, anti_alias: false, ..Paint::default() },
            Transform::identity(),
            None,
        );
        Some(())
    }

    fn fill(&mut self, path: Option<Path>, fill: Rgba) {
        path.inspect(|path| {
            self.0.fill_path(path, &paint(fill), FillRule::Winding, Transform::identity(), None)
        });
    }
}

/// The columns and rows of panes, and the view in each.
fn layout(scene: &Scene, panes: usize, side: u32) -> ([u32; 2], Viewport) {
    let [columns, rows] = pane_grid(panes, scene, [4.0, 3.0]);
    ([columns, rows], snug_viewport(scene, side / columns.max(rows)))
}

/// A view of the whole map with no room to spare, and whole pixels to a cell where cells are large.
fn snug_viewport(scene: &Scene, side: u32) -> Viewport {
    let mut viewport = Viewport::fitted(scene, [side as f32; 2]);
    let zoom = viewport.camera.zoom;
    viewport.camera.zoom = if zoom > 4.0 { zoom.floor() } else { zoom };
    let (scale, cells) = (viewport.scale(), [viewport.size.width(), viewport.size.height()]);
    let margins = if viewport.size.is_lettered() { 52.0 } else { 20.0 };
    let least = [side.min(380), 0];
    viewport.extent = [0, 1].map(|axis| {
        (scale[axis] * f64::from(cells[axis]) + margins).ceil().max(least[axis].into()) as f32
    });
    viewport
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

    fn rectangle(
        &mut self,
        [left, top]: Point,
        [right, bottom]: Point,
        rounding: f32,
        colour: Rgba,
    ) {
        let middle = [(left + right) / 2.0, top];
        let outline = [middle, [right, top], [right, bottom], [left, bottom], [left, top], middle];
        self.polygon(&super::polyline::rounded(&outline, rounding * 1.2), colour);
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Rgba) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour);
    }

    fn text(&mut self, at: Point, anchor: f32, size: f32, text: &str, colour: Rgba) {
        static TYPEFACE: LazyLock<FontRef> =
            LazyLock::new(|| FontRef::try_from_slice(FONT).expect("the font is built in"));
        // `size` is the em, as in the window; this library scales by the line's height.
        let font = TYPEFACE.as_scaled(
            size * TYPEFACE.height_unscaled() / TYPEFACE.units_per_em().unwrap_or(1000.0),
        );
        let advance = |c| font.h_advance(font.glyph_id(c));
        let (mut pen, baseline) = (
            at[0] - anchor * text.chars().map(advance).sum::<f32>(),
            (at[1] + size * 0.36).round(),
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
