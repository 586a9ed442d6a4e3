//! Iterative deepening: depth-first searches under a rising bound, which remember only their path.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::pseudocode::Role::*;
use super::pseudocode::line;
use super::{About, Algorithm, Guarantee, give_up};
use crate::map::{Bits, Cell};
use crate::search::{Observer, Policy, Query, Ranking, SearchSpace, Step, Stepper};

pub(super) const IDA: About = About {
    title: "IDA*",
    description: "Goes depth first while f stays under a bound, and starts again with a higher one. It finds a best path if the estimate is never too high, with little memory but many repeats.",
    guarantee: Guarantee::IfAdmissible,
    needs_goal: true,
    uses_heuristic: true,
    only_for: None,
    pseudocode: &[
        line(Start, "bound ← h(start)", "bound = {bound}"),
        line(Round, "repeat: visit(start)", "round {round}, with the bound {bound}"),
        line(End, "  if nothing was cut off, there is no path", "nothing was cut off"),
        line(Never, "  bound ← the lowest f that was cut off", ""),
        line(Expand, "visit(n):", "n = {n}, {scores}"),
        line(GoalTest, "  if n is the goal, return its path", "is {n} the goal? {answer}"),
        line(Neighbour, "  for each neighbour m off the path", "m = {m}, g = {sum} = {new}"),
        line(Compare, "    if f(m) ≤ bound", "{f} ≤ {bound}? {answer}"),
        line(Update, "      visit(m)", "go on to {m}"),
        line(Otherwise, "    else cut m off", "{m} is cut off at f = {f}"),
        line(BackUp, "  return to the cell before", "back at {n}"),
    ],
};

pub(super) const IDDFS: About = About {
    title: "Iterative deepening",
    description: "Goes depth first for one move, then for two, and so on. It finds the fewest moves with little memory, which is best only if all moves cost the same.",
    guarantee: Guarantee::Never("iterative deepening counts moves and ignores costs"),
    needs_goal: true,
    uses_heuristic: false,
    only_for: None,
    pseudocode: &[
        line(Start, "limit ← 0", "limit = {bound}"),
        line(Round, "repeat: visit(start)", "round {round}, with the limit {bound}"),
        line(End, "  if nothing was cut off, there is no path", "nothing was cut off"),
        line(Never, "  limit ← limit + 1", ""),
        line(Expand, "visit(n):", "n = {n}"),
        line(GoalTest, "  if n is the goal, return its path", "is {n} the goal? {answer}"),
        line(Neighbour, "  for each neighbour m off the path", "m = {m}"),
        line(Compare, "    if depth(m) ≤ limit", "{f} ≤ {bound}? {answer}"),
        line(Update, "      visit(m)", "go on to {m}"),
        line(Otherwise, "    else cut m off", "{m} is cut off"),
        line(BackUp, "  return to the cell before", "back at {n}"),
    ],
};

/// A cell of the path.
struct Frame {
    cell: Cell,
    cost: f64,
    /// How many of its neighbours have been tried.
    tried: usize,
}

pub(super) struct Deepening<S> {
    space: Arc<S>,
    query: Query,
    ranking: Ranking,
    path: Vec<Frame>,
    on_path: Bits,
    /// The lowest value that has been cut off in this round, which is the next one's bound.
    next_bound: f64,
    bound: f64,
    has_backed_up: bool,
}

impl<S: SearchSpace> Deepening<S> {
    pub fn new(space: Arc<S>, query: Query, observer: &mut Observer) -> Self {
        let is_ida = query.method.algorithm == Algorithm::Ida;
        let policy = if is_ida { Policy::CostBound } else { Policy::DepthBound };
        observer.begin(&space, policy, query);
        let mut search = Self {
            on_path: Bits::clear(space.size()),
            space,
            query,
            ranking: Ranking::new(policy, query),
            path: Vec::new(),
            next_bound: 0.0,
            bound: 0.0,
            has_backed_up: false,
        };
        search.next_bound = search.value(query.start, 0.0);
        search.begin_round(observer);
        search
    }

    /// What the bound limits, for a cell that would come next on the path.
    fn value(&self, cell: Cell, cost: f64) -> f64 {
        match self.ranking.goal {
            Some(goal) => self.ranking.key(cost, self.space.heuristic(cell, goal)),
            None => self.path.len() as f64,
        }
    }

    fn begin_round(&mut self, observer: &mut Observer) {
        self.bound = std::mem::replace(&mut self.next_bound, f64::INFINITY);
        observer.begin_round(Some(self.bound));
        self.enter(self.query.start, 0.0);
    }

    fn enter(&mut self, cell: Cell, cost: f64) {
        self.path.push(Frame { cell, cost, tried: 0 });
        self.on_path.set(cell, true);
        self.has_backed_up = false;
    }

    /// Tries the last cell's remaining neighbours, as far as the first that is within the bound.
    fn next_within_bound(&mut self, observer: &mut Observer) -> Option<(Cell, f64)> {
        let last = self.path.len() - 1;
        let Frame { cell, cost: cost_here, tried } = self.path[last];
        for (next, move_cost) in self.space.neighbours(cell).into_iter().skip(tried) {
            self.path[last].tried += 1;
            if self.on_path.contains(next) {
                continue;
            }
            let cost = self.space.extend(cost_here, move_cost);
            let value = self.value(next, cost);
            observer.relax(next, cost);
            if value <= self.bound {
                return Some((next, cost));
            }
            self.next_bound = self.next_bound.min(value);
        }
        None
    }
}

impl<S: SearchSpace> Stepper for Deepening<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        if observer.is_past_limit() {
            return give_up(&self.space, self.query, observer);
        }
        let Frame { cell, cost, .. } = self.path[self.path.len() - 1];
        if self.has_backed_up {
            observer.back_up(cell);
        } else {
            observer.expand(cell, cost, false);
        }
        if Some(cell) == self.query.goal {
            return Break(Some(self.path.iter().map(|frame| frame.cell).collect()));
        }
        if let Some((next, cost)) = self.next_within_bound(observer) {
            self.enter(next, cost);
            return Continue(());
        }
        self.path.pop();
        self.on_path.set(cell, false);
        self.has_backed_up = true;
        if self.path.is_empty() {
            if self.next_bound.is_infinite() {
                return Break(None);
            }
            self.begin_round(observer);
        }
        Continue(())
    }
}
