//! Rings the cell at which a student's work goes wrong.

use crate::picture::{Canvas, palette};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::schedule::UiSystems;
use crate::app::search::Searches;
use crate::app::ui::colour;
use crate::app::view::Sights;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Preview));
}

fn draw(
    mut contexts: EguiContexts,
    sights: Sights,
    searches: Res<Searches>,
    work: Res<Work>,
) -> Result {
    let search = &searches[work.active()];
    if let Some(student) = search.student()
        && let Some(sight) = sights.iter().find(|sight| sight.index == student.pane())
        && let Some(at) = student.wrong_cell(search.step()).and_then(|cell| sight.locate(cell))
    {
        let mut canvas = sight.canvas(contexts.ctx_mut()?);
        // It lies outside the cell, whose numbers are what the student needs to read.
        let outline =
            egui::Rect::from_center_size(at, egui::Vec2::splat(sight.cell_side().max(12.0)));
        for (width, ink) in [(6.0, palette::CASING), (3.5, palette::ROUTE)] {
            canvas.0.rect_stroke(outline, 3.0, (width, colour(ink)), egui::StrokeKind::Outside);
        }
        let above = outline.center_top() - sight.rect.min;
        canvas.label([above.x, (above.y - 11.0).max(10.0)], "wrong", palette::ROUTE);
    }
    Ok(())
}
