//! What a search knows about each cell: its cost so far, its parent, and whether it is closed.

use std::collections::HashMap;

use super::{Pooled, Scratch, ScratchArray};
use crate::map::{Cell, Size};

/// A cost is stored as its difference in bits from this, so that zeroed memory is unreached.
const UNREACHED: u64 = f64::INFINITY.to_bits();
/// The sign bit, which no cost needs.
const CLOSED: u64 = 1 << 63;
const NO_PARENT: [i8; 2] = [0, 0];
const DISTANT_PARENT: [i8; 2] = [i8::MIN, 0];

/// Ten bytes a cell.
pub(crate) struct Labels {
    pub size: Size,
    costs: ScratchArray<u64>,
    /// The columns and rows from each reached cell to its parent.
    parents: Pooled<Vec<[i8; 2]>>,
    distant_parents: HashMap<Cell, Cell>,
}

impl Labels {
    /// Only the start is reached.
    pub fn new(size: Size, start: Cell, scratch: &Scratch) -> Self {
        let parents = scratch.parents(size.area());
        let costs = scratch.zeroed(size.area());
        let mut labels = Self { size, costs, parents, distant_parents: HashMap::new() };
        labels.open(start, 0.0, start);
        labels
    }

    /// Infinite if the cell has not been reached.
    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f64 {
        f64::from_bits(self.costs[self.size.index(cell)] ^ UNREACHED).abs()
    }

    #[inline(always)]
    pub fn is_reached(&self, cell: Cell) -> bool {
        self.costs[self.size.index(cell)] != 0
    }

    #[inline(always)]
    pub fn is_closed(&self, index: usize) -> bool {
        self.costs[index] & CLOSED != 0
    }

    /// Gives a cell a new path.
    #[inline(always)]
    pub fn open(&mut self, cell: Cell, cost: f64, parent: Cell) {
        let index = self.size.index(cell);
        self.costs[index] = cost.to_bits() ^ UNREACHED;
        self.costs.mark_dirty(index);
        let (columns, rows) = cell.span(parent);
        self.parents[index] = if columns.max(rows) <= i8::MAX as u32 {
            [parent.x.wrapping_sub(cell.x) as i8, parent.y.wrapping_sub(cell.y) as i8]
        } else {
            self.distant_parents.insert(cell, parent);
            DISTANT_PARENT
        };
    }

    /// Closes a reached cell, and gives its cost.
    #[inline(always)]
    pub fn close(&mut self, cell: Cell) -> f64 {
        let cost = self.cost(cell);
        self.costs[self.size.index(cell)] |= CLOSED;
        cost
    }

    /// The cell before a reached one, unless that is the start.
    #[inline(always)]
    pub fn parent(&self, cell: Cell) -> Option<Cell> {
        match self.parents[self.size.index(cell)] {
            NO_PARENT => None,
            DISTANT_PARENT => self.distant_parents.get(&cell).copied(),
            [dx, dy] => Some(cell.moved(dx.into(), dy.into())),
        }
    }

    /// Every cell from the start to a reached one.
    pub fn path_to(&self, cell: Cell) -> Vec<Cell> {
        let back = std::iter::successors(Some(cell), |&cell| self.parent(cell));
        let mut path: Vec<Cell> = back.collect();
        path.reverse();
        path
    }
}
