//! The window: Bevy plugins over a [`Workspace`](pathscope::document::Workspace).
//!
//! Everything but `shell`, `screen` and `view::render` runs without a display, which is how the
//! tests drive it.

mod action;
mod editing;
mod files;
mod keys;
mod notices;
mod panels;
mod preferences;
mod screen;
mod searches;
mod session;
mod shell;
mod view;
mod workarounds;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use pathscope::formats::{FileError, ReadOptions};

pub use shell::run;

/// Applies the command line's ends and rules to a scene from the named file.
pub type Adjust =
    Arc<dyn Fn(&mut pathscope::scenario::Scene, &Path) -> Result<(), FileError> + Send + Sync>;

/// What the command line asks of the window.
#[derive(Resource, Default)]
pub struct Launch {
    pub file: Option<PathBuf>,
    pub options: ReadOptions,
    pub adjust: Option<Adjust>,
    pub is_3d: Option<bool>,
    pub frame_log: Option<PathBuf>,
}

/// All of one frame's work. It runs inside egui's pass, so that a click is read, acted on,
/// searched and drawn in the same frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Frame;

/// The stages of a [`Frame`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// Waits for the workspace to be restored. No later stage runs until it is.
    Start,
    Panels,
    Keys,
    Camera,
    Pointer,
    /// Actions that replace or amend a scene.
    Documents,
    Files,
    /// Tiles catch up with the map, are edited, and are committed to it.
    Tiles,
    Search,
    Draw,
    Render,
    Keep,
    /// Starts the searches that no frame waits for.
    Background,
}

/// The context of the pass that this frame runs in.
#[derive(Resource, Deref, Default)]
struct Egui(egui::Context);

/// How soon another frame is needed, if there is no input.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Pace {
    #[default]
    Asleep,
    /// Background work may finish.
    Waiting,
    Animating,
}

impl Pace {
    fn at_least(&mut self, pace: Self, is_needed: bool) {
        *self = if is_needed { pace.max(*self) } else { *self };
    }
}

fn plugin(app: &mut App) {
    use Stage::*;
    let stages = (
        Panels, Keys, Camera, Pointer, Documents, Files, Tiles, Search, Draw, Render, Keep,
        Background,
    );
    app.init_resource::<Egui>()
        .init_resource::<Pace>()
        .init_resource::<Launch>()
        .configure_sets(
            Frame,
            (Start, stages.chain().run_if(resource_exists::<session::Work>)).chain(),
        )
        // Each system depends on the one before, so threads would add only their cost.
        .edit_schedule(Frame, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        })
        .add_plugins((
            action::plugin,
            session::plugin,
            preferences::plugin,
            notices::plugin,
            panels::plugin,
        ))
        .add_plugins((
            keys::plugin,
            view::plugin,
            editing::plugin,
            files::plugin,
            searches::plugin,
        ));
}

fn run_frame(world: &mut World) {
    world.insert_resource(Pace::Asleep);
    world.run_schedule(Frame);
}
