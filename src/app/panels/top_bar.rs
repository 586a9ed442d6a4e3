//! The scenario tabs, and the menus for files and settings.

use crate::document::{EXAMPLES, Export};
use crate::formats::GridTable;
use crate::number::walking_time;
use crate::scenario::Scenario;
use bevy::prelude::Message;
use egui::{Align, Button, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use strum::VariantArray;

use super::Panel;
use crate::app::files::{ChooseFile, OpenFile, Output, Recover, Save};
use crate::app::shortcuts::with_local_keys;
use crate::app::ui::widgets::{choice_ui, icon_button, note_ui, row_ui, settings_menu_ui};
use crate::app::workspace::{EarlierWork, History, Show};

pub fn top_bar_ui(
    ui: &mut Ui,
    panel: &mut Panel,
    earlier: &EarlierWork,
    is_narrow: bool,
    has_settings: bool,
) {
    let is_tiny = ui.available_width() < 640.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (&scenario, number) in Scenario::VARIANTS.iter().zip(1..) {
            let symbol = match scenario {
                Scenario::Mountains => icon::MOUNTAINS,
                Scenario::Knight => icon::HORSE,
                Scenario::Roads => icon::ROAD_HORIZON,
                _ => icon::GRID_FOUR,
            };
            let tip = scenario.declaration().summary;
            let name =
                if is_tiny { symbol.into() } else { format!("{symbol}  {}", scenario.title()) };
            let tab = Button::selectable(
                panel.draft.scenario == scenario,
                RichText::new(name).size(13.5),
            );
            if ui.add(tab).on_hover_text(format!("{tip} ({number})")).clicked() {
                panel.send(Show::Slot(panel.work.slot_for(scenario)));
            }
        }
        if has_settings {
            ui.separator();
            ui.scope(|ui| super::tools::settings_ui(ui, panel));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            panel.visibility.shows_help |=
                icon_button(ui, icon::QUESTION, false, "Keys and mouse (?)");
            settings_menu_ui(
                ui,
                RichText::new(icon::GEAR_SIX).size(16.0),
                "Theme and size",
                |ui| settings_ui(ui, panel),
            );
            let mut menu =
                |symbol: &str, name: &str, tip: &str, contents: &mut dyn FnMut(&mut Ui)| {
                    let title = if is_narrow {
                        RichText::new(symbol).size(16.0)
                    } else {
                        RichText::new(format!("{symbol}  {name}"))
                    };
                    ui.menu_button(title, contents).response.on_hover_text(tip);
                };

            menu(icon::EXPORT, "Export", "Write a picture, the route or the steps", &mut |ui| {
                export_ui(ui, panel)
            });
            menu(icon::FLOPPY_DISK, "Save", "Save this scene", &mut |ui| {
                item_ui(
                    ui,
                    panel,
                    "Save",
                    "Ctrl S",
                    "Write the map, ends and rules to one file",
                    Save,
                );
                item_ui(
                    ui,
                    panel,
                    "Save as…",
                    "Ctrl Shift S",
                    "Save under another name",
                    ChooseFile::ToWrite(Output::Scene),
                );
            });
            menu(
                icon::FOLDER_OPEN,
                "Open",
                "Open a map or a scene; or drop one on the window",
                &mut |ui| open_ui(ui, panel, earlier),
            );
            menu(icon::GRADUATION_CAP, "Examples", "Scenes that each show one thing", &mut |ui| {
                EXAMPLES.iter().enumerate().for_each(|(index, example)| {
                    item_ui(ui, panel, example.title, "", example.lesson, Show::Example(index))
                });
            });
            ui.separator();
            let document = panel.work.document();
            let edits = [
                (icon::ARROW_U_UP_RIGHT, "Redo", "Y", document.redo_label(), History::Redo),
                (icon::ARROW_U_UP_LEFT, "Undo", "Z", document.undo_label(), History::Undo),
            ];
            for (symbol, verb, key, label, step) in edits {
                let tip = label.map_or(format!("Nothing to {}", verb.to_lowercase()), |label| {
                    with_local_keys(&format!("{verb} {label} (Ctrl {key})"))
                });
                if ui
                    .add_enabled_ui(label.is_some(), |ui| icon_button(ui, symbol, false, &tip))
                    .inner
                {
                    panel.send(step);
                }
            }
        });
    });
}

fn item_ui(
    ui: &mut Ui,
    panel: &mut Panel,
    name: &str,
    aside: &str,
    tip: &str,
    message: impl Message,
) {
    let [aside, tip] = [aside, tip].map(with_local_keys);
    if ui
        .add(Button::new(name).shortcut_text(aside).wrap_mode(egui::TextWrapMode::Extend))
        .on_hover_text(&tip)
        .on_disabled_hover_text(tip)
        .clicked()
    {
        panel.send(message);
    }
}

fn open_ui(ui: &mut Ui, panel: &mut Panel, earlier: &EarlierWork) {
    item_ui(
        ui,
        panel,
        "Open…",
        "Ctrl O",
        "GeoTIFF, ASCII grid, SRTM, PNG, number table, Moving AI or scene",
        ChooseFile::ToOpen,
    );
    let name = |path: &std::path::Path| {
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    };
    let work = panel.work;
    if !work.recent.is_empty() {
        ui.separator();
        note_ui(ui, "Recent");
    }
    for path in &work.recent {
        item_ui(
            ui,
            panel,
            &name(path),
            "",
            &path.display().to_string(),
            OpenFile::at(path.clone()),
        );
    }
    if !earlier.is_empty() {
        ui.separator();
        note_ui(ui, "Earlier unsaved work");
    }
    for (path, time) in earlier.iter().take(8) {
        let age = format!("{} ago", walking_time(time.elapsed().unwrap_or_default().as_secs_f64()));
        let kind =
            name(path).trim_end_matches(|c: char| c != '-').trim_end_matches('-').replace('-', " ");
        item_ui(ui, panel, &kind, &age, &path.display().to_string(), Recover(path.clone()));
    }
}

fn export_ui(ui: &mut Ui, panel: &mut Panel) {
    let has_route = panel.solution().and_then(|solution| solution.runs.first()?.route()).is_some();
    for &export in Export::VARIANTS {
        let (name, tip) = match export {
            Export::Png => ("Picture", "The map and the search, at this step (Ctrl E)"),
            Export::Svg => ("Vector picture", "The same as SVG, for slides and print"),
            Export::Gif => ("Animation", "The search from start to finish"),
            Export::GeoJson => ("Route for a GIS", "In WGS84, with any elevations"),
            Export::Gpx => ("Route for a GPS", "In WGS84, with any elevations"),
            Export::Csv => ("Route as a table", "Each cell, with the running cost"),
            Export::Txt => ("Text picture", "The map and the route as characters"),
            Export::Tif => (
                "Cost surface",
                "The cost from the start to every cell, or with no start to the goal",
            ),
            Export::Asc => ("Cost surface as text", "The same, as an ASCII grid"),
            Export::Nearest => {
                ("Nearest start", "The number of each cell's nearest start, as a raster for a GIS")
            }
            Export::Corridor => (
                "Corridor",
                "How much dearer than the best the route through each cell is, in percent",
            ),
            Export::Isochrones => {
                ("Isochrones", "Polygons of what can be reached within each limit")
            }
        };
        let refusal = export
            .refusal(&panel.draft)
            .or((export.needs_route() && !has_route).then(|| "There is no route".into()));
        let ending = format!(".{export}");
        ui.add_enabled_ui(refusal.is_none(), |ui| {
            item_ui(
                ui,
                panel,
                name,
                &ending,
                refusal.as_deref().unwrap_or(tip),
                ChooseFile::ToWrite(Output::Export(export)),
            )
        });
    }
    item_ui(
        ui,
        panel,
        "Table of expansions",
        ".csv",
        "A row for every step, with g, h, f and the parent",
        ChooseFile::ToWrite(Output::Expansions),
    );
    if panel.draft.scenario == Scenario::Grid {
        ui.separator();
        export_grid_ui(ui, panel);
    }
}

fn export_grid_ui(ui: &mut Ui, panel: &mut Panel) {
    for (table, name) in [(GridTable::Text, "Grid as text"), (GridTable::Csv, "Grid as a table")] {
        let (refusal, ending) = (table.refusal(&panel.draft), format!(".{}", table.extension()));
        let tip =
            refusal.unwrap_or("The walls, cell costs and ends, in a plain file that opens again");
        ui.add_enabled_ui(refusal.is_none(), |ui| {
            item_ui(ui, panel, name, &ending, tip, ChooseFile::ToWrite(Output::Grid(table)))
        });
    }
}

fn settings_ui(ui: &mut Ui, panel: &mut Panel) {
    ui.set_width(290.0);
    let themes = [
        (true, "Dark", "Light text on dark panels"),
        (false, "Light", "Dark text on light panels, for a projector"),
    ];
    row_ui(ui, "Theme", |ui| choice_ui(ui, &mut panel.preferences.is_dark, &themes));
    let sizes = [(0.75, "75%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")]
        .map(|(scale, name)| (scale, name, "The size of text and controls"));
    row_ui(ui, "Size", |ui| choice_ui(ui, &mut panel.preferences.scale, &sizes));
}
