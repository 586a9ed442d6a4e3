//! The window's own settings, and its look.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use serde::{Deserialize, Serialize};

use crate::app::schedule::{AppSystems, Phase};
use crate::app::ui::theme;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.init_resource::<Preferences>()
        .init_resource::<PanelVisibility>()
        .add_systems(OnEnter(Phase::Ready), load)
        .add_systems(
            Update,
            (apply, zoom)
                .chain()
                .after(AppSystems::View)
                .before(AppSystems::Keep)
                .run_if(in_state(Phase::Ready)),
        );
}

/// Kept with the work, from one launch to the next.
#[derive(Resource, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub is_dark: bool,
    /// How much larger than usual everything is.
    pub scale: f32,
    pub shows_profile: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { is_dark: true, scale: 1.0, shows_profile: true }
    }
}

/// Lasts only until the window closes.
#[derive(Resource, Default)]
pub struct PanelVisibility {
    pub shows_help: bool,
    /// Whether only the map, the narration and the open list show, large enough for a room.
    pub is_projecting: bool,
}

fn load(work: Res<Work>, mut preferences: ResMut<Preferences>) {
    *preferences = Preferences::deserialize(&work.preferences).unwrap_or_default();
}

fn apply(
    mut contexts: EguiContexts,
    mut preferences: ResMut<Preferences>,
    mut applied: Local<Option<Preferences>>,
    mut work: ResMut<Work>,
    mut background: ResMut<ClearColor>,
) -> Result {
    preferences.scale = preferences.scale.clamp(0.75, 2.5);
    match applied.replace(*preferences) {
        Some(before) if before == *preferences => return Ok(()),
        Some(_) => work.preferences = serde_json::to_value(*preferences)?,
        None => {}
    }
    let egui = contexts.ctx_mut()?;
    theme::apply(egui, preferences.is_dark);
    // Panels have no fill of their own.
    let [red, green, blue, _] = egui.global_style().visuals.panel_fill.to_array();
    background.0 = Color::srgb_u8(red, green, blue);
    Ok(())
}

fn zoom(
    mut contexts: EguiContexts,
    preferences: Res<Preferences>,
    panels: Res<PanelVisibility>,
    window: Single<&Window>,
) -> Result {
    /// A projector shows a window of about this size, however many pixels it has.
    const PROJECTED: Vec2 = vec2(854.0, 480.0);
    let filling = (window.size() / PROJECTED).min_element().max(1.0);
    let factor = if panels.is_projecting { filling } else { preferences.scale };
    contexts.ctx_mut()?.set_zoom_factor(factor);
    Ok(())
}
