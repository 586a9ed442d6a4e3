//! The dialog in which a file is chosen.

use std::path::Path;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icon;

use crate::app::Egui;
use crate::app::action::{Action, Errand};
use crate::app::notices::Notices;
use crate::app::panels::Desk;
use crate::app::session::Work;

#[derive(Resource, Default)]
pub struct Dialog(Option<(Errand, FileDialog)>);

fn dialog_for(errand: Errand, work: &Work, egui: &egui::Context) -> FileDialog {
    let origin = work.document().origin();
    let stem = Path::new(&origin.name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "-");
    let (title, ending) = match errand {
        Errand::Open => ("Open a map or a scene".into(), None),
        Errand::Save => ("Save the scene".into(), Some(("", "json".into()))),
        Errand::Export(export) => (
            format!("Export as {}", export.to_string().to_uppercase()),
            Some((if export.is_picture() { "" } else { "-result" }, export.to_string())),
        ),
        Errand::Expansions => ("Export every step".into(), Some(("-steps", "csv".to_string()))),
    };
    let mut dialog = FileDialog::new()
        .title(&title)
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
        .default_size(egui::vec2(720.0, 440.0).min(egui.content_rect().size() * 0.85))
        // Its search box is always black.
        .show_search(egui.theme() == egui::Theme::Dark)
        .default_file_icon(icon::FILE)
        .default_folder_icon(icon::FOLDER)
        .device_icon(icon::HARD_DRIVE)
        .removable_device_icon(icon::USB)
        .parent_directory_icon(icon::ARROW_UP)
        .back_icon(icon::ARROW_LEFT)
        .forward_icon(icon::ARROW_RIGHT)
        .new_folder_icon(icon::FOLDER_PLUS)
        .menu_icon(icon::LIST)
        .search_icon(icon::MAGNIFYING_GLASS)
        .path_edit_icon(icon::PENCIL_SIMPLE);
    if let Some(folder) = work.recent.first().and_then(|path| path.parent()) {
        dialog = dialog.initial_directory(folder.into());
    }
    match ending {
        None => dialog.pick_file(),
        Some((suffix, extension)) => {
            dialog = dialog
                .default_file_name(&format!("{stem}{suffix}.{extension}"))
                .add_save_extension(&extension, &extension)
                .default_save_extension(&extension);
            dialog.save_file();
        }
    }
    dialog
}

pub fn choose(
    (egui, work): (Res<Egui>, Res<Work>),
    (mut open, mut desk, mut notices): (ResMut<Dialog>, ResMut<Desk>, ResMut<Notices>),
    (mut actions, mut cursor): (ResMut<Messages<Action>>, Local<MessageCursor<Action>>),
) {
    let origin = work.document().origin();
    for action in cursor
        .read(&actions)
        .filter(|action| matches!(action, Action::Save | Action::Choose(_)))
        .cloned()
        .collect::<Vec<_>>()
    {
        let errand = match (action, origin.own_file()) {
            (Action::Choose(errand), _) => errand,
            (_, Some(path)) => {
                actions.write(Action::Do(Errand::Save, path.into()));
                continue;
            }
            _ => {
                origin.file.iter().for_each(|_| {
                    notices.warn(format!(
                        "{} has been changed outside this window, so choose where to save.",
                        origin.name
                    ))
                });
                Errand::Save
            }
        };
        open.0 = Some((errand, dialog_for(errand, &work, &egui)));
    }
    if let Some((errand, dialog)) = &mut open.0 {
        dialog.update(&egui);
        desk.dialog_is_open = true;
        actions.write_batch(dialog.take_picked().map(|path| Action::Do(*errand, path)));
        open.0.take_if(|(_, dialog)| *dialog.state() != DialogState::Open);
    }
}
