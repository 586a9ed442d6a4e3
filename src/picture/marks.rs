//! What a lesson marks on cells: a heuristic's faults, the neighbour being tried, and scans.

use super::Moment;
use super::canvas::{Canvas, Point};
use super::palette::{self, faded};
use super::polyline::dashes;
use super::viewport::Viewport;
use crate::map::Cell;
use crate::search::HeuristicFault;

/// Smaller cells are tinted with their faults, not framed.
pub(super) const FRAMES_FROM: f32 = 12.0;

pub(super) fn draw_frames(canvas: &mut dyn Canvas, moment: &Moment, viewport: &Viewport) {
    let side = viewport.cell_side();
    let width = (side * 0.05).clamp(1.5, 4.0);
    let frame_of = |cell: Cell| {
        let [left, top] = viewport.within(cell, 0.0, 0.0).map(|at| at + width / 2.0 + 1.0);
        let [right, bottom] = viewport.within(cell, 1.0, 1.0).map(|at| at - width / 2.0);
        ([left, top], [right, bottom])
    };
    if let Some(faults) = moment.faults.filter(|_| side >= FRAMES_FROM) {
        for (cell, fault) in viewport.visible_cells().filter_map(|cell| Some((cell, faults[cell]?)))
        {
            let (min, max) = frame_of(cell);
            draw_fault(canvas, fault, min, max, width);
        }
    }
    if let Some(cell) = moment.tried {
        let (min, max) = frame_of(cell);
        canvas.line(&outline(min, max), width, palette::TRAIL);
    }
}

/// A solid frame where an estimate is too high, and a dashed one where it is only inconsistent.
pub fn draw_fault(
    canvas: &mut dyn Canvas,
    fault: HeuristicFault,
    min: Point,
    max: Point,
    width: f32,
) {
    let (frame, colour) = (outline(min, max), palette::of_fault(fault));
    match fault {
        HeuristicFault::Overestimates => canvas.line(&frame, width, colour),
        HeuristicFault::Inconsistent => {
            dashes(&frame, width * 2.0).iter().for_each(|dash| canvas.line(dash, width, colour))
        }
    }
}

/// It begins and ends in the middle of a side, so that every corner is joined.
pub(super) fn outline([left, top]: Point, [right, bottom]: Point) -> [Point; 6] {
    let first = [(left + right) / 2.0, top];
    [first, [right, top], [right, bottom], [left, bottom], [left, top], first]
}

pub(super) fn draw_scans(canvas: &mut dyn Canvas, moment: &Moment, viewport: &Viewport) {
    /// On a larger map, one step can scan more cells than a frame has time to follow.
    const MOST_CELLS: usize = 256 * 256;
    let is_shown = !moment.is_finished && viewport.size.area() <= MOST_CELLS;
    let Some(&(trace, step)) = moment.traces.last().filter(|_| is_shown) else { return };
    let width = (viewport.cell_side() / 14.0).clamp(1.0, 2.5);
    for scan in trace.scans(step) {
        let ends = scan.map(|cell| viewport.centre_of(cell));
        canvas.line(&ends, width, faded(palette::SCAN, 210));
        canvas.disc(ends[1], width * 1.3, palette::SCAN);
    }
}
