//! What floats over the map or lies just under it: messages, the view's buttons and the legend.

use crate::number::grouped;
use crate::picture::palette::{self, Rgba};
use crate::picture::{Backdrop, Canvas, DASHED_ROADS_FROM, draw_goal, draw_start};
use crate::scenario::Scenario;
use bevy::prelude::{CommandsStatesExt, Res, ResMut, Result};
use bevy_egui::EguiContexts;
use egui::{Align, Align2, Layout, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::Panel;
use crate::app::files::Tasks;
use crate::app::ui::widgets::{card_ui, icon_button, optional_number_ui, row_ui, settings_menu_ui};
use crate::app::ui::{EguiCanvas, Notices};
use crate::app::view::{MapArea, MoveCamera, PreferredView};

pub fn messages_ui(
    mut contexts: EguiContexts,
    mut tasks: ResMut<Tasks>,
    mut notices: ResMut<Notices>,
    room: Res<MapArea>,
) -> Result {
    let width = (room.width() - 24.0).clamp(80.0, 620.0);
    let area = egui::Area::new("messages".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(room.center_bottom() - vec2(0.0, 6.0))
        .default_width(width);
    area.show(contexts.ctx_mut()?, |ui| {
        ui.set_max_width(width);
        tasks.ui(ui);
        notices.ui(ui);
    });
    Ok(())
}

/// The scene's note, above the map so that it hides none of it.
pub fn note_ui(ui: &mut Ui, panel: &mut Panel) {
    if !panel.draft.note.is_empty() && !is_credit(panel) && !panel.state.has_dismissed_note {
        let (text, accent): (String, _) =
            (panel.draft.note.chars().take(600).collect(), ui.visuals().hyperlink_color);
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            left: 10,
            right: 10,
            top: 6,
            bottom: 0,
        });
        let card = |ui: &mut Ui| card_ui(ui, icon::GRADUATION_CAP, accent, &text, "Hide this note");
        panel.state.has_dismissed_note =
            egui::Panel::top("note").show_separator_line(false).frame(frame).show(ui, card).inner;
    }
}

/// The built-in terrain's note only names its source, and is shown with the map's controls.
pub fn is_credit(panel: &Panel) -> bool {
    panel.draft.note == crate::formats::DEFAULT_TERRAIN_CREDIT
}

pub fn legend_ui(ui: &mut Ui, panel: &mut Panel, backdrop: Option<&Backdrop>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            view_buttons_ui(ui, panel);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| keys_ui(ui, panel, backdrop));
        });
    });
}

fn view_buttons_ui(ui: &mut Ui, panel: &mut Panel) {
    ui.spacing_mut().item_spacing.x = 2.0;
    panel.visibility.hides_sides ^= icon_button(
        ui,
        icon::PRESENTATION,
        panel.visibility.hides_sides,
        "Hide or show the side panels (P)",
    );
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

/// As many keys as there is room for, the most needed first.
fn keys_ui(ui: &mut Ui, panel: &Panel, backdrop: Option<&Backdrop>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut key = |name: &str, width: f32, draw: &dyn Fn(&mut dyn Canvas)| {
        if ui.available_width() > width + 6.5 * name.len() as f32 + 8.0 {
            let (rect, _) = ui.allocate_exact_size(vec2(width, 14.0), Sense::hover());
            draw(&mut EguiCanvas(ui.painter().clone(), rect.min));
            ui.label(RichText::new(name).small().weak());
            ui.add_space(7.0);
        }
    };
    let swatch = |colour: Rgba| {
        move |canvas: &mut dyn Canvas| canvas.rectangle([0.0, 2.0], [10.0, 12.0], 2.0, colour)
    };
    let ramp = |colours: &'static [Rgba; 256]| {
        move |canvas: &mut dyn Canvas| {
            (0..8_u8).for_each(|band| {
                canvas.rectangle(
                    [f32::from(band) * 4.0, 3.0],
                    [f32::from(band + 1) * 4.0, 11.0],
                    0.0,
                    colours[usize::from(band) * 36],
                )
            })
        }
    };
    let moment = panel.search.moment(&panel.draft, panel.focus.pane);
    // What is particular to the scene comes before what needs no explaining.
    let is_steep =
        panel.draft.scenario == Scenario::Mountains && panel.draft.rules.max_slope.is_some();
    if is_steep {
        key("too steep", 10.0, &swatch(palette::STEEP));
    } else if let Some(scale) = backdrop.and_then(Backdrop::weight_scale) {
        key(&scale.describe(), 32.0, &|canvas| scale.draw_ramp(canvas, [0.0, 3.0], [32.0, 11.0]));
    } else if moment.bottleneck.is_some() {
        key("bottleneck", 16.0, &|canvas| {
            canvas.line(&[[0.0, 7.0], [16.0, 7.0]], 6.0, palette::BOTTLENECK)
        });
    }
    key("start", 13.0, &|canvas| draw_start(canvas, [6.0, 7.0], 4.0));
    key("goal", 15.0, &|canvas| draw_goal(canvas, [7.0, 7.0], 3.4));
    if moment.corridor.is_some() {
        key("near-best routes", 10.0, &swatch(palette::CORRIDOR));
    } else if moment.reach.is_some() {
        key("cost from the start", 32.0, &ramp(&palette::EXPLORED));
    } else {
        key("explored, by cost", 32.0, &ramp(&palette::EXPLORED));
        key("frontier", 10.0, &swatch(palette::FRONTIER));
    }
    let is_dashed = panel.draft.scenario == Scenario::Roads
        && panel.view.flat.viewport().cell_side() >= DASHED_ROADS_FROM;
    key(if is_dashed { "route (dashed: to build)" } else { "route" }, 16.0, &|canvas| {
        canvas.line(&[[0.0, 7.0], [16.0, 7.0]], 3.0, palette::ROUTE)
    });
    if let Some((lowest, highest)) = backdrop.and_then(Backdrop::land_range) {
        let range = format!("{} to {} m", grouped(lowest.into(), 0), grouped(highest.into(), 0));
        key(&range, 32.0, &ramp(&palette::RELIEF));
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
    if scenario == Scenario::Mountains {
        switch(
            &mut panel.preferences.shows_profile,
            "Elevation profile",
            "The route's heights, under the map",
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
