//! The rounds of a search that repeats itself.

use super::Phase;
use crate::map::Cell;
use crate::search::Policy;

/// One sweep of Bellman-Ford, or one depth-first search of iterative deepening.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// Rounds count from 1.
    pub number: usize,
    /// The step that begins it.
    pub first_step: u32,
    /// The greatest f, or number of moves, that it allows.
    pub bound: Option<f64>,
}

impl Phase {
    /// The round that a step belongs to, if the search has rounds.
    pub fn round_at(&self, step: u32) -> Option<Round> {
        let begun = self.rounds.partition_point(|round| round.first_step <= step);
        self.rounds.get(begun.saturating_sub(1)).copied()
    }

    /// Whether a reached cell is still known at a step. Each round under a bound starts afresh.
    pub fn is_remembered(&self, cell: Cell, step: u32) -> bool {
        let Some(round) = self.round_at(step).filter(|round| round.bound.is_some()) else {
            return true;
        };
        let latest = self.log.history(self.mark(cell).latest, self.own_step(step)).next();
        // Only the start has its path from before the first step.
        latest
            .map(|(id, _)| self.log.step_of(id))
            .is_some_and(|relaxed| relaxed == 0 || relaxed >= self.own_step(round.first_step))
    }

    pub(crate) fn record_round(&mut self, bound: Option<f64>) {
        let is_cost = self.policy() == Policy::CostBound;
        self.rounds.push(Round {
            number: self.rounds.len() + 1,
            first_step: self.steps().end() + 1,
            bound: bound.map(|bound| if is_cost { self.space.read(bound).value } else { bound }),
        });
    }
}
