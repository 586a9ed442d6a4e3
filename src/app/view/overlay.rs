//! Draws what lies over each pane's cells: the shared overlay, and what follows the pointer.

use bevy::prelude::*;
use egui::text::{LayoutJob, TextWrapping};
use egui::{FontId, LayerId};
use pathscope::map::Cell;
use pathscope::picture::palette::{self, faded};
use pathscope::picture::{Canvas, Moment, Placement, Viewport, draw_overlay};

use super::{Brush, Focus, Sight, Views};
use crate::app::Egui;
use crate::app::editing::{Gesture, Tool, Toolbox};
use crate::app::searches::Searches;
use crate::app::session::Work;

pub fn draw(
    (egui, work, searches): (Res<Egui>, Res<Work>, Res<Searches>),
    views: Res<Views>,
    focus: Res<Focus>,
    toolbox: Res<Toolbox>,
    gesture: Res<Gesture>,
) {
    let (scene, search) = (work.scene(), &searches[work.active()]);
    for pane in 0..views.panes.len() {
        let (sight, moment) = (views.sight(pane), search.moment(scene, pane));
        let mut brush = Brush(
            egui.layer_painter(LayerId::background()).with_clip_rect(sight.rect),
            sight.rect.min,
        );
        let locate = |cell| sight.locate(cell).map(|at| (at - sight.rect.min).into());
        let placement = Placement {
            locate: &locate,
            extent: sight.viewport.extent,
            cell_side: sight.cell_side(),
        };
        if views.is_3d() {
            draw_in_relief(&mut brush, &moment, &sight, &placement);
        } else {
            draw_overlay(&mut brush, &moment, &sight.viewport);
        }

        if let Some((cell, &(trace, step))) = focus
            .cell()
            .zip(moment.traces.last())
            .filter(|_| gesture.editing().is_none() && focus.profiled.is_none())
        {
            placement.draw_trail(
                &mut brush,
                &trace.path_back(cell, step).take(4000).collect::<Vec<_>>(),
            );
        }
        let hovering =
            focus.hovered.map(|cell| (toolbox.tool_for(scene), cell.into(), cell.into()));
        if let Some((tool, from, to)) = gesture.shape().or(hovering).filter(|_| !views.is_3d()) {
            // A rectangle is drawn from its corners, however many cells it has.
            let cells = if tool == Tool::Rectangle {
                Vec::new()
            } else {
                toolbox.cells(tool, scene, from, to)
            };
            draw_preview(
                &mut brush,
                &sight.viewport,
                &cells,
                (tool == Tool::Rectangle).then_some([from, to]),
            );
        }
        for at in [focus.cursor, focus.profiled].into_iter().flatten().filter_map(locate) {
            let radius = (sight.cell_side() * 0.5).max(6.0);
            for (width, ink) in [(4.0, palette::CASING), (2.0, palette::TRAIL)] {
                brush.0.circle_stroke(brush.1 + at.into(), radius, (width, super::colour(ink)));
            }
        }
        if let Some(solution) = search.solution().filter(|_| views.panes.len() > 1) {
            // It sits just over the map and its axes, however much room is left above them.
            let map_top =
                if views.is_3d() { 0.0 } else { sight.viewport.picture_from_map([0.0; 2])[1] };
            let bottom = sight.rect.top() + (map_top - Viewport::margin(scene.map.size())).max(0.0);
            let strip = sight.rect.with_min_y(bottom - Views::CAPTION).with_max_y(bottom);
            let (painter, ink) = (
                egui.layer_painter(LayerId::background()).with_clip_rect(strip),
                egui.global_style().visuals.strong_text_color(),
            );
            let mut caption = LayoutJob::simple_singleline(
                solution.caption(pane, search.step()),
                FontId::proportional(12.0),
                ink,
            );
            // A narrow pane keeps the method's name, which comes first.
            caption.wrap = TextWrapping::truncate_at_width(strip.width() - 6.0);
            let caption = painter.layout_job(caption);
            painter.galley(
                strip.center() + egui::vec2(0.0, 4.0) - caption.size() / 2.0,
                caption,
                ink,
            );
        }
    }
}

/// What a ridge hides shows faintly, so that the route can still be followed.
fn draw_in_relief(brush: &mut Brush, moment: &Moment, sight: &Sight, placement: &Placement) {
    let mut faint = Brush(brush.0.clone(), brush.1);
    faint.0.set_opacity(0.3);
    placement.draw(&mut faint, moment);
    let is_stop = |cell| moment.scene.stops().any(|stop| stop == cell);
    let locate =
        |cell| (placement.locate)(cell).filter(|_| !sight.is_hidden(cell) || is_stop(cell));
    Placement { locate: &locate, ..*placement }.draw(brush, moment);
}

fn draw_preview(
    brush: &mut Brush,
    viewport: &Viewport,
    cells: &[Cell],
    corners: Option<[(i64, i64); 2]>,
) {
    let mut cover = |(left, top): (i64, i64), (right, bottom): (i64, i64)| {
        let (min, max) = (
            viewport.picture_from_map([left as f64, top as f64]),
            viewport.picture_from_map([right as f64 + 1.0, bottom as f64 + 1.0]),
        );
        brush.rectangle(
            min,
            [0, 1].map(|axis| max[axis].max(min[axis] + 1.0)),
            0.0,
            faded(palette::TRAIL, 90),
        );
    };
    for run in cells.chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x) {
        cover(run[0].into(), run[run.len() - 1].into());
    }
    corners
        .into_iter()
        .for_each(|[a, b]| cover((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1))));
}
