//! The window's own settings, and its look.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::panels::theme;
use super::session::Work;
use super::{Egui, Frame, Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<Preferences>()
        .add_systems(Frame, apply.in_set(Stage::Panels).before(super::searches::play));
}

#[derive(Resource, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub is_dark: bool,
    /// How much larger than usual everything is.
    pub scale: f32,

    pub shows_profile: bool,
}

impl Preferences {
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.75..=2.5;
}

impl Default for Preferences {
    fn default() -> Self {
        Self { is_dark: true, scale: 1.0, shows_profile: true }
    }
}

fn apply(
    mut preferences: ResMut<Preferences>,
    mut applied: Local<Option<Preferences>>,
    mut work: ResMut<Work>,
    egui: Res<Egui>,
) {
    match *applied {
        Some(applied) if applied == *preferences => return,
        Some(_) => work.preferences = serde_json::to_value(*preferences).unwrap_or_default(),
        None => *preferences = Preferences::deserialize(&work.preferences).unwrap_or_default(),
    }
    preferences.scale =
        preferences.scale.clamp(*Preferences::SCALES.start(), *Preferences::SCALES.end());
    theme::apply(&egui, preferences.is_dark);
    egui.set_zoom_factor(preferences.scale);
    *applied = Some(*preferences);
}
