//! Flats: 4-connected cells of exactly one height.

use std::ops::Range;

use super::Ground;
use crate::map::{Bits, Cell};

pub(super) struct Flat {
    /// The row and columns of each unbroken run of its cells.
    pub runs: Vec<(u32, Range<u32>)>,
    pub cells: usize,
    /// In square metres.
    pub area: f64,
    /// How many edges of its cells lead to higher ground.
    pub edges_up: usize,
    pub edges_down: usize,
}

/// Finds each flat at most once, by scanline filling.
pub(super) struct Flats<'a> {
    ground: &'a Ground,
    visited: Bits,
    seeds: Vec<Cell>,
    flat: Flat,
}

impl<'a> Flats<'a> {
    pub fn new(ground: &'a Ground) -> Self {
        let flat = Flat { runs: Vec::new(), cells: 0, area: 0.0, edges_up: 0, edges_down: 0 };
        Self { ground, visited: Bits::clear(ground.map.size()), seeds: Vec::new(), flat }
    }

    /// The flat that a cell is in, unless it has been given before or the cell has no data.
    pub fn take(&mut self, cell: Cell) -> Option<&Flat> {
        let level = self.ground.height(cell);
        if !level.is_finite() || self.is_visited(cell) {
            return None;
        }
        let mut runs = std::mem::take(&mut self.flat.runs);
        runs.clear();
        self.flat = Flat { runs, cells: 0, area: 0.0, edges_up: 0, edges_down: 0 };
        self.seeds.push(cell);
        while let Some(seed) = self.seeds.pop() {
            if !self.is_visited(seed) {
                self.add_run(seed, level);
            }
        }
        Some(&self.flat)
    }

    fn is_visited(&self, cell: Cell) -> bool {
        self.visited.get(cell.x.into(), cell.y.into())
    }

    fn add_run(&mut self, Cell { x, y }: Cell, level: f32) {
        let (ground, x) = (self.ground, x as usize);
        let row = ground.row(y);
        let start = row[..x].iter().rposition(|&height| height != level).map_or(0, |at| at + 1);
        let end =
            row[x..].iter().position(|&height| height != level).map_or(row.len(), |at| x + at);
        self.count_edges(&row[start.saturating_sub(1)..start], level);
        self.count_edges(&row[end..row.len().min(end + 1)], level);

        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < ground.map.size().height())
        {
            let beside = &ground.row(y)[start..end];
            self.count_edges(beside, level);
            let mut previous = f32::NAN;
            for (&height, x) in beside.iter().zip(start as u32..) {
                if height == level && previous != level {
                    self.seeds.push(Cell::new(x, y));
                }
                previous = height;
            }
        }

        let columns = start as u32..end as u32;
        let spacing = ground.sizes.spacing(Cell::new(columns.start.midpoint(columns.end), y));
        self.flat.cells += columns.len();
        self.flat.area += spacing.east * spacing.south * columns.len() as f64;
        self.visited.insert(y, columns.clone());
        self.flat.runs.push((y, columns));
    }

    fn count_edges(&mut self, neighbours: &[f32], level: f32) {
        self.flat.edges_up += neighbours.iter().filter(|&&height| height > level).count();
        self.flat.edges_down += neighbours.iter().filter(|&&height| height < level).count();
    }
}
