//! The map's panes: where they are, where their cameras look, and what is drawn in them.

mod flat;
mod flat_camera;
mod focus;
mod heightfield;
mod orbit;
mod overlay;
mod panes;
mod picking;
mod relief;
mod scenery;
mod sight;
mod texture;

use crate::map::Cell;
use crate::scenario::Scenario;
use bevy::prelude::*;

pub use flat_camera::FlatCamera;
pub use focus::Focus;
pub use orbit::Orbit;
pub use panes::{MapArea, Pane};
pub use relief::Terrain;
pub use scenery::Sceneries;
pub use sight::{Sight, Sights};

use crate::app::schedule::AppSystems;
use crate::app::workspace::ActiveScenario;

pub fn plugin(app: &mut App) {
    use ViewSystems::*;
    app.init_state::<PreferredView>()
        .add_computed_state::<View>()
        .add_message::<MoveCamera>()
        .configure_sets(Update, (Scenery, Panes, Contents).chain().in_set(AppSystems::View))
        .configure_sets(PostUpdate, (Panes, Contents).chain().in_set(AppSystems::Draw))
        .add_plugins((scenery::plugin, panes::plugin, texture::plugin, focus::plugin))
        .add_plugins((flat_camera::plugin, flat::plugin, orbit::plugin, relief::plugin))
        .add_plugins((picking::plugin, overlay::plugin));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ViewSystems {
    Scenery,
    Panes,
    /// What the flat view or the relief puts in the panes.
    Contents,
}

/// How the user wants mountains shown.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PreferredView {
    #[default]
    Flat,
    Relief,
}

impl PreferredView {
    pub fn other(self) -> Self {
        match self {
            Self::Flat => Self::Relief,
            Self::Relief => Self::Flat,
        }
    }
}

/// How the open scene is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    Flat,
    Relief,
}

impl ComputedStates for View {
    type SourceStates = (ActiveScenario, PreferredView);
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(sources: Self::SourceStates) -> Option<Self> {
        Some(match sources {
            (ActiveScenario(Scenario::Mountains), PreferredView::Relief) => Self::Relief,
            _ => Self::Flat,
        })
    }
}

/// Moves the camera that all panes share. Distances are in egui's points.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum MoveCamera {
    Fit,
    /// By this factor, about the middle.
    Zoom(f32),
    /// By this factor, about a point measured from the pane's corner.
    ZoomAt(f32, egui::Vec2),
    Pan(egui::Vec2),
    /// Circles the relief, or pans the flat view.
    Turn(egui::Vec2),
    /// Pans the flat view until a cell is in it.
    Reveal(Cell),
}
