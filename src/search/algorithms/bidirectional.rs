//! Dijkstra from both ends, until no meeting can beat the best one seen.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::best_first::Frontier;
use super::pseudocode::Role::*;
use super::pseudocode::common::*;
use super::pseudocode::line;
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
    pseudocode: &[
        line(Start, "open the start, and the goal", "both have g = {g}"),
        line(Never, "while the sides could still meet more cheaply", ""),
        line(Expand, "  n ← settle either side’s {lowest} g", "n = {n}, {scores}"),
        NEIGHBOURS,
        IF_BETTER,
        UPDATE,
        line(Never, "      if both sides have reached m, they meet", ""),
        line(End, "return the best meeting, if there was one", "no later meeting can be better"),
    ],
};

pub(super) struct Bidirectional<S> {
    space: Arc<S>,
    sides: Sides,
    has_stepped: bool,
}

/// The search from the start, and the one from the goal.
struct Sides {
    frontiers: [Frontier; 2],
    /// The cell that each will expand next.
    next: [Option<Cell>; 2],
    /// The cost of the best path seen, and the cell at which its halves meet.
    best: Option<(f64, Cell)>,
}

impl<S: SearchSpace> Bidirectional<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        let ends = [query.start, query.goal.expect("it needs a goal")];
        observer.begin(&space, Policy::Cost, query);
        observer.begin_from_goal(ends[1]);
        let from = |start| Frontier::new(&*space, Policy::Cost, Query { start, ..query }, scratch);
        let mut frontiers = ends.map(from);
        let next = frontiers.each_mut().map(Frontier::pop);
        let best = (ends[0] == ends[1]).then_some((0.0, query.start));
        Self { space, sides: Sides { frontiers, next, best }, has_stepped: false }
    }
}

impl<S: SearchSpace> Stepper for Bidirectional<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let (space, sides) = (&*self.space, &mut self.sides);
        let [Some(ahead), Some(behind)] = sides.next else { return Break(sides.path()) };
        let from_start = sides.frontiers[0].labels.cost(ahead);
        let from_goal = sides.frontiers[1].labels.cost(behind);
        let least_unseen = space.extend(from_start, from_goal);
        if self.has_stepped && sides.best.is_some_and(|(best, _)| best <= least_unseen) {
            return Break(sides.path());
        }
        self.has_stepped = true;
        if from_start <= from_goal {
            sides.expand(0, space, ahead, space.neighbours(ahead), observer);
        } else {
            sides.expand(1, space, behind, space.predecessors(behind), observer);
        }
        Continue(())
    }
}

impl Sides {
    #[inline(always)]
    fn expand(
        &mut self,
        side: usize,
        space: &impl SearchSpace,
        cell: Cell,
        moves: impl IntoIterator<Item = (Cell, f64)>,
        observer: &mut Observer,
    ) {
        let cost_here = self.frontiers[side].labels.close(cell);
        observer.expand(cell, cost_here, side == 1);
        for (next, move_cost) in moves {
            let cost = space.extend(cost_here, move_cost);
            if self.frontiers[side].relax(space, next, cost, cell) {
                observer.relax(next, cost);
                let whole = space.extend(cost, self.frontiers[1 - side].labels.cost(next));
                if whole < self.best.map_or(f64::INFINITY, |(best, _)| best) {
                    self.best = Some((whole, next));
                }
            }
        }
        self.next[side] = self.frontiers[side].pop();
    }

    fn path(&self) -> Option<Vec<Cell>> {
        let (_, meeting) = self.best?;
        let [mut path, from_goal] = self.frontiers.each_ref().map(|it| it.labels.path_to(meeting));
        path.extend(from_goal.into_iter().rev().skip(1));
        Some(path)
    }
}
