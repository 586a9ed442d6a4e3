//! One pass's events, in order: each step, and then the relaxations that it made.
//!
//! A search has a few events for each cell of the map, so they are packed without padding.

use std::num::NonZero;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Expand,
    ExpandFromGoal,
    BackUp,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Step {
    /// In reading order.
    pub cell: u32,
    pub action: Action,
    relaxations_before: u32,
    pub tally_before: Tally,
}

/// Running figures, which each step keeps so that they are quick to find.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub open: u32,
    pub deepest: f32,
}

/// What a new path did to its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Open,
    Improve,
    Reopen,
}

/// Relaxations are numbered from 1.
pub(super) type RelaxationId = NonZero<u32>;

/// A new path to a cell, whose parent is the cell of its step unless the log names another.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Relaxation {
    pub cell: u32,
    pub change: Change,
    pub cost: f64,
    /// The same cell's relaxation before this one.
    pub previous: Option<RelaxationId>,
}

/// Its steps count from 1. Step 0 has only the relaxations that open the starts.
pub(super) struct Log {
    steps: Vec<Step>,
    relaxations: Vec<Relaxation>,
    /// The relaxations that name their parents, in order.
    parents: Vec<(u32, u32)>,
}

impl Log {
    /// Room that is never touched costs nothing, and to grow would copy it all in one frame.
    pub fn for_cells(cells: usize) -> Self {
        // Few searches of a larger map are watched to their end.
        let cells = cells.min(1 << 22);
        Self {
            steps: Vec::with_capacity(cells),
            relaxations: Vec::with_capacity(2 * cells),
            parents: Vec::new(),
        }
    }

    pub fn push_step(&mut self, cell: u32, action: Action, tally_before: Tally) {
        let relaxations_before = self.relaxations.len() as u32;
        self.steps.push(Step { cell, action, relaxations_before, tally_before });
    }

    pub fn push_relaxation(&mut self, relaxation: Relaxation) -> Option<RelaxationId> {
        self.relaxations.push(relaxation);
        NonZero::new(self.relaxations.len() as u32)
    }

    /// Names the parent of the last relaxation.
    pub fn push_parent(&mut self, cell: u32) {
        self.parents.push((self.relaxations.len() as u32, cell));
    }

    pub fn named_parent(&self, id: RelaxationId) -> Option<u32> {
        let place = self.parents.binary_search_by_key(&id.get(), |&(id, _)| id).ok()?;
        Some(self.parents[place].1)
    }

    pub fn step_count(&self) -> u32 {
        self.steps.len() as u32
    }

    pub fn step(&self, step: u32) -> Option<Step> {
        self.steps.get(step.checked_sub(1)? as usize).copied()
    }

    pub fn relaxations_of(&self, step: u32) -> &[Relaxation] {
        &self.relaxations[self.span(step)]
    }

    /// The step that made a relaxation.
    pub fn step_of(&self, id: RelaxationId) -> u32 {
        self.steps.partition_point(|step| step.relaxations_before < id.get()) as u32
    }

    /// The relaxations of one cell that had been made by `step`, from its `latest` back.
    pub fn history(
        &self,
        latest: Option<RelaxationId>,
        step: u32,
    ) -> impl Iterator<Item = (RelaxationId, Relaxation)> {
        let relaxation = |id: RelaxationId| (id, self.relaxations[id.get() as usize - 1]);
        let earlier = move |&(_, later): &(_, Relaxation)| later.previous.map(relaxation);
        let made = self.span(step).end as u32;
        std::iter::successors(latest.map(relaxation), earlier)
            .skip_while(move |(id, _)| id.get() > made)
    }

    fn span(&self, step: u32) -> Range<usize> {
        let first_of = |step| self.step(step).map(|step| step.relaxations_before as usize);
        first_of(step).unwrap_or(0)..first_of(step + 1).unwrap_or(self.relaxations.len())
    }
}
