//! Replays a method that walks by a rule of its own, so that it can be watched like any other.

use std::sync::Arc;

use super::Method;
use super::kernel::{Ending, Kernel};
use super::plan::{Plan, Policy};
use super::space::Space;
use super::trace::Trace;
use crate::map::Cell;

/// What a walk did, in order. It enters no cell twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    /// Moves on to a cell; the first stride enters the start.
    Enter(Cell),
    /// Returns to the cell before.
    BackUp,
}

pub(crate) struct Walk<S> {
    plan: Arc<Plan<S>>,
    strides: Vec<Stride>,
    path: Option<Vec<Cell>>,
    trail: Vec<Cell>,
    replayed: usize,
}

impl<S: Space> Walk<S> {
    pub fn new(space: S, strides: Vec<Stride>, path: Option<Vec<Cell>>) -> Self {
        let plan = Arc::new(Plan::new(space, Policy::Walk, Method::default(), None));
        Self { plan, strides, path, trail: Vec::new(), replayed: 0 }
    }

    fn replay(&mut self, stride: Stride, trace: &mut Trace) {
        let layout = self.plan.space.layout();
        match (stride, self.trail.last()) {
            (Stride::Enter(cell), before) => {
                let arrival = before.and_then(|&before| {
                    Some((layout.node(before), layout.lane_between(before, cell)?))
                });
                trace.enter(layout.node(cell), arrival);
                self.trail.push(cell);
            }
            (Stride::BackUp, _) => {
                self.trail.pop();
                trace.back_up_to(layout.node(self.trail[self.trail.len() - 1]));
            }
        }
    }
}

impl<S: Space> Kernel for Walk<S> {
    fn advance(&mut self, budget: &mut usize, trace: Option<&mut Trace>) -> Option<Ending> {
        if let Some(trace) = trace {
            if let (0, Some(&Stride::Enter(start))) = (self.replayed, self.strides.first()) {
                trace.begin(vec![(self.plan.clone(), self.plan.space.layout().node(start))]);
            }
            while let Some(&stride) = self.strides.get(self.replayed) {
                *budget = budget.checked_sub(1)?;
                self.replay(stride, trace);
                self.replayed += 1;
            }
        }
        let expanded = self.strides.iter().filter(|&&stride| stride != Stride::BackUp).count();
        Some(Ending { path: self.path.take(), expanded, steps: self.strides.len() })
    }
}
