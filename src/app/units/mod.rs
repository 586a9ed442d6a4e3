//! Units that walk the open grid to its goal. They are the game plugin's, as in any other game.

mod access;
mod draw;
mod follow;
mod muster;
mod repairs;
mod report;
mod tints;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use muster::{MOST_UNITS, Muster};
pub use report::UnitReport;

use crate::app::schedule::{AppSystems, UiSystems};
use crate::app::search::Searches;
use crate::app::workspace::Work;
use crate::plugin::{PathscopePlugin, PathscopeSystems, UnitSize};

pub fn plugin(app: &mut App) {
    let before = (follow::follow_map, muster::muster, follow::follow_ends, follow::follow_settings);
    let after = (repairs::compare, access::find, report::report);
    app.world_mut().spawn((follow::CrowdGoal, UnitSize(1)));
    app.add_plugins(PathscopePlugin)
        .init_resource::<UnitSettings>()
        .init_resource::<UnitReport>()
        .init_resource::<repairs::Repairs>()
        .init_resource::<access::Access>()
        .add_message::<Muster>()
        .configure_sets(Update, PathscopeSystems.in_set(AppSystems::Units))
        .add_systems(
            Update,
            (before.chain().before(PathscopeSystems), after.chain().after(PathscopeSystems))
                .in_set(AppSystems::Units),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                (tints::draw, draw::draw_flow)
                    .chain()
                    .after(UiSystems::Layout)
                    .before(UiSystems::Overlay),
                draw::draw_walkers.after(UiSystems::Overlay).before(UiSystems::Preview),
            )
                .run_if(resource_exists::<Work>.and_then(not(would_give_answers_away))),
        );
}

fn would_give_answers_away(work: Res<Work>, searches: Res<Searches>) -> bool {
    searches[work.active()].student().is_some()
}

/// What the panel has chosen. Units are no part of a scene, and nor is this.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct UnitSettings {
    /// In cells a second.
    pub speed: f32,
    pub is_paused: bool,
    /// How far a unit sees, if there is fog of war.
    pub vision: Option<f64>,
    pub crowd_size: usize,
    pub shows_flow: bool,
    /// Whether to tint where the unit cannot stand.
    pub shows_clearance: bool,
    pub shows_cut_off: bool,
}

impl Default for UnitSettings {
    fn default() -> Self {
        Self {
            speed: 8.0,
            is_paused: false,
            vision: None,
            crowd_size: 500,
            shows_flow: false,
            shows_clearance: true,
            shows_cut_off: false,
        }
    }
}

/// A unit that has a route of its own.
#[derive(Component)]
struct Walker;

/// The walker that set out from the start. It moves when that does, and its beliefs are shown.
#[derive(Component)]
struct Leader;
