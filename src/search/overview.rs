//! A trace's marks at ever coarser scales, so that a view from afar reads a mark a texel.

use super::{Mark, prefetch};
use crate::map::{Cell, Size};

/// Each level halves the one before, beginning with the map. A block of cells is opened by the first
/// of them to be opened, and settled by the first to be settled, at that one's cost.
pub(super) struct Overview {
    levels: Vec<(Size, Vec<Mark>)>,
}

impl Overview {
    pub fn new(size: Size, blank: impl Fn(usize) -> Vec<Mark>) -> Self {
        Self { levels: size.halvings().skip(1).map(|size| (size, blank(size.area()))).collect() }
    }

    /// A row of the blocks that are 2^`level` cells a side, from level 1.
    pub fn row(&self, level: u32, y: u32) -> &[Mark] {
        let (size, marks) = &self.levels[level as usize - 1];
        &marks[size.index(Cell::new(0, y))..][..size.width() as usize]
    }

    /// Starts fetching the small blocks that hold a cell and its neighbours.
    #[inline(always)]
    pub fn herald(&self, cell: Cell) {
        for (level, (size, marks)) in (1..=2).zip(&self.levels) {
            for y in [cell.y.saturating_sub(1), cell.y + 1] {
                prefetch(marks, size.index(Cell::new(cell.x >> level, y >> level)));
            }
        }
    }

    /// Applies `change` to each block that holds a cell, up to the first that `is_done` already.
    #[inline(always)]
    pub fn update(
        &mut self,
        mut cell: Cell,
        is_done: impl Fn(&Mark) -> bool,
        change: impl Fn(&mut Mark),
    ) {
        for (size, marks) in &mut self.levels {
            cell = Cell::new(cell.x / 2, cell.y / 2);
            let block = &mut marks[size.index(cell)];
            if is_done(block) {
                return;
            }
            change(block);
        }
    }
}
