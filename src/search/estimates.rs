//! Estimates set by hand, and where a heuristic breaks the rules that A* relies on.

use super::algorithms::best_first::Frontier;
use super::{Method, Policy, Query, Scratch, SearchSpace};
use crate::map::{Cell, Layer};

/// A cell's h, which takes the place of what the heuristic says of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Estimate {
    /// The cell.
    pub cell: Cell,
    /// In the units of a route's cost, from 0 to [`Estimate::GREATEST`].
    pub h: f64,
}

impl Estimate {
    /// The most that an estimate can be.
    pub const GREATEST: f64 = 1e12;
}

/// What is wrong with the estimate at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeuristicFault {
    /// It exceeds the true cost to the goal.
    Overestimates,
    /// It does not, but it falls by more than some move from the cell costs.
    Inconsistent,
}

/// Compares each cell's weighted estimate with its true cost to the goal, and with its neighbours'.
pub(super) fn faults(
    space: &impl SearchSpace,
    goal: Cell,
    weight: f64,
) -> Layer<Option<HeuristicFault>> {
    let from_goal = Query { start: goal, goal: None, method: Method::default() };
    let mut frontier = Frontier::new(space, Policy::Cost, from_goal, &Scratch::default());
    while let Some(cell) = frontier.pop() {
        let cost_here = frontier.labels.close(cell);
        for (before, move_cost) in space.predecessors(cell) {
            frontier.relax(space, before, space.extend(cost_here, move_cost), cell);
        }
    }
    let estimate = |cell| weight * space.heuristic(cell, goal);
    Layer::from_fn(space.size(), |cell| {
        if !frontier.labels.is_reached(cell) {
            return None;
        }
        // An estimate may be rounded to a whole unit, or be a sum of floats.
        let exceeds = |cost: f64| estimate(cell) > cost * (1.0 + 1e-6);
        let mut moves = space.neighbours(cell).into_iter();
        if exceeds(frontier.labels.cost(cell)) {
            Some(HeuristicFault::Overestimates)
        } else if moves.any(|(next, cost)| exceeds(cost + estimate(next))) {
            Some(HeuristicFault::Inconsistent)
        } else {
            None
        }
    })
}
