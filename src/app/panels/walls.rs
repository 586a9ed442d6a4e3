//! Typed and random walls.

use crate::map::typed::parse_walls;
use egui::Ui;

use super::Panel;
use crate::app::editing::{AddObstacles, PaintCells};
use crate::app::tiles::Paint;
use crate::app::ui::widgets::{
    button, is_entered, mistake_ui, row_ui, section_ui, seed_ui, text_ui,
};

#[derive(Default)]
pub struct Form {
    typed: String,
    mistake: Option<String>,
    seed: u64,
}

pub fn walls_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "Typed and random walls", true, |ui| form_ui(ui, panel));
}

fn form_ui(ui: &mut Ui, panel: &mut Panel) {
    let form = &mut panel.state.walls;
    let tip = "One pair is a cell, two are a rectangle's corners, more are separate cells. Enter builds them.";
    let response = row_ui(ui, "Walls at", |ui| {
        text_ui(ui, &mut form.typed, ui.available_width(), "such as 3,4  9,6", tip)
    });
    form.mistake.take_if(|_| response.changed());
    if is_entered(ui, &response) && !form.typed.trim().is_empty() {
        match parse_walls(&form.typed, &panel.draft.map) {
            Ok(cells) => {
                panel.commands.write_message(PaintCells(Paint::Wall(true), cells));
                form.typed.clear();
            }
            Err(mistake) => form.mistake = Some(mistake.to_string()),
        }
        response.request_focus();
    }
    mistake_ui(ui, &form.mistake);
    row_ui(ui, "Add", |ui| {
        let blocks = button(ui, "Blocks", "Add random squares of side 1 to 6")
            .then_some(AddObstacles::Blocks(form.seed));
        let shapes = button(ui, "Shapes", "Add random T, L and I shapes")
            .then_some(AddObstacles::Shapes(form.seed));
        if let Some(obstacles) = blocks.or(shapes) {
            panel.commands.write_message(obstacles);
            form.seed = form.seed.wrapping_add(1);
        }
    });
    row_ui(ui, "Next seed", |ui| {
        seed_ui(ui, &mut form.seed, "Pick another seed for the next walls")
    });
}
