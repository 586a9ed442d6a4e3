//! Breadth-first search.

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
    title: "Breadth-first",
    description: "Settles cells in the order it met them, ring by ring. It finds the fewest moves, which is best only if all moves cost the same.",
    guarantee: Guarantee::Never("breadth-first search counts moves and ignores costs"),
    needs_goal: false,
    uses_heuristic: false,
    only_for: None,
    pseudocode: &[
        line(Start, "put the start in a queue", "the queue is {n}"),
        line(Never, "while the queue is not empty", ""),
        line(Expand, "  n ← take the first in the queue", "n = {n}"),
        GOAL_TEST,
        NEIGHBOURS,
        IF_NEW,
        line(Update, "      parent(m) ← n, and m joins the back", "parent({m}) = {n}"),
        NO_PATH,
    ],
};

pub(crate) struct BreadthFirst<S> {
    space: Arc<S>,
    goal: Option<Cell>,
    pub labels: Labels,
    queue: VecDeque<Cell>,
}

impl<S: SearchSpace> BreadthFirst<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        observer.begin(&space, Policy::Queue, query);
        let labels = Labels::new(space.size(), query.start, scratch);
        Self { space, goal: query.goal, labels, queue: VecDeque::from([query.start]) }
    }
}

impl<S: SearchSpace> Stepper for BreadthFirst<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let Some(cell) = self.queue.pop_front() else { return Break(None) };
        let cost_here = self.labels.close(cell);
        observer.expand(cell, cost_here, false);
        if Some(cell) == self.goal {
            return Break(Some(self.labels.path_to(cell)));
        }
        for (next, move_cost) in self.space.neighbours(cell) {
            if !self.labels.is_reached(next) {
                let cost = self.space.extend(cost_here, move_cost);
                self.labels.open(next, cost, cell);
                self.queue.push_back(next);
                observer.relax(next, cost);
            }
        }
        Continue(())
    }
}
