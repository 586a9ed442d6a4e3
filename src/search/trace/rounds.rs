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

    /// Every cell that the steps of a round had touched by one of them, with repeats.
    pub fn touched_in_round(&self, step: u32) -> impl Iterator<Item = Cell> {
        let first = self.round_at(step).map_or(0, |round| round.first_step.min(step));
        let indices = (self.own_step(first)..=self.own_step(step)).flat_map(|number| {
            let relaxed = self.log.relaxations_of(number).iter().map(|relaxation| relaxation.cell);
            relaxed.chain(self.log.step(number).map(|step| step.cell))
        });
        indices.map(|index| self.size.cell_at(index as usize))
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
