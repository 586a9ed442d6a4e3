//! What a trace, and the marking of a student's own, ask of a space whose type they forget.

use crate::map::{Cell, Layer};
use crate::search::{HeuristicFault, Reading, SearchSpace, estimates};

pub(crate) trait TracedSpace: Send + Sync {
    fn estimate(&self, cell: Cell, goal: Cell) -> f64;
    fn read(&self, cost: f64) -> Reading;
    fn add(&self, path_cost: f64, move_cost: f64) -> f64;
    fn moves_from(&self, cell: Cell, parent: Option<Cell>) -> Vec<(Cell, f64)>;
    fn moves_into(&self, cell: Cell) -> Vec<(Cell, f64)>;
    fn scans(&self, cell: Cell, parent: Option<Cell>) -> Vec<[Cell; 2]>;
    fn faults(&self, goal: Cell, weight: f64) -> Layer<Option<HeuristicFault>>;
}

impl<S: SearchSpace> TracedSpace for S {
    fn estimate(&self, cell: Cell, goal: Cell) -> f64 {
        self.heuristic(cell, goal)
    }

    fn read(&self, cost: f64) -> Reading {
        self.reading(cost)
    }

    fn add(&self, path_cost: f64, move_cost: f64) -> f64 {
        self.extend(path_cost, move_cost)
    }

    fn moves_from(&self, cell: Cell, parent: Option<Cell>) -> Vec<(Cell, f64)> {
        Vec::from_iter(self.pruned_neighbours(cell, parent))
    }

    fn moves_into(&self, cell: Cell) -> Vec<(Cell, f64)> {
        Vec::from_iter(self.predecessors(cell))
    }

    fn scans(&self, cell: Cell, parent: Option<Cell>) -> Vec<[Cell; 2]> {
        SearchSpace::scans(self, cell, parent)
    }

    fn faults(&self, goal: Cell, weight: f64) -> Layer<Option<HeuristicFault>> {
        estimates::faults(self, goal, weight)
    }
}
