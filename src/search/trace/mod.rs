//! What a watched search records: a log of events, with an index of them by cell.

mod index;
mod log;
mod phase;
mod replay;

use std::sync::Arc;

pub use self::index::Mark;
use self::log::Action;
pub use self::phase::Phase;
pub use self::replay::{CellState, Event, StepReport};
use super::{Ranking, SearchSpace};
use crate::map::Cell;

/// The record of a watched search, from which its state at any past step can be read.
///
/// Steps count from 1; step 0 is the moment before the first.
#[derive(Default)]
pub struct Trace {
    phases: Vec<Phase>,
}

impl Trace {
    /// How many steps have been recorded.
    pub fn steps(&self) -> u32 {
        self.phases.last().map_or(0, |phase| *phase.steps().end())
    }

    /// The most cells that were open at once.
    pub fn largest_frontier(&self) -> usize {
        self.phases.iter().map(Phase::largest_frontier).max().unwrap_or(0)
    }

    /// The passes begun so far.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    /// The pass that `step` belongs to.
    ///
    /// # Panics
    /// If the search was not watched.
    pub fn phase_at(&self, step: u32) -> &Phase {
        let begun = self.phases.iter().rfind(|phase| *phase.steps().start() <= step);
        begun.unwrap_or_else(|| &self.phases[0])
    }

    pub(super) fn begin<S: SearchSpace>(
        &mut self,
        space: Arc<S>,
        ranking: Ranking,
        starts: &[Cell],
    ) {
        self.phases.push(Phase::new(space, ranking, starts.len() > 1, self.steps()));
        starts.iter().for_each(|&start| self.relax(start, 0.0));
    }

    pub(super) fn expand(&mut self, cell: Cell, cost: f64, from_goal: bool) {
        let action = if from_goal { Action::ExpandFromGoal } else { Action::Expand };
        self.current().record_step(cell, action, cost);
    }

    pub(super) fn back_up(&mut self, cell: Cell) {
        self.current().record_step(cell, Action::BackUp, 0.0);
    }

    pub(super) fn relax(&mut self, cell: Cell, cost: f64) {
        self.current().record_relaxation(cell, cost);
    }

    pub(super) fn latest_cost(&self, cell: Cell) -> f64 {
        let label = self.phases.last().and_then(|phase| phase.label_at(cell, self.steps()));
        label.map_or(f64::INFINITY, |label| label.cost)
    }

    fn current(&mut self) -> &mut Phase {
        self.phases.last_mut().expect("an algorithm begins a pass before its first step")
    }
}
