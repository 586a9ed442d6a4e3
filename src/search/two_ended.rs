//! Dijkstra from both ends, until no meeting can beat the best one seen.

use super::Method;
use super::kernel::{Ending, Kernel};
use super::layout::{Node, lanes_in};
use super::ordered::Ordered;
use super::plan::{Plan, Policy};
use super::scratch::Scratch;
use super::space::{Cost, Space};
use super::trace::{Settling, Trace};
use crate::map::Cell;

pub(crate) struct TwoEnded<S> {
    /// From the start, and from the goal over reversed moves.
    sides: [Ordered<S>; 2],
    best_meeting: Option<(Cost, Node)>,
    expanded: usize,
}

impl<S: Space> TwoEnded<S> {
    pub fn new(space: &S, start: Cell, goal: Cell, method: Method, scratch: &Scratch) -> Self {
        let side =
            |space, from| Ordered::new(Plan::new(space, Policy::Cost, method, None), from, scratch);
        Self {
            sides: [side(space.clone(), start), side(space.reversed(), goal)],
            best_meeting: (start == goal).then(|| (0, space.layout().node(start))),
            expanded: 0,
        }
    }

    /// The side whose next node is nearer its own end, unless the search is over.
    fn next_side(&self) -> Option<usize> {
        let (forward, backward) = (self.sides[0].next_cost()?, self.sides[1].next_cost()?);
        let can_improve = self.best_meeting.is_none_or(|(best, _)| forward + backward < best);
        (can_improve || self.expanded == 0).then_some(usize::from(backward < forward))
    }
}

impl<S: Space> Kernel for TwoEnded<S> {
    fn advance(&mut self, budget: &mut usize, mut trace: Option<&mut Trace>) -> Option<Ending> {
        if let Some(trace) = trace.as_deref_mut().filter(|_| self.expanded == 0) {
            trace.begin(self.sides.iter().map(Ordered::side).collect());
        }
        while let Some(side) = self.next_side() {
            *budget = budget.checked_sub(1)?;
            let settling = self.sides[side].step()?;
            self.expanded += 1;
            for node in lanes_in(settling.improved).map(|lane| settling.targets[lane]) {
                if let (Some(forward), Some(backward)) =
                    (self.sides[0].cost(node), self.sides[1].cost(node))
                    && self.best_meeting.is_none_or(|(best, _)| forward + backward < best)
                {
                    self.best_meeting = Some((forward + backward, node));
                }
            }
            if let Some(trace) = trace.as_deref_mut() {
                trace.settle(Settling { side: side as u8, ..settling });
            }
        }
        let path = self.best_meeting.map(|(_, meeting)| {
            let onward = self.sides[1].path_back(meeting).into_iter().skip(1);
            self.sides[0].path_back(meeting).into_iter().rev().chain(onward).collect()
        });
        Some(Ending::after(self.expanded, path))
    }
}
