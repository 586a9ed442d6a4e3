//! What is written on cells once they are large enough to read.

use std::collections::HashSet;

use super::Moment;
use super::canvas::{Canvas, text_width, toward};
use super::palette::{self, faded};
use super::viewport::Viewport;
use crate::map::Cell;
use crate::number::{brief, grouped};
use crate::scenario::Scenario;

const CAPACITIES_FROM: f32 = 18.0;
const ARROWS_FROM: f32 = 22.0;
const SCORES_FROM: f32 = 36.0;

/// Whether a cell has room for one score or an arrow, and its scores are short enough to win.
fn has_one_score(moment: &Moment, side: f32) -> bool {
    let scene = moment.scene;
    scene.overlays.numbers
        && scene.scenario == Scenario::Grid
        && (ARROWS_FROM..SCORES_FROM).contains(&side)
}

/// A small arrow from each reached cell toward its parent.
pub(super) fn draw_parents(canvas: &mut dyn Canvas, moment: &Moment, viewport: &Viewport) {
    let side = viewport.cell_side();
    let is_shown =
        moment.scene.overlays.numbers && side >= ARROWS_FROM && !has_one_score(moment, side);
    let Some(&(trace, step)) = moment.traces.last().filter(|_| is_shown) else { return };
    // The knight's capacity has the middle of its cell.
    let (tail, head) =
        if moment.scene.scenario == Scenario::Knight { (0.28, 0.46) } else { (-0.13, 0.17) };
    let ink = faded(palette::INK, 150);
    for state in viewport.visible_cells().filter_map(|cell| trace.state_at(cell, step)) {
        let Some(parent) = state.parent else { continue };
        let along = |part: f32| {
            toward(viewport.centre_of(state.cell), viewport.centre_of(parent), part * side)
        };
        let (tip, neck) = (along(head), along(head - 0.13));
        let wing = [(tip[1] - neck[1]) * 0.55, (neck[0] - tip[0]) * 0.55];
        canvas.line(&[along(tail), neck], (side / 36.0).max(1.0), ink);
        canvas.polygon(
            &[tip, [neck[0] - wing[0], neck[1] - wing[1]], [neck[0] + wing[0], neck[1] + wing[1]]],
            ink,
        );
    }
}

/// g at the top left, h at the top right, f at the bottom left, and a weight at the bottom right.
pub(super) fn draw_values(canvas: &mut dyn Canvas, moment: &Moment, viewport: &Viewport) {
    let (scene, side) = (moment.scene, viewport.cell_side());
    let free_cells = || viewport.visible_cells().filter(|&cell| !scene.map.walls()[cell]);
    if scene.scenario == Scenario::Knight && side >= CAPACITIES_FROM {
        for cell in free_cells() {
            let text = scene.map.tile(cell).capacity.to_string();
            let colour =
                if scene.stops().any(|stop| stop == cell) { palette::CASING } else { palette::INK };
            canvas.text(
                viewport.centre_of(cell),
                0.5,
                fitted((side * 0.3).clamp(9.0, 19.0), side * 0.9, &text),
                &text,
                colour,
            );
        }
    }
    if let Some(&(trace, step)) = moment.traces.last().filter(|_| has_one_score(moment, side)) {
        let is_bare = |cell: &Cell| scene.stops().all(|stop| stop != *cell);
        for state in free_cells().filter(is_bare).filter_map(|cell| trace.state_at(cell, step)) {
            let score = state.f.unwrap_or(state.g.value);
            let (text, at) = (
                score_text(score, usize::from(score < 100.0)),
                viewport.within(state.cell, 0.08, 0.24),
            );
            canvas.text(at, 0.0, fitted(side * 0.36, side * 0.86, &text), &text, palette::INK);
        }
    }
    if side < SCORES_FROM || !scene.overlays.numbers {
        return;
    }
    let size = (side * 0.19).clamp(9.0, 17.0);
    // A diagonal move runs through corners, where the numbers are.
    let paths = moment.routes.iter().copied().chain(moment.comparison.map(|(path, _)| path));
    let [columns, rows] = viewport.visible();
    let crossed: HashSet<Cell> = paths
        .flat_map(|path| path.windows(2))
        .filter(|pair| pair[0].x != pair[1].x && pair[0].y != pair[1].y)
        .flatten()
        .copied()
        .filter(|cell| columns.contains(&cell.x) && rows.contains(&cell.y))
        .collect();
    let mut write = |cell: Cell, [across, down]: [f32; 2], room: f32, text: &str, alpha: u8| {
        let ([x, y], inset) = (viewport.within(cell, across.into(), down.into()), size * 0.3);
        let at = [x + inset * (1.0 - 2.0 * across), y + size * 0.8 * (1.0 - 2.0 * down)];
        let size = fitted(size, side * room, text);
        if crossed.contains(&cell) {
            let (width, pad) = (text_width(size, text), size * 0.2);
            let (left, half) = (at[0] - across * width, size * 0.6);
            canvas.rectangle(
                [left - pad, at[1] - half],
                [left + width + pad, at[1] + half],
                pad,
                faded(palette::CASING, 225),
            );
        }
        canvas.text(at, across, size, text, faded(palette::INK, alpha));
    };
    let short =
        |value: f64| score_text(value, if value < 10.0 { 2 } else { usize::from(value < 1000.0) });
    for cell in free_cells() {
        let tile = scene.map.tile(cell);
        match scene.scenario {
            Scenario::Grid if tile.weight != 1.0 => {
                write(cell, [1.0, 1.0], 0.4, &format!("×{}", brief(tile.weight.into())), 190)
            }
            Scenario::Mountains if side > 60.0 && tile.elevation.is_finite() => {
                write(cell, [1.0, 1.0], 0.42, &format!("{:.0} m", tile.elevation), 150)
            }
            _ => {}
        }
        let Some(state) =
            moment.traces.last().and_then(|&(trace, step)| trace.state_at(cell, step))
        else {
            continue;
        };
        write(
            cell,
            [0.0, 0.0],
            if state.h.is_some() { 0.44 } else { 0.88 },
            &short(state.g.value),
            225,
        );
        state.h.inspect(|&h| write(cell, [1.0, 0.0], 0.44, &short(h), 175));
        state.f.inspect(|&f| write(cell, [0.0, 1.0], 0.5, &short(f), 255));
        state.g.price.inspect(|price| write(cell, [1.0, 1.0], 0.42, &format!("${price}"), 190));
    }
}

/// With at most so many decimals, unless it would then be lost in them or too long for a cell.
fn score_text(score: f64, decimals: usize) -> String {
    if (0.1..1e7).contains(&score) { grouped(score, decimals) } else { brief(score) }
}

/// The largest text size up to `size` that fits a width. Whole sizes keep the glyph cache small.
fn fitted(size: f32, width: f32, text: &str) -> f32 {
    size.min(width / text_width(1.0, text)).floor().max(4.0)
}
