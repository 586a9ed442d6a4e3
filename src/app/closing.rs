//! The close button waits for files to be written, and asks before it would lose work.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::files::{ChooseFile, Output, Tasks, WriteFailed};
use crate::app::schedule::{AppSystems, Pace, Phase, UiSystems};
use crate::app::ui::Notices;
use crate::app::ui::widgets::{button, modal_ui, note_ui};
use crate::app::workspace::{Autosave, AutosaveSystems, SaveStatus, Work};

pub fn plugin(app: &mut App) {
    let has_nothing_to_lose =
        in_state(Phase::Restoring).and_then(on_message::<WindowCloseRequested>);
    app.init_resource::<Closing>()
        .add_systems(Update, close_when_safe.in_set(AppSystems::Keep).after(AutosaveSystems))
        .add_systems(PostUpdate, exit.run_if(has_nothing_to_lose))
        .add_systems(EguiPrimaryContextPass, ask.in_set(UiSystems::Dialogs));
}

#[derive(Resource, Default, PartialEq)]
enum Closing {
    #[default]
    No,
    /// For files to be written.
    Waiting,
    Asking {
        heading: &'static str,
        cause: String,
    },
}

fn exit(mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}

fn close_when_safe(
    (mut requests, mut failures): (MessageReader<WindowCloseRequested>, MessageReader<WriteFailed>),
    (mut closing, mut exits): (ResMut<Closing>, MessageWriter<AppExit>),
    (mut autosave, mut work, tasks): (ResMut<Autosave>, ResMut<Work>, Res<Tasks>),
    (mut notices, mut pace): (ResMut<Notices>, ResMut<Pace>),
) {
    let failure = failures.read().last();
    if requests.read().count() > 0 {
        *closing = Closing::Waiting;
        // Even after a failure, since the disk may have room by now.
        autosave.write_now(&mut work);
    }
    if *closing != Closing::Waiting {
        return;
    }
    pace.at_least(Pace::Waiting);
    if let Some(WriteFailed(cause)) = failure {
        *closing = Closing::Asking { heading: "A file could not be written", cause: cause.clone() };
        return;
    }
    if tasks.is_writing() {
        return notices.tell("The window will close once the file is written.");
    }
    match autosave.status(&work) {
        SaveStatus::Safe => _ = exits.write(AppExit::Success),
        SaveStatus::Pending => autosave.write_now(&mut work),
        SaveStatus::Failed(cause) => {
            *closing =
                Closing::Asking { heading: "Your work could not be kept", cause: cause.into() };
        }
    }
}

fn ask(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut closing: ResMut<Closing>,
    work: Res<Work>,
) -> Result {
    let Closing::Asking { heading, cause } = &*closing else { return Ok(()) };
    let modal = modal_ui(contexts.ctx_mut()?, "closing", |ui| {
        ui.set_width(400.0);
        ui.heading(*heading);
        ui.label(format!("{cause}."));
        let unsaved: Vec<&str> = work.unsaved_names().collect();
        if !unsaved.is_empty() {
            note_ui(ui, format!("Not saved: {}.", unsaved.join(", ")));
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if button(ui, "Save as…", "Save the open scene somewhere else") {
                commands.write_message(ChooseFile::ToWrite(Output::Scene));
                ui.close();
            }
            if button(ui, "Close anyway", "Lose what could not be written") {
                commands.write_message(AppExit::Success);
            }
            if button(ui, "Cancel", "Keep the window open (Esc)") {
                ui.close();
            }
        });
    });
    if modal.should_close() {
        *closing = Closing::No;
    }
    Ok(())
}
