//! Theta* (Nash, Daniel, Koenig and Felner, 2007): A* in which a parent may be any cell in sight.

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
    title: "Theta*",
    description: "Runs A* but lets a path go straight to any cell in sight, at any angle. Its route never costs more than the best by eight moves.",
    guarantee: Guarantee::Never("it turns only at the centres of cells"),
    needs_goal: true,
    uses_heuristic: false,
    only_for: Some("it needs a grid, on which a straight line has a cost"),
    pseudocode: &[
        START,
        WHILE_OPEN,
        line(Expand, "  n ← settle the one with the lowest f = g + h", "n = {n}, {scores}"),
        GOAL_TEST,
        NEIGHBOURS,
        line(Never, "    p ← parent(n) if it can see m, or else n", ""),
        line(Compare, "    if m is not settled, and g(p) + line < g(m)", "{new} < {old}? {answer}"),
        line(Update, "      g(m) ← g(p) + line, parent(m) ← p, open m", "g({m}) = {new}"),
        NO_PATH,
    ],
};

/// A space in which a path may go straight from any cell to any other.
pub(crate) trait AnyAngleSpace: SearchSpace {
    /// What the line costs, which is at least the heuristic; or `None` if it touches a wall.
    fn line_cost(&self, from: Cell, to: Cell) -> Option<f64>;
}

/// A line that costs the same as a path may seem dearer by this factor, through rounding.
pub(crate) const ROUNDING: f64 = 1.0 + 1e-13;

pub(crate) struct Theta<S> {
    space: Arc<S>,
    goal: Option<Cell>,
    frontier: Frontier,
}

impl<S: AnyAngleSpace> Theta<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        observer.begin(&space, Policy::CostAndEstimate, query);
        let frontier = Frontier::new(&*space, Policy::CostAndEstimate, query, scratch);
        Self { space, goal: query.goal, frontier }
    }

    /// The cost of a path that goes straight from `parent` to `cell`, if that might improve it.
    #[inline(always)]
    fn shortcut(&self, parent: Cell, cell: Cell) -> Option<(f64, Cell)> {
        let labels = &self.frontier.labels;
        // To look along the line is most of the work, so the estimate is tried first.
        if labels.cost(parent) + self.space.heuristic(parent, cell) >= labels.cost(cell) {
            return None;
        }
        Some((labels.cost(parent) + self.space.line_cost(parent, cell)?, parent))
    }
}

impl<S: AnyAngleSpace> Stepper for Theta<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let Some(cell) = self.frontier.pop() else { return Break(None) };
        let cost_here = self.frontier.labels.close(cell);
        observer.expand(cell, cost_here, false);
        if Some(cell) == self.goal {
            return Break(Some(self.frontier.labels.path_to(cell)));
        }
        let (space, parent) = (&*self.space, self.frontier.labels.parent(cell));
        for (next, move_cost) in space.neighbours(cell) {
            if self.frontier.labels.is_closed(space.size().index(next)) {
                continue;
            }
            let by_move = cost_here + move_cost;
            let by_line = parent.and_then(|parent| self.shortcut(parent, next));
            let (cost, through) =
                by_line.filter(|&(cost, _)| cost <= by_move * ROUNDING).unwrap_or((by_move, cell));
            if self.frontier.relax(space, next, cost, through) {
                observer.relax_through(through, next, cost);
            }
        }
        Continue(())
    }
}
