//! The window: Bevy plugins over a [`Workspace`](crate::document::Workspace).
//!
//! Each module is one feature, with its own components, resources and messages. [`schedule`] gives
//! the order of a frame, and is the place to start reading.

mod classroom;
mod closing;
mod editing;
mod ends;
mod files;
mod frame_log;
mod launch;
mod panels;
mod preferences;
mod schedule;
mod search;
mod shortcuts;
mod tiles;
mod ui;
mod units;
mod view;
mod window;
mod workarounds;
mod workspace;

#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use files::Adjust;
pub use launch::Launch;
pub use window::run;

/// All that runs without a display, which is how the tests drive it. It needs Bevy's
/// `DefaultPlugins`. A feature imports only those that are added before it.
fn plugin(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        ui::plugin,
        workarounds::plugin,
        workspace::plugin,
        preferences::plugin,
        search::plugin,
        tiles::plugin,
        ends::plugin,
        view::plugin,
    ));
    app.add_plugins((
        editing::plugin,
        units::plugin,
        classroom::plugin,
        files::plugin,
        launch::plugin,
        closing::plugin,
        shortcuts::plugin,
        panels::plugin,
    ));
}
