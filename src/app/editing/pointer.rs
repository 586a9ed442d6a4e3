//! Turns the mouse on the map into edits and camera moves.

use bevy::prelude::*;
use egui::{Event, PointerButton, Pos2};
use pathscope::document::{Editing, Version};
use pathscope::map::shapes::{self, Point};
use pathscope::number::{amount, count};
use pathscope::scenario::Scene;

use super::tools::{Tool, Toolbox};
use crate::app::Egui;
use crate::app::action::{Action, Stop};
use crate::app::panels::Desk;
use crate::app::session::Work;
use crate::app::view::{Focus, Sight, Views};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Pan,
    Orbit,
    Move(Stop),
    Draw { tool: Tool, erases: bool },
}

#[derive(Clone, Copy)]
struct Drag {
    kind: Kind,
    button: PointerButton,
    pane: usize,
    /// A gesture ends with the scene that it began on.
    lineage: Version,
    began_at: Pos2,
    last_at: Pos2,
    anchor: Point,
    last: Point,
}

/// What the pointer is doing, from a press on the map until its release.
#[derive(Resource, Default)]
pub struct Gesture(Option<Drag>);

impl Gesture {
    pub fn editing(&self) -> Option<Editing> {
        match self.0?.kind {
            Kind::Move(_) => Some(Editing::Stop),
            Kind::Draw { .. } => Some(Editing::Map),
            Kind::Pan | Kind::Orbit => None,
        }
    }

    /// The tool and the two corners of a shape being dragged out.
    pub fn shape(&self) -> Option<(Tool, Point, Point)> {
        match self.0? {
            Drag { kind: Kind::Draw { tool, .. }, anchor, last, .. } if !tool.is_freehand() => {
                Some((tool, anchor, last))
            }
            _ => None,
        }
    }
}

struct Hand<'a, 'w> {
    scene: &'a Scene,
    toolbox: &'a Toolbox,
    views: &'a mut Views,
    focus: &'a mut Focus,
    actions: MessageWriter<'w, Action>,
}

pub fn read_pointer(
    (egui, work, toolbox, desk): (Res<Egui>, Res<Work>, Res<Toolbox>, Res<Desk>),
    (mut gesture, mut views, mut focus): (ResMut<Gesture>, ResMut<Views>, ResMut<Focus>),
    actions: MessageWriter<Action>,
) {
    let (scene, lineage) = (work.scene(), work.document().lineage());
    let mut hand = Hand { scene, toolbox: &toolbox, views: &mut views, focus: &mut focus, actions };
    // Panels and floating windows keep their own clicks, as does a menu that a click closes.
    let pane_at = |views: &Views, at: Pos2| {
        let is_covered = desk.is_modal
            || desk.had_popup
            || egui.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background);
        views.pane_at(at).filter(|_| !is_covered)
    };
    let drag = &mut gesture.0;
    drag.take_if(|drag| drag.lineage != lineage || drag.pane >= hand.views.panes.len());
    let (events, hovered) = egui.input(|input| (input.events.clone(), input.pointer.hover_pos()));
    for event in events {
        match (event, drag.as_mut()) {
            (Event::PointerButton { pos, button, pressed: true, .. }, None) => {
                *drag = pane_at(hand.views, pos).map(|pane| hand.press(pos, button, pane, lineage));
            }
            (Event::PointerMoved(pos), Some(drag)) => hand.drag(drag, pos),
            (Event::PointerButton { pos, button, pressed: false, .. }, Some(ended))
                if button == ended.button =>
            {
                hand.drag(ended, pos);
                hand.release(ended);
                *drag = None;
            }
            (Event::WindowFocused(false), _) => *drag = None,
            (event, _) => {
                if let Some((at, pane)) =
                    hovered.and_then(|at| Some((at, pane_at(hand.views, at)?)))
                {
                    hand.views.scroll(&event, pane, at);
                }
            }
        }
    }

    let over = hovered
        .and_then(|at| Some((at, drag.map(|drag| drag.pane).or_else(|| pane_at(hand.views, at))?)));
    let point = over.and_then(|(at, pane)| hand.views.sight(pane).point_at(at));
    hand.focus.hovered = point.and_then(|(x, y)| scene.map.size().cell(x, y));
    if let Some((at, pane)) = over {
        hand.focus.pane = pane;
        egui.set_cursor_icon(match drag.map(|drag| drag.kind) {
            Some(Kind::Pan | Kind::Orbit | Kind::Move(_)) => egui::CursorIcon::Grabbing,
            None if hand.stop_at(&hand.views.sight(pane), at).is_some()
                || toolbox.tool == Tool::Hand
                || hand.views.is_3d() =>
            {
                egui::CursorIcon::Grab
            }
            _ => egui::CursorIcon::Crosshair,
        });
    }
}

impl Hand<'_, '_> {
    /// The stop whose marker is under the pointer.
    fn stop_at(&self, sight: &Sight, at: Pos2) -> Option<Stop> {
        let stops = [(Stop::Goal, self.scene.goal), (Stop::Start, self.scene.start)].into_iter();
        let stops = stops.chain(
            self.scene.via.iter().enumerate().map(|(index, &cell)| (Stop::Via(index), Some(cell))),
        );
        let distances =
            stops.filter_map(|(stop, cell)| Some((stop, sight.locate(cell?)?.distance(at))));
        let reach = (sight.cell_side() * 0.45).max(10.0);
        distances
            .filter(|&(_, distance)| distance <= reach)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(stop, _)| stop)
    }

    fn press(&mut self, at: Pos2, button: PointerButton, pane: usize, lineage: Version) -> Drag {
        let (sight, tool, is_3d) =
            (self.views.sight(pane), self.toolbox.tool_for(self.scene), self.views.is_3d());
        let (point, grabbed) = (sight.point_at(at), self.stop_at(&sight, at));
        let cell = point.and_then(|(x, y)| self.scene.map.size().cell(x, y));
        let kind = match (button, grabbed, tool.stop(self.scene).zip(cell)) {
            (PointerButton::Primary, Some(stop), _) => Kind::Move(stop),
            (PointerButton::Primary, _, Some((stop, cell))) => {
                self.actions.write(Action::Place(stop, cell));
                Kind::Move(stop)
            }
            (PointerButton::Primary, ..) if is_3d => Kind::Orbit,
            (PointerButton::Primary | PointerButton::Secondary, ..)
                if !is_3d && tool != Tool::Hand && tool.stop(self.scene).is_none() =>
            {
                Kind::Draw { tool, erases: button == PointerButton::Secondary }
            }
            _ => Kind::Pan,
        };
        let point = point.unwrap_or_default();
        if let Kind::Draw { tool, erases } = kind
            && tool.is_freehand()
        {
            self.draw(tool, erases, point, point);
        }
        Drag { kind, button, pane, lineage, began_at: at, last_at: at, anchor: point, last: point }
    }

    fn drag(&mut self, drag: &mut Drag, at: Pos2) {
        let point = self.views.sight(drag.pane).point_at(at).unwrap_or(drag.last);
        match drag.kind {
            Kind::Pan => self.views.pan(at - drag.last_at),
            Kind::Orbit => self.views.orbit(at - drag.last_at),
            _ if point == drag.last => {}
            Kind::Move(stop) => {
                self.actions.write_batch(
                    self.scene
                        .map
                        .size()
                        .cell(point.0, point.1)
                        .map(|cell| Action::Place(stop, cell)),
                );
            }
            Kind::Draw { tool, erases } if tool.is_freehand() => {
                self.draw(tool, erases, drag.last, point)
            }
            Kind::Draw { .. } => {}
        }
        (drag.last_at, drag.last) = (at, point);
    }

    fn release(&mut self, drag: &Drag) {
        match drag.kind {
            Kind::Draw { tool, erases } if !tool.is_freehand() => {
                self.draw(tool, erases, drag.anchor, drag.last)
            }
            Kind::Pan | Kind::Orbit
                if drag.button == PointerButton::Primary
                    && drag.began_at.distance(drag.last_at) < 3.0 =>
            {
                self.focus.cursor = self
                    .views
                    .sight(drag.pane)
                    .point_at(drag.last_at)
                    .and_then(|(x, y)| self.scene.map.size().cell(x, y));
            }
            _ => {}
        }
    }

    fn draw(&mut self, tool: Tool, erases: bool, from: Point, to: Point) {
        let cells = match (tool, self.toolbox.cells(tool, self.scene, from, to)) {
            (Tool::Fill, clicked) => {
                clicked.into_iter().flat_map(|cell| shapes::fill(&self.scene.map, cell)).collect()
            }
            (_, cells) => cells,
        };
        if let (Tool::Fill, Some(&cell), Some(heights)) =
            (tool, cells.first(), self.scene.map.elevation())
            && heights[cell].is_finite()
        {
            // On rough ground a fill can be too small to see.
            let (filled, height) = (count(cells.len()), amount(heights[cell].into()));
            let noun = if cells.len() == 1 { "cell" } else { "cells" };
            self.actions
                .write(Action::Tell(format!("The flat at {height} m has {filled} {noun}.")));
        }
        let paints = self.toolbox.paints(tool, self.scene, cells, erases);
        self.actions
            .write_batch(paints.into_iter().map(|(paint, cells)| Action::Paint(paint, cells)));
    }
}
