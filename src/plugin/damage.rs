//! Which routes some edits may have broken.

use crate::map::{Bits, Cell, Map, Size};

/// Which of 8×8 equal blocks of a map have any of some cells. Most routes share no block with an
/// edit, and need not be read.
#[derive(Clone, Copy, Default)]
pub(super) struct Blocks(u64);

impl Blocks {
    pub fn of(cells: &[Cell], size: Size) -> Self {
        let bit = |cell: &Cell| 8 * (8 * cell.y / size.height()) + 8 * cell.x / size.width();
        Self(cells.iter().fold(0, |blocks, cell| blocks | 1 << bit(cell)))
    }
}

pub(super) struct Damage {
    /// Where a unit would be on or beside a new wall or a new weight. Beside, because a move needs
    /// the cells that it passes as well as those at its ends.
    cells: Bits,
    blocks: Blocks,
    /// Whether there may now be a route where there was none.
    pub opens: bool,
}

impl Damage {
    /// The two maps are of one size and place.
    pub fn between(before: &Map, after: &Map, unit_size: u32) -> Self {
        let size = after.size();
        let mut damage = Self { cells: Bits::clear(size), blocks: Blocks(0), opens: false };
        for cell in before.differences(after, usize::MAX).unwrap_or_default() {
            if before.walls()[cell] && !after.walls()[cell] {
                damage.opens = true;
                continue;
            }
            let near = size.cells_over(cell, unit_size, 1);
            damage.blocks.0 |= Blocks::of(&near, size).0;
            near.into_iter().for_each(|cell| damage.cells.set(cell, true));
        }
        damage
    }

    /// Whether it touches what is left of a route, whose blocks are given, for a unit at `here`.
    pub fn breaks(&self, route: &[Cell], blocks: Blocks, here: Cell) -> bool {
        let mut ahead = route.iter().skip_while(|&&cell| !is_near(cell, here));
        self.blocks.0 & blocks.0 != 0 && ahead.any(|&cell| self.cells.contains(cell))
    }
}

/// Whether two cells are the same or adjacent.
pub(super) fn is_near(a: Cell, b: Cell) -> bool {
    a.distance_squared(b) <= 2
}
