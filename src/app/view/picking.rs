//! A backend for Bevy's picking, which finds the end or the pane under a pointer.
//!
//! A hit's camera is always the pane.

use bevy::input::gestures::PinchGesture;
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::picking::pointer::{PointerId, PointerLocation};
use bevy::picking::{PickingSettings, PickingSystems};
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::input::ModifierKeysState;
use egui::Pos2;

use super::panes::PixelDensity;
use super::{Focus, MoveCamera, Sight, Sights};
use crate::app::ends::{End, OnCell};
use crate::app::ui::UiInput;

pub fn plugin(app: &mut App) {
    // Bevy would report a press on a menu as one on the window, seen by the pane behind it.
    app.world_mut().resource_mut::<PickingSettings>().is_window_picking_enabled = false;
    app.add_systems(PreUpdate, pick.in_set(PickingSystems::Backend)).add_observer(scroll);
}

fn pick(
    pointers: Query<(&PointerId, &PointerLocation)>,
    ends: Query<(Entity, &OnCell), With<End>>,
    (mut contexts, ui, sights): (EguiContexts, Res<UiInput>, Sights),
    (mut hits, mut focus): (MessageWriter<PointerHits>, ResMut<Focus>),
    (mut pinches, mut moves): (MessageReader<PinchGesture>, MessageWriter<MoveCamera>),
) -> Result {
    let egui = contexts.ctx_mut()?;
    let pinched: f32 = pinches.read().map(|pinch| pinch.0).sum();
    focus.hovered = None;
    // A dialog keeps every click, as does a menu that a click would close.
    if ui.is_modal || ui.has_menu {
        return Ok(());
    }
    for (&pointer, location) in &pointers {
        let Some(at) = location.location().map(|at| sights.point_from_window(at.position)) else {
            continue;
        };
        let is_covered =
            egui.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background);
        if !is_covered && let Some(sight) = sights.iter().find(|sight| sight.rect.contains(at)) {
            let target = nearest_end(&sight, at, &ends).unwrap_or(sight.pane);
            let hit = HitData::new(sight.pane, 0.0, None, None);
            hits.write(PointerHits::new(pointer, vec![(target, hit)], 0.0));
            focus.hovered = sight.cell_at(at);
            focus.pane = sight.index;
            if pinched != 0.0 {
                moves.write(MoveCamera::ZoomAt(pinched.exp(), at - sight.rect.min));
            }
        }
    }
    Ok(())
}

/// The end whose marker is under a point.
fn nearest_end(
    sight: &Sight,
    at: Pos2,
    ends: &Query<(Entity, &OnCell), With<End>>,
) -> Option<Entity> {
    let reach = (sight.cell_side() * 0.45).max(10.0);
    ends.iter()
        .filter_map(|(end, cell)| Some((end, sight.locate(cell.0)?.distance(at))))
        .filter(|&(_, distance)| distance <= reach)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(end, _)| end)
}

/// A wheel zooms at the pointer, and two fingers on a trackpad pan.
fn scroll(
    mut scroll: On<PointerScroll>,
    sights: Sights,
    (modifiers, density): (Res<ModifierKeysState>, PixelDensity),
    mut moves: MessageWriter<MoveCamera>,
) {
    scroll.propagate(false);
    let Some(sight) = sights.of(scroll.hit.camera) else { return };
    let within = sights.point_from_window(scroll.pointer.position) - sight.rect.min;
    let (x, y) = (scroll.x, scroll.y);
    // A trackpad counts the screen's own pixels, however dense they are.
    let points = egui::vec2(x, y) / density.get();
    moves.write(match scroll.unit {
        MouseScrollUnit::Pixel if modifiers.to_egui_modifiers().command => {
            MoveCamera::ZoomAt((points.y / 200.0).exp(), within)
        }
        MouseScrollUnit::Pixel => MoveCamera::Pan(points),
        MouseScrollUnit::Line if x.abs() > y.abs() => MoveCamera::Pan(egui::vec2(x * 40.0, 0.0)),
        MouseScrollUnit::Line => MoveCamera::ZoomAt(1.25_f32.powf(y), within),
    });
}
