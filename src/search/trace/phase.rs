//! One pass of a watched search.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::index::{Index, Mark};
use super::log::{Action, Change, Log, Relaxation, Tally};
use super::rounds::Round;
use super::space::TracedSpace;
use crate::map::{Cell, Layer, Size};
use crate::search::{HeuristicFault, Policy, Ranking, SearchSpace, Ties};

/// One pass over the map. Most searches have one; the knight's has two.
pub struct Phase {
    pub(crate) space: Arc<dyn TracedSpace>,
    pub(crate) size: Size,
    pub(crate) ranking: Ranking,
    pub(crate) is_bidirectional: bool,
    /// Whether it runs from the goal, over a space whose moves are turned round.
    pub(crate) is_backward: bool,
    measure: &'static str,
    steps_before: u32,
    pub(super) log: Log,
    pub(super) index: Index,
    /// The steps during which each cell that has been reopened was open again.
    pub(super) reopened: HashMap<Cell, Vec<Range<u32>>>,
    pub(super) rounds: Vec<Round>,
    tally: Tally,
    pub(super) largest_frontier: usize,
}

impl Phase {
    /// What this pass's costs count: "cost", "flow", "moves", "length" or "price".
    pub fn measure(&self) -> &'static str {
        self.measure
    }

    /// Whether its costs are flows, of which the greatest is the best.
    pub(crate) fn seeks_widest(&self) -> bool {
        self.measure == "flow"
    }

    /// Whether its costs are dollars.
    pub(crate) fn counts_money(&self) -> bool {
        self.measure == "price"
    }

    /// What orders this pass's open list.
    pub fn policy(&self) -> Policy {
        self.ranking.policy
    }

    /// Which of several equally good open cells goes next.
    pub fn ties(&self) -> Ties {
        self.ranking.ties
    }

    /// Where this pass's weighted estimate is at fault, if it uses one. That takes a search of the whole map.
    pub fn heuristic_faults(&self) -> Option<Layer<Option<HeuristicFault>>> {
        Some(self.space.faults(self.ranking.goal?, self.ranking.key(0.0, 1.0)))
    }

    /// The steps of the search that belong to this pass, so far.
    pub fn steps(&self) -> RangeInclusive<u32> {
        self.steps_before + 1..=self.steps_before + self.log.step_count()
    }

    /// The marks of row `y`.
    pub fn row(&self, y: u32) -> &[Mark] {
        self.index.row(0, y)
    }

    /// One mark for each block of 2^`level` cells a side, along row `y` of those blocks.
    pub(crate) fn blocks(&self, level: u32, y: u32) -> &[Mark] {
        self.index.row(level, y)
    }

    /// One cell's mark.
    pub fn mark(&self, cell: Cell) -> Mark {
        self.row(cell.y)[cell.x as usize]
    }

    /// The cells that were open again when `step` was done, although their marks say settled.
    pub fn reopened_at(&self, step: u32) -> impl Iterator<Item = Cell> {
        self.reopened.keys().copied().filter(move |&cell| self.is_reopened(cell, step))
    }

    /// The greatest [`Mark::depth`] settled by `step`.
    pub fn depth_at(&self, step: u32) -> f32 {
        self.tally_at(step).deepest
    }

    /// How many cells were open when `step` was done.
    pub fn open_count(&self, step: u32) -> usize {
        self.tally_at(step).open as usize
    }

    pub(crate) fn new<S: SearchSpace>(space: Arc<S>, ranking: Ranking, steps_before: u32) -> Self {
        let size = space.size();
        Self::over(space, size, S::MEASURE, ranking, steps_before)
    }

    pub(crate) fn over(
        space: Arc<dyn TracedSpace>,
        size: Size,
        measure: &'static str,
        ranking: Ranking,
        steps_before: u32,
    ) -> Self {
        Self {
            space,
            size,
            ranking,
            is_bidirectional: false,
            is_backward: false,
            measure,
            steps_before,
            log: Log::for_cells(size.area()),
            index: Index::new(size),
            reopened: HashMap::new(),
            rounds: Vec::new(),
            tally: Tally::default(),
            largest_frontier: 0,
        }
    }

    /// A step of the whole search, as this pass's log numbers it.
    pub(super) fn own_step(&self, step: u32) -> u32 {
        step.saturating_sub(self.steps_before).min(self.log.step_count())
    }

    pub(super) fn is_reopened(&self, cell: Cell, step: u32) -> bool {
        let Some(spans) = self.reopened.get(&cell) else { return false };
        let ended = spans.partition_point(|span| span.end <= step);
        spans.get(ended).is_some_and(|span| span.contains(&step))
    }

    pub(crate) fn record_step(&mut self, cell: Cell, action: Action, cost: f64) {
        self.log.push_step(self.size.index(cell) as u32, action, self.tally);
        if action == Action::BackUp {
            return;
        }
        let step = *self.steps().end();
        let latest_span = self.reopened.get_mut(&cell).and_then(|spans| spans.last_mut());
        if let Some(open) = latest_span.filter(|span| span.end == u32::MAX) {
            open.end = step;
            self.tally.open -= 1;
        } else if self.mark(cell).settled().is_none() {
            self.index.settle(cell, step, cost as f32);
            self.tally.deepest = self.tally.deepest.max(cost as f32);
            self.tally.open -= 1;
        }
    }

    pub(crate) fn record_relaxation(&mut self, cell: Cell, cost: f64) {
        let (mark, step) = (self.mark(cell), *self.steps().end());
        // A bidirectional search can reach a cell that its other side has settled.
        let is_closed =
            mark.settled().is_some() && !self.is_bidirectional && !self.is_reopened(cell, step);
        let change = if mark.opened().is_none() {
            self.index.open(cell, step);
            Change::Open
        } else if is_closed {
            self.reopened.entry(cell).or_default().push(step..u32::MAX);
            Change::Reopen
        } else {
            Change::Improve
        };
        let index = self.size.index(cell) as u32;
        let relaxation = Relaxation { cell: index, change, cost, previous: mark.latest };
        self.index.mark_mut(cell).latest = self.log.push_relaxation(relaxation);
        self.tally.open += u32::from(change != Change::Improve);
        self.largest_frontier = self.largest_frontier.max(self.tally.open as usize);
    }

    pub(crate) fn record_parent(&mut self, parent: Cell) {
        self.log.push_parent(self.size.index(parent) as u32);
    }

    fn tally_at(&self, step: u32) -> Tally {
        let next = self.log.step(self.own_step(step) + 1);
        next.map_or(self.tally, |next| next.tally_before)
    }
}
