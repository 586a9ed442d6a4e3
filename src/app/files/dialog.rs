//! The dialog in which a file is chosen: the system's own, or else one drawn in the window.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::classroom::Activity;
use crate::document::{Export, Job, LandLayer};
use crate::formats::AnswerKind;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icon;

use super::layers::{AddLayer, AddStarts};
use super::writing::WriteFile;
use super::{FileSystems, OpenFile, Output};
use crate::app::classroom::Exercise;
use crate::app::schedule::{Pace, UiSystems};
use crate::app::ui::Notices;
use crate::app::ui::widgets::{mark_modal, modal_ui};
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.insert_resource(FileDialogs { tries_system: true, open: None })
        .add_message::<ChooseFile>()
        .add_message::<Save>()
        .add_systems(Update, (save, open_dialog, await_system).chain().in_set(FileSystems::Choose))
        .add_systems(EguiPrimaryContextPass, dialog_ui.in_set(UiSystems::Dialogs));
}

/// Asks for a file's name.
#[derive(Message, Clone, Copy)]
pub enum ChooseFile {
    ToOpen,
    ToAdd(LandLayer),
    OfStarts,
    ToWrite(Output),
    /// A student's, to mark as far as any step that its worksheet stops at.
    Answer(AnswerKind, Option<usize>),
}

/// Writes to the scene's own file, or asks for one.
#[derive(Message)]
pub struct Save;

#[derive(Resource)]
pub struct FileDialogs {
    pub tries_system: bool,
    open: Option<(Prompt, Dialog)>,
}

enum Dialog {
    System(Job<Answer>),
    /// It is made once egui's pass comes.
    Drawn(Option<Box<FileDialog>>),
}

enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

/// What either dialog shows at first.
#[derive(Clone)]
struct Prompt {
    purpose: ChooseFile,
    title: String,
    folder: Option<PathBuf>,
    /// For a file to write: a name, and its extension.
    suggestion: Option<(String, String)>,
}

impl Prompt {
    fn new(purpose: ChooseFile, work: &Work) -> Self {
        let (title, ending) = match purpose {
            ChooseFile::ToOpen => ("Open a map or a scene".into(), None),
            ChooseFile::ToAdd(layer) => (layer.describe()[1].into(), None),
            ChooseFile::OfStarts => ("Starts, as a table, GeoJSON or GPX".into(), None),
            ChooseFile::ToWrite(Output::Scene) => {
                ("Save the scene".into(), Some(("", "json".into())))
            }
            ChooseFile::Answer(..) => ("Open an answer to mark".into(), None),
            ChooseFile::ToWrite(Output::Worksheet { format, is_key }) => {
                let suffix = if is_key { "-key" } else { "-worksheet" };
                ("Save the worksheet".into(), Some((suffix, format.to_string())))
            }
            ChooseFile::ToWrite(Output::Expansions) => {
                ("Export every step".into(), Some(("-steps", "csv".into())))
            }
            ChooseFile::ToWrite(Output::Grid(table)) => {
                ("Export the grid".into(), Some(("-grid", table.extension().into())))
            }
            ChooseFile::ToWrite(Output::Export(export)) => {
                let suffix = match export {
                    _ if export.is_picture() => "",
                    Export::Tif | Export::Asc => "-cost",
                    Export::Nearest => "-nearest",
                    Export::Corridor => "-corridor",
                    Export::Isochrones => "-isochrones",
                    _ => "-result",
                };
                let extension = export.to_string();
                (format!("Export as {}", extension.to_uppercase()), Some((suffix, extension)))
            }
        };
        let stem = Path::new(&work.document().origin().name).file_stem().unwrap_or_default();
        let stem =
            stem.to_string_lossy().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
        Self {
            purpose,
            title,
            folder: work.recent.first().and_then(|path| Some(path.parent()?.into())),
            suggestion: ending
                .map(|(suffix, extension)| (format!("{stem}{suffix}.{extension}"), extension)),
        }
    }

    fn ask_system(self) -> Answer {
        /// rfd gives the same answer where there is no dialog as when one is cancelled, but nobody
        /// cancels this soon.
        const QUICKEST_CANCEL: Duration = Duration::from_millis(700);
        let mut dialog = rfd::AsyncFileDialog::new().set_title(self.title);
        if let Some(folder) = self.folder.filter(|folder| folder.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        let began = Instant::now();
        let chosen = match self.suggestion {
            None => block_on(dialog.pick_file()),
            Some((name, extension)) => {
                let dialog = dialog.add_filter(extension.to_uppercase(), &[extension]);
                block_on(dialog.set_file_name(name).save_file())
            }
        };
        match chosen {
            Some(file) => Answer::Chosen(file.into()),
            None if began.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
            None => Answer::Cancelled,
        }
    }

    fn drawn_dialog(&self, egui: &egui::Context) -> FileDialog {
        let mut dialog = FileDialog::new()
            .title(&self.title)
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
        if let Some(folder) = &self.folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match &self.suggestion {
            None => dialog.pick_file(),
            Some((name, extension)) => {
                dialog = dialog
                    .default_file_name(name)
                    .add_save_extension(extension, extension)
                    .default_save_extension(extension);
                dialog.save_file();
            }
        }
        dialog
    }

    fn answer(&self, path: PathBuf, commands: &mut Commands) {
        match self.purpose {
            ChooseFile::ToOpen => commands.write_message(OpenFile::at(path)),
            ChooseFile::ToAdd(layer) => commands.write_message(AddLayer(layer, path)),
            ChooseFile::OfStarts => commands.write_message(AddStarts(path)),
            ChooseFile::ToWrite(output) => commands.write_message(WriteFile(output, path)),
            ChooseFile::Answer(kind, last_step) => commands
                .write_message(Exercise::Begin(Activity::MarkFile { kind, path, last_step })),
        };
    }
}

fn save(
    mut requests: MessageReader<Save>,
    mut writes: MessageWriter<WriteFile>,
    mut choices: MessageWriter<ChooseFile>,
    mut notices: ResMut<Notices>,
    work: Res<Work>,
) {
    let origin = work.document().origin();
    for Save in requests.read() {
        if let Some(path) = origin.own_file() {
            writes.write(WriteFile(Output::Scene, path.into()));
            continue;
        }
        if origin.file.is_some() {
            let name = &origin.name;
            notices.warn(format!(
                "{name} has been changed outside this window, so choose where to save."
            ));
        }
        choices.write(ChooseFile::ToWrite(Output::Scene));
    }
}

fn open_dialog(
    mut requests: MessageReader<ChooseFile>,
    mut dialogs: ResMut<FileDialogs>,
    work: Res<Work>,
) {
    if let Some(&purpose) = requests.read().last() {
        let prompt = Prompt::new(purpose, &work);
        let dialog = if dialogs.tries_system {
            let prompt = prompt.clone();
            Dialog::System(Job::spawn(|_| prompt.ask_system()))
        } else {
            Dialog::Drawn(None)
        };
        dialogs.open = Some((prompt, dialog));
    }
}

fn await_system(mut commands: Commands, mut dialogs: ResMut<FileDialogs>, mut pace: ResMut<Pace>) {
    let Some((prompt, dialog)) = &mut dialogs.open else { return };
    let Dialog::System(job) = dialog else { return };
    // Where there is no dialog the answer comes at once, and keys typed meanwhile must not be lost.
    let patience = Duration::from_millis(100).saturating_sub(job.age());
    match job.take(patience) {
        None => pace.at_least(Pace::Dozing),
        Some(Answer::NoDialog) => *dialog = Dialog::Drawn(None),
        Some(Answer::Cancelled) => dialogs.open = None,
        Some(Answer::Chosen(path)) => {
            prompt.answer(path, &mut commands);
            dialogs.open = None;
        }
    }
}

fn dialog_ui(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut dialogs: ResMut<FileDialogs>,
) -> Result {
    let egui = contexts.ctx_mut()?;
    let is_open = match &mut dialogs.open {
        None => return Ok(()),
        // What is saved must be the scene that was open when the user asked.
        Some((_, Dialog::System(_))) => {
            modal_ui(egui, "system dialog", |ui| ui.label("Choose a file in the dialog."));
            true
        }
        Some((prompt, Dialog::Drawn(dialog))) => {
            let dialog = dialog.get_or_insert_with(|| Box::new(prompt.drawn_dialog(egui)));
            mark_modal(egui);
            dialog.update(egui);
            if let Some(path) = dialog.take_picked() {
                prompt.answer(path, &mut commands);
            }
            *dialog.state() == DialogState::Open
        }
    };
    dialogs.open.take_if(|_| !is_open);
    Ok(())
}
