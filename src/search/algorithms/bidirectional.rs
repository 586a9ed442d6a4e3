//! Dijkstra from both ends, until no meeting can beat the best one seen.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::best_first::BestFirst;
use super::{About, Guarantee};
use crate::map::{Cell, Size};
use crate::search::{
    Labels, Observer, Policy, Query, Ranking, Scratch, SearchSpace, Step, Stepper,
};

pub(super) const ABOUT: About = About {
    title: "Bidirectional",
    description: "Runs Dijkstra from both ends until the two meet. It always finds a best path.",
    guarantee: Guarantee::Always,
    needs_goal: true,
    uses_heuristic: false,
    only_for: None,
};

pub(super) struct Bidirectional<S> {
    forward: Side<S>,
    backward: Side<Reversed<S>>,
    /// The cost of the best path seen, and the cell at which its halves meet.
    best: Option<(f64, Cell)>,
    has_stepped: bool,
}

impl<S: SearchSpace> Bidirectional<S> {
    pub fn new(
        space: Arc<S>,
        query: Query,
        goal: Cell,
        scratch: &Scratch,
        observer: &mut Observer,
    ) -> Self {
        observer.begin(&space, Ranking::new(Policy::Cost, query), &[query.start, goal]);
        let reversed = Arc::new(Reversed(space.clone()));
        Self {
            forward: Side::new(space, query, false, scratch),
            backward: Side::new(reversed, Query { start: goal, ..query }, true, scratch),
            best: (query.start == goal).then_some((0.0, goal)),
            has_stepped: false,
        }
    }

    fn path(&self) -> Option<Vec<Cell>> {
        let (_, meeting) = self.best?;
        let mut path = self.forward.search.labels.path_to(meeting);
        let from_goal = self.backward.search.labels.path_to(meeting);
        path.extend(from_goal.into_iter().rev().skip(1));
        Some(path)
    }
}

impl<S: SearchSpace> Stepper for Bidirectional<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let (Some(ahead), Some(behind)) = (self.forward.next, self.backward.next) else {
            return Break(self.path());
        };
        let from_start = self.forward.search.labels.cost(ahead);
        let from_goal = self.backward.search.labels.cost(behind);
        let least_unseen = self.forward.space.extend(from_start, from_goal);
        if self.has_stepped && self.best.is_some_and(|(best, _)| best <= least_unseen) {
            return Break(self.path());
        }
        self.has_stepped = true;
        if from_start <= from_goal {
            self.forward.expand(ahead, &self.backward.search.labels, &mut self.best, observer);
        } else {
            self.backward.expand(behind, &self.forward.search.labels, &mut self.best, observer);
        }
        Continue(())
    }
}

/// The search from one end.
struct Side<S> {
    space: Arc<S>,
    search: BestFirst<S>,
    /// The cell that it will expand next.
    next: Option<Cell>,
    from_goal: bool,
}

impl<S: SearchSpace> Side<S> {
    fn new(space: Arc<S>, query: Query, from_goal: bool, scratch: &Scratch) -> Self {
        let mut search = BestFirst::new(space.clone(), query, scratch, &mut Observer::default());
        Self { space, next: search.pop(), search, from_goal }
    }

    fn expand(
        &mut self,
        cell: Cell,
        other_side: &Labels,
        best: &mut Option<(f64, Cell)>,
        observer: &mut Observer,
    ) {
        observer.expand(cell, self.search.labels.close(cell), self.from_goal);
        // Pruned moves could pass the other side by, so no parent is given.
        self.search.relax_neighbours(cell, None, |next, cost| {
            observer.relax(next, cost);
            let whole = self.space.extend(cost, other_side.cost(next));
            if whole < best.map_or(f64::INFINITY, |(best, _)| best) {
                *best = Some((whole, next));
            }
        });
        self.next = self.search.pop();
    }
}

/// A space with every move turned round.
struct Reversed<S>(Arc<S>);

impl<S: SearchSpace> SearchSpace for Reversed<S> {
    fn size(&self) -> Size {
        self.0.size()
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.0.predecessors(cell)
    }

    fn extend(&self, path_cost: f64, move_cost: f64) -> f64 {
        self.0.extend(path_cost, move_cost)
    }

    fn least_cost(&self) -> Option<f64> {
        self.0.least_cost()
    }
}
