//! Dijkstra for a bottleneck, whose open list can hold a third of the map.
//!
//! A node's label is its place in line, and the open list is a tournament among the labels
//! themselves: a seventh more memory, however many are open. It finds a cost but no path.

use std::collections::VecDeque;
use std::sync::Arc;

use super::kernel::{Ending, Ends, Kernel};
use super::layout::{Node, lanes_where};
use super::plan::{Offer, Plan, Policy};
use super::scratch::{Scratch, Sheet};
use super::space::{Cost, Space};
use super::trace::{Settling, Trace};
use super::{Method, Ties};

/// From the top: whether the node has left the tournament, its cost being final; then that cost and
/// its tie, both inverted. Unseen is zero and final is negative, so the greatest label goes next.
type Label = i64;

const COST_LIMIT: Cost = i32::MAX as Cost;
const FINAL: Label = Label::MIN;
/// The labels that play one match: a cache line of them.
const HEAT: usize = 8;

fn label(cost: Cost, tie: u32) -> Label {
    ((COST_LIMIT - cost) << 32 | Cost::from(!tie)) as Label
}

fn cost_of(label: Label) -> Cost {
    COST_LIMIT - ((label & !FINAL) >> 32) as Cost
}

/// Every cost in the space must be below 2³¹ − 1.
pub(crate) struct Tournament<S> {
    plan: Plan<S>,
    start: Node,
    labels: Sheet<Label>,
    /// Each round holds the winner of every heat of the one before. The last is a single heat.
    rounds: Vec<Vec<Label>>,
    /// Where the oldest goes first, nodes reached at no further cost wait here, which is quicker.
    level: Option<VecDeque<Node>>,
    next: Option<Node>,
    expanded: usize,
}

impl<S: Space> Tournament<S> {
    pub fn new(space: S, ends: Ends, method: Method, scratch: &Scratch) -> Self {
        // Most bottlenecks tie, and reading order would sweep the map instead of spreading.
        let ties = if method.ties == Ties::Newest { Ties::Newest } else { Ties::Oldest };
        let (start, len) = (space.layout().node(ends.start), space.layout().node_count());
        let mut labels = scratch.zeroed(len.next_multiple_of(HEAT));
        labels[start.index()] = label(0, 0) | FINAL;
        labels.wrote_near(start.index(), 0);
        let winners = |&players: &usize| (players > HEAT).then(|| players.div_ceil(HEAT));
        let rounds = std::iter::successors(Some(len.div_ceil(HEAT)), winners)
            .map(|players| vec![0; players.next_multiple_of(HEAT)])
            .collect();
        let plan = Plan::new(space, Policy::Cost, Method { ties, ..method }, ends.goal);
        let level = (ties == Ties::Oldest).then(VecDeque::new);
        Self { plan, start, labels, rounds, level, next: Some(start), expanded: 0 }
    }

    /// The goal's cost, once it is settled.
    pub fn cost_of_goal(&self) -> Option<Cost> {
        Some(self.labels[self.plan.goal?.node.index()]).filter(|&label| label < 0).map(cost_of)
    }

    fn raise(&mut self, node: Node, label: Label) {
        let mut place = node.index();
        self.labels[place] = label;
        for round in &mut self.rounds {
            place /= HEAT;
            if round[place] >= label {
                return;
            }
            round[place] = label;
        }
    }

    /// Makes a node's cost final, and plays again every heat that it had won.
    fn withdraw(&mut self, node: Node, cost: Cost) {
        let held = std::mem::replace(&mut self.labels[node.index()], label(cost, 0) | FINAL);
        let (mut players, mut place) = (&self.labels[..], node.index());
        for round in &mut self.rounds {
            place /= HEAT;
            if held <= 0 || round[place] != held {
                return;
            }
            round[place] = players[place * HEAT..][..HEAT].iter().copied().fold(0, Label::max);
            players = round;
        }
    }

    /// The node to settle after one of this cost.
    fn take_next(&mut self, cost: Cost) -> Option<Node> {
        let best = self.rounds.last()?.iter().copied().fold(0, Label::max);
        // One that has this cost and is in the tournament is older than all that wait outside.
        if cost_of(best) > cost
            && let Some(node) = self.level.as_mut().and_then(VecDeque::pop_front)
        {
            return Some(node);
        }
        let winner = (best > 0).then(|| self.holder_of(best))?;
        self.withdraw(winner, cost_of(best));
        Some(winner)
    }

    fn holder_of(&self, best: Label) -> Node {
        let rounds = self.rounds.iter().rev().map(Vec::as_slice).chain([&self.labels[..]]);
        let place = rounds.fold(0, |heat, players| {
            // Ties are by age, so no two open labels are equal.
            let seats = players[heat * HEAT..][..HEAT].iter().enumerate();
            heat * HEAT
                + seats.map(|(seat, &label)| seat * usize::from(label == best)).sum::<usize>()
        });
        Node(place as u32)
    }

    fn step(&mut self, node: Node) -> Settling {
        let cost = cost_of(self.labels[node.index()]);
        self.expanded += 1;
        if self.plan.goal.is_some_and(|goal| goal.node == node) {
            self.next = None;
            return Settling::last(node, cost);
        }
        let moves = self.plan.space.moves(node, None);
        let offered = moves.costs.map(|step| self.plan.space.extend(cost, step));
        let improves = |lane: usize| {
            (self.labels[moves.targets[lane].index()] as u64)
                < label(offered[lane], u32::MAX) as u64
        };
        let improved = moves.allowed & lanes_where(improves);
        for lane in self.plan.in_turn(improved) {
            let offer = Offer {
                node: moves.targets[lane],
                cost: offered[lane],
                step: self.expanded as u32,
                lane,
                is_free: false,
            };
            match &mut self.level {
                Some(level) if offer.cost == cost => {
                    level.push_back(offer.node);
                    self.withdraw(offer.node, cost);
                }
                _ => self.raise(offer.node, label(offer.cost, self.plan.priority(offer).tie())),
            }
        }
        self.labels.wrote_near(node.index(), self.plan.space.layout().reach());
        self.next = self.take_next(cost);
        Settling { node, cost, improved, targets: moves.targets, side: 0 }
    }
}

impl<S: Space> Kernel for Tournament<S> {
    fn advance(&mut self, budget: &mut usize, mut trace: Option<&mut Trace>) -> Option<Ending> {
        if let Some(trace) = trace.as_deref_mut().filter(|_| self.expanded == 0) {
            trace.begin(vec![(Arc::new(self.plan.clone()), self.start)]);
        }
        while let Some(node) = self.next {
            *budget = budget.checked_sub(1)?;
            let settling = self.step(node);
            if let Some(trace) = trace.as_deref_mut() {
                trace.settle(settling);
            }
        }
        Some(Ending::after(self.expanded, None))
    }
}
