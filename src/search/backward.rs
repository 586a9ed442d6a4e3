//! A space with its moves turned round, for searches that set out from the goal.

use std::sync::Arc;

use super::{Reading, SearchSpace};
use crate::map::{Cell, Size};

/// Every move in it costs something, if only a float's last bit. Whoever follows falling costs
/// then reaches the goal, even over cells of no weight.
pub(crate) struct Backward<S>(pub Arc<S>);

impl<S: SearchSpace> SearchSpace for Backward<S> {
    const MEASURE: &'static str = S::MEASURE;

    fn size(&self) -> Size {
        self.0.size()
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.0.predecessors(cell)
    }

    #[inline(always)]
    fn predecessors(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.0.neighbours(cell)
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell, start: Cell) -> f64 {
        self.0.heuristic(start, cell)
    }

    #[inline(always)]
    fn extend(&self, path_cost: f64, move_cost: f64) -> f64 {
        let cost = self.0.extend(path_cost, move_cost);
        if cost > path_cost { cost } else { path_cost.next_up() }
    }

    fn least_cost(&self) -> Option<f64> {
        self.0.least_cost()
    }

    fn reading(&self, cost: f64) -> Reading {
        self.0.reading(cost)
    }
}
