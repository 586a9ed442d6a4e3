//! Depth-first search. Its stack is the way back to the start, so a byte a node is all it keeps.

use std::sync::Arc;

use super::Method;
use super::kernel::{Ending, Ends, Kernel};
use super::layout::{Lane, Node, lanes_where, opposite};
use super::ordered::GREATEST_COST;
use super::plan::{Plan, Policy};
use super::scratch::{Scratch, Sheet};
use super::space::{Cost, Moves, Space};
use super::trace::{Settling, Trace};

/// Set in the byte of a node that has been entered, above the lane it was entered by.
const ENTERED: u8 = 8;

pub(super) struct DepthFirst<S> {
    plan: Plan<S>,
    start: Node,
    arrivals: Sheet<u8>,
    next: Option<Node>,
    /// The cost of the way to `next`, wide enough to be undone however long that grows.
    cost: u128,
    expanded: usize,
}

impl<S: Space> DepthFirst<S> {
    pub fn new(space: &S, ends: Ends, method: Method, scratch: &Scratch) -> Self {
        let start = space.layout().node(ends.start);
        let mut arrivals = scratch.zeroed(space.layout().node_count());
        arrivals[start.index()] = ENTERED;
        arrivals.wrote_near(start.index(), 0);
        let plan = Plan::new(space.clone(), Policy::Stack, method, ends.goal);
        Self { plan, start, arrivals, next: Some(start), cost: 0, expanded: 0 }
    }

    /// A node's moves, of which only those to nodes not yet entered are allowed.
    #[inline(always)]
    fn untried(&self, node: Node) -> Moves {
        let moves = self.plan.space.moves(node, None);
        let is_new = |lane: Lane| self.arrivals[moves.targets[lane].index()] == 0;
        Moves { allowed: moves.allowed & lanes_where(is_new), ..moves }
    }

    /// The node before another, and the lane from it.
    fn parent(&self, node: Node) -> Option<(Node, Lane)> {
        let lane = Lane::from(self.arrivals[node.index()] % ENTERED);
        (node != self.start).then(|| (self.plan.space.layout().step(node, opposite(lane)), lane))
    }

    /// Takes the first of a node's untried moves, backing up as far as it must to find one.
    #[inline(always)]
    fn move_on(&mut self, mut node: Node, mut moves: Moves) -> Option<Node> {
        loop {
            if let Some(lane) = self.plan.in_turn(moves.allowed).last() {
                let next = moves.targets[lane];
                self.arrivals[next.index()] = ENTERED | lane as u8;
                self.arrivals.wrote_near(next.index(), 0);
                self.cost += u128::from(moves.costs[lane]);
                return Some(next);
            }
            let (parent, lane) = self.parent(node)?;
            (node, moves) = (parent, self.untried(parent));
            self.cost -= u128::from(moves.costs[lane]);
        }
    }

    fn found(&self, goal: Node) -> Ending {
        let nodes = std::iter::successors(Some(goal), |&node| Some(self.parent(node)?.0));
        let mut path: Vec<_> = nodes.map(|node| self.plan.space.layout().cell(node)).collect();
        path.reverse();
        Ending::after(self.expanded, Some(path))
    }
}

impl<S: Space> Kernel for DepthFirst<S> {
    fn advance(&mut self, budget: &mut usize, mut trace: Option<&mut Trace>) -> Option<Ending> {
        if let Some(trace) = trace.as_deref_mut().filter(|_| self.expanded == 0) {
            trace.begin(vec![(Arc::new(self.plan.clone()), self.start)]);
        }
        while let Some(node) = self.next {
            *budget = budget.checked_sub(1)?;
            self.expanded += 1;
            let is_goal = self.plan.goal.is_some_and(|goal| goal.node == node);
            let moves = self.untried(node);
            if let Some(trace) = trace.as_deref_mut() {
                let cost = self.cost.min(GREATEST_COST.into()) as Cost;
                let improved = if is_goal { 0 } else { moves.allowed };
                trace.settle(Settling { node, cost, improved, targets: moves.targets, side: 0 });
            }
            if is_goal {
                return Some(self.found(node));
            }
            self.next = self.move_on(node, moves);
        }
        Some(Ending::after(self.expanded, None))
    }
}
