//! The window for the back of a room: the map, the narration and the open list.

use egui::{Label, Margin, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, inspect, steps, timeline};
use crate::app::ui::widgets::{icon_button, note_ui};

pub fn projector_ui(ui: &mut Ui, panel: &mut Panel) {
    let frame = |x, y| egui::Frame::new().inner_margin(Margin::symmetric(x, y));
    let narration = egui::Panel::bottom("narration").resizable(false).exact_size(64.0);
    narration.frame(frame(14, 4)).show(ui, |ui| {
        let text = RichText::new(timeline::narration(panel)).size(18.0).strong();
        ui.horizontal_centered(|ui| ui.add(Label::new(text).wrap()));
    });
    let goes_by_line = panel.search.playback.goes_by_line;
    let side = egui::Panel::right("projected").resizable(false);
    side.exact_size(if goes_by_line { 270.0 } else { 220.0 }).frame(frame(12, 6)).show(ui, |ui| {
        egui::Sides::new().show(
            ui,
            |ui| ui.label(RichText::new(timeline::position(panel.search)).size(15.0).strong()),
            |ui| {
                let is_left = icon_button(ui, icon::X, false, "Leave the projector mode (Esc)");
                panel.visibility.is_projecting &= !is_left;
            },
        );
        note_ui(ui, "Step with Page Down and Up");
        ui.separator();
        if goes_by_line {
            steps::listing_ui(ui, panel, 12.5);
        }
        let style = ui.style_mut();
        style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(15.0));
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| inspect::open_list_ui(ui, panel));
    });
}
