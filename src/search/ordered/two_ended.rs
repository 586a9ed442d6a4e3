//! Dijkstra from both ends, until no meeting can beat the best one seen.

use std::collections::BTreeMap;

use super::front::Front;
use super::label::{Label, Labels};
use crate::map::Cell;
use crate::search::kernel::{Ending, Kernel};
use crate::search::plan::{Plan, Policy};
use crate::search::scratch::{Scratch, Sheet};
use crate::search::trace::{Settling, Trace};
use crate::search::{Cost, Method, Node, Space, lanes_in};

pub(in crate::search) struct TwoEnded<S> {
    /// From the start, and from the goal over reversed moves.
    fronts: [Front<S>; 2],
    labels: Shared,
    best_meeting: Option<(Cost, Node)>,
}

/// Both sides' labels in the memory of one: few nodes are reached by both.
struct Shared {
    /// The label of whichever side came first.
    claimed: Sheet<Label>,
    contested: BTreeMap<Node, Label>,
}

impl Shared {
    #[inline(always)]
    fn of(&self, side: usize, node: Node) -> Label {
        let latecomer = || self.contested.get(&node).copied().unwrap_or(Label::UNSEEN);
        self.claimed.of(node).seen_by(side).unwrap_or_else(latecomer)
    }
}

/// One side's view of the shared labels.
struct Half<'a>(&'a mut Shared, usize);

impl Labels for Half<'_> {
    #[inline(always)]
    fn of(&self, node: Node) -> Label {
        self.0.of(self.1, node)
    }

    #[inline(always)]
    fn set(&mut self, node: Node, label: Label) {
        let Self(Shared { claimed, contested }, side) = self;
        if claimed.of(node).seen_by(*side).is_some() {
            claimed.set(node, label.claimed_by(*side));
        } else {
            contested.insert(node, label);
        }
    }
}

impl<S: Space> TwoEnded<S> {
    pub fn new(space: &S, start: Cell, goal: Cell, method: Method, scratch: &Scratch) -> Self {
        let layout = space.layout();
        let mut labels =
            Shared { claimed: scratch.zeroed(layout.node_count()), contested: BTreeMap::new() };
        let mut front = |side, space, from| {
            labels.claimed.wrote_near(layout.node(from).index(), 0);
            let plan = Plan::new(space, Policy::Cost, method, None);
            Front::new(plan, from, &mut Half(&mut labels, side), scratch)
        };
        let fronts = [front(0, space.clone(), start), front(1, space.reversed(), goal)];
        Self { fronts, labels, best_meeting: (start == goal).then(|| (0, layout.node(start))) }
    }

    fn expanded(&self) -> usize {
        self.fronts[0].expanded + self.fronts[1].expanded
    }

    fn can_improve(&self, cost: Cost) -> bool {
        self.best_meeting.is_none_or(|(best, _)| cost < best)
    }

    /// The side whose next node is nearer its own end, unless the search is over.
    fn next_side(&self) -> Option<usize> {
        let next_cost = |side: usize| self.labels.of(side, self.fronts[side].next?).cost();
        let (forward, backward) = (next_cost(0)?, next_cost(1)?);
        (self.can_improve(forward + backward) || self.expanded() == 0)
            .then_some(usize::from(backward < forward))
    }
}

impl<S: Space> Kernel for TwoEnded<S> {
    fn advance(&mut self, budget: &mut usize, mut trace: Option<&mut Trace>) -> Option<Ending> {
        if let Some(trace) = trace.as_deref_mut().filter(|_| self.expanded() == 0) {
            trace.begin(self.fronts.iter().map(Front::side).collect());
        }
        let reach = self.fronts[0].plan.space.layout().reach();
        while let Some(side) = self.next_side() {
            *budget = budget.checked_sub(1)?;
            let settling = self.fronts[side].step(&mut Half(&mut self.labels, side))?;
            self.labels.claimed.wrote_near(settling.node.index(), reach);
            // The sides have met only where a label is contested.
            let met = if self.labels.contested.is_empty() { 0 } else { settling.improved };
            for node in lanes_in(met).map(|lane| settling.targets[lane]) {
                if let [Some(forward), Some(backward)] =
                    [0, 1].map(|side| self.labels.of(side, node).cost())
                    && self.can_improve(forward + backward)
                {
                    self.best_meeting = Some((forward + backward, node));
                }
            }
            if let Some(trace) = trace.as_deref_mut() {
                trace.settle(Settling { side: side as u8, ..settling });
            }
        }
        let path = self.best_meeting.map(|(_, meeting)| {
            let [mut path, onward] = [0, 1]
                .map(|side| self.fronts[side].path_back(&Half(&mut self.labels, side), meeting));
            path.reverse();
            path.extend(&onward[1..]);
            path
        });
        Some(Ending::after(self.expanded(), path))
    }
}
