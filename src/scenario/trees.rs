//! Routes that are read from a shortest-path tree, so that one end can move with no search.

use super::graph::Graph;
use crate::Progress;
use crate::map::Cell;
use crate::search::{SearchError, Spread};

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
        // The old tree's memory is free for the new one.
        self.trees.keep(None, is_inward);
        let starts = [root];
        let found = self.spread(Spread {
            is_inward,
            finds_tree: true,
            ..Spread::outward(&starts, progress)
        })?;
        self.trees.keep(found.tree, is_inward);
        Ok(())
    }
}
