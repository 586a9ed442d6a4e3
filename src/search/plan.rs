//! What makes one ordered search differ from another: which open node goes next.

use super::layout::{Lane, Layout, Node, lane_of, lanes_in};
use super::space::{Cost, Reading, Space, Target};
use super::{Algorithm, Heuristic, Method, Ties};
use crate::map::Cell;

/// What the open list is ordered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// The lowest cost so far.
    Cost,
    /// The lowest cost plus estimate.
    CostAndEstimate,
    /// The lowest estimate.
    Estimate,
    /// First in, first out.
    Queue,
    /// Last in, first out.
    Stack,
    /// Free moves join the front of the queue, and paid ones the back.
    ZeroOne,
    /// There is no open list: the method walks by a rule of its own.
    Walk,
}

/// An open node's place in line: lowest first, by key, then tie, then reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority(u128);

impl Priority {
    #[inline(always)]
    fn new(key: u64, tie: u32, node: Node) -> Self {
        Self(u128::from(key) << 64 | u128::from(tie) << 32 | u128::from(node.0))
    }

    pub fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub fn tie(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn node(self) -> Node {
        Node(self.0 as u32)
    }
}

/// An estimate's bits as a float, which rise with its value.
#[inline(always)]
pub(super) fn tie_of(estimate: Cost) -> u32 {
    (estimate as i64 as f32).to_bits()
}

/// A node being given a cost by the move along `lane` of the node settled at `step`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub node: Node,
    pub cost: Cost,
    pub step: u32,
    pub lane: Lane,
    pub is_free: bool,
}

impl Offer {
    pub fn start(node: Node) -> Self {
        Self { node, cost: 0, step: 0, lane: 0, is_free: true }
    }
}

/// A space, and the order in which to search it.
#[derive(Clone)]
pub(crate) struct Plan<S> {
    pub space: S,
    pub policy: Policy,
    pub goal: Option<Target>,
    method: Method,
    joining: [u8; 8],
    turn_of_lane: [u32; 8],
    /// Keys that differ only in so many low bits share a bucket.
    pub bucket_bits: u32,
}

impl<S: Space> Plan<S> {
    pub fn new(space: S, policy: Policy, method: Method, goal: Option<Cell>) -> Self {
        let mut joining = method.order.directions().map(lane_of);
        if policy == Policy::Stack {
            // The neighbour to be tried first must end up on top.
            joining.reverse();
        }
        let mut turn_of_lane = [0; 8];
        joining.iter().zip(0..).for_each(|(&lane, turn)| turn_of_lane[lane] = turn);
        let goal = goal.map(|goal| Target::new(space.layout(), goal));
        // A few buckets to the cheapest move leave little to sort in each.
        let bucket_bits = (space.ruler().cheapest() / 2).max(1).ilog2();
        Self {
            space,
            policy,
            goal,
            method,
            joining: joining.map(|lane| lane as u8),
            turn_of_lane,
            bucket_bits,
        }
    }

    pub fn dijkstra(space: S) -> Self {
        Self::new(space, Policy::Cost, Algorithm::Dijkstra.into(), None)
    }

    /// The lanes of a mask, in the order that they join the open list.
    #[inline(always)]
    pub fn in_turn(&self, lanes: u8) -> impl Iterator<Item = Lane> + use<S> {
        let joining = self.joining;
        let turns = (0..8).fold(0, |turns, turn| turns | (lanes >> joining[turn] & 1) << turn);
        lanes_in(turns).map(move |turn| joining[turn].into())
    }

    /// The estimate from a node to the goal, before any weight.
    #[inline(always)]
    fn estimate(&self, node: Node) -> Cost {
        match (self.goal, self.method.heuristic) {
            (None, _) => 0,
            (Some(goal), Heuristic::Auto) => {
                self.space.lower_bound(Target::at(self.space.layout(), node), goal)
            }
            (Some(goal), chosen) => {
                self.space.ruler().measure(chosen, self.space.layout().cell(node).span(goal.cell))
            }
        }
    }

    #[inline(always)]
    fn weighted(&self, estimate: Cost) -> Cost {
        if self.method.weight == 1.0 {
            estimate
        } else {
            (estimate as f64 * self.method.weight).round() as Cost
        }
    }

    #[inline(always)]
    pub fn priority(&self, offer: Offer) -> Priority {
        const BACK_OF_QUEUE: u32 = 1 << 31;
        let age = || {
            offer.step.wrapping_sub(1).wrapping_mul(8) % BACK_OF_QUEUE
                + self.turn_of_lane[offer.lane]
        };
        let tie = |by_estimate: u32| match self.method.ties {
            Ties::LowestH => by_estimate,
            Ties::Oldest => age(),
            Ties::Newest => !age(),
        };
        let (key, tie) = match self.policy {
            Policy::CostAndEstimate => {
                let estimate = self.estimate(offer.node);
                (offer.cost.saturating_add(self.weighted(estimate)), tie(tie_of(estimate)))
            }
            Policy::Cost | Policy::Walk => (offer.cost, tie(0)),
            Policy::Estimate => (self.estimate(offer.node), tie(age())),
            Policy::Queue => (0, age()),
            Policy::Stack => (0, !age()),
            Policy::ZeroOne if offer.is_free => (offer.cost, BACK_OF_QUEUE - 1 - age()),
            Policy::ZeroOne => (offer.cost, BACK_OF_QUEUE + age()),
        };
        Priority::new(key, tie, offer.node)
    }
}

/// A plan with its space's type forgotten: what a trace needs to work out past states.
pub(crate) trait Explain: Send + Sync {
    fn layout(&self) -> &Layout;
    fn policy(&self) -> Policy;
    fn jumps(&self) -> bool;
    fn measure(&self) -> &'static str;
    fn reading(&self, cost: Cost) -> Reading;
    /// What `from`, settled at `step` with `cost`, offered along `lane`.
    fn offer(&self, from: Node, cost: Cost, step: u32, lane: Lane) -> Offer;
    fn place_in_line(&self, offer: Offer) -> Priority;
    /// A node's h and f, where the policy uses an estimate.
    fn estimates(&self, node: Node, cost: Cost) -> Option<(f64, f64)>;
}

impl<S: Space> Explain for Plan<S> {
    fn layout(&self) -> &Layout {
        self.space.layout()
    }

    fn policy(&self) -> Policy {
        self.policy
    }

    fn jumps(&self) -> bool {
        S::JUMPS
    }

    fn measure(&self) -> &'static str {
        S::MEASURE
    }

    fn reading(&self, cost: Cost) -> Reading {
        self.space.reading(cost)
    }

    fn offer(&self, from: Node, cost: Cost, step: u32, lane: Lane) -> Offer {
        let moves = self.space.moves(from, None);
        let (node, price) = (moves.targets[lane], moves.costs[lane]);
        Offer { node, cost: self.space.extend(cost, price), step, lane, is_free: price == 0 }
    }

    fn place_in_line(&self, offer: Offer) -> Priority {
        self.priority(offer)
    }

    fn estimates(&self, node: Node, cost: Cost) -> Option<(f64, f64)> {
        let estimate = self.estimate(node);
        let key = match self.policy {
            Policy::CostAndEstimate => cost.saturating_add(self.weighted(estimate)),
            Policy::Estimate => estimate,
            _ => return None,
        };
        Some((self.reading(estimate).value, self.reading(key).value))
    }
}
