//! A way that somebody took, to set beside the best one.

use crate::map::Cell;
use crate::search::raster::crossed;

/// A recorded walk over a map.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Track {
    /// What its file calls it.
    pub name: String,
    /// Each is adjacent to the one before.
    pub cells: Vec<Cell>,
}

impl Track {
    /// The track through some positions on a map, in straight lines. A position is in columns and
    /// rows from the map's top left corner, so the first cell's centre is `[0.5, 0.5]`.
    pub fn through(name: String, positions: &[[f64; 2]]) -> Self {
        let given = Vec::from_iter(positions.iter().copied().map(cell_at));
        let is_move = |&[from, to]: &[Cell; 2]| matches!(from.distance_squared(to), 1 | 2 | 5);
        let is_central = |at: &f64| (at.fract() - 0.5).abs() < 0.25;
        // A route goes from centre to centre already, and each of its corners is meant.
        if positions.as_flattened().iter().all(is_central) && given.array_windows().all(is_move) {
            let mut cells = Vec::from_iter(given.first().copied());
            for &[from, to] in given.array_windows() {
                cells.extend(crossed(from, to).map(|[halfway, _]| halfway));
                cells.push(to);
            }
            return Self { name, cells };
        }
        let mut passed = Vec::from_iter(given.first().copied());
        passed.extend(positions.array_windows().flat_map(|&[from, to]| cells_after(from, to)));
        passed.dedup();

        let mut cells = Vec::from_iter(passed.first().copied());
        for (index, &cell) in passed.iter().enumerate() {
            let last = cells[cells.len() - 1];
            // A cell is left out if the next is one move from the last. To go round every corner would
            // make the track up to 41% longer than the walk, and a receiver at rest wanders.
            let is_cut =
                passed.get(index + 1).is_some_and(|&next| last.distance_squared(next) <= 2);
            if !is_cut && cell != last {
                cells.push(cell);
            }
        }
        Self { name, cells }
    }
}

fn cell_at([x, y]: [f64; 2]) -> Cell {
    Cell::new(x as u32, y as u32)
}

/// Cells that a line passes through after its start, each adjacent to the one before or the same.
fn cells_after(from: [f64; 2], to: [f64; 2]) -> impl Iterator<Item = Cell> {
    let span = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    // Steps are well under a cell, so that rounding cannot make one pass a cell over.
    let steps = (1.5 * span).ceil() as u32;
    let between = (1..steps).map(move |step| {
        let part = f64::from(step) / f64::from(steps);
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
    });
    between.chain([to]).map(cell_at)
}
