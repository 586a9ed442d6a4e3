//! Opening, watching, generating, saving and exporting, all in the background.

mod dialog;
mod import;
mod layers;
mod making;
mod opening;
mod question;
mod tasks;
mod watching;
mod writing;

use bevy::prelude::*;

pub use dialog::{ChooseFile, Save};
pub use layers::{ChangeLayer, LayerAdded};
pub use making::{Generate, Recover};
pub use opening::{Adjust, OpenFile, Paste};
pub use tasks::{Tasks, WriteFailed};
pub use writing::{Output, WorksheetOptions};
#[cfg(test)]
pub use {dialog::FileDialogs, writing::WriteFile};

use crate::app::schedule::AppSystems;

pub fn plugin(app: &mut App) {
    use FileSystems::*;
    let steps = (Choose, Open, Recognise, Layer, Make, Write, Finish, Ask, Watch);
    app.configure_sets(Update, steps.chain().in_set(AppSystems::Files))
        .add_plugins((dialog::plugin, opening::plugin, making::plugin, writing::plugin))
        .add_plugins((tasks::plugin, import::plugin, question::plugin, watching::plugin))
        .add_plugins(layers::plugin);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FileSystems {
    Choose,
    Open,
    Recognise,
    Layer,
    Make,
    Write,
    Finish,
    Ask,
    Watch,
}

fn name_of(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
