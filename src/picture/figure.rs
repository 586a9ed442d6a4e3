//! The layout of an exported picture: captioned panes side by side, over any legend.

use super::canvas::{Canvas, Point, text_width};
use super::viewport::Viewport;
use super::{Backdrop, Moment, Patch, compose, draw_overlay, palette, pane_grid};
use crate::scenario::Scene;

const CAPTION_HEIGHT: u32 = 30;
const LEGEND_HEIGHT: u32 = 24;

/// What a picture is exported to: pixels, or shapes.
pub trait Figure: Canvas + Sized {
    /// The colour of the page, all over.
    fn blank(size: [u32; 2]) -> Self;
    /// Draws within a rectangle, from its own top left corner.
    fn pane(&mut self, corner: [u32; 2], size: [u32; 2], draw: impl FnOnce(&mut Self));
    /// Lays a patch's opaque texels where a viewport has them.
    fn cells(
        &mut self,
        texels: Vec<palette::Rgba>,
        patch: &Patch,
        viewport: &Viewport,
        is_smooth: bool,
    );

    /// Captioned panes, whose longer side together is about `side` pixels.
    fn of(backdrop: &Backdrop, panes: &[(String, Moment)], side: u32) -> Self {
        let Some((_, first)) = panes.first() else { return Self::blank([1, 1]) };
        let ([columns, rows], viewport) = layout(first.scene, panes.len(), side);
        let [width, height] = viewport.extent.map(|side| side as u32);
        let (scale, bottom) = (backdrop.weight_scale(), (height + CAPTION_HEIGHT) * rows);
        let mut page = Self::blank([width * columns, bottom + scale.map_or(0, |_| LEGEND_HEIGHT)]);
        if let Some(scale) = scale {
            let top = bottom as f32 + 2.0;
            scale.draw_ramp(&mut page, [10.0, top], [106.0, top + 12.0]);
            page.text([114.0, top + 6.0], 0.0, 13.0, &scale.describe(), palette::CAPTION);
        }
        for ((caption, moment), index) in panes.iter().zip(0..) {
            let (left, top) =
                (index % columns * width, index / columns * (height + CAPTION_HEIGHT));
            page.pane([left, top + CAPTION_HEIGHT], [width, height], |pane| {
                draw_cells(pane, backdrop, moment, &viewport);
                draw_overlay(pane, moment, &viewport);
            });
            let size = 14_f32.min((width as f32 - 20.0) / text_width(1.0, caption));
            let at = [left as f32 + 10.0, top as f32 + 20.0];
            page.text(at, 0.0, size, caption, palette::CAPTION);
        }
        page
    }
}

/// The texels that each pane of such a picture is composed from.
pub fn figure_patch(scene: &Scene, panes: usize, side: u32) -> Option<Patch> {
    Patch::visible(&layout(scene, panes, side).1, 1.0)
}

/// Where a patch's top left corner is, where the map's bottom right is, and the size of a texel.
pub(super) fn placement(patch: &Patch, viewport: &Viewport) -> [Point; 3] {
    let far_corner = [viewport.size.width().into(), viewport.size.height().into()];
    [
        viewport.picture_from_map(patch.origin()),
        viewport.picture_from_map(far_corner),
        viewport.scale().map(|side| (side * patch.texel_side()) as f32),
    ]
}

fn draw_cells(figure: &mut impl Figure, backdrop: &Backdrop, moment: &Moment, viewport: &Viewport) {
    let Some(patch) = Patch::visible(viewport, 1.0) else { return };
    let mut texels = vec![[0; 4]; patch.size().area()];
    compose(backdrop, moment, &patch, &mut texels);
    texels.iter_mut().for_each(|texel| *texel = palette::faded(*texel, 255));
    figure.cells(texels, &patch, viewport, super::is_smooth(moment.scene.scenario, viewport));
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
