//! Asks about units that a file does not state, before opening it.

use crate::formats::{GridUnit, Question, VerticalUnit};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::Ui;

use super::opening::Unanswered;
use super::{OpenFile, name_of};
use crate::app::schedule::UiSystems;
use crate::app::ui::widgets::{button, modal_ui, note_ui};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiSystems::Dialogs));
}

fn ask(
    mut commands: Commands,
    mut contexts: EguiContexts,
    unanswered: If<Res<Unanswered>>,
) -> Result {
    let Unanswered { question, notes, request } = &**unanswered;
    let mut options = request.options.clone();
    let modal = modal_ui(contexts.ctx_mut()?, "question", |ui| {
        ui.set_width(360.0);
        ui.heading(name_of(request.input.name()));
        notes.iter().for_each(|note| note_ui(ui, format!("Note that {note}.")));
        ui.label(match question {
            Question::Units => "Its coordinates could be degrees or a length. Which are they?",
            _ => "Its elevations could be metres or feet. Which are they?",
        });
        let row = ui.horizontal(|ui| {
            let is_answered = match question {
                Question::Units => {
                    let units = [
                        ("Degrees", GridUnit::Degrees),
                        ("Metres", GridUnit::Metres),
                        ("Feet", GridUnit::Feet),
                    ];
                    answer_ui(ui, &mut options.units, &units)
                }
                _ => {
                    let units = [("Metres", VerticalUnit::Metres), ("Feet", VerticalUnit::Feet)];
                    answer_ui(ui, &mut options.z_unit, &units)
                }
            };
            if button(ui, "Cancel", "Do not open it") {
                ui.close();
            }
            is_answered
        });
        row.inner
    });
    if modal.inner {
        commands.write_message(OpenFile { options, ..request.clone() });
    }
    if modal.inner || modal.should_close() {
        commands.remove_resource::<Unanswered>();
    }
    Ok(())
}

/// A button for each unit. Returns whether one has been chosen.
fn answer_ui<T: Copy>(ui: &mut Ui, answer: &mut Option<T>, units: &[(&str, T)]) -> bool {
    for &(name, unit) in units {
        if button(ui, name, &format!("Open it as {}", name.to_lowercase())) {
            *answer = Some(unit);
        }
    }
    answer.is_some()
}
