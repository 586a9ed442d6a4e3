//! What our dependencies leave to us, each with its reason.

mod input_queue;

use std::panic::{self, AssertUnwindSafe};

use bevy::app::PluginGroupBuilder;
use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::time::TimeReceiver;
use bevy::window::WindowResized;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::EguiPostUpdateSet;

use crate::app::schedule::Pace;

#[cfg(test)]
pub use input_queue::InputQueue;

pub fn plugin(app: &mut App) {
    app.add_plugins(input_queue::plugin);
    // Bevy takes the time from the end of the last frame, which is long past in a window that has
    // slept. egui would then take a click for a long press.
    app.world_mut().remove_resource::<TimeReceiver>();
    // Otherwise new glyphs may be drawn a frame before they are uploaded.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    wake_until_pipelines_are_ready(app);
    // egui learns a window's size from its camera a frame late, and the window could sleep before then.
    let another_frame = |mut pace: ResMut<Pace>| pace.at_least(Pace::Animating);
    app.add_systems(PreUpdate, another_frame.run_if(on_message::<WindowResized>));
}

/// Bevy panics when it finds no display or no GPU, and has no way to ask first.
pub fn try_add_plugins(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    added.map_err(|panic| match panic.downcast_ref::<String>() {
        Some(message) if message.contains("event loop") => "there is no display".into(),
        Some(message) if !message.contains("GPU") => message.clone(),
        _ => "there is no GPU driver (on Linux, Mesa's Vulkan drivers will do)".into(),
    })
}

/// The renderer leaves out what it has no pipeline for yet, and asks for no frame to draw it in.
fn wake_until_pipelines_are_ready(app: &mut App) {
    let Some(event_loop) = app.world().get_resource::<EventLoopProxyWrapper>() else { return };
    let event_loop = (*event_loop).clone();
    let wake = move |pipelines: Res<PipelineCache>| {
        if pipelines.waiting_pipelines().next().is_some() {
            // It fails only once the window has closed.
            let _ = event_loop.send_event(WinitUserEvent::WakeUp);
        }
    };
    app.sub_app_mut(RenderApp).add_systems(Render, wake.in_set(RenderSystems::Cleanup));
}
