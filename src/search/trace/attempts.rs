//! The moves that a step tried, including those that changed nothing and so are not in the log.

use super::log::Action;
use super::{Phase, Trace};
use crate::map::Cell;
use crate::search::{Policy, Reading};

/// A move that was tried from the cell of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    /// The neighbour that it leads to.
    pub cell: Cell,
    /// What the move costs.
    pub cost: Reading,
    /// What the neighbour would cost by this move.
    pub new: Reading,
    /// What it cost before, if it had been reached.
    pub old: Option<Reading>,
    /// Whether the neighbour was given this path or, under a bound, was entered.
    pub is_taken: bool,
    /// Whether the path was better, but came too late for a neighbour that was settled.
    pub is_too_late: bool,
}

impl Trace {
    /// The moves that a step tried, in order. A search that keeps no open list tries only some.
    pub fn attempts(&self, step: u32) -> Vec<Attempt> {
        let Some(report) = self.report(step) else { return Vec::new() };
        let (phase, from) = (self.phase_at(step), report.state);
        let Some(here) = phase.side_label(from.cell, step, from.from_goal) else {
            return Vec::new();
        };
        let relaxations = phase.log.relaxations_of(phase.own_step(step));
        let relaxation =
            |cell| relaxations.iter().find(|it| it.cell as usize == phase.size.index(cell));
        let was_relaxed = |cell| relaxation(cell).is_some();
        let mut moves = if from.from_goal && phase.is_bidirectional {
            phase.space.moves_into(from.cell)
        } else {
            phase.space.moves_from(from.cell, from.parent)
        };
        let follows_one_path = phase.policy().follows_one_path();
        if follows_one_path {
            moves.retain(|&(cell, _)| was_relaxed(cell));
        }
        let attempt = |(cell, cost): (Cell, f64)| {
            // Theta* may have found a shorter way than this move.
            let new = relaxation(cell).map_or(phase.space.add(here.cost, cost), |it| it.cost);
            let old = phase.side_label(cell, step - 1, from.from_goal).map(|label| label.cost);
            let is_taken = match phase.policy() {
                Policy::CostBound | Policy::DepthBound => phase.enters_next(cell, step),
                _ => was_relaxed(cell),
            };
            Attempt {
                cell,
                cost: phase.space.read(cost),
                new: phase.space.read(new),
                old: old.map(|old| phase.space.read(old)),
                is_taken,
                is_too_late: !follows_one_path && !is_taken && old.is_some_and(|old| new < old),
            }
        };
        moves.into_iter().map(attempt).collect()
    }

    /// The ends of each line that a step of jump point search looked along.
    pub fn scans(&self, step: u32) -> Vec<[Cell; 2]> {
        let scans =
            |from: super::CellState| self.phase_at(step).space.scans(from.cell, from.parent);
        self.report(step).map_or_default(|report| scans(report.state))
    }
}

impl Phase {
    /// Whether the step after this one expands a cell.
    fn enters_next(&self, cell: Cell, step: u32) -> bool {
        let next = self.log.step(self.own_step(step) + 1);
        next.is_some_and(|next| {
            next.action == Action::Expand && next.cell as usize == self.size.index(cell)
        })
    }
}
