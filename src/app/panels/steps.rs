//! The pseudo-code, with the line that has just run lit and its values under it.

use egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::Panel;
use crate::app::search::Transport;
use crate::app::ui::widgets::{choice_ui, note_ui, row_ui, section_ui};

pub fn pseudocode_ui(ui: &mut Ui, panel: &mut Panel) {
    let method = panel.draft.methods().nth(panel.focus.pane).unwrap_or_default();
    let title = format!("Pseudo-code of {}", panel.draft.watchable(method).title());
    section_ui(ui, &title, true, |ui| {
        stride_ui(ui, panel);
        listing_ui(ui, panel, 12.0);
    });
}

pub fn stride_ui(ui: &mut Ui, panel: &mut Panel) {
    let mut by_line = panel.search.playback.goes_by_line;
    let strides = [
        (false, "Expansion", "A step forward or back is one cell's whole expansion (I)"),
        (true, "Line", "A step forward or back is one line of the pseudo-code (I)"),
    ];
    row_ui(ui, "Step by", |ui| choice_ui(ui, &mut by_line, &strides));
    if by_line != panel.search.playback.goes_by_line {
        panel.send(Transport::ToggleLines);
    }
}

pub fn listing_ui(ui: &mut Ui, panel: &Panel, text_size: f32) {
    let Some((listing, last)) = panel.search.listing() else {
        return note_ui(
            ui,
            "The pseudo-code shows once there is a search that is short enough to follow.",
        );
    };
    let playback = panel.search.playback;
    // A whole expansion is summed up by the line that chose its cell.
    let is_whole = !playback.goes_by_line && playback.line().is_none();
    let current = &listing.executions[if is_whole { listing.summary } else { last }];
    let visuals = ui.visuals().clone();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, line) in listing.lines.iter().enumerate() {
            let has_run = listing.executions[..=last].iter().any(|it| it.line == index);
            let (fill, ink) = match (index == current.line, has_run) {
                (true, _) => (visuals.selection.bg_fill, visuals.selection.stroke.color),
                (false, true) => (egui::Color32::TRANSPARENT, visuals.strong_text_color()),
                (false, false) => (egui::Color32::TRANSPARENT, visuals.weak_text_color()),
            };
            let code = line.trim_start();
            let indent = 4 + 5 * (line.len() - code.len()) as i8;
            let margin = egui::Margin { left: indent, right: 2, top: 2, bottom: 2 };
            egui::Frame::new().fill(fill).corner_radius(3).inner_margin(margin).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(RichText::new(code).size(text_size).color(ink)).wrap());
            });
        }
    });
    let frame = egui::Frame::new().fill(visuals.extreme_bg_color).corner_radius(4);
    frame.inner_margin(egui::Margin::symmetric(6, 0)).show(ui, |ui| {
        let room = vec2(ui.available_width(), text_size * 2.7);
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(room);
            let values = RichText::new(&current.values).size(text_size + 0.5);
            ui.add(Label::new(values.color(visuals.hyperlink_color)).wrap());
        });
    });
}
