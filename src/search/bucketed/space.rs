//! What the bucketed Dijkstra needs of a space.

use fearless_simd::{mask32x8, prelude::*, u32x8};

use crate::map::Cell;
use crate::search::raster::{Cost, Moves, Node, RasterSpace};

/// The most that a move may cost. Labels that are ever compared lie within three moves of each
/// other, so with this limit their wrapped difference has the right sign.
pub(crate) const MAX_MOVE_COST: Cost = (1 << 28) + 1;

/// The most nodes whose moves are found at once: enough to hide latency, few enough for the L1 cache.
pub(super) const BATCH: usize = 64;

/// A node's [`Moves`] in one vector.
#[derive(Clone, Copy)]
pub(crate) struct MoveVector<V: Simd> {
    pub allowed: mask32x8<V>,
    pub costs: u32x8<V>,
}

impl<V: Simd> MoveVector<V> {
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
    pub fn to_moves(self) -> Moves {
        let costs = std::array::from_fn(|direction| self.costs[direction].into());
        Moves { allowed: self.allowed.to_bitmask() as u8, costs }
    }
}

/// A space of adjacent moves whose costs add up.
pub(crate) trait VectorSpace: RasterSpace {
    /// Whether the heuristic is the metric's, and every reduced cost is nothing or at least a bucket.
    const HAS_COARSE_COSTS: bool = false;

    /// No move costs more than this.
    fn max_cost(&self) -> Cost;

    /// Fills in each node's moves. Many are found at once, so that their waits for memory overlap.
    #[inline(always)]
    fn move_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]) {
        for (&node, vector) in nodes.iter().zip(vectors) {
            let Moves { allowed, costs } = self.moves(node);
            let costs = std::array::from_fn(|direction| costs[direction] as u32);
            *vector = MoveVector {
                allowed: mask32x8::from_bitmask(simd, allowed.into()),
                costs: u32x8::simd_from(simd, costs),
            };
        }
    }

    /// Gives what starts fetching the data of a node whose moves will soon be wanted.
    #[inline(always)]
    fn prefetcher(&self) -> impl Fn(Node) {
        |_| ()
    }

    /// The space with its costs reduced by any part of its heuristic that is not the metric's.
    fn reduced_toward(&self, _goal: Cell) -> Self {
        self.clone()
    }

    /// How wide buckets are over reduced costs. Wider ones are fuller, but relabel more nodes.
    fn reduced_bucket_width(&self) -> Cost {
        self.metric().least_cost().div_ceil(2)
    }
}
