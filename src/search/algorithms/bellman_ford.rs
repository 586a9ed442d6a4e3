//! Bellman-Ford: every move is tried again, round after round, until none improves a path.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::pseudocode::Role::*;
use super::pseudocode::common::{IF_BETTER, NEIGHBOURS};
use super::pseudocode::line;
use super::{About, Guarantee, give_up};
use crate::search::{Labels, Observer, Policy, Query, Scratch, SearchSpace, Step, Stepper};

pub(super) const ABOUT: About = About {
    title: "Bellman-Ford",
    description: "Sweeps the reached cells in reading order, again and again, until no path improves. It always finds a best path, and needs no open list.",
    guarantee: Guarantee::Always,
    needs_goal: false,
    uses_heuristic: false,
    only_for: None,
    pseudocode: &[
        line(Start, "g(start) ← 0", "g({n}) = {g}"),
        line(Round, "repeat until a round changes nothing", "round {round}"),
        line(Expand, "  n ← each reached cell, in reading order", "n = {n}, {scores}"),
        NEIGHBOURS,
        IF_BETTER,
        line(Update, "      g(m) ← {g + cost}, parent(m) ← n", "g({m}) = {new}, parent({m}) = {n}"),
        line(End, "return the goal’s path, if it has one", "round {round} changed nothing"),
    ],
};

pub(super) struct BellmanFord<S> {
    space: Arc<S>,
    query: Query,
    labels: Labels,
    /// By their places in reading order.
    reached: BTreeSet<usize>,
    next: usize,
    has_changed: bool,
}

impl<S: SearchSpace> BellmanFord<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        observer.begin(&space, Policy::Sweep, query);
        observer.begin_round(None);
        let labels = Labels::new(space.size(), query.start, scratch);
        let next = space.size().index(query.start);
        Self { space, query, labels, reached: BTreeSet::from([next]), next, has_changed: false }
    }
}

impl<S: SearchSpace> Stepper for BellmanFord<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        if observer.is_past_limit() {
            return give_up(&self.space, self.query, observer);
        }
        let size = self.space.size();
        let cell = size.cell_at(self.next);
        let cost_here = self.labels.cost(cell);
        observer.expand(cell, cost_here, false);
        for (next, move_cost) in self.space.neighbours(cell) {
            let cost = self.space.extend(cost_here, move_cost);
            if cost < self.labels.cost(next) {
                self.labels.open(next, cost, cell);
                self.reached.insert(size.index(next));
                self.has_changed = true;
                observer.relax(next, cost);
            }
        }
        if let Some(&later) = self.reached.range(self.next + 1..).next() {
            self.next = later;
        } else if std::mem::take(&mut self.has_changed) {
            self.next = *self.reached.first().expect("the start is reached");
            observer.begin_round(None);
        } else {
            let goal = self.query.goal.filter(|&goal| self.labels.is_reached(goal));
            return Break(goal.map(|goal| self.labels.path_to(goal)));
        }
        Continue(())
    }
}
