//! One end of an ordered search: its open list, and the step that settles the next node.

use std::collections::VecDeque;
use std::sync::Arc;

use super::label::{Label, Labels};
use crate::map::Cell;
use crate::search::frontier::Buckets;
use crate::search::layout::opposite;
use crate::search::plan::{Explain, Offer, Plan, Policy, Priority};
use crate::search::scratch::{Loan, Scratch};
use crate::search::trace::Settling;
use crate::search::{Lane, Moves, Node, Space, lanes_in, lanes_where};

/// A settled node is never reopened. The labels are kept outside, so that two fronts can share them.
pub(super) struct Front<S> {
    pub plan: Plan<S>,
    pub start: Node,
    buckets: Loan<Buckets>,
    /// The open list of the policies that need no sorting.
    deque: Option<VecDeque<Node>>,
    /// The node to settle next, already off the open list.
    pub next: Option<Node>,
    pub expanded: usize,
}

impl<S: Space> Front<S> {
    pub fn new(
        plan: Plan<S>,
        start: Cell,
        labels: &mut (impl Labels + ?Sized),
        scratch: &Scratch,
    ) -> Self {
        let start = plan.space.layout().node(start);
        labels.set(start, Label::new(0, 0));
        let mut buckets = scratch.frontiers.borrow();
        buckets.reset();
        let deque = matches!(plan.policy, Policy::Queue | Policy::ZeroOne).then(VecDeque::new);
        Self { plan, start, buckets, deque, next: Some(start), expanded: 0 }
    }

    pub fn side(&self) -> (Arc<dyn Explain>, Node) {
        (Arc::new(self.plan.clone()), self.start)
    }

    /// Settles the next node and relaxes its moves, unless it is the goal.
    #[inline(always)]
    pub fn step(&mut self, labels: &mut (impl Labels + ?Sized)) -> Option<Settling> {
        let (plan, node) = (&self.plan, self.next.take()?);
        let label = labels.of(node);
        labels.set(node, label.settled());
        let cost = label.cost_to_extend();
        self.expanded += 1;
        if plan.goal.is_some_and(|goal| goal.node == node) {
            return Some(Settling::last(node, cost));
        }

        let moves = plan.space.moves(node, (node != self.start).then(|| label.arrival()));
        let offered = |lane: Lane| plan.space.extend(cost, moves.costs[lane]);
        let improved = moves.allowed
            & match plan.policy {
                Policy::Queue | Policy::Estimate => below(labels, &moves, |_| Label::SEEN),
                _ => below(labels, &moves, |lane| Label::new(offered(lane), 0)),
            };

        for lane in lanes_in(improved) {
            let target = moves.targets[lane];
            labels.set(target, Label::new(offered(lane), lane));
            if self.deque.is_none() {
                let step = self.expanded as u32;
                let priority = plan.priority(Offer {
                    node: target,
                    cost: offered(lane),
                    step,
                    lane,
                    is_free: false,
                });
                self.buckets.push(priority.key() >> plan.bucket_bits, priority);
            }
        }

        let is_open = |node: Node| !labels.of(node).is_settled();
        self.next = match &mut self.deque {
            None => self.buckets.pop(|entry| is_open(entry.node())).map(Priority::node),
            Some(deque) => {
                for lane in plan.in_turn(improved) {
                    match (plan.policy, moves.costs[lane]) {
                        (Policy::ZeroOne, 0) => deque.push_front(moves.targets[lane]),
                        _ => deque.push_back(moves.targets[lane]),
                    }
                }
                std::iter::from_fn(|| deque.pop_front()).find(|&node| is_open(node))
            }
        };
        Some(Settling { node, cost, improved, targets: moves.targets, side: 0 })
    }

    /// Every cell from a reached node back to the start.
    pub fn path_back(&self, labels: &(impl Labels + ?Sized), mut node: Node) -> Vec<Cell> {
        let (space, layout) = (&self.plan.space, self.plan.space.layout());
        let mut path = vec![layout.cell(node)];
        while node != self.start {
            let (lane, mut remaining) = (labels.of(node).arrival(), labels.of(node).cost());
            loop {
                node = layout.step(node, opposite(lane));
                path.push(layout.cell(node));
                if !S::JUMPS {
                    break;
                }
                // A jump began at the first settled node behind it that accounts for its cost.
                let (dx, dy) = layout.deltas[lane];
                let length = space.ruler().shortest((dx.unsigned_abs(), dy.unsigned_abs()));
                remaining = remaining.map(|cost| cost - length);
                if labels.of(node).is_settled() && labels.of(node).cost() == remaining {
                    break;
                }
            }
        }
        path
    }
}

/// The lanes whose targets' labels are below a bar.
#[inline(always)]
fn below(labels: &(impl Labels + ?Sized), moves: &Moves, bar: impl Fn(Lane) -> Label) -> u8 {
    lanes_where(
        #[inline(always)]
        |lane| labels.of(moves.targets[lane]) < bar(lane),
    )
}
