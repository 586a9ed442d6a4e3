//! A shortest-path tree: the best path between one cell and every other.

use std::sync::{Arc, Mutex};

use super::Known;
use crate::map::{Cell, Size};
use crate::memory::with_huge_pages;

/// No move is longer than a knight's.
const REACH: i32 = 2;
const SIDE: i32 = 2 * REACH + 1;

/// One byte a cell.
pub(crate) struct ShortestPathTree {
    size: Size,
    root: Cell,
    /// One more than the place of each cell's parent in the square round it, or 0 if it has none.
    parents: Vec<u8>,
}

impl ShortestPathTree {
    pub fn new(size: Size, root: Cell) -> Self {
        Self { size, root, parents: with_huge_pages(vec![0; size.area()]) }
    }

    #[inline(always)]
    pub fn set_parent(&mut self, cell: Cell, parent: Cell) {
        let [dx, dy] =
            [parent.x.wrapping_sub(cell.x), parent.y.wrapping_sub(cell.y)].map(u32::cast_signed);
        self.parents[self.size.index(cell)] = (1 + (dy + REACH) * SIDE + dx + REACH) as u8;
    }

    /// Every cell from this one to the root, unless no path joins them.
    fn path_from(&self, mut cell: Cell) -> Option<Vec<Cell>> {
        let mut path = vec![cell];
        while cell != self.root {
            let place = i32::from(self.parents[self.size.index(cell)].checked_sub(1)?);
            cell = cell.moved(place % SIDE - REACH, place / SIDE - REACH);
            path.push(cell);
        }
        Some(path)
    }
}

/// The latest tree from a start, and the latest to a goal.
#[derive(Default)]
pub(crate) struct Trees([Mutex<Option<Arc<ShortestPathTree>>>; 2]);

impl Trees {
    pub fn keep(&self, tree: Option<ShortestPathTree>, is_inward: bool) {
        if let Ok(mut kept) = self.0[usize::from(is_inward)].lock() {
            *kept = tree.map(Arc::new);
        }
    }

    pub fn rooted_at(&self, root: Cell, is_inward: bool) -> Option<Arc<ShortestPathTree>> {
        let tree = self.0[usize::from(is_inward)].lock().ok()?.clone();
        tree.filter(|tree| tree.root == root)
    }

    /// The best path, or that there is none, if a tree has the answer.
    pub fn answer(&self, start: Cell, goal: Cell) -> Option<Known> {
        if let Some(tree) = self.rooted_at(goal, true) {
            return Some(Known(tree.path_from(start)));
        }
        let mut path = self.rooted_at(start, false)?.path_from(goal);
        path.iter_mut().for_each(|path| path.reverse());
        Some(Known(path))
    }
}
