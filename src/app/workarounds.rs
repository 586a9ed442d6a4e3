//! What our dependencies leave to us, each with its reason.

use std::panic::{self, AssertUnwindSafe};

use bevy::camera::RenderTargetInfo;
use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use bevy_egui::{EguiInput, EguiPreUpdateSet};

pub fn plugin(app: &mut App) {
    app.world_mut().spawn(Camera::default());
    app.add_systems(PreUpdate, size_camera.before(EguiPreUpdateSet::InitContexts));
    app.add_systems(
        PreUpdate,
        (drop_unchanged_modifiers, lengthen_taps)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// Bevy panics when it finds no display, and has no way to ask first.
pub fn add_winit(app: &mut App) -> Result<(), &'static str> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(WinitPlugin::default());
    }));
    panic::set_hook(hook);
    added.map_err(|_| "there is no display")
}

/// bevy_egui learns the window's size from a camera, which only Bevy's own renderer keeps up to date.
fn size_camera(window: Single<&Window>, mut camera: Single<&mut Camera>) {
    camera.computed.target_info = Some(RenderTargetInfo {
        physical_size: window.physical_size(),
        scale_factor: window.scale_factor(),
    });
}

/// bevy_egui reports the modifier keys every frame, and egui answers any event with another frame,
/// so the window would never sleep.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match *event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
            _ => true,
        });
    }
}

/// A slider ignores a tap whose press and release come in one frame, so the release, and whatever
/// follows it, waits for the next.
fn lengthen_taps(mut inputs: Query<&mut EguiInput>, mut waiting: Local<Vec<egui::Event>>) {
    let is_button = |event: &egui::Event, down| matches!(*event, egui::Event::PointerButton { pressed, .. } if pressed == down);
    for mut input in &mut inputs {
        let events = &mut input.events;
        events.splice(..0, waiting.drain(..));
        if let Some(press) = events.iter().position(|event| is_button(event, true))
            && let Some(later) = events[press..].iter().position(|event| is_button(event, false))
        {
            *waiting = events.split_off(press + later);
        }
    }
}
