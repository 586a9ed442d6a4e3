//! The best-first loop: one node at a time, in the order that a [`Plan`] gives.

mod sprint;

use std::collections::VecDeque;
use std::sync::Arc;

use bytemuck::Zeroable;

pub(super) use self::sprint::Sprint;
use super::frontier::Buckets;
use super::kernel::{Ending, Kernel};
use super::layout::{Lane, Node, lanes_in, opposite};
use super::plan::{Explain, Offer, Plan, Policy, Priority};
use super::scratch::{Loan, Scratch, Zeroed};
use super::space::{Cost, Moves, Space};
use super::trace::{Settling, Trace};
use crate::map::Cell;

/// Whether a node is settled, its cost and the lane it was entered by, packed so that a better
/// label is a greater number: unseen is zero, and nothing improves on a settled one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
pub(super) struct Label(u64);

impl Label {
    const SETTLED: u64 = 1 << 63;
    const COST_LIMIT: Cost = 1 << 59;

    #[inline(always)]
    fn new(cost: Cost, arrival: Lane) -> Self {
        Self((Self::COST_LIMIT - cost) << 3 | arrival as u64)
    }

    fn cost(self) -> Cost {
        Self::COST_LIMIT - ((self.0 & !Self::SETTLED) >> 3)
    }

    /// Leaves room for one more move, so that a cost saturates instead of overflowing.
    fn cost_to_extend(self) -> Cost {
        self.cost().min(Self::COST_LIMIT / 2)
    }

    fn arrival(self) -> Lane {
        self.0 as Lane & 7
    }

    /// Gives the label as it was.
    #[inline(always)]
    fn settle(&mut self) -> Self {
        std::mem::replace(self, Self(self.0 | Self::SETTLED))
    }

    fn is_settled(self) -> bool {
        self.0 >= Self::SETTLED
    }
}

/// A settled node is never reopened.
pub(crate) struct Ordered<S> {
    plan: Plan<S>,
    start: Node,
    labels: Loan<Zeroed<Label>>,
    buckets: Loan<Buckets<Priority>>,
    /// The open list of the policies that need no sorting.
    deque: Option<VecDeque<Node>>,
    /// The node to settle next, already off the open list.
    next: Option<Node>,
    expanded: usize,
}

impl<S: Space> Ordered<S> {
    pub fn new(plan: Plan<S>, start: Cell, scratch: &Scratch) -> Self {
        let start = plan.space.layout().node(start);
        let mut labels = scratch.labels.borrow();
        labels.reset(plan.space.layout().node_count());
        labels.values[start.index()] = Label::new(0, 0);
        labels.wrote_at(start.0);
        let mut buckets = scratch.frontiers.borrow();
        buckets.reset();
        let deque = matches!(plan.policy, Policy::Queue | Policy::Stack | Policy::ZeroOne)
            .then(VecDeque::new);
        Self { plan, start, labels, buckets, deque, next: Some(start), expanded: 0 }
    }

    /// The best cost known for a node, if it has been reached.
    pub fn cost(&self, node: Node) -> Option<Cost> {
        let label = self.labels.values[node.index()];
        (label != Label::zeroed()).then(|| label.cost())
    }

    pub(super) fn next_cost(&self) -> Option<Cost> {
        self.cost(self.next?)
    }

    pub(super) fn side(&self) -> (Arc<dyn Explain>, Node) {
        (Arc::new(self.plan.clone()), self.start)
    }

    /// Settles the next node and relaxes its moves, unless it is the goal.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Option<Settling> {
        let node = self.next.take()?;
        let (plan, labels) = (&self.plan, &mut *self.labels);
        let label = labels.values[node.index()].settle();
        let cost = label.cost_to_extend();
        self.expanded += 1;
        if plan.goal.is_some_and(|goal| goal.node == node) {
            return Some(Settling::last(node, cost));
        }

        let moves = plan.space.moves(node, (node != self.start).then(|| label.arrival()));
        let offered = |lane: Lane| plan.space.extend(cost, moves.costs[lane]);
        let improved = moves.allowed
            & match plan.policy {
                Policy::Queue | Policy::Estimate => below(&labels.values, &moves, |_| Label(1)),
                Policy::Stack => below(&labels.values, &moves, |_| Label(Label::SETTLED)),
                _ => below(&labels.values, &moves, |lane| Label::new(offered(lane), 0)),
            };

        if !S::JUMPS {
            labels.wrote_near(node.index(), plan.space.layout().reach());
        }
        for lane in lanes_in(improved) {
            let target = moves.targets[lane];
            labels.values[target.index()] = Label::new(offered(lane), lane);
            if S::JUMPS {
                labels.wrote_at(target.0);
            }
            if self.deque.is_none() {
                let offer = Offer {
                    node: target,
                    cost: offered(lane),
                    step: self.expanded as u32,
                    lane,
                    is_free: false,
                };
                let priority = plan.priority(offer);
                self.buckets.push(priority.key() >> plan.bucket_bits, priority);
            }
        }

        let is_open = |node: Node| !labels.values[node.index()].is_settled();
        self.next = match &mut self.deque {
            None => self.buckets.pop(|entry| is_open(entry.node())).map(Priority::node),
            Some(deque) => {
                for lane in plan.joining.into_iter().filter(|lane| improved >> lane & 1 == 1) {
                    match (plan.policy, moves.costs[lane]) {
                        (Policy::Stack, _) | (Policy::ZeroOne, 0) => {
                            deque.push_front(moves.targets[lane])
                        }
                        _ => deque.push_back(moves.targets[lane]),
                    }
                }
                std::iter::from_fn(|| deque.pop_front()).find(|&node| is_open(node))
            }
        };
        Some(Settling { node, cost, improved, targets: moves.targets, side: 0 })
    }

    /// Every cell from a reached node back to the start.
    pub(super) fn path_back(&self, mut node: Node) -> Vec<Cell> {
        let (space, labels) = (&self.plan.space, &self.labels.values);
        let mut path = vec![space.layout().cell(node)];
        while node != self.start {
            let label = labels[node.index()];
            let (lane, mut remaining) = (label.arrival(), label.cost());
            loop {
                node = space.layout().step(node, opposite(lane));
                path.push(space.layout().cell(node));
                if !S::JUMPS {
                    break;
                }
                // A jump began at the first settled node behind it that accounts for its cost.
                let (dx, dy) = space.layout().deltas[lane];
                remaining -= space.ruler().shortest((dx.unsigned_abs(), dy.unsigned_abs()));
                if labels[node.index()].is_settled() && labels[node.index()].cost() == remaining {
                    break;
                }
            }
        }
        path
    }
}

/// The lanes whose targets' labels are below a bar.
#[inline(always)]
fn below(labels: &[Label], moves: &Moves, bar: impl Fn(Lane) -> Label) -> u8 {
    let mut mask = 0;
    for lane in 0..8 {
        mask |= u8::from(labels[moves.targets[lane].index()] < bar(lane)) << lane;
    }
    mask
}

impl<S: Space> Kernel for Ordered<S> {
    fn advance(&mut self, budget: &mut usize, mut trace: Option<&mut Trace>) -> Option<Ending> {
        if let Some(trace) = trace.as_deref_mut().filter(|_| self.expanded == 0) {
            trace.begin(vec![self.side()]);
        }
        while self.next.is_some() {
            *budget = budget.checked_sub(1)?;
            let settling = self.step()?;
            if let Some(trace) = trace.as_deref_mut() {
                trace.settle(settling);
            }
        }
        let reached =
            self.plan.goal.filter(|goal| self.labels.values[goal.node.index()].is_settled());
        let path = reached.map(|goal| self.path_back(goal.node).into_iter().rev().collect());
        Some(Ending::after(self.expanded, path))
    }
}
