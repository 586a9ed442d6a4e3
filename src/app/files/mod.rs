//! Opening, generating, saving and exporting, all in the background.

mod dialog;
mod question;
mod reading;
mod tasks;
mod writing;

use bevy::prelude::*;

pub use dialog::{ChooseFile, Save};
pub use reading::{Adjust, Generate, OpenFile, Recover};
pub use tasks::{Tasks, WriteFailed};
pub use writing::Output;
#[cfg(test)]
pub use {dialog::FileDialogs, writing::WriteFile};

use crate::app::schedule::AppSystems;

pub fn plugin(app: &mut App) {
    use FileSystems::*;
    app.configure_sets(Update, (Choose, Read, Write, Finish).chain().in_set(AppSystems::Files))
        .add_plugins((dialog::plugin, reading::plugin, writing::plugin))
        .add_plugins((tasks::plugin, question::plugin));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FileSystems {
    Choose,
    Read,
    Write,
    Finish,
}

fn name_of(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
