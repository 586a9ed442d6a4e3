//! What every feature's interface is made of: egui's camera, the theme, widgets and notices.

mod canvas;
mod notices;
pub mod theme;
pub mod widgets;

use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy_egui::{
    EguiContext, EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass,
    PrimaryEguiContext,
};

pub use canvas::{EguiCanvas, colour};
pub use notices::Notices;

use crate::app::schedule::UiSystems;

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), notices::plugin))
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .init_resource::<UiInput>()
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, note_input.after(UiSystems::Dialogs));
}

/// The input that egui had for itself at the end of its last pass.
#[derive(Resource, Default)]
pub struct UiInput {
    /// A dialog has the keys and the pointer.
    pub is_modal: bool,
    pub has_menu: bool,
    /// A widget has the keyboard.
    pub is_typing: bool,
    /// A widget is being dragged.
    pub is_dragging: bool,
}

/// It draws only egui, over the whole window and after the panes' cameras.
fn spawn_camera(mut commands: Commands) {
    let mut context = EguiContext::default();
    theme::install(context.get_mut());
    let camera = Camera {
        order: isize::MAX,
        clear_color: Color::NONE.into(),
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::Default,
        },
        ..default()
    };
    // egui smooths its own edges.
    let untouched = (Msaa::Off, Tonemapping::None);
    commands.spawn((
        Camera2d,
        camera,
        untouched,
        RenderLayers::none(),
        context,
        PrimaryEguiContext,
    ));
}

fn note_input(mut contexts: EguiContexts, mut input: ResMut<UiInput>) -> Result {
    let egui = contexts.ctx_mut()?;
    *input = UiInput {
        is_modal: widgets::take_modal_mark(egui),
        has_menu: egui::Popup::is_any_open(egui),
        is_typing: egui.egui_wants_keyboard_input(),
        is_dragging: egui.dragged_id().is_some(),
    };
    Ok(())
}
