//! What a kernel needs to know about a scenario's moves.

use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::layout::{Lane, Layout, Node};
use super::ruler::Ruler;
use crate::map::Cell;

/// A cost in a space's own whole units. Sums are exact, so ties are true ties on every CPU.
pub(crate) type Cost = u64;

/// The moves out of one node. Lanes outside `allowed` hold anything, but their targets are nodes.
#[derive(Clone, Copy)]
pub(crate) struct Moves {
    pub allowed: u8,
    pub costs: [Cost; 8],
    pub targets: [Node; 8],
}

impl Moves {
    /// Moves of one step along each lane.
    #[inline(always)]
    pub fn single(layout: &Layout, node: Node, allowed: u8, costs: [Cost; 8]) -> Self {
        Self { allowed, costs, targets: std::array::from_fn(|lane| layout.step(node, lane)) }
    }
}

/// A cell with its node: either end of an estimate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub cell: Cell,
    pub node: Node,
}

impl Target {
    #[inline(always)]
    pub fn at(layout: &Layout, node: Node) -> Self {
        Self { cell: layout.cell(node), node }
    }

    pub fn new(layout: &Layout, cell: Cell) -> Self {
        Self { cell, node: layout.node(cell) }
    }
}

/// A cost as people read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The amount, in what [`Phase::measure`](super::Phase::measure) names.
    pub value: f64,
    /// On roads, the dollars that break ties between equal lengths.
    pub price: Option<u32>,
}

impl From<f64> for Reading {
    fn from(value: f64) -> Self {
        Self { value, price: None }
    }
}

/// Nodes joined by priced moves. A move is allowed one way exactly when it is allowed back,
/// unless the space says otherwise. Clones are cheap and share the map.
pub(crate) trait Space: Clone + Send + Sync + 'static {
    /// Whether a move can pass over several cells of its lane.
    const JUMPS: bool = false;
    /// What [`Space::reading`] gives.
    const MEASURE: &'static str = "cost";

    fn layout(&self) -> &Layout;

    fn ruler(&self) -> &Ruler;

    /// The moves worth trying from `node`, entered along `arrival`.
    fn moves(&self, node: Node, arrival: Option<Lane>) -> Moves;

    fn reading(&self, cost: Cost) -> Reading;

    /// A path's cost after one more move.
    fn extend(&self, path: Cost, step: Cost) -> Cost {
        path + step
    }

    /// A consistent estimate of the cost to `goal`.
    #[inline(always)]
    fn lower_bound(&self, from: Target, goal: Target) -> Cost {
        self.ruler().shortest(from.cell.span(goal.cell))
    }

    /// The space in which each move costs what the opposite move costs here.
    fn reversed(&self) -> Self {
        self.clone()
    }
}

/// The most nodes that are priced at once: enough to hide latency, few enough for L1.
pub(super) const CHUNK: usize = 64;

/// A node's moves in one vector.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<V: Simd> {
    pub allowed: mask32x8<V>,
    pub costs: u32x8<V>,
}

/// A space of adjacent moves with added costs, which the flood can relax eight at a time.
pub(crate) trait FloodSpace: Space {
    /// Whether the estimate is the ruler's, and a move adds to cost plus estimate either nothing or
    /// at least the [guided width](FloodSpace::guided_width).
    const IS_COARSE: bool = false;

    /// No move costs more than this.
    fn dearest(&self) -> Cost;

    /// Each node's [moves](Space::moves). Called only where [`FloodSpace::dearest`] fits the flood.
    /// Many are priced at once, so that the loop is short and their waits for memory overlap.
    #[inline(always)]
    fn price<V: Simd>(&self, simd: V, nodes: &[Node], priced: &mut [Lanes<V>]) {
        for (&node, lanes) in nodes.iter().zip(priced) {
            let Moves { allowed, costs, .. } = self.moves(node, None);
            *lanes = Lanes {
                allowed: mask32x8::from_bitmask(simd, allowed.into()),
                costs: u32x8::simd_from(simd, std::array::from_fn(|lane| costs[lane] as u32)),
            };
        }
    }

    /// Gives what starts fetching the data of a node that is soon to be priced.
    #[inline(always)]
    fn herald(&self) -> impl Fn(Node) {
        |_| ()
    }

    /// One node's moves.
    #[inline(always)]
    fn lanes<V: Simd>(&self, simd: V, node: Node) -> Lanes<V> {
        let mut priced = [Lanes::none(simd)];
        self.price(simd, &[node], &mut priced);
        priced[0]
    }

    /// The space with any part of the estimate that is not the ruler's folded into its costs.
    fn leaning_toward(&self, _goal: Target) -> Self {
        self.clone()
    }

    /// How wide a guided flood's buckets are. Wider ones are fuller, but relabel more nodes.
    fn guided_width(&self) -> Cost {
        self.ruler().cheapest().div_ceil(2)
    }
}

impl<V: Simd> Lanes<V> {
    #[inline(always)]
    pub fn none(simd: V) -> Self {
        Self { allowed: mask32x8::from_bitmask(simd, 0), costs: u32x8::splat(simd, 0) }
    }

    /// The mask of the allowed moves that cost nothing.
    #[inline(always)]
    pub fn free(self) -> u8 {
        (self.allowed & self.costs.simd_eq(0)).to_bitmask() as u8
    }

    #[inline(always)]
    pub fn into_moves(self, layout: &Layout, node: Node) -> Moves {
        let costs = std::array::from_fn(|lane| self.costs[lane].into());
        Moves::single(layout, node, self.allowed.to_bitmask() as u8, costs)
    }
}
