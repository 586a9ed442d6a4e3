//! The list of keys and mouse actions.

use bevy::prelude::{ResMut, Result};
use bevy_egui::EguiContexts;
use egui::{RichText, Ui};

use crate::app::preferences::PanelVisibility;
use crate::app::shortcuts::{SHORTCUTS, with_local_keys};
use crate::app::ui::widgets::{button, modal_ui, note_ui};

const MOUSE: [(&str, &str); 6] = [
    ("Left button", "Use the tool, or drag an end"),
    ("Right button", "Erase; with the hand, pan"),
    ("Left, in 3D", "With the hand, or off the map: orbit"),
    ("Middle button", "Pan"),
    ("Wheel, pinch", "Zoom at the pointer"),
    ("Two fingers", "Pan"),
];

pub fn help_ui(mut contexts: EguiContexts, mut visibility: ResMut<PanelVisibility>) -> Result {
    if !visibility.shows_help {
        return Ok(());
    }
    let egui = contexts.ctx_mut()?;
    let room = egui.content_rect().size();
    let modal = modal_ui(egui, "help", |ui| {
        ui.set_width((room.x - 60.0).clamp(100.0, 760.0));
        ui.heading("Keys and mouse");
        let keys = |group: usize| {
            (
                SHORTCUTS[group].0,
                SHORTCUTS[group]
                    .1
                    .iter()
                    .map(|shortcut| (shortcut.shown_as, shortcut.effect))
                    .collect::<Vec<_>>(),
            )
        };
        egui::ScrollArea::vertical().max_height((room.y - 150.0).max(60.0)).show(ui, |ui| {
            ui.columns(2, |columns| {
                [keys(0), keys(1)]
                    .iter()
                    .for_each(|(title, rows)| group_ui(&mut columns[0], title, rows));
                [keys(2), keys(3), ("Mouse", MOUSE.into())]
                    .iter()
                    .for_each(|(title, rows)| group_ui(&mut columns[1], title, rows));
            });
        });
        ui.separator();
        ui.horizontal(|ui| {
            let is_closed = button(ui, "Close", "Back to the map (Esc)");
            note_ui(ui, concat!("Pathscope ", env!("CARGO_PKG_VERSION")));
            is_closed
        })
        .inner
    });
    visibility.shows_help = !modal.inner && !modal.should_close();
    Ok(())
}

fn group_ui(ui: &mut Ui, title: &str, rows: &[(&str, &str)]) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(10.5).weak());
    egui::Grid::new(title).min_col_width(92.0).min_row_height(15.0).show(ui, |ui| {
        for &(keys, effect) in rows {
            ui.label(RichText::new(with_local_keys(keys)).strong());
            ui.label(effect);
            ui.end_row();
        }
    });
}
