//! 0-1 breadth-first search, for a space whose moves are free or cost one.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::pseudocode::Role::*;
use super::pseudocode::common::*;
use super::pseudocode::line;
use super::{About, Guarantee};
use crate::map::Cell;
use crate::search::{Labels, Observer, Policy, Query, Scratch, SearchSpace, Step, Stepper};

pub(super) const ABOUT: About = About {
    title: "0-1 BFS",
    description: "Takes only moves that approach the goal, with existing roads at the front of its queue. It always finds the cheapest shortest path.",
    guarantee: Guarantee::Always,
    needs_goal: true,
    uses_heuristic: false,
    only_for: Some("it needs a road map, where a move costs 0 or 1"),
    pseudocode: &[
        line(Start, "put the start in a queue", "the queue is {n}"),
        line(Never, "while the queue is not empty", ""),
        line(Expand, "  n ← settle the first in the queue", "n = {n}, {scores}"),
        GOAL_TEST,
        line(Neighbour, "  for each neighbour m nearer the goal", "m = {m}"),
        IF_BETTER,
        line(
            Update,
            "      m joins the front if the move is free, or else the back",
            "g({m}) = {new}, parent({m}) = {n}",
        ),
        NO_PATH,
    ],
};

pub(crate) struct ZeroOne<S> {
    space: Arc<S>,
    goal: Option<Cell>,
    labels: Labels,
    deque: VecDeque<Cell>,
}

impl<S: SearchSpace> ZeroOne<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        observer.begin(&space, Policy::ZeroOne, query);
        let labels = Labels::new(space.size(), query.start, scratch);
        Self { space, goal: query.goal, labels, deque: VecDeque::from([query.start]) }
    }
}

impl<S: SearchSpace> Stepper for ZeroOne<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let Some(cell) = self.deque.pop_front() else { return Break(None) };
        if self.labels.is_closed(self.space.size().index(cell)) {
            return Continue(());
        }
        let cost_here = self.labels.close(cell);
        observer.expand(cell, cost_here, false);
        if Some(cell) == self.goal {
            return Break(Some(self.labels.path_to(cell)));
        }
        for (next, move_cost) in self.space.neighbours(cell) {
            let cost = cost_here + move_cost;
            if cost < self.labels.cost(next) {
                self.labels.open(next, cost, cell);
                observer.relax(next, cost);
                if move_cost == 0.0 {
                    self.deque.push_front(next);
                } else {
                    self.deque.push_back(next);
                }
            }
        }
        Continue(())
    }
}
