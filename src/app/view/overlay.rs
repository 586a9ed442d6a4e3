//! Draws what lies over each pane's cells: routes, markers, numbers and a race's captions.

use crate::map::Cell;
use crate::picture::{Moment, Placement, Viewport, draw_overlay, palette};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::text::{LayoutJob, TextWrapping};
use egui::{FontId, LayerId};

use super::panes::CAPTION_HEIGHT;
use super::{Focus, Sight, Sights};
use crate::app::schedule::UiSystems;
use crate::app::search::Searches;
use crate::app::ui::{EguiCanvas, colour};
use crate::app::workspace::{EditInProgress, Work};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Overlay));
}

impl Sight<'_> {
    /// Draws over the pane, with the origin at its corner.
    pub fn canvas(&self, egui: &egui::Context) -> EguiCanvas {
        EguiCanvas(
            egui.layer_painter(LayerId::background()).with_clip_rect(self.rect),
            self.rect.min,
        )
    }
}

fn draw(
    mut contexts: EguiContexts,
    sights: Sights,
    work: Res<Work>,
    searches: Res<Searches>,
    focus: Res<Focus>,
    edit: Res<EditInProgress>,
) -> Result {
    let egui = contexts.ctx_mut()?;
    let (scene, search) = (work.scene(), &searches[work.active()]);
    for sight in sights.iter() {
        let mut canvas = sight.canvas(egui);
        let pointed = focus.cell().filter(|_| edit.is_none() && focus.profiled.is_none());
        let moment = Moment { pointed, ..search.moment(scene, sight.index) };
        let locate = |cell| sight.locate(cell).map(|at| (at - sight.rect.min).into());
        let placement = Placement {
            locate: &locate,
            extent: sight.viewport.extent,
            cell_side: sight.cell_side(),
        };
        if sight.is_relief() {
            draw_in_relief(&mut canvas, &moment, &sight, &placement);
        } else {
            draw_overlay(&mut canvas, &moment, &sight.viewport);
        }
        for cell in [focus.cursor, focus.profiled].into_iter().flatten() {
            draw_ring(&canvas, &sight, cell);
        }
        if let Some(caption) = search.caption(scene, sight.index) {
            draw_caption(egui, &sight, caption);
        }
    }
    Ok(())
}

/// What a ridge hides shows faintly, so that the route can still be followed.
fn draw_in_relief(canvas: &mut EguiCanvas, moment: &Moment, sight: &Sight, placement: &Placement) {
    let mut faint = EguiCanvas(canvas.0.clone(), canvas.1);
    faint.0.set_opacity(0.3);
    placement.draw(&mut faint, moment);
    let is_stop = |cell| moment.scene.stops().any(|stop| stop == cell);
    let locate =
        |cell| (placement.locate)(cell).filter(|_| !sight.is_hidden(cell) || is_stop(cell));
    Placement { locate: &locate, ..*placement }.draw(canvas, moment);
}

fn draw_ring(canvas: &EguiCanvas, sight: &Sight, cell: Cell) {
    let Some(at) = sight.locate(cell) else { return };
    let radius = (sight.cell_side() * 0.5).max(6.0);
    for (width, ink) in [(4.0, palette::CASING), (2.0, palette::TRAIL)] {
        canvas.0.circle_stroke(at, radius, (width, colour(ink)));
    }
}

/// It sits just over the map and its axes, however much room is left above them.
fn draw_caption(egui: &egui::Context, sight: &Sight, text: String) {
    let map_top =
        if sight.is_relief() { 0.0 } else { sight.viewport.picture_from_map([0.0; 2])[1] };
    let bottom = sight.rect.top() + (map_top - Viewport::margin(sight.viewport.size)).max(0.0);
    let strip = sight.rect.with_min_y(bottom - CAPTION_HEIGHT).with_max_y(bottom);
    let painter = egui.layer_painter(LayerId::background()).with_clip_rect(strip);
    let ink = egui.global_style().visuals.strong_text_color();
    let mut caption = LayoutJob::simple_singleline(text, FontId::proportional(12.0), ink);
    // A narrow pane keeps the method's name, which comes first.
    caption.wrap = TextWrapping::truncate_at_width(strip.width() - 6.0);
    let caption = painter.layout_job(caption);
    painter.galley(strip.center() + egui::vec2(0.0, 4.0) - caption.size() / 2.0, caption, ink);
}
