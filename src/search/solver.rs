//! Runs the general algorithms over a caller's own space.

use std::sync::Arc;

use super::space::move_cost;
use super::{
    Algorithm, EndError, Heuristic, Method, Mode, Observer, Outcome, Query, Reading, Route,
    Scratch, Search, SearchError, SearchSpace, algorithms,
};
use crate::Progress;
use crate::map::{Cell, Size};

/// A [`SearchSpace`], with the memory that its searches hand on to one another. Any number of
/// searches, on any threads, can run on one solver.
///
/// The space supplies the heuristic and the order of neighbours. [`Algorithm::Auto`] is A* that
/// reopens cells, which is exact for any heuristic that never overestimates.
pub struct Solver<S> {
    space: Arc<S>,
    scratch: Scratch,
}

impl<S: SearchSpace> Solver<S> {
    /// A solver for a space.
    pub fn new(space: S) -> Self {
        Self { space: Arc::new(space), scratch: Scratch::default() }
    }

    /// The space.
    pub fn space(&self) -> &S {
        &self.space
    }

    /// The space, to edit. It is copied first if a search or a trace still has it.
    pub fn space_mut(&mut self) -> &mut S
    where
        S: Clone,
    {
        Arc::make_mut(&mut self.space)
    }

    /// Runs a search to its end.
    pub fn solve(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Outcome, SearchError> {
        let method = method.into();
        let outcome = self.search(start, goal, method)?.finish(&Progress::default())?;
        outcome.unless_given_up(method.algorithm)
    }

    /// Begins a search that records nothing.
    pub fn search(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Search, SearchError> {
        self.begin(Query { start, goal: goal.into(), method: method.into() }, Mode::Stepped)
    }

    /// Begins a search that keeps a [`Trace`](super::Trace).
    pub fn watch(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Search, SearchError> {
        self.begin(Query { start, goal: goal.into(), method: method.into() }, Mode::Watched)
    }

    fn begin(&self, mut query: Query, mode: Mode) -> Result<Search, SearchError> {
        self.check(query)?;
        if query.method.algorithm == Algorithm::Auto {
            query.method = Method { reopen: true, ..query.method.watchable(query.goal.is_some()) };
        }
        query.method = query.method.without_unused_estimate();
        let is_informed = query.method.heuristic != Heuristic::Zero;
        let space = Arc::new(Checked { space: self.space.clone(), is_informed });
        let priced = space.clone();
        let route_of = move |cells: Vec<Cell>| {
            let moves = cells.array_windows().map(|&[from, to]| move_cost(&*priced, from, to));
            let cost = moves.fold(0.0, |cost, next| priced.extend(cost, next));
            Route::new(cells, cost)
        };
        let start =
            |observer: &mut Observer| algorithms::start(space, query, &self.scratch, observer);
        Ok(Search::new(mode, start, route_of))
    }

    fn check(&self, Query { start, goal, method }: Query) -> Result<(), SearchError> {
        let refuse = |reason| Err(SearchError::Inapplicable(method.algorithm, reason));
        if let Some(reason) = method.algorithm.about().only_for {
            return refuse(reason);
        }
        if method.smooth {
            return Err(SearchError::Smoothing("a space has no straight lines"));
        }
        let names_heuristic = !matches!(method.heuristic, Heuristic::Auto | Heuristic::Zero);
        if names_heuristic || method.order != Default::default() {
            return refuse("a space has its own heuristic and its own order of neighbours");
        }
        for end in goal.into_iter().chain([start]) {
            EndError::check(end, self.space.size(), |_| None)?;
        }
        method.check(goal.is_some())
    }
}

/// A caller's space, less the moves and estimates that the algorithms cannot take.
struct Checked<S> {
    space: Arc<S>,
    is_informed: bool,
}

impl<S: SearchSpace> Checked<S> {
    fn valid(
        &self,
        moves: impl IntoIterator<Item = (Cell, f64)>,
    ) -> impl Iterator<Item = (Cell, f64)> {
        let size = self.space.size();
        let is_valid = move |(cell, cost): &(Cell, f64)| {
            size.contains(*cell) && (0.0..f64::INFINITY).contains(cost)
        };
        moves.into_iter().filter(is_valid)
    }
}

impl<S: SearchSpace> SearchSpace for Checked<S> {
    const MEASURE: &'static str = S::MEASURE;

    fn size(&self) -> Size {
        self.space.size()
    }

    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.valid(self.space.neighbours(cell))
    }

    fn heuristic(&self, cell: Cell, goal: Cell) -> f64 {
        let estimate = if self.is_informed { self.space.heuristic(cell, goal) } else { 0.0 };
        if estimate > 0.0 { estimate.min(f64::MAX) } else { 0.0 }
    }

    fn predecessors(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.valid(self.space.predecessors(cell))
    }

    fn pruned_neighbours(
        &self,
        cell: Cell,
        parent: Option<Cell>,
    ) -> impl IntoIterator<Item = (Cell, f64)> {
        self.valid(self.space.pruned_neighbours(cell, parent))
    }

    fn scans(&self, cell: Cell, parent: Option<Cell>) -> Vec<[Cell; 2]> {
        self.space.scans(cell, parent)
    }

    fn extend(&self, path_cost: f64, move_cost: f64) -> f64 {
        self.space.extend(path_cost, move_cost)
    }

    fn least_cost(&self) -> Option<f64> {
        self.space.least_cost().filter(|cost| cost.is_normal() && *cost > 0.0)
    }

    fn reading(&self, cost: f64) -> Reading {
        self.space.reading(cost)
    }
}
