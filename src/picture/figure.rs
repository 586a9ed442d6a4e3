//! The layout of an exported picture: captioned panes side by side, over any legend.

use super::canvas::{Canvas, Point, text_width};
use super::framing::Framing;
use super::key::{Key, figure_keys};
use super::viewport::Viewport;
use super::{Backdrop, Moment, Patch, compose, draw_overlay, palette, pane_grid};
use crate::scenario::{Scenario, Scene};

const CAPTION_HEIGHT: u32 = 30;
const LEGEND_HEIGHT: u32 = 22;
const KEY_TEXT: f32 = 13.0;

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

    /// Captioned panes, over a legend of their terrain or their weights.
    fn of(backdrop: &Backdrop, panes: &[(String, Moment)], framing: Framing) -> Self {
        let Some((_, first)) = panes.first() else { return Self::blank([1, 1]) };
        let ([columns, rows], viewport) = layout(first.scene, panes.len(), framing);
        let [width, height] = viewport.extent.map(|side| side as u32);
        let mut keys = Vec::from_iter(backdrop.weight_scale().map(Key::weights));
        if first.scene.scenario == Scenario::Mountains {
            keys = figure_keys(first, backdrop);
        }
        let (corners, bottom) =
            (key_corners(&keys, width * columns), (height + CAPTION_HEIGHT) * rows);
        let legend_height = corners.last().map_or(0, |[_, top]| top + LEGEND_HEIGHT + 2);
        let mut page = Self::blank([width * columns, bottom + legend_height]);
        for (key, [left, top]) in keys.iter().zip(corners) {
            page.pane([left, bottom + top], [key.width as u32 + 1, 15], |pane| (key.draw)(pane));
            let at = [left as f32 + key.width + 6.0, (bottom + top) as f32 + 7.0];
            page.text(at, 0.0, KEY_TEXT, &key.name, palette::CAPTION);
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

/// Each key's top left corner, in as many rows as they need.
fn key_corners(keys: &[Key], width: u32) -> Vec<[u32; 2]> {
    const MARGIN: u32 = 10;
    let mut next = [MARGIN, 6];
    let corners = keys.iter().map(|key| {
        let room = (key.width + text_width(KEY_TEXT, &key.name) * 1.05) as u32 + 24;
        let corner = if next[0] > MARGIN && next[0] + room > width {
            [MARGIN, next[1] + LEGEND_HEIGHT]
        } else {
            next
        };
        next = [corner[0] + room, corner[1]];
        corner
    });
    corners.collect()
}

/// The texels that each pane of such a picture is composed from.
pub fn figure_patch(scene: &Scene, panes: usize, framing: Framing) -> Option<Patch> {
    Patch::visible(&layout(scene, panes, framing).1, 1.0)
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
    let patch = patch.refined(backdrop, viewport.cell_side());
    let mut texels = vec![[0; 4]; patch.size().area()];
    compose(backdrop, moment, &patch, &mut texels);
    texels.iter_mut().for_each(|texel| *texel = palette::faded(*texel, 255));
    figure.cells(texels, &patch, viewport, super::is_smooth(moment.scene.scenario, viewport));
}

/// The columns and rows of panes, and the view in each.
fn layout(scene: &Scene, panes: usize, framing: Framing) -> ([u32; 2], Viewport) {
    let [columns, rows] = pane_grid(panes, scene, [4.0, 3.0]);
    ([columns, rows], framing.viewport(scene, columns.max(rows)))
}
