//! The order of a frame, and how soon the next one is needed.

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};

use crate::document::Job;

pub fn plugin(app: &mut App) {
    use AppSystems::*;
    use UiSystems::*;
    let is_ready = || in_state(Phase::Ready);
    app.init_state::<Phase>()
        .init_resource::<Pace>()
        .allow_ambiguous_resource::<Pace>()
        .add_systems(First, |mut pace: ResMut<Pace>| *pace = Pace::Asleep)
        .configure_sets(
            Update,
            (
                Input, Amend, Edit, Commit, Switch, Files, Transition, Follow, Search, Units, View,
                Keep,
            )
                .chain()
                .run_if(is_ready()),
        )
        .configure_sets(
            EguiPrimaryContextPass,
            (Panels, Layout, Overlay, Preview, Dialogs).chain().run_if(is_ready()),
        )
        .configure_sets(
            PostUpdate,
            Draw.after(EguiPostUpdateSet::ProcessOutput)
                .before(AssetEventSystems)
                .before(CameraUpdateSystems)
                .before(TransformSystems::Propagate)
                .run_if(is_ready()),
        );
    // These steps run one after another, so handing them to other threads would only cost time.
    let on_one_thread = |schedule: &mut Schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    };
    app.edit_schedule(Update, on_one_thread).edit_schedule(EguiPrimaryContextPass, on_one_thread);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The last launch's work is being read.
    #[default]
    Restoring,
    Ready,
}

/// The steps of `Update`, in order. Edits come before anything that opens another scene, so each
/// one reaches the scene that the user saw.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AppSystems {
    /// Keys become messages.
    Input,
    /// What the panels changed in the last frame reaches the scene.
    Amend,
    /// Systems change the components of tiles and ends.
    Edit,
    /// Changed components reach the scene and its undo history.
    Commit,
    /// Undo, redo, tabs and examples.
    Switch,
    /// Files begin and finish being read and written.
    Files,
    /// The states follow the open scene.
    Transition,
    /// Tiles, ends and panes follow the open scene.
    Follow,
    Search,
    /// Units plan and walk, by the plugin that games use.
    Units,
    /// The camera moves, and the relief follows the terrain.
    View,
    /// Work is kept on disk, and the window closes once it is.
    Keep,
    /// In `PostUpdate`, when the panels have left the map its room: cameras, textures and meshes.
    Draw,
}

/// The steps of egui's pass, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    Panels,
    /// The panes share the room that the panels leave.
    Layout,
    /// Routes, markers and numbers over the panes.
    Overlay,
    /// What the tool under the pointer would cover.
    Preview,
    Dialogs,
}

/// How soon another frame is needed, if there is no input.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    #[default]
    Asleep,
    /// Something is due that nobody is waiting for.
    Dozing,
    /// Background work may finish.
    Waiting,
    Animating,
}

impl Pace {
    pub fn at_least(&mut self, pace: Self) {
        *self = pace.max(*self);
    }

    /// [Finishes](Job::finish) any job that is under way, or asks for a frame in which to look again.
    pub fn wait_for<T: Send + 'static>(
        &mut self,
        job: &mut Option<Job<T>>,
        patience: Duration,
    ) -> Option<T> {
        if job.is_some() {
            self.at_least(Self::Waiting);
        }
        Job::finish(job, patience)
    }
}
