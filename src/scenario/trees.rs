//! Routes that are read from a shortest-path tree, so that one end can move with no search.

use std::sync::{Arc, Mutex};

use super::graph::Graph;
use crate::Progress;
use crate::map::Cell;
use crate::search::{SearchError, ShortestPathTree, Spread};

/// The latest tree from a start, and the latest to a goal.
#[derive(Default)]
pub(super) struct Trees([Mutex<Option<Arc<ShortestPathTree>>>; 2]);

impl Trees {
    fn rooted_at(&self, root: Cell, is_inward: bool) -> Option<Arc<ShortestPathTree>> {
        let tree = self.0[usize::from(is_inward)].lock().ok()?.clone();
        tree.filter(|tree| tree.root() == root)
    }

    /// The best path, or that there is none, if a tree has the answer.
    pub fn path(&self, start: Cell, goal: Cell) -> Option<Option<Vec<Cell>>> {
        if let Some(tree) = self.rooted_at(goal, true) {
            return Some(tree.path_from(start));
        }
        let mut path = self.rooted_at(start, false)?.path_from(goal);
        path.iter_mut().for_each(|path| path.reverse());
        Some(path)
    }
}

impl Graph {
    /// Searches the whole map from a start, so that `auto` can answer at once for any goal. That lasts
    /// until the graph is edited, or is prepared for another start, and takes a byte a cell.
    pub fn prepare_start(&self, start: Cell, progress: &Progress) -> Result<(), SearchError> {
        self.grow_tree(start, false, progress)
    }

    /// The same for a goal, and any start.
    pub fn prepare_goal(&self, goal: Cell, progress: &Progress) -> Result<(), SearchError> {
        self.grow_tree(goal, true, progress)
    }

    fn grow_tree(
        &self,
        root: Cell,
        is_inward: bool,
        progress: &Progress,
    ) -> Result<(), SearchError> {
        if self.trees.rooted_at(root, is_inward).is_some() {
            return Ok(());
        }
        let keep = |tree| {
            if let Ok(mut kept) = self.trees.0[usize::from(is_inward)].lock() {
                *kept = tree;
            }
        };
        // The old tree's memory is free for the new one.
        keep(None);
        let starts = [root];
        let found = self.spread(Spread {
            is_inward,
            finds_tree: true,
            ..Spread::outward(&starts, progress)
        })?;
        keep(found.tree.map(Arc::new));
        Ok(())
    }
}
