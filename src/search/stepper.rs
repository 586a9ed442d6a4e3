//! The interface that every algorithm has, and the observer that it reports to.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::trace::Action;
use super::{ExpansionTimes, Method, Outcome, Phase, Policy, Ranking, SearchSpace, Trace};
use crate::map::Cell;

/// What to search for. With no goal, a search covers all that it can reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    pub start: Cell,
    pub goal: Option<Cell>,
    pub method: Method,
}

/// A search goes on, or ends with the path from its start to its goal, if there is one.
pub(crate) type Step = ControlFlow<Option<Vec<Cell>>>;

/// A search under way.
pub(crate) trait Stepper: Send + Sync {
    /// Does the body of the algorithm's loop once. A fast path may do a batch of cells.
    fn step(&mut self, observer: &mut Observer) -> Step;

    /// Steps until the search ends or the budget is spent.
    fn run(&mut self, observer: &mut Observer) -> Step {
        while observer.has_budget() {
            self.step(observer)?;
        }
        Continue(())
    }

    /// Steps until the search ends, with nobody watching.
    fn finish(&mut self) -> Option<Vec<Cell>> {
        self.run(&mut Observer::with_budget(usize::MAX)).break_value().flatten()
    }
}

/// How a search will be run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// To its end.
    Whole,
    /// A few steps at a time.
    #[default]
    Stepped,
    /// The same, noting only when each cell is expanded.
    Timed,
    /// The same, with a trace.
    Watched,
}

/// Counts a search's steps against its budget and, if it is watched, records them.
#[derive(Default)]
pub(crate) struct Observer {
    pub trace: Trace,
    pub times: Option<ExpansionTimes>,
    pub mode: Mode,
    pub expanded: usize,
    pub backed_up: usize,
    pub gave_up: bool,
    /// A batch of cells can take it below zero, and the next grant then pays for that.
    budget: isize,
}

impl Observer {
    pub fn with_budget(steps: usize) -> Self {
        let mut observer = Self::default();
        observer.grant(steps);
        observer
    }

    #[inline(always)]
    pub fn is_watching(&self) -> bool {
        self.mode == Mode::Watched
    }

    pub fn grant(&mut self, steps: usize) {
        self.budget = self.budget.min(0).saturating_add_unsigned(steps);
    }

    #[inline(always)]
    pub fn has_budget(&self) -> bool {
        self.budget > 0
    }

    /// Whether a search that repeats itself has taken as many steps as it may.
    pub fn is_past_limit(&self) -> bool {
        self.expanded + self.backed_up >= Outcome::STEP_LIMIT
    }

    /// The next step begins a round of a search that repeats itself.
    pub fn begin_round(&mut self, bound: Option<f64>) {
        if let Some(phase) = self.trace.phases.last_mut() {
            phase.record_round(bound);
        }
    }

    /// A pass begins, with the query's start open.
    pub fn begin<S: SearchSpace>(&mut self, space: &Arc<S>, policy: Policy, query: Query) {
        if self.is_watching() {
            let phase = Phase::new(space.clone(), Ranking::new(policy, query), self.trace.steps());
            self.trace.phases.push(phase);
            self.relax(query.start, 0.0);
        }
    }

    /// The pass that has just begun runs from the goal too.
    pub fn begin_from_goal(&mut self, goal: Cell) {
        if let Some(phase) = self.trace.phases.last_mut() {
            phase.is_bidirectional = true;
            phase.record_relaxation(goal, 0.0);
        }
    }

    /// A fast path has expanded so many cells, and no picture will show which.
    #[inline(always)]
    pub fn count(&mut self, cells: usize) {
        self.expanded += cells;
        self.budget -= cells as isize;
    }

    /// A fast path has expanded these cells, in no order.
    #[inline(always)]
    pub fn expand_all(
        &mut self,
        cells: impl IntoIterator<Item = Cell, IntoIter: ExactSizeIterator>,
    ) {
        let cells = cells.into_iter();
        self.count(cells.len());
        if let Some(times) = &mut self.times {
            times.record(cells, self.expanded + self.backed_up);
        }
    }

    #[inline(always)]
    pub fn expand(&mut self, cell: Cell, cost: f64, from_goal: bool) {
        self.expand_all([cell]);
        if let Some(phase) = self.trace.phases.last_mut() {
            phase.record_step(
                cell,
                if from_goal { Action::ExpandFromGoal } else { Action::Expand },
                cost,
            );
        }
    }

    /// A move from the cell of this step has given a neighbour a new path.
    #[inline(always)]
    pub fn relax(&mut self, cell: Cell, cost: f64) {
        if let Some(phase) = self.trace.phases.last_mut() {
            phase.record_relaxation(cell, cost);
        }
    }

    /// The same, by a path that comes straight from some other cell.
    #[inline(always)]
    pub fn relax_through(&mut self, parent: Cell, cell: Cell, cost: f64) {
        if let Some(phase) = self.trace.phases.last_mut() {
            phase.record_relaxation(cell, cost);
            phase.record_parent(parent);
        }
    }

    pub fn back_up(&mut self, cell: Cell) {
        self.backed_up += 1;
        self.budget -= 1;
        if let Some(phase) = self.trace.phases.last_mut() {
            phase.record_step(cell, Action::BackUp, 0.0);
        }
    }

    /// The cost last recorded for a cell, for an algorithm that keeps none itself.
    pub fn recorded_cost(&self, cell: Cell) -> f64 {
        let label = self.trace.phases.last().and_then(|phase| phase.label_at(cell, u32::MAX));
        label.map_or(0.0, |label| label.cost)
    }
}

/// A search whose answer is already known.
pub(crate) struct Known(pub Option<Vec<Cell>>);

impl Stepper for Known {
    fn step(&mut self, _: &mut Observer) -> Step {
        Break(self.0.take())
    }
}

/// Preparation, whose steps use the budget but are neither counted nor shown.
pub(crate) struct Unwatched<S>(pub S);

impl<S: Stepper> Stepper for Unwatched<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        observer.budget -= 1;
        self.0.step(&mut Observer::default())
    }
}

/// A pass, and then another that is made from the first and the path that it found.
pub(crate) struct TwoPasses<First, Next> {
    first: Option<(First, Next)>,
    second: Box<dyn Stepper>,
}

impl<First, Next> TwoPasses<First, Next>
where
    Next: FnOnce(First, Option<Vec<Cell>>, &mut Observer) -> Box<dyn Stepper>,
{
    pub fn new(first: First, next: Next) -> Self {
        Self { first: Some((first, next)), second: Box::new(Known(None)) }
    }
}

impl<First: Stepper, Next> Stepper for TwoPasses<First, Next>
where
    Next: FnOnce(First, Option<Vec<Cell>>, &mut Observer) -> Box<dyn Stepper> + Send + Sync,
{
    fn step(&mut self, observer: &mut Observer) -> Step {
        let Some((first, _)) = &mut self.first else { return self.second.run(observer) };
        if let Break(path) = first.step(observer)
            && let Some((first, next)) = self.first.take()
        {
            self.second = next(first, path, observer);
        }
        Continue(())
    }
}
