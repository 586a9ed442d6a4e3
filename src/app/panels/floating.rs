//! What floats over the map or lies just above it: messages, and the scene's note.

use crate::document::is_lesson;
use bevy::prelude::{Res, ResMut, Result};
use bevy_egui::EguiContexts;
use egui::{Align2, Ui, vec2};
use egui_phosphor::regular as icon;

use super::Panel;
use crate::app::files::Tasks;
use crate::app::ui::Notices;
use crate::app::ui::widgets::card_ui;
use crate::app::view::MapArea;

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
    if is_lesson(&panel.draft) && !panel.state.has_dismissed_note {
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
