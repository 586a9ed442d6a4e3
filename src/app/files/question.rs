//! Asks about units that a file does not state, before opening it.

use bevy::prelude::*;
use pathscope::formats::{GridUnit, Question, VerticalUnit};

use super::tasks::{Request, Tasks};
use crate::app::Egui;
use crate::app::panels::Desk;

#[derive(Resource, Default)]
pub struct Pending(pub Option<(Question, Request)>);

pub fn ask(
    mut pending: ResMut<Pending>,
    mut tasks: ResMut<Tasks>,
    mut desk: ResMut<Desk>,
    egui: Res<Egui>,
) {
    let Some((question, request)) = &mut pending.0 else { return };
    desk.dialog_is_open = true;
    let name = request.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let modal = egui::Modal::new("question".into()).show(&egui, |ui| {
        ui.set_width(360.0);
        ui.heading(name);
        ui.label(match question {
            Question::Units => "This file does not say what its coordinates measure, and it could be either degrees or a length. Which is it?",
            Question::VerticalUnit => "This map is laid out in feet, but does not say what its elevations are in. Which is it?",
        });
        ui.horizontal(|ui| {
            let mut answer = |name: &str| ui.button(name).on_hover_text(format!("Open it as {}", name.to_lowercase())).clicked();
            let is_answered = match question {
                Question::Units => {
                    let units = [("Degrees", GridUnit::Degrees), ("Metres", GridUnit::Metres), ("Feet", GridUnit::Feet)];
                    request.options.units = units.into_iter().filter(|(name, _)| answer(name)).map(|(_, unit)| unit).last();
                    request.options.units.is_some()
                }
                Question::VerticalUnit => {
                    let units = [("Metres", VerticalUnit::Metres), ("Feet", VerticalUnit::Feet)];
                    request.options.z_unit = units.into_iter().filter(|(name, _)| answer(name)).map(|(_, unit)| unit).last();
                    request.options.z_unit.is_some()
                }
            };
            (is_answered, ui.button("Cancel").on_hover_text("Do not open it").clicked())
        })
        .inner
    });
    let (is_answered, is_cancelled) = modal.inner;
    if let Some((_, request)) = pending
        .0
        .take_if(|_| is_answered || is_cancelled || modal.should_close())
        .filter(|_| is_answered)
    {
        tasks.open(request);
    }
}
