//! Units that walk the grid, a crowd, and the overlays that check a level for them.

use egui::Ui;
use egui_phosphor::regular as icon;

use super::Panel;
use crate::app::ui::widgets::{
    button, fact_ui, icon_button, mistake_ui, note_ui, number_ui, optional_number_ui, row_ui,
    section_ui,
};
use crate::app::units::{MOST_UNITS, Muster};
use crate::number::count;

pub fn units_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "Every unit", true, |ui| common_ui(ui, panel));
    let has_ends = panel.draft.start.is_some() && panel.draft.goal.is_some();
    if !has_ends {
        note_ui(ui, "Units need a start and a goal.");
    }
    ui.add_enabled_ui(has_ends, |ui| {
        section_ui(ui, "A route each", true, |ui| walkers_ui(ui, panel));
        section_ui(ui, "Crowd", true, |ui| crowd_ui(ui, panel));
    });
    section_ui(ui, "Check the level", true, |ui| level_ui(ui, panel));
}

fn common_ui(ui: &mut Ui, panel: &mut Panel) {
    row_ui(ui, "Size", |ui| {
        let tip = "The side of a square unit, which its top left cell names. Every search uses it";
        number_ui(ui, &mut panel.draft.rules.unit_size, 1..=64, 0.05, " a side", tip);
    });
    row_ui(ui, "Speed", |ui| {
        number_ui(ui, &mut panel.units.speed, 0.5..=200.0, 0.2, " cells/s", "How fast units walk");
        let is_paused = panel.units.is_paused;
        ui.add_enabled_ui(panel.unit_report.walkers + panel.unit_report.crowd > 0, |ui| {
            panel.units.is_paused ^=
                icon_button(ui, icon::PAUSE, is_paused, "Halt the units, or let them go on");
            if icon_button(ui, icon::TRASH, false, "Take every unit off the map") {
                panel.send(Muster::Dismiss);
            }
        });
    });
}

fn walkers_ui(ui: &mut Ui, panel: &mut Panel) {
    ui.horizontal(|ui| {
        if button(ui, "Send a unit", "From the start to the goal. Draw a wall in its way") {
            panel.send(Muster::One);
        }
        if button(ui, "Send ten", "From anywhere that the goal can be reached from") {
            panel.send(Muster::Squad);
        }
    });
    row_ui(ui, "Fog of war", |ui| {
        let tip =
            "Each unit knows only the cells that it has come this near to, and replans by D* Lite";
        optional_number_ui(ui, &mut panel.units.vision, 5.0, 1.5..=200.0, " cells", tip)
    });
    let report = panel.unit_report;
    let figure =
        |cells: Option<usize>| cells.map_or("–".into(), |it| format!("{} cells", count(it)));
    fact_ui(ui, "Arrived", format!("{} of {}", count(report.arrived), count(report.walkers)));
    if panel.units.vision.is_some() {
        fact_ui(ui, "Last repair", figure(report.repair.map(|[repaired, _]| repaired)))
            .on_hover_text("What D* Lite expanded when the unit from the start last had to replan");
        fact_ui(ui, "A fresh search", figure(report.repair.map(|[_, fresh]| fresh)))
            .on_hover_text("What it would have expanded there, had it begun again");
    }
    let stuck = report.stuck.as_ref().map(|(units, reason)| match units {
        1 => format!("A unit has stopped: {reason}."),
        _ => format!("{} units have stopped. For the first, {reason}.", count(*units)),
    });
    mistake_ui(ui, &stuck);
}

fn crowd_ui(ui: &mut Ui, panel: &mut Panel) {
    row_ui(ui, "Members", |ui| {
        number_ui(ui, &mut panel.units.crowd_size, 1..=MOST_UNITS, 20.0, "", "How many to send");
        if button(ui, "Release", "Scatter them over the map, to follow the flow field to the goal")
        {
            panel.send(Muster::Crowd);
        }
    });
    ui.checkbox(&mut panel.units.shows_flow, "Show the flow field")
        .on_hover_text("Each arrow is the first move of a best route to the goal");
    mistake_ui(
        ui,
        &panel.unit_report.flow_error.as_ref().map(|it| format!("There is no field: {it}.")),
    );
}

fn level_ui(ui: &mut Ui, panel: &mut Panel) {
    let clearance = egui::Checkbox::new(&mut panel.units.shows_clearance, "Where it cannot stand");
    ui.add_enabled(panel.draft.rules.unit_size > 1, clearance)
        .on_hover_text("Free cells on which the unit's top left cell cannot be")
        .on_disabled_hover_text("A unit of one cell can stand on any free cell");
    ui.checkbox(&mut panel.units.shows_cut_off, "Cut off from the start")
        .on_hover_text("Regions that the unit has no path to");
    if let Some(regions) = panel.unit_report.cut_off_regions {
        fact_ui(ui, "Regions cut off", count(regions));
    }
}
