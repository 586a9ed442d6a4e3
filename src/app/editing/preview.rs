//! Shows what the tool under the pointer would cover.

use std::f64::consts::TAU;

use crate::map::shapes::Point;
use crate::picture::palette::{self, faded};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::{Painter, Pos2, Rect};

use super::pointer::{Gesture, Stroke};
use super::{Tool, Toolbox};
use crate::app::schedule::UiSystems;
use crate::app::ui::colour;
use crate::app::view::{Focus, Sight, Sights};
use crate::app::workspace::Work;

/// A place on the map, in cells from its corner.
type Place = [f64; 2];

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Preview));
}

fn draw(
    mut contexts: EguiContexts,
    sights: Sights,
    toolbox: Res<Toolbox>,
    gesture: Res<Gesture>,
    focus: Res<Focus>,
    work: Res<Work>,
) -> Result {
    let tool = toolbox.tool_for(work.scene());
    let hovering = focus.hovered.map(|cell| Stroke {
        tool,
        from: cell.into(),
        to: cell.into(),
        is_reversed: false,
    });
    let Some(stroke) = gesture.shape().or(hovering) else { return Ok(()) };
    let Stroke { tool, from, to, .. } = stroke;
    let egui = contexts.ctx_mut()?;
    for sight in sights.iter() {
        let painter = sight.canvas(egui).0;
        if tool.has_width() && (sight.is_relief() || toolbox.sculpts(tool)) {
            outline(&painter, &sight, &capsule(from, to, toolbox.width_of(tool)));
        } else if tool == Tool::Rectangle {
            // It is drawn from its corners, however many cells it has.
            cover(&painter, &sight, from, to);
        } else if tool.draws() || !sight.is_relief() && tool != Tool::Answer {
            let cells = toolbox.cells(tool, work.scene(), from, to);
            for run in cells.chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x) {
                cover(&painter, &sight, run[0].into(), run[run.len() - 1].into());
            }
        }
    }
    Ok(())
}

/// Marks the cells of a rectangle with these opposite corners.
fn cover(painter: &Painter, sight: &Sight, a: Point, b: Point) {
    let [left, top] = [a.0.min(b.0), a.1.min(b.1)].map(|first| first as f64);
    let [right, bottom] = [a.0.max(b.0), a.1.max(b.1)].map(|last| last as f64 + 1.0);
    if sight.is_relief() {
        outline(painter, sight, &[[left, top], [right, top], [right, bottom], [left, bottom]]);
    } else if let [Some(min), Some(max)] =
        [[left, top], [right, bottom]].map(|corner| sight.screen_from_map(corner))
    {
        let rect = Rect::from_min_max(min, max.max(min + egui::Vec2::splat(1.0)));
        painter.rect_filled(rect, 0.0, colour(faded(palette::TRAIL, 90)));
    }
}

/// The edge of what a round tip sweeps.
fn capsule(from: Point, to: Point, width: u32) -> Vec<Place> {
    const STEPS: u32 = 20;
    let radius = f64::from(width) / 2.0;
    let heading = ((to.1 - from.1) as f64).atan2((to.0 - from.0) as f64);
    let half_circle = |(x, y): Point, first: f64| {
        (0..=STEPS).map(move |step| {
            let (sin, cos) = (first + TAU / 2.0 * f64::from(step) / f64::from(STEPS)).sin_cos();
            [x as f64 + 0.5 + radius * cos, y as f64 + 0.5 + radius * sin]
        })
    };
    half_circle(to, heading - TAU / 4.0).chain(half_circle(from, heading + TAU / 4.0)).collect()
}

/// Draws a polygon's edges, which follow the ground.
fn outline(painter: &Painter, sight: &Sight, corners: &[Place]) {
    let mut points: Vec<Pos2> = Vec::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let steps = ((to[0] - from[0]).hypot(to[1] - from[1]) as u32).clamp(1, 100);
        for part in (0..steps).map(|step| f64::from(step) / f64::from(steps)) {
            points
                .extend(sight.screen_from_map([0, 1].map(|axis| from[axis].lerp(to[axis], part))));
        }
    }
    points.dedup_by(|a, b| a.distance(*b) < 1.0);
    for (width, ink) in [(3.5, faded(palette::CASING, 200)), (1.5, palette::TRAIL)] {
        painter.add(egui::Shape::closed_line(points.clone(), (width, colour(ink))));
    }
}
