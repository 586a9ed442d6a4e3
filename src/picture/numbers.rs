//! What is written on cells once they are large enough to read.

use std::collections::HashMap;

use super::Moment;
use super::canvas::{Canvas, Point, text_width, toward};
use super::palette::{self, Rgba, faded};
use super::strokes::Crossed;
use super::viewport::Viewport;
use crate::map::Cell;
use crate::number::{brief, grouped};
use crate::scenario::{Scenario, Scene};
use crate::search::{Algorithm, Estimate, Method};

const CAPACITIES_FROM: f32 = 18.0;
pub(super) const ARROWS_FROM: f32 = 22.0;
pub(super) const SCORES_FROM: f32 = 36.0;

/// Whether a cell has room for one score or an arrow, and its scores are short enough to win.
fn has_one_score(moment: &Moment, side: f32) -> bool {
    let scene = moment.scene;
    scene.overlays.numbers
        && scene.scenario == Scenario::Grid
        && (ARROWS_FROM..SCORES_FROM).contains(&side)
}

/// What the numbers on cells of some size mean, if any show.
pub fn describe_numbers(scene: &Scene, method: Method, side: f32) -> Option<&'static str> {
    let counts_moves = matches!(method.algorithm, Algorithm::Bfs | Algorithm::Iddfs);
    let is_informed = method.algorithm.uses_heuristic();
    Some(match side {
        CAPACITIES_FROM.. if scene.overlays.order => "order of expansion",
        _ if !scene.overlays.numbers => return None,
        SCORES_FROM.. if counts_moves => "g above, depth below",
        SCORES_FROM.. if is_informed => "g and h above, f below",
        SCORES_FROM.. => "g, the cost so far",
        _ if side < ARROWS_FROM || scene.scenario != Scenario::Grid => return None,
        _ if counts_moves => "depth",
        _ if is_informed => "f",
        _ => "g, the cost so far",
    })
}

/// A small arrow from each reached cell toward its parent.
pub(super) fn draw_parents(canvas: &mut dyn Canvas, moment: &Moment, viewport: &Viewport) {
    let side = viewport.cell_side();
    let is_shown =
        moment.scene.overlays.numbers && side >= ARROWS_FROM && !has_one_score(moment, side);
    if !is_shown {
        return;
    }
    // The knight's capacity has the middle of its cell.
    let (tail, head) =
        if moment.scene.scenario == Scenario::Knight { (0.28, 0.46) } else { (-0.13, 0.17) };
    let ink = faded(palette::INK, 150);
    for state in viewport.visible_cells().filter_map(|cell| moment.state(cell)) {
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

/// Writes the numbers that cells have room for, each on a plate if a line would run through it.
pub(super) fn draw_values(
    canvas: &mut dyn Canvas,
    moment: &Moment,
    viewport: &Viewport,
    crossed: &Crossed,
) {
    let (scene, side) = (moment.scene, viewport.cell_side());
    let mut writer = Writer { canvas, viewport, crossed, moment, depths: HashMap::new() };
    for estimate in &scene.estimates {
        writer.estimate(estimate);
    }
    if side < CAPACITIES_FROM {
        return;
    }
    for cell in viewport.visible_cells().filter(|&cell| !scene.map.walls()[cell]) {
        if scene.scenario == Scenario::Knight {
            writer.capacity(cell);
        }
        if scene.overlays.order {
            writer.order(cell);
        } else if has_one_score(moment, side) {
            writer.one_score(cell);
        } else if scene.overlays.numbers && side >= SCORES_FROM {
            writer.ground(cell);
            writer.scores(cell);
        }
    }
}

/// A corner of a cell, as fractions of its sides.
type Corner = [f32; 2];

const TOP_LEFT: Corner = [0.0, 0.0];
const TOP_RIGHT: Corner = [1.0, 0.0];
const BOTTOM_LEFT: Corner = [0.0, 1.0];
const BOTTOM_RIGHT: Corner = [1.0, 1.0];

struct Writer<'a> {
    canvas: &'a mut dyn Canvas,
    viewport: &'a Viewport,
    crossed: &'a Crossed,
    moment: &'a Moment<'a>,
    /// The moves to each cell whose path has been counted.
    depths: HashMap<Cell, u32>,
}

impl Writer<'_> {
    fn capacity(&mut self, cell: Cell) {
        let (scene, side) = (self.moment.scene, self.viewport.cell_side());
        let text = scene.map.tile(cell).capacity.to_string();
        let size = fitted((side * 0.3).clamp(9.0, 19.0), side * 0.9, &text);
        let at = self.viewport.centre_of(cell);
        if scene.stops().any(|stop| stop == cell) {
            self.canvas.text(at, 0.5, size, &text, palette::CASING);
        } else {
            self.write(at, 0.5, size, &text, palette::INK);
        }
    }

    /// An h that is set by hand stands out, and shows before its cell is reached.
    fn estimate(&mut self, &Estimate { cell, h }: &Estimate) {
        let side = self.viewport.cell_side();
        if side < CAPACITIES_FROM {
            let at = self.viewport.centre_of(cell);
            return self.canvas.disc(at, (side * 0.3).max(2.0), palette::HAND_SET);
        }
        let text = short(h);
        let (at, size) = self.place(cell, TOP_RIGHT, 0.44, &text);
        self.plate(at, 1.0, size, &text, palette::HAND_SET);
        self.canvas.text(at, 1.0, size, &text, palette::CASING);
    }

    fn order(&mut self, cell: Cell) {
        let Some(&(trace, step)) = self.moment.traces.last() else { return };
        let phase = trace.phase_at(step);
        if let Some(settled) = phase.mark(cell).settled().filter(|&settled| settled <= step) {
            self.alone(cell, &(settled + 1 - phase.steps().start()).to_string());
        }
    }

    fn one_score(&mut self, cell: Cell) {
        let is_stop = self.moment.scene.stops().any(|stop| stop == cell);
        let Some(state) = self.moment.state(cell).filter(|_| !is_stop) else { return };
        let score = self.depth(cell).or(state.f).unwrap_or(state.g.value);
        self.alone(cell, &score_text(score, usize::from(score < 100.0)));
    }

    fn alone(&mut self, cell: Cell, text: &str) {
        let side = self.viewport.cell_side();
        let size = fitted((side * 0.36).clamp(9.0, 22.0), side * 0.86, text);
        let [left, top] = self.viewport.within(cell, 0.0, 0.0);
        self.write([left + size * 0.25, top + size * 0.72], 0.0, size, text, palette::INK);
    }

    /// What the cell itself holds.
    fn ground(&mut self, cell: Cell) {
        let tile = self.moment.scene.map.tile(cell);
        let text = match self.moment.scene.scenario {
            Scenario::Grid if tile.weight != 1.0 => format!("×{}", brief(tile.weight.into())),
            Scenario::Mountains
                if self.viewport.cell_side() > 60.0 && tile.elevation.is_finite() =>
            {
                format!("{:.0} m", tile.elevation)
            }
            _ => return,
        };
        self.in_corner(cell, BOTTOM_RIGHT, 0.42, &text, 190);
    }

    fn scores(&mut self, cell: Cell) {
        let Some(state) = self.moment.state(cell) else { return };
        let room = if state.h.is_some() { 0.44 } else { 0.88 };
        self.in_corner(cell, TOP_LEFT, room, &short(state.g.value), 225);
        let is_hand_set = self.moment.scene.estimates.iter().any(|estimate| estimate.cell == cell);
        if let Some(h) = state.h.filter(|_| !is_hand_set) {
            self.in_corner(cell, TOP_RIGHT, 0.44, &short(h), 185);
        }
        if let Some(rank) = self.depth(cell).or(state.f) {
            self.in_corner(cell, BOTTOM_LEFT, 0.5, &short(rank), 255);
        }
        if let Some(price) = state.g.price {
            self.in_corner(cell, BOTTOM_RIGHT, 0.42, &format!("${price}"), 190);
        }
    }

    /// The moves to a reached cell, where the search goes by those.
    fn depth(&mut self, cell: Cell) -> Option<f64> {
        let &(trace, step) = self.moment.traces.last()?;
        if !trace.phase_at(step).policy().counts_moves() {
            return None;
        }
        let mut uncounted = Vec::new();
        let mut path = trace.path_back(cell, step);
        let counted = path.find_map(|cell| {
            let depth = self.depths.get(&cell).copied();
            uncounted.extend(depth.is_none().then_some(cell));
            depth
        });
        let first = counted.map_or(0, |depth| depth + 1);
        self.depths.extend(uncounted.into_iter().rev().zip(first..));
        self.depths.get(&cell).map(|&depth| depth.into())
    }

    /// `room` is the part of the cell's width that the text may take.
    fn in_corner(&mut self, cell: Cell, corner: Corner, room: f32, text: &str, alpha: u8) {
        let (at, size) = self.place(cell, corner, room, text);
        self.write(at, corner[0], size, text, faded(palette::INK, alpha));
    }

    /// Where a text in a corner is anchored, and its size.
    fn place(&self, cell: Cell, [across, down]: Corner, room: f32, text: &str) -> (Point, f32) {
        let side = self.viewport.cell_side();
        let size = (side * 0.2).clamp(9.0, 22.0);
        let [x, y] = self.viewport.within(cell, across.into(), down.into());
        let at = [x + size * 0.4 * (1.0 - 2.0 * across), y + size * 0.85 * (1.0 - 2.0 * down)];
        (at, fitted(size, side * room, text))
    }

    fn write(&mut self, at: Point, anchor: f32, size: f32, text: &str, colour: Rgba) {
        let (min, max) = bounds(at, anchor, size, text);
        if self.crossed.touches(min, max) {
            self.plate(at, anchor, size, text, palette::CASING);
        }
        self.canvas.text(at, anchor, size, text, colour);
    }

    fn plate(&mut self, at: Point, anchor: f32, size: f32, text: &str, colour: Rgba) {
        let ((min, max), pad) = (bounds(at, anchor, size, text), size * 0.18);
        self.canvas.rectangle(min.map(|at| at - pad), max.map(|at| at + pad), pad, colour);
    }
}

/// The corners of a text's figures.
fn bounds([x, y]: Point, anchor: f32, size: f32, text: &str) -> (Point, Point) {
    let (width, half_height) = (text_width(size, text), size * 0.4);
    let left = x - anchor * width;
    ([left, y - half_height], [left + width, y + half_height])
}

fn short(value: f64) -> String {
    score_text(value, if value < 10.0 { 2 } else { usize::from(value < 1000.0) })
}

/// With at most so many decimals, unless it would then be lost in them or too long for a cell.
fn score_text(score: f64, decimals: usize) -> String {
    if (0.1..1e7).contains(&score) { grouped(score, decimals) } else { brief(score) }
}

/// The largest text size up to `size` that fits a width. Whole sizes keep the glyph cache small.
fn fitted(size: f32, width: f32, text: &str) -> f32 {
    size.min(width / text_width(1.0, text)).floor().max(4.0)
}
