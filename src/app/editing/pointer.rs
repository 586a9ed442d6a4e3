//! Turns presses and drags on a pane into strokes, moved ends and camera moves.

use crate::document::{Editing, Version};
use crate::map::Cell;
use crate::map::shapes::{self, Point};
use crate::scenario::Scene;
use bevy::ecs::system::SystemParam;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::PointerInput;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::{CursorIcon, Pos2};

use super::{PickCell, Tool, Toolbox};
use crate::app::ends::{End, PlaceEnd};
use crate::app::schedule::{AppSystems, UiSystems};
use crate::app::view::{Focus, MoveCamera, Pane, Sights};
use crate::app::workspace::{EditInProgress, Work};

pub fn plugin(app: &mut App) {
    app.init_resource::<Gesture>()
        .add_message::<Stroke>()
        .add_observer(press.run_if(resource_exists::<Work>))
        .add_observer(drag.run_if(resource_exists::<Work>))
        .add_systems(Update, (release, abandon).chain().in_set(AppSystems::Input))
        .add_systems(EguiPrimaryContextPass, set_cursor_icon.in_set(UiSystems::Preview));
}

/// One straight piece of a drawing.
#[derive(Message, Clone, Copy)]
pub struct Stroke {
    pub tool: Tool,
    pub from: Point,
    pub to: Point,
    /// Made with the right button, which does the opposite.
    pub is_reversed: bool,
}

impl Stroke {
    pub fn cells(&self, toolbox: &Toolbox, scene: &Scene) -> Vec<Cell> {
        let cells = toolbox.cells(self.tool, scene, self.from, self.to);
        match (self.tool, cells.first()) {
            (Tool::Fill, Some(&clicked)) => shapes::fill(&scene.map, clicked),
            _ => cells,
        }
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Pan,
    Turn,
    Move(End),
    /// From where it began, or for a freehand tool its last piece.
    Draw(Stroke),
}

#[derive(Clone, Copy)]
struct Drag {
    kind: Kind,
    button: PointerButton,
    pane: Entity,
    /// A gesture ends with the scene that it began on.
    lineage: Version,
    began_at: Pos2,
    last_at: Pos2,
}

/// What the pointer is doing, from a press on a pane until its release.
#[derive(Resource, Default)]
pub struct Gesture(Option<Drag>);

impl Gesture {
    /// The shape being dragged out.
    pub fn shape(&self) -> Option<Stroke> {
        match self.0?.kind {
            Kind::Draw(stroke) if !stroke.tool.is_freehand() => Some(stroke),
            _ => None,
        }
    }
}

#[derive(SystemParam)]
struct Effects<'w> {
    strokes: MessageWriter<'w, Stroke>,
    ends: MessageWriter<'w, PlaceEnd>,
    picks: MessageWriter<'w, PickCell>,
    camera: MessageWriter<'w, MoveCamera>,
}

fn press(
    mut press: On<PointerPress>,
    mut gesture: ResMut<Gesture>,
    mut effects: Effects,
    ends: Query<&End>,
    sights: Sights,
    toolbox: Res<Toolbox>,
    work: Res<Work>,
) {
    press.propagate(false);
    let Some(sight) = sights.of(press.hit.camera).filter(|_| gesture.0.is_none()) else { return };
    let at = sights.point_from_window(press.pointer.position);
    let (tool, button) = (toolbox.tool_for(work.scene()), press.button);
    if let Some(cell) =
        sight.cell_at(at).filter(|_| tool.picks() && button != PointerButton::Middle)
    {
        effects.picks.write(PickCell {
            tool,
            cell,
            is_reversed: button == PointerButton::Secondary,
        });
        return;
    }
    let kind = match button {
        PointerButton::Primary if let Ok(&end) = ends.get(press.entity) => Kind::Move(end),
        PointerButton::Primary
            if let Some((end, cell)) = tool.end(work.scene()).zip(sight.cell_at(at)) =>
        {
            effects.ends.write(PlaceEnd(end, cell));
            Kind::Move(end)
        }
        PointerButton::Primary | PointerButton::Secondary
            if tool.draws()
                && let Some(point) = sight.point_at(at) =>
        {
            let is_reversed = button == PointerButton::Secondary;
            let stroke = Stroke { tool, from: point, to: point, is_reversed };
            if tool.is_freehand() {
                effects.strokes.write(stroke);
            }
            Kind::Draw(stroke)
        }
        PointerButton::Primary => Kind::Turn,
        PointerButton::Secondary | PointerButton::Middle => Kind::Pan,
    };
    let lineage = work.document().lineage();
    gesture.0 = Some(Drag { kind, button, pane: sight.pane, lineage, began_at: at, last_at: at });
}

fn drag(
    mut event: On<PointerDrag>,
    mut gesture: ResMut<Gesture>,
    mut effects: Effects,
    sights: Sights,
    work: Res<Work>,
) {
    event.propagate(false);
    let lineage = work.document().lineage();
    let Some(drag) = gesture.0.as_mut().filter(|drag| drag.lineage == lineage) else { return };
    let Some(sight) = sights.of(drag.pane) else { return };
    let at = sights.point_from_window(event.pointer.position);
    match &mut drag.kind {
        Kind::Pan => _ = effects.camera.write(MoveCamera::Pan(at - drag.last_at)),
        Kind::Turn => _ = effects.camera.write(MoveCamera::Turn(at - drag.last_at)),
        Kind::Move(end)
            if let Some(cell) = sight.cell_at(at)
                && sight.cell_at(drag.last_at) != Some(cell) =>
        {
            effects.ends.write(PlaceEnd(*end, cell));
        }
        Kind::Draw(stroke)
            if let Some(point) = sight.point_at(at)
                && point != stroke.to =>
        {
            if stroke.tool.is_freehand() {
                stroke.from = stroke.to;
                effects.strokes.write(Stroke { to: point, ..*stroke });
            }
            stroke.to = point;
        }
        Kind::Move(_) | Kind::Draw(_) => {}
    }
    drag.last_at = at;
}

/// It goes by the button, since the pointer may be let go anywhere.
fn release(
    mut inputs: MessageReader<PointerInput>,
    mut gesture: ResMut<Gesture>,
    mut strokes: MessageWriter<Stroke>,
    mut focus: ResMut<Focus>,
    sights: Sights,
    work: Res<Work>,
) {
    const LONGEST_CLICK: f32 = 3.0;
    for input in inputs.read() {
        let Some(drag) = gesture.0.take_if(|drag| input.button_just_released(drag.button)) else {
            continue;
        };
        match drag.kind {
            _ if drag.lineage != work.document().lineage() => {}
            Kind::Draw(stroke) if !stroke.tool.is_freehand() => _ = strokes.write(stroke),
            Kind::Turn if drag.began_at.distance(drag.last_at) < LONGEST_CLICK => {
                focus.cursor = sights.of(drag.pane).and_then(|sight| sight.cell_at(drag.last_at));
            }
            _ => {}
        }
    }
}

/// Drops a gesture that has lost its scene, its pane or the window, and says what is left.
fn abandon(
    mut focus_changes: MessageReader<WindowFocused>,
    mut gesture: ResMut<Gesture>,
    mut edit: ResMut<EditInProgress>,
    panes: Query<&Pane>,
    work: Res<Work>,
) {
    let has_lost_focus = focus_changes.read().filter(|change| !change.focused).count() > 0;
    gesture.0.take_if(|drag| {
        has_lost_focus || drag.lineage != work.document().lineage() || !panes.contains(drag.pane)
    });
    edit.0 = gesture.0.and_then(|drag| match drag.kind {
        Kind::Move(_) => Some(Editing::Stop),
        Kind::Draw(_) => Some(Editing::Map),
        Kind::Pan | Kind::Turn => None,
    });
}

fn set_cursor_icon(
    mut contexts: EguiContexts,
    hovered: Res<HoverMap>,
    targets: Query<AnyOf<(&Pane, &End)>>,
    gesture: Res<Gesture>,
    toolbox: Res<Toolbox>,
    work: Res<Work>,
) -> Result {
    let mut under_pointer = hovered.values().flat_map(|hits| hits.keys());
    let is_on_end =
        under_pointer.find_map(|&entity| targets.get(entity).ok()).map(|(_, end)| end.is_some());
    let icon = match (gesture.0.map(|drag| drag.kind), is_on_end) {
        (None, None) => return Ok(()),
        (Some(Kind::Pan | Kind::Turn | Kind::Move(_)), _) => CursorIcon::Grabbing,
        (None, Some(true)) => CursorIcon::Grab,
        (None, _) if toolbox.tool_for(work.scene()) == Tool::Hand => CursorIcon::Grab,
        _ => CursorIcon::Crosshair,
    };
    contexts.ctx_mut()?.set_cursor_icon(icon);
    Ok(())
}
