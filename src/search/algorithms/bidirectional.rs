//! Dijkstra from both ends, until no meeting can beat the best one seen.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::best_first::Frontier;
use super::{About, Guarantee};
use crate::map::Cell;
use crate::search::{Observer, Policy, Query, Scratch, SearchSpace, Step, Stepper};

pub(super) const ABOUT: About = About {
    title: "Bidirectional",
    description: "Runs Dijkstra from both ends until the two meet. It always finds a best path.",
    guarantee: Guarantee::Always,
    needs_goal: true,
    uses_heuristic: false,
    only_for: None,
};

pub(super) struct Bidirectional<S> {
    space: Arc<S>,
    /// The search from the start, and the one from the goal.
    sides: [Frontier; 2],
    /// The cell that each will expand next.
    next: [Option<Cell>; 2],
    /// The cost of the best path seen, and the cell at which its halves meet.
    best: Option<(f64, Cell)>,
    has_stepped: bool,
}

impl<S: SearchSpace> Bidirectional<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        let ends = [query.start, query.goal.expect("it needs a goal")];
        observer.begin(&space, Policy::Cost, query);
        observer.begin_from_goal(ends[1]);
        let side = |start| Frontier::new(&*space, Policy::Cost, Query { start, ..query }, scratch);
        let mut sides = ends.map(side);
        let next = sides.each_mut().map(Frontier::pop);
        let best = (ends[0] == ends[1]).then_some((0.0, query.start));
        Self { space, sides, next, best, has_stepped: false }
    }

    fn path(&self) -> Option<Vec<Cell>> {
        let (_, meeting) = self.best?;
        let [mut path, from_goal] = self.sides.each_ref().map(|side| side.labels.path_to(meeting));
        path.extend(from_goal.into_iter().rev().skip(1));
        Some(path)
    }

    fn expand(&mut self, cell: Cell, is_from_goal: bool, observer: &mut Observer) {
        let (space, [forward, backward]) = (&*self.space, &mut self.sides);
        let (side, other) = if is_from_goal { (backward, forward) } else { (forward, backward) };
        let cost_here = side.labels.close(cell);
        observer.expand(cell, cost_here, is_from_goal);
        let relax = |(next, move_cost)| {
            let cost = space.extend(cost_here, move_cost);
            if side.relax(space, next, cost, cell) {
                observer.relax(next, cost);
                let whole = space.extend(cost, other.labels.cost(next));
                if whole < self.best.map_or(f64::INFINITY, |(best, _)| best) {
                    self.best = Some((whole, next));
                }
            }
        };
        if is_from_goal {
            space.predecessors(cell).into_iter().for_each(relax);
        } else {
            space.neighbours(cell).into_iter().for_each(relax);
        }
        self.next[usize::from(is_from_goal)] = side.pop();
    }
}

impl<S: SearchSpace> Stepper for Bidirectional<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let [Some(ahead), Some(behind)] = self.next else { return Break(self.path()) };
        let from_start = self.sides[0].labels.cost(ahead);
        let from_goal = self.sides[1].labels.cost(behind);
        let least_unseen = self.space.extend(from_start, from_goal);
        if self.has_stepped && self.best.is_some_and(|(best, _)| best <= least_unseen) {
            return Break(self.path());
        }
        self.has_stepped = true;
        let is_from_goal = from_goal < from_start;
        self.expand(if is_from_goal { behind } else { ahead }, is_from_goal, observer);
        Continue(())
    }
}
