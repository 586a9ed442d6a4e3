//! Depth-first search. Its stack is the path from the start, so it needs no labels.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::pseudocode::Role::*;
use super::pseudocode::common::*;
use super::pseudocode::line;
use super::{About, Guarantee};
use crate::map::Cell;
use crate::search::{Observer, Policy, Query, Scratch, ScratchArray, SearchSpace, Step, Stepper};

pub(super) const ABOUT: About = About {
    title: "Depth-first",
    description: "Follows one line as far as it can before trying another. It finds a path if there is one, usually a poor one.",
    guarantee: Guarantee::Never(
        "depth-first search ignores costs and takes the first path it finds",
    ),
    needs_goal: false,
    uses_heuristic: false,
    only_for: None,
    pseudocode: &[
        line(Start, "put the start on a stack", "the stack is {n}"),
        line(Never, "while the stack is not empty", ""),
        line(Expand, "  n ← take the top one, and settle it", "n = {n}"),
        GOAL_TEST,
        line(Neighbour, "  for each neighbour m of n, last first", "m = {m}"),
        line(Compare, "    if m is not settled", "is {m} unsettled? {answer}"),
        line(Update, "      parent(m) ← n, and m goes on top", "parent({m}) = {n}"),
        NO_PATH,
    ],
};

pub(super) struct DepthFirst<S> {
    space: Arc<S>,
    goal: Option<Cell>,
    path: Vec<Cell>,
    visited: ScratchArray<u8>,
}

impl<S: SearchSpace> DepthFirst<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        observer.begin(&space, Policy::Stack, query);
        let visited = scratch.zeroed(space.size().area());
        Self { space, goal: query.goal, path: vec![query.start], visited }
    }

    fn unvisited_neighbours(&self, cell: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let size = self.space.size();
        let neighbours = self.space.neighbours(cell).into_iter();
        neighbours.filter(move |&(next, _)| self.visited[size.index(next)] == 0)
    }
}

impl<S: SearchSpace> Stepper for DepthFirst<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let Some(&cell) = self.path.last() else { return Break(None) };
        let index = self.space.size().index(cell);
        self.visited[index] = 1;
        self.visited.mark_dirty(index);
        let cost = observer.recorded_cost(cell);
        observer.expand(cell, cost, false);
        if Some(cell) == self.goal {
            return Break(Some(std::mem::take(&mut self.path)));
        }
        if observer.is_watching() {
            // The neighbours are shown as a stack, with the first to be tried on top.
            let waiting: Vec<_> = self.unvisited_neighbours(cell).collect();
            for (next, move_cost) in waiting.into_iter().rev() {
                observer.relax(next, self.space.extend(cost, move_cost));
            }
        }
        while let Some(&last) = self.path.last() {
            let first_unvisited = self.unvisited_neighbours(last).next();
            if let Some((next, _)) = first_unvisited {
                self.path.push(next);
                return Continue(());
            }
            self.path.pop();
        }
        Break(None)
    }
}
