//! The import sheet, where the user says what a file's values mean and sees the result at once.

mod colours;
mod draft;
mod parts;
mod preview;
mod table;

use crate::formats::{Contents, Raster, ReadOptions};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::{Align, Layout, Ui};

use self::draft::{Draft, Mode};
use self::parts::parts_ui;
use self::preview::Preview;
use super::opening::NeedsReading;
use super::{FileSystems, OpenFile, name_of};
use crate::app::schedule::UiSystems;
use crate::app::ui::widgets::{
    button, choice_ui, mistake_ui, modal_ui, note_ui, optional_number_ui, row_ui,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_sheet.in_set(FileSystems::Ask))
        .add_systems(EguiPrimaryContextPass, sheet_ui.in_set(UiSystems::Dialogs));
}

#[derive(Resource)]
struct Sheet {
    request: OpenFile,
    contents: Contents,
    draft: Draft,
    preview: Preview,
}

enum Verdict {
    Open,
    /// Another part of the file is to be shown.
    Decode(Box<ReadOptions>),
}

fn open_sheet(mut commands: Commands, mut files: MessageReader<NeedsReading>) {
    if let Some(NeedsReading { request, contents }) = files.read().last()
        && let Some(raster) = contents.raster()
    {
        commands.insert_resource(Sheet {
            request: OpenFile { replaces: None, ..request.clone() },
            contents: contents.clone(),
            draft: Draft::new(raster, &request.options),
            preview: Preview::new(contents),
        });
    }
}

fn sheet_ui(
    mut commands: Commands,
    mut contexts: EguiContexts,
    sheet: If<ResMut<Sheet>>,
) -> Result {
    let sheet = sheet.into_inner().into_inner();
    let modal = modal_ui(contexts.ctx_mut()?, "import sheet", |ui| sheet.ui(ui));
    let request = sheet.request.clone();
    match modal.inner {
        Some(Verdict::Decode(ref options)) => {
            let options = (**options).clone();
            commands.write_message(OpenFile { options, shows_sheet: true, ..request });
        }
        Some(Verdict::Open) => {
            commands.write_message(OpenFile {
                options: sheet.options(),
                shows_sheet: false,
                ..request
            });
            commands.remove_resource::<Sheet>();
        }
        None if modal.should_close() => commands.remove_resource::<Sheet>(),
        None => {}
    }
    Ok(())
}

impl Sheet {
    const CONTROLS_WIDTH: f32 = 310.0;

    /// The options that open the file as it is shown.
    fn options(&self) -> ReadOptions {
        let mut options = self.draft.options(&self.request.options);
        let parts = self.contents.raster().map_or(&[][..], |raster| &raster.description.parts);
        for parts in parts.iter().filter(|parts| parts.is_undecided) {
            options.choose(parts, &parts.chosen);
        }
        options
    }

    fn ui(&mut self, ui: &mut Ui) -> Option<Verdict> {
        let raster = self.contents.raster()?.clone();
        let room = ui.ctx().content_rect().size() - egui::vec2(Self::CONTROLS_WIDTH + 60.0, 170.0);
        let side = (room.x / 2.0).min(room.y).clamp(90.0, Preview::SIDE);
        ui.set_width(2.0 * side + Self::CONTROLS_WIDTH + 24.0);
        ui.heading(name_of(self.request.input.name()));
        let (size, format) = (raster.values.size(), raster.description.format);
        let undecided = raster.description.parts.iter().find(|parts| parts.is_undecided);
        ui.label(match self.draft.doubt {
            _ if let Some(parts) = undecided => {
                format!("It has more than one {}, so choose which to open.", parts.kind)
            }
            Some(doubt) => format!("Say what this {format} of {size} cells holds: {doubt}."),
            None => format!("Say how to read this {format} of {size} cells."),
        });
        ui.add_space(6.0);

        let mut verdict = None;
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            self.preview.ui(ui, side);
            ui.add_space(4.0);
            ui.vertical(|ui| {
                let bottom = ui.cursor().top() + side + 16.0;
                for parts in raster.description.parts.iter().filter(|parts| parts.names.len() > 1) {
                    if let Some(chosen) = parts_ui(ui, parts, &raster) {
                        // Another part has other values, so its reading begins afresh.
                        let mut options =
                            ReadOptions { reading: None, scenario: None, ..self.options() };
                        options.choose(parts, &chosen);
                        verdict = Some(Verdict::Decode(Box::new(options)));
                    }
                }
                let pointed = self.reading_ui(ui, &raster, bottom);
                self.preview.update(ui.ctx(), self.options(), pointed);
            });
        });
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let open = egui::Button::new("Open this map").selected(true);
            let open = ui.add_enabled(self.preview.picture.is_ok(), open);
            if open.on_hover_text("Open it as the picture shows it").clicked() {
                verdict = Some(Verdict::Open);
            }
            if button(ui, "Cancel", "Do not open it") {
                ui.close();
            }
            if self.draft.mode != Mode::Knight {
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    let tip = "The side of a cell, in place of any that the file states";
                    let side = &mut self.request.options.cell_size;
                    row_ui(ui, "Cell size", |ui| {
                        optional_number_ui(ui, side, 1.0, 0.001..=1e6, " m", tip)
                    });
                });
            }
        });
        verdict
    }

    /// Returns the key that is pointed at. The list reaches down to `bottom` at most.
    fn reading_ui(&mut self, ui: &mut Ui, raster: &Raster, bottom: f32) -> Option<String> {
        let modes: Vec<_> = Draft::modes(raster).iter().map(|&mode| describe(mode)).collect();
        if modes.len() > 1 {
            choice_ui(ui, &mut self.draft.mode, &modes);
        }
        note_ui(ui, describe(self.draft.mode).2);
        mistake_ui(ui, &self.preview.picture.clone().err().filter(|cause| !cause.is_empty()));
        if self.draft.mode != Mode::Table {
            return None;
        }
        let height = (bottom - ui.cursor().top() - 30.0).max(70.0);
        let pointed = table::table_ui(ui, &mut self.draft.rows, height);
        if button(ui, "Swap walls and floor", "Make the walls free, and all else walls") {
            self.draft.swap_walls();
        }
        pointed
    }
}

fn describe(mode: Mode) -> (Mode, &'static str, &'static str) {
    let (name, tip) = match mode {
        Mode::Table => ("By value", "Tick the values that are walls, and give the rest a cost."),
        Mode::Costs => {
            ("Costs", "Each value is its cell's cost. A negative or missing one is a wall.")
        }
        Mode::Heights => {
            ("Heights", "Each value is its cell's elevation, and the map opens as mountains.")
        }
        Mode::TerrainRgb => ("Terrain-RGB", "The colours encode elevations, as in Mapbox's tiles."),
        Mode::Terrarium => ("Terrarium", "The colours encode elevations, as in Mapzen's tiles."),
        Mode::Knight => ("Knight", "Each value is a square's capacity on the knight's board."),
    };
    (mode, name, tip)
}
