//! New maps, clearing, and what an imported file was opened as.

use crate::document::Slot;
use crate::map::generate::Obstacles;
use crate::map::typed::parse_size;
use crate::scenario::{Recipe, Scenario, Scene};
use egui::Ui;
use strum::VariantArray;

use super::Panel;
use crate::app::editing::ClearMap;
use crate::app::files::{Generate, OpenFile};
use crate::app::ui::widgets::{
    button, choice_ui, is_entered, list_ui, mistake_ui, note_ui, row_ui, section_ui, seed_ui,
    text_ui,
};
use crate::app::workspace::Show;

#[derive(Default)]
pub struct Form {
    scenario: Option<Scenario>,
    size: String,
    obstacles: Obstacles,
    seed: u64,
    mistake: Option<String>,
}

impl Form {
    /// Starts from the size and seed of a scene that has just been shown.
    pub fn follow(&mut self, scene: &Scene) {
        let obstacles =
            if self.scenario == Some(scene.scenario) { self.obstacles } else { Obstacles::None };
        *self = Self {
            scenario: Some(scene.scenario),
            size: scene.map.size().to_string(),
            obstacles,
            seed: scene.seed,
            mistake: None,
        };
    }
}

/// What problem the scenario solves, and which map this is.
pub fn introduction_ui(ui: &mut Ui, panel: &mut Panel) {
    let scenario = panel.draft.scenario;
    note_ui(ui, scenario.declaration().summary);
    if scenario == Scenario::Roads {
        let mut slot = panel.work.active();
        let maps = [
            (Slot::SmallRoads, "Small"),
            (Slot::MediumRoads, "Medium"),
            (Slot::LargeRoads, "Large"),
        ];
        let sizes = maps.map(|(slot, _)| {
            format!("Switch to the {} map", panel.work.document_in(slot).scene().map.size())
        });
        choice_ui(
            ui,
            &mut slot,
            &[0, 1, 2].map(|index| (maps[index].0, maps[index].1, sizes[index].as_str())),
        );
        if slot != panel.work.active() {
            panel.send(Show::Slot(slot));
        }
    }
    import_ui(ui, panel);
}

pub fn map_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "New map", true, |ui| {
        let scenario = panel.draft.scenario;
        if panel.draft.note == crate::formats::DEFAULT_TERRAIN_CREDIT {
            note_ui(ui, &panel.draft.note);
        }

        let form = &mut panel.state.map;
        let response = row_ui(ui, "Size", |ui| {
            text_ui(
                ui,
                &mut form.size,
                ui.available_width(),
                "100x100",
                "Columns and rows of the new map",
            )
        });
        form.mistake.take_if(|_| response.changed());
        mistake_ui(ui, &form.mistake);
        row_ui(ui, "Walls", |ui| {
            list_ui(
                ui,
                &mut form.obstacles,
                Obstacles::VARIANTS,
                ui.available_width(),
                "The new map's random walls",
                describe,
            )
        });
        let is_rerolled = row_ui(ui, "Seed", |ui| {
            seed_ui(ui, &mut form.seed, "Make a new map from another seed")
        });
        ui.horizontal(|ui| {
            if button(
                ui,
                "New map",
                "Make a map from this size, walls and seed; undo brings this one back",
            ) || is_rerolled
                || is_entered(ui, &response)
            {
                match parse_size(&form.size) {
                    Ok(size) => {
                        _ = panel.commands.write_message(Generate(Recipe {
                            scenario,
                            size,
                            seed: form.seed,
                            obstacles: form.obstacles,
                        }))
                    }
                    Err(mistake) => form.mistake = Some(mistake.to_string()),
                }
            }
            if button(ui, "Clear", "Remove every wall, cell cost, road and estimate") {
                panel.commands.write_message(ClearMap);
            }
            if scenario == Scenario::Grid
                && button(
                    ui,
                    "8×8 board",
                    "One random shape from the seed. Type the ends, Enter runs A*, R resets",
                )
            {
                // Pressing it on a board gives the next one.
                let is_board =
                    panel.draft.map.size().to_string() == "8×8" && form.seed == panel.draft.seed;
                panel.commands.write_message(Show::Board(form.seed.wrapping_add(is_board.into())));
            }
        });
    });
}

fn describe(obstacles: Obstacles) -> (String, Result<String, String>) {
    let (name, tip) = match obstacles {
        Obstacles::None => ("None", "No walls"),
        Obstacles::Blocks => ("Blocks", "Squares of side 1 to 6"),
        Obstacles::Shapes => ("T, L and I shapes", "Shapes that never touch"),
        Obstacles::Scatter => ("Scatter", "One cell in four"),
        Obstacles::Maze => ("Winding maze", "Long passages, with one way through"),
        Obstacles::Chambers => ("Maze of chambers", "Rooms joined by doors"),
    };
    (name.into(), Ok(tip.into()))
}

fn import_ui(ui: &mut Ui, panel: &mut Panel) {
    let (origin, scenario) = (panel.work.document().origin(), panel.draft.scenario);
    let Some(import) = &origin.import else { return };
    let name = import.path.file_name().unwrap_or_default().display();
    note_ui(ui, format!("{name} ({}), opened as {scenario}.", import.format));
    if let Some((input, mut options)) = origin.imported()
        && button(ui, "Read another way…", "Choose again which values are walls, costs or heights")
    {
        // A board is not a raster, so the sheet starts from the file's own reading.
        options.scenario.take_if(|scenario| *scenario == Scenario::Knight);
        let reopens = Some(panel.work.active());
        panel.send(OpenFile { options, shows_sheet: true, reopens, ..OpenFile::of(input) });
    }
}
