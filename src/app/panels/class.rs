//! The page for a class: exercises on the screen, marking a file, and worksheets.

use crate::classroom::{Activity, MOST_VARIANTS, Worksheet, WorksheetFormat};
use crate::formats::AnswerKind;
use egui::Ui;

use super::Panel;
use crate::app::classroom::Exercise;
use crate::app::files::{ChooseFile, Output, WorksheetOptions};
use crate::app::ui::widgets::{button, note_ui, number_ui, row_ui, section_ui, seed_ui, text_ui};

pub struct Form(Worksheet);

impl Default for Form {
    fn default() -> Self {
        Self(Worksheet { seed: 1, ..Worksheet::default() })
    }
}

pub fn class_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "On the screen", true, |ui| {
        ui.horizontal(|ui| {
            if button(ui, "Quiz", "Click the cell that is expanded next, step after step (U)") {
                panel.send(Exercise::Begin(Activity::Quiz));
            }
            if button(ui, "Draw a path", "Draw a path, and have it marked") {
                panel.send(Exercise::Begin(Activity::DrawPath));
            }
        });
    });
    section_ui(ui, "Worksheet", true, |ui| worksheet_ui(ui, panel));
    section_ui(ui, "Mark a file", true, |ui| {
        let Form(Worksheet { last_step, variants, .. }) = panel.state.class;
        ui.horizontal(|ui| {
            if button(ui, "Path…", "A list of cells, from the start to the goal") {
                panel.send(ChooseFile::Answer(AnswerKind::Path, None));
            }
            let tip = "A list of expanded cells or a Posthoc trace, to play beside this search";
            if button(ui, "Expansions…", tip) {
                panel.send(ChooseFile::Answer(AnswerKind::Expansions, last_step));
            }
        });
        note_ui(ui, "Cells may be written as B3 or as 1,2. Every way of breaking a tie is right.");
        if variants.is_some() {
            note_ui(ui, "This marks against the board shown. For a variant, use check --variant.");
        }
    });
}

fn worksheet_ui(ui: &mut Ui, panel: &mut Panel) {
    let Form(worksheet) = &mut panel.state.class;
    row_ui(ui, "Title", |ui| {
        let mut title = worksheet.title.take().unwrap_or_default();
        let (width, usual) = (ui.available_width(), panel.draft.method.title());
        text_ui(ui, &mut title, width, &usual, "The heading of each page");
        worksheet.title = (!title.is_empty()).then_some(title);
    });
    row_ui(ui, "Stop at step", |ui| {
        count_ui(ui, &mut worksheet.last_step, 10, 2000, "Ask for only the first steps");
    });
    row_ui(ui, "Variants", |ui| {
        let tip = "So many different boards of like difficulty, a page for each";
        count_ui(ui, &mut worksheet.variants, 30, MOST_VARIANTS, tip);
    });
    if worksheet.variants.is_some() {
        row_ui(ui, "Seed", |ui| seed_ui(ui, &mut worksheet.seed, "Choose other boards"));
    }
    let worksheet = worksheet.clone();
    for (name, is_key) in [("To fill in", false), ("Answer key", true)] {
        row_ui(ui, name, |ui| {
            for format in [WorksheetFormat::Pdf, WorksheetFormat::Svg] {
                let label = format!("{}…", format.to_string().to_uppercase());
                if button(ui, label, "The board, its rules and a table of steps, for A4 or Letter")
                {
                    panel.commands.insert_resource(WorksheetOptions(worksheet.clone()));
                    panel.send(ChooseFile::ToWrite(Output::Worksheet { format, is_key }));
                }
            }
        });
    }
}

/// A count that can be switched off.
fn count_ui(ui: &mut Ui, value: &mut Option<usize>, usual: usize, most: usize, tip: &str) {
    let mut is_on = value.is_some();
    ui.checkbox(&mut is_on, "").on_hover_text(tip);
    *value = is_on.then(|| value.unwrap_or(usual).clamp(1, most));
    if let Some(value) = value {
        number_ui(ui, value, 1..=most, 0.2, "", tip);
    }
}
