//! Draws the units, their routes and the flow field's arrows over each pane.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::{Leader, UnitSettings, Walker};
use crate::app::view::Sights;
use crate::app::workspace::Work;
use crate::map::Cell;
use crate::picture::palette::{self, faded};
use crate::picture::{Canvas, Point, Viewport};
use crate::plugin::*;
use crate::scenario::{FlowField, Scenario};

/// More would hide the map.
const MOST_ROUTES: usize = 40;
const LEAST_ARROW_SPACING: f32 = 12.0;

/// These go under the markers of the ends, which a crowd or a unit that has arrived would hide.
pub fn draw_flow(
    mut contexts: EguiContexts,
    sights: Sights,
    (work, settings): (Res<Work>, Res<UnitSettings>),
    crowd: Query<&GridPosition, With<Follows>>,
    walkers: Query<Unit<'static>, With<Walker>>,
    flow: Option<Single<&Flow>>,
) -> Result {
    let (egui, scene) = (contexts.ctx_mut()?, work.scene());
    let field = flow.as_ref().and_then(|flow| flow.field()).filter(|_| settings.shows_flow);
    for sight in sights.iter().filter(|_| scene.scenario == Scenario::Grid) {
        let canvas = &mut sight.canvas(egui);
        let pen = Pen { viewport: sight.viewport, side: scene.rules.unit_size };
        field.inspect(|field| pen.draw_arrows(canvas, field));
        scene.stops().filter(|_| pen.side > 1).for_each(|stop| pen.draw_outline(canvas, stop));
        for &position in &crowd {
            canvas.disc(pen.middle_of(position), pen.radius().max(1.0), palette::CROWD);
        }
        for (&position, plan, _, is_leader) in &walkers {
            if plan == Some(&Plan::Arrived) {
                pen.draw_walker(canvas, position, plan, is_leader);
            }
        }
    }
    Ok(())
}

type Unit<'a> = (&'a GridPosition, Option<&'a Plan>, Option<&'a RouteProgress>, Has<Leader>);

pub fn draw_walkers(
    mut contexts: EguiContexts,
    sights: Sights,
    work: Res<Work>,
    walkers: Query<Unit<'static>, With<Walker>>,
) -> Result {
    let egui = contexts.ctx_mut()?;
    for sight in sights.iter() {
        let canvas = &mut sight.canvas(egui);
        let pen = Pen { viewport: sight.viewport, side: work.scene().rules.unit_size };
        for (number, (&position, plan, progress, is_leader)) in walkers.iter().enumerate() {
            let ahead = plan.zip(progress).map_or_default(|(plan, progress)| progress.ahead(plan));
            if !ahead.is_empty() && (is_leader || number < MOST_ROUTES) {
                pen.draw_route(canvas, position, ahead, is_leader);
            }
        }
        for (&position, plan, _, is_leader) in &walkers {
            if plan != Some(&Plan::Arrived) {
                pen.draw_walker(canvas, position, plan, is_leader);
            }
        }
    }
    Ok(())
}

struct Pen {
    viewport: Viewport,
    /// The units' size in cells.
    side: u32,
}

impl Pen {
    fn middle_of(&self, position: GridPosition) -> Point {
        let middle = position.0 + self.side as f32 / 2.0;
        self.viewport.picture_from_map(middle.as_dvec2().into())
    }

    /// Members of a crowd pass diagonally at 0.71 of their size.
    fn radius(&self) -> f32 {
        self.viewport.cell_side() * self.side as f32 * 0.35
    }

    fn draw_arrows(&self, canvas: &mut dyn Canvas, field: &FlowField) {
        let step = (LEAST_ARROW_SPACING / self.viewport.cell_side()).ceil().max(1.0) as u32;
        let reach = (0.3 * step as f32 * self.viewport.cell_side()).min(16.0);
        let ink = faded(palette::INK, 120);
        // The same cells keep their arrows as the view pans.
        let [columns, rows] = (self.viewport.visible())
            .map(|range| (range.start.next_multiple_of(step)..range.end).step_by(step as usize));
        for cell in rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))) {
            let Some(next) = field.next(cell) else { continue };
            let [middle, onward] = [cell, next].map(|it| Vec2::from(self.viewport.centre_of(it)));
            let along = (onward - middle).normalize_or_zero() * reach;
            let (neck, across) = (middle + along * 0.1, along.perp() * 0.5);
            canvas.line(&[(middle - along).into(), neck.into()], (reach * 0.16).max(1.0), ink);
            canvas.polygon(&[neck - across, middle + along, neck + across].map(Point::from), ink);
        }
    }

    /// The cells that a large unit covers at a stop.
    fn draw_outline(&self, canvas: &mut dyn Canvas, stop: Cell) {
        let side = f64::from(self.side);
        let corners = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side), (0.0, 0.0)];
        canvas.line(&corners.map(|(x, y)| self.viewport.within(stop, x, y)), 1.5, palette::INK);
    }

    fn draw_route(
        &self,
        canvas: &mut dyn Canvas,
        from: GridPosition,
        ahead: &[Cell],
        is_leader: bool,
    ) {
        // Points less than a pixel apart add nothing.
        let step = (1.0 / self.viewport.cell_side()).ceil() as usize;
        let step = if ahead.len() > 200 { step } else { 1 };
        let points = ahead.iter().step_by(step.max(1)).chain(ahead.last()).map(|&cell| cell.into());
        let line = Vec::from_iter([from].into_iter().chain(points).map(|it| self.middle_of(it)));
        if is_leader {
            canvas.line(&line, 4.5, faded(palette::CASING, 225));
        }
        canvas.line(&line, if is_leader { 2.5 } else { 1.5 }, palette::UNIT);
    }

    fn draw_walker(
        &self,
        canvas: &mut dyn Canvas,
        position: GridPosition,
        plan: Option<&Plan>,
        is_leader: bool,
    ) {
        let at @ [x, y] = self.middle_of(position);
        let radius = self.radius().max(if is_leader { 6.0 } else { 4.0 });
        let is_stuck = matches!(plan, Some(Plan::NoPath(_)));
        canvas.disc(at, radius + 1.5, palette::CASING);
        canvas.disc(at, radius, if is_stuck { palette::STUCK } else { palette::UNIT });
        if is_stuck {
            canvas.text(at, 0.5, radius * 1.7, "!", palette::CASING);
        }
        if is_leader && plan == Some(&Plan::NoPath(NoPath::ShutIn)) {
            canvas.label([x, y - radius - 13.0], "shut in", palette::STUCK);
        }
    }
}
