//! The best-first loop: one node at a time, in the order that a [`Plan`] gives.

mod front;
mod label;
mod two_ended;

use self::front::Front;
pub(super) use self::label::GREATEST_COST;
use self::label::{Label, Labels};
pub(super) use self::two_ended::TwoEnded;
use super::kernel::{Ending, Kernel};
use super::layout::{Node, lanes_in};
use super::plan::Plan;
use super::scratch::{Scratch, Sheet};
use super::space::{Cost, Space};
use super::trace::Trace;
use crate::map::Cell;

/// A search from one end.
pub(crate) struct Ordered<S> {
    front: Front<S>,
    labels: Sheet<Label>,
}

impl<S: Space> Ordered<S> {
    pub fn new(plan: Plan<S>, start: Cell, scratch: &Scratch) -> Self {
        let mut labels = scratch.zeroed(plan.space.layout().node_count());
        let front = Front::new(plan, start, &mut labels[..], scratch);
        labels.wrote_near(front.start.index(), 0);
        Self { front, labels }
    }

    /// The best cost known for a node, if it has been reached.
    pub fn cost(&self, node: Node) -> Option<Cost> {
        self.labels.of(node).cost()
    }

    /// Every node reached, with its cost, in a space without jumps.
    pub fn costs(&self) -> impl Iterator<Item = (Node, Cost)> {
        const { assert!(!S::JUMPS) };
        let nodes = self.labels.written().map(|index| Node(index as u32));
        nodes.filter_map(|node| Some((node, self.cost(node)?)))
    }
}

impl<S: Space> Kernel for Ordered<S> {
    fn advance(&mut self, budget: &mut usize, mut trace: Option<&mut Trace>) -> Option<Ending> {
        let Self { front, labels } = self;
        if let Some(trace) = trace.as_deref_mut().filter(|_| front.expanded == 0) {
            trace.begin(vec![front.side()]);
        }
        while front.next.is_some() {
            *budget = budget.checked_sub(1)?;
            let settling = front.step(&mut labels[..])?;
            if S::JUMPS {
                lanes_in(settling.improved)
                    .for_each(|lane| labels.wrote_at(settling.targets[lane].0));
            } else {
                labels.wrote_near(settling.node.index(), front.plan.space.layout().reach());
            }
            if let Some(trace) = trace.as_deref_mut() {
                trace.settle(settling);
            }
        }
        let reached = front.plan.goal.filter(|goal| labels.of(goal.node).is_settled());
        let mut path = reached.map(|goal| front.path_back(&labels[..], goal.node));
        path.iter_mut().for_each(|path| path.reverse());
        Some(Ending::after(front.expanded, path))
    }
}
