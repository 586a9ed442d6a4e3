//! The buttons that change how the map is seen, and the menu of overlays.

use crate::number::grouped;
use crate::scenario::Scenario;
use bevy::prelude::CommandsStatesExt;
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::Panel;
use crate::app::ui::widgets::{icon_button, optional_number_ui, row_ui, settings_menu_ui};
use crate::app::view::{MoveCamera, PreferredView};

/// From right to left.
pub fn view_buttons_ui(ui: &mut Ui, panel: &mut Panel) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let projector = ui.selectable_label(false, format!("{} Projector", icon::PRESENTATION));
    let tip = "Only the map, the narration and the open list, large enough for a room (P)";
    panel.visibility.is_projecting |= projector.on_hover_text(tip).clicked();
    let looks = [
        (icon::CORNERS_OUT, "Fit the map (F)", MoveCamera::Fit),
        (icon::PLUS, "Zoom in (+)", MoveCamera::Zoom(1.5)),
        (icon::MINUS, "Zoom out (−)", MoveCamera::Zoom(1.0 / 1.5)),
    ];
    for (symbol, tip, look) in looks {
        if icon_button(ui, symbol, false, tip) {
            panel.send(look);
        }
    }
    ui.scope(|ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
        settings_menu_ui(
            ui,
            format!("{} Show", icon::EYE),
            "What is drawn besides the search",
            |ui| overlays_ui(ui, panel),
        );
    });
    if panel.draft.scenario == Scenario::Mountains {
        let preferred = *panel.view.preferred.get();
        let toggle =
            ui.selectable_label(preferred == PreferredView::Relief, format!("{} 3D", icon::CUBE));
        if toggle.on_hover_text("The terrain in relief (D)").clicked() {
            panel.commands.set_state(preferred.other());
        }
    }
    if let Some(field) = &panel.view.terrain.field {
        let (natural, lift) = (field.exaggeration(), &mut panel.view.orbit.lift);
        ui.add_sized(
            [40.0, 22.0],
            egui::Label::new(
                RichText::new(format!("{}×", grouped((natural * *lift).into(), 1))).small(),
            ),
        );
        ui.spacing_mut().slider_width = 64.0;
        ui.add(
            egui::Slider::new(lift, natural.recip().min(0.2)..=4.0)
                .logarithmic(true)
                .show_value(false),
        )
        .on_hover_text("How many times taller than true the relief stands");
    }
}

fn overlays_ui(ui: &mut Ui, panel: &mut Panel) {
    let (scenario, overlays) = (panel.draft.scenario, &mut panel.draft.overlays);
    let mut switch =
        |is_on: &mut bool, name: &str, tip: &str| drop(ui.checkbox(is_on, name).on_hover_text(tip));
    switch(
        &mut overlays.numbers,
        "Numbers and arrows on cells",
        "Once zoomed in: g top left, h top right, f bottom left, and an arrow to the parent (N)",
    );
    switch(
        &mut overlays.order,
        "Order of expansion",
        "Number the cells in the order that they are settled, instead of their scores",
    );
    if scenario != Scenario::Knight {
        switch(
            &mut overlays.faults,
            "Faults of the heuristic",
            "Where h is above the true cost to the goal, or falls by more than a move costs",
        );
    }
    if scenario == Scenario::Mountains {
        switch(
            &mut panel.preferences.shows_profile,
            "Elevation profile",
            "The route's heights, with the result",
        );
        switch(
            &mut overlays.walker,
            "The walker's route",
            "Where stepping east by the gentlest change leads, and what that loses",
        );
    }
    if scenario.adds_costs() {
        switch(
            &mut overlays.reach,
            "Reach from the start",
            "Contours of equal cost, once the search has finished",
        );
        let tip =
            "Shade every cell on some route this close to the best, once the search has finished";
        row_ui(ui, "Corridor", |ui| {
            optional_number_ui(ui, &mut overlays.corridor, 2.0, 0.0..=100.0, "%", tip)
        });
    }
}
