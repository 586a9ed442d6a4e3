//! The import sheet's choice among a file's layers, levels or bands.

use egui::Ui;

use crate::app::ui::widgets::{list_ui, row_ui};
use crate::formats::{Format, PartKind, Parts, Raster};

/// Returns the parts that are chosen, if that has changed.
pub fn parts_ui(ui: &mut Ui, parts: &Parts, raster: &Raster) -> Option<Vec<usize>> {
    let mut chosen = parts.chosen.clone();
    let title = match parts.kind {
        PartKind::Entry => "Entry",
        PartKind::Level => "Level",
        PartKind::Layer => "Layer",
        PartKind::Band => "Band",
    };
    row_ui(ui, title, |ui| {
        if parts.kind == PartKind::Layer && raster.description.format == Format::Tiled {
            ui.horizontal_wrapped(|ui| {
                for (index, name) in parts.names.iter().enumerate() {
                    let mut is_read = chosen.contains(&index);
                    let tick =
                        ui.checkbox(&mut is_read, name).on_hover_text("Read this layer's tiles");
                    if tick.changed() {
                        chosen.retain(|&other| other != index);
                        chosen.extend(is_read.then_some(index));
                    }
                }
            });
        } else {
            // `None` is the three bands of a colour picture together.
            let mut one = parts.chosen.first().copied().filter(|_| parts.chosen.len() == 1);
            let (before, all) = (one, Vec::from_iter((0..parts.names.len()).map(Some)));
            list_ui(
                ui,
                &mut one,
                &all,
                ui.available_width(),
                "The part of the file to read",
                |it| {
                    (
                        it.map_or("All, as colours".into(), |index| parts.names[index].clone()),
                        Ok("Read this".into()),
                    )
                },
            );
            if one != before {
                chosen = Vec::from_iter(one);
            }
        }
    });
    (chosen != parts.chosen && !chosen.is_empty()).then_some(chosen)
}
