//! What our dependencies leave to us, each with its reason.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (drop_unchanged_modifiers, lengthen_taps)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// Bevy panics when it finds no display or no GPU driver, and has no way to ask first.
pub fn add_window_plugins(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(hook);
    added.map_err(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        match message {
            _ if message.contains("event loop") => "there is no display".into(),
            _ if message.contains("GPU") || message.contains("wgpu") => {
                "there is no GPU driver (on Linux, Mesa's Vulkan drivers will do)".into()
            }
            other => other.lines().next().unwrap_or_default().into(),
        }
    })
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
