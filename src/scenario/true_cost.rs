//! A search over terrain or real weights adds rounded costs. What is shown of a cell is its path's true cost, which
//! is what the result will say.

use super::graph::Graph;
use crate::map::Cell;
use crate::search::{CellState, Trace};

impl Graph {
    /// A cell's state at a step of one of this graph's searches, with nothing rounded in its cost.
    pub fn unrounded(&self, state: CellState, trace: &Trace, step: u32) -> CellState {
        if !self.rounds_costs() || trace.is_any_angle {
            return state;
        }
        let earlier = state.parent.into_iter().flat_map(|parent| trace.path_back(parent, step));
        let path: Vec<Cell> = std::iter::once(state.cell).chain(earlier).collect();
        state.with_cost(self.cost_back(&path, state.from_goal))
    }

    pub(crate) fn rounds_costs(&self) -> bool {
        self.prepared.rounds_costs()
    }

    /// The cost of a path that is listed from its latest cell back to where its search began.
    pub(crate) fn cost_back(&self, path: &[Cell], from_goal: bool) -> f64 {
        match from_goal {
            true => self.prepared.price(path),
            false => self.prepared.price(&Vec::from_iter(path.iter().rev().copied())),
        }
    }
}

impl CellState {
    pub(crate) fn with_cost(mut self, cost: f64) -> Self {
        // Greedy search has the estimate alone for its f.
        if let Some(f) = self.f.filter(|&f| Some(f) != self.h) {
            self.f = Some(f + cost - self.g.value);
        }
        self.g.value = cost;
        self
    }
}
