//! The way to one goal from every cell, for a crowd to follow.

use std::sync::Arc;

use super::graph::Graph;
use super::grid::GridMoves;
use super::rules::Moves;
use crate::Progress;
use crate::map::{Cell, Layer};
use crate::search::algorithms::best_first::BestFirst;
use crate::search::{Backward, Method, Observer, Query, SearchError, SearchSpace, Stepper};

/// Each cell's cost to a goal on a grid, and its best move. Cloning is cheap.
///
/// ```
/// # use pathscope::{map::*, scenario::*};
/// let graph = Graph::new(&Scene::new(Scenario::Grid, Map::new(Size::new(5, 3)?)))?;
/// let field = graph.flow_field(Cell::new(4, 1))?;
/// assert_eq!(field.cost(Cell::new(0, 1)), 4.0);
/// assert_eq!(field.next(Cell::new(0, 1)), Some(Cell::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct FlowField {
    space: Arc<GridMoves>,
    goal: Cell,
    /// In the space's own units. Every cell in reach but the goal has a neighbour that costs less.
    costs: Layer<f64>,
}

impl Graph {
    /// Searches the whole map, back from a goal.
    pub fn flow_field(&self, goal: Cell) -> Result<FlowField, SearchError> {
        let grid = self.grid().filter(|_| self.rules.moves != Moves::Sixteen);
        let space = grid.ok_or(SearchError::FlowField)?.search_space();
        let surface = self.costs_to(&[goal], &Progress::default())?;
        let unit = space.reading(1.0).value;
        let greatest = surface.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f32::max);
        let least_move = grid.map_or(0.0, |grid| grid.least_move_cost()) * unit;
        let costs = if least_move > 1e-30
            && least_move > 1e-5 * f64::from(greatest)
            && least_move < 1e20
        {
            Layer::new(self.size(), surface.iter().map(|&cost| f64::from(cost) / unit).collect())
        } else {
            // The surface's floats are too coarse to fall with every move.
            let query = Query { start: goal, goal: None, method: Method::default() };
            let backward = Arc::new(Backward(space.clone()));
            let mut search =
                BestFirst::new(backward, query, &self.engine.scratch, &mut Observer::default());
            search.finish();
            Layer::from_fn(self.size(), |cell| search.frontier.labels.cost(cell))
        };
        Ok(FlowField { space, goal, costs })
    }
}

impl FlowField {
    /// Where it leads.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The least cost from a cell to the goal, which is infinite where there is no path.
    pub fn cost(&self, cell: Cell) -> f64 {
        self.space.reading(self.own_cost(cell)).value
    }

    /// The next cell of a best route. `None` at the goal, and where there is no path.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.next_where(cell, |_| true)
    }

    /// The best of the moves that pass a test and lead nearer to the goal. Of equally good moves, it
    /// is the one that points most nearly at the goal.
    pub fn next_where(&self, cell: Cell, test: impl Fn(Cell) -> bool) -> Option<Cell> {
        let here = Some(self.own_cost(cell)).filter(|cost| cost.is_finite())?;
        let noise = here * 2.0 * f64::from(f32::EPSILON);
        let mut best: Option<(f64, Cell)> = None;
        for (next, move_cost) in self.space.neighbours(cell) {
            if self.costs[next] >= here {
                continue;
            }
            let total = self.costs[next] + move_cost;
            let is_better = best.is_none_or(|(least, other)| {
                total < least - noise
                    || total <= least + noise && self.aim(cell, next) > self.aim(cell, other)
            });
            if is_better && test(next) {
                best = Some((total, next));
            }
        }
        best.map(|(_, next)| next)
    }

    fn own_cost(&self, cell: Cell) -> f64 {
        if self.costs.size().contains(cell) { self.costs[cell] } else { f64::INFINITY }
    }

    /// It is greater for a move that points more nearly at the goal.
    fn aim(&self, from: Cell, to: Cell) -> f64 {
        let [(dx, dy), (east, south)] = [to, self.goal].map(|cell| from.delta(cell));
        f64::from(dx * east + dy * south) / f64::from(dx * dx + dy * dy).sqrt()
    }
}
