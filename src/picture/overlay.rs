//! Everything drawn as shapes over a flat view's composed cells, in order.

use super::canvas::Canvas;

use super::palette::{self, faded};
use super::routes::Placement;
use super::strokes::{Crossed, Strokes};
use super::viewport::Viewport;
use super::{Moment, marks, numbers, roads};
use crate::map::Cell;
use crate::map::typed::column_letter;
use crate::number::{distance, round_above};
use crate::scenario::{Scenario, Scene};

impl Viewport {
    /// Calls `draw` with where this viewport puts cells.
    pub fn with_placement<T>(&self, draw: impl FnOnce(&Placement) -> T) -> T {
        draw(&Placement {
            locate: &|cell| Some(self.centre_of(cell)),
            extent: self.extent,
            cell_side: self.cell_side(),
        })
    }
}

/// Draws a moment's lines, markers, numbers and axes.
pub fn draw_overlay(canvas: &mut dyn Canvas, moment: &Moment, viewport: &Viewport) {
    let scene = moment.scene;
    draw_cell_edges(canvas, scene.scenario, viewport);
    if scene.scenario == Scenario::Roads {
        roads::draw(canvas, &scene.map, viewport);
    } else {
        numbers::draw_parents(canvas, moment, viewport);
    }
    draw_edge(canvas, viewport);
    marks::draw_frames(canvas, moment, viewport);
    let mut strokes = Strokes { canvas, crossed: Crossed::nothing_of(viewport.extent) };
    marks::draw_scans(&mut strokes, moment, viewport);
    viewport.with_placement(|placement| placement.draw(&mut strokes, moment));
    numbers::draw_values(strokes.canvas, moment, viewport, &strokes.crossed);
    draw_axes(canvas, viewport);
    draw_scale_bar(canvas, scene, viewport);
}

/// Without it, a pale board would have no end on a pale page.
fn draw_edge(canvas: &mut dyn Canvas, viewport: &Viewport) {
    let far = [viewport.size.width(), viewport.size.height()].map(f64::from);
    let [min, max] = [[0.0; 2], far].map(|corner| viewport.picture_from_map(corner));
    canvas.line(&marks::outline(min, max), 1.0, palette::AXIS);
}

fn draw_cell_edges(canvas: &mut dyn Canvas, scenario: Scenario, viewport: &Viewport) {
    let from = if scenario == Scenario::Grid { 4.5 } else { 16.0 };
    let [columns, rows] = viewport.visible();
    if viewport.cell_side() < from
        || scenario == Scenario::Knight
        || columns.is_empty()
        || rows.is_empty()
    {
        return;
    }
    let ink = faded(
        palette::INK,
        (10.0 + viewport.cell_side()).min(if scenario == Scenario::Grid { 44.0 } else { 24.0 })
            as u8,
    );
    let corner = |x, y| viewport.within(Cell::new(x, y), 0.0, 0.0).map(|at| at.floor() + 0.5);
    columns
        .clone()
        .skip(1)
        .for_each(|x| canvas.line(&[corner(x, rows.start), corner(x, rows.end)], 1.0, ink));
    rows.clone()
        .skip(1)
        .for_each(|y| canvas.line(&[corner(columns.start, y), corner(columns.end, y)], 1.0, ink));
}

/// Letters and numbers beside a board small enough to have them.
fn draw_axes(canvas: &mut dyn Canvas, viewport: &Viewport) {
    if viewport.size.is_lettered() && viewport.cell_side() >= 12.0 {
        let ([columns, rows], size) =
            (viewport.visible(), (viewport.cell_side() * 0.6).min(13.0).floor());
        for x in columns {
            let [across, down] = viewport.within(Cell::new(x, 0), 0.5, 0.0);
            canvas.text(
                [across, down - 12.0],
                0.5,
                size,
                &column_letter(x).to_string(),
                palette::AXIS,
            );
        }
        for y in rows {
            let [across, down] = viewport.within(Cell::new(0, y), 0.0, 0.5);
            canvas.text([across - 7.0, down], 1.0, size, &(y + 1).to_string(), palette::AXIS);
        }
    }
}

fn draw_scale_bar(canvas: &mut dyn Canvas, scene: &Scene, viewport: &Viewport) {
    let Some(spacing) = scene.rules.middle_spacing(&scene.map).filter(|_| scene.measures_metres())
    else {
        return;
    };
    let per_metre = viewport.camera.zoom / spacing.east;
    let metres = round_above(48.0 / per_metre);
    let (length, text) = ((metres * per_metre) as f32, distance(metres));
    let [map_left, map_bottom] = viewport.picture_from_map([0.0, viewport.size.height().into()]);
    let (left, bottom) = (map_left.max(0.0) + 16.0, map_bottom.min(viewport.extent[1]) - 14.0);
    canvas.rectangle(
        [left - 7.0, bottom - 20.0],
        [left + length + 7.0, bottom + 6.0],
        4.0,
        faded(palette::CASING, 205),
    );
    canvas.line(
        &[
            [left, bottom - 5.0],
            [left, bottom],
            [left + length, bottom],
            [left + length, bottom - 5.0],
        ],
        1.5,
        palette::INK,
    );
    canvas.text([left + length / 2.0, bottom - 10.0], 0.5, 11.0, &text, palette::INK);
}
