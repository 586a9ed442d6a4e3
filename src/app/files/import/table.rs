//! The import sheet's list of values, each with a tick for a wall or else a cost.

use egui::{Color32, DragValue, Grid, RichText, ScrollArea, Sense, Ui, vec2};

use super::draft::Row;
use crate::formats::Price;
use crate::number::count;

/// Returns the key of the row that is pointed at.
pub fn table_ui(ui: &mut Ui, rows: &mut [Row], height: f32) -> Option<String> {
    let mut pointed = None;
    ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        Grid::new("values")
            .striped(true)
            .spacing([14.0, 3.0])
            .min_row_height(22.0)
            .min_col_width(50.0)
            .show(ui, |ui| {
                for title in ["Value", "Cells", "Blocks", "Cost"] {
                    ui.label(RichText::new(title).small().weak());
                }
                ui.end_row();
                for row in rows {
                    let top = ui.cursor().top();
                    row_ui(ui, row);
                    ui.end_row();
                    let band = egui::Rect::from_x_y_ranges(
                        ui.max_rect().x_range(),
                        top..=ui.cursor().top(),
                    );
                    if ui.rect_contains_pointer(band) {
                        pointed = row.key.clone();
                    }
                }
            });
    });
    pointed
}

fn row_ui(ui: &mut Ui, row: &mut Row) {
    ui.horizontal(|ui| {
        ui.set_min_width(84.0);
        if let Some([_, red, green, blue]) = row.colour.map(u32::to_be_bytes) {
            let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
            let edge = ui.visuals().widgets.noninteractive.fg_stroke;
            let colour = Color32::from_rgb(red, green, blue);
            ui.painter().rect(swatch, 2.0, colour, edge, egui::StrokeKind::Inside);
        }
        ui.label(match row.key.as_deref() {
            None => RichText::new("all others"),
            Some("nodata") => RichText::new("no data"),
            Some(key) => RichText::new(key).monospace().strong(),
        });
    });
    ui.label(count(row.cells));
    if let Some(end) = row.end {
        ui.weak(end);
        return;
    }
    let mut is_wall = row.price == Price::Wall;
    if ui.checkbox(&mut is_wall, "").on_hover_text("These cells cannot be entered").changed() {
        row.price = if is_wall { Price::Wall } else { Price::FREE };
    }
    if let Price::Cost(cost) = &mut row.price {
        let field = DragValue::new(cost)
            .range(0.0..=1e29)
            .speed(0.1)
            .max_decimals(9)
            .custom_parser(crate::number::parse_decimal);
        ui.add_sized([64.0, 20.0], field)
            .on_hover_text("What crossing such a cell costs, from 0 up");
    }
}
