//! What the bucketed Dijkstra needs of a space.

use fearless_simd::{Level, dispatch, mask32x8, prelude::*, u32x8};

use crate::map::Cell;
use crate::search::raster::{Cost, Moves, Node, RasterSpace};

/// The most that a move may cost. Labels that are ever compared lie within three moves of each
/// other, so with this limit their wrapped difference has the right sign.
pub(crate) const MAX_MOVE_COST: Cost = (1 << 28) + 1;

/// The most nodes whose moves are found at once: enough to hide latency, few enough for the L1 cache.
pub(super) const BATCH: usize = 128;

/// A node's [`Moves`] in one vector.
#[derive(Clone, Copy)]
pub(crate) struct MoveVector<V: Simd> {
    pub allowed: mask32x8<V>,
    pub costs: u32x8<V>,
}

impl<V: Simd> MoveVector<V> {
    #[inline(always)]
    pub fn none(simd: V) -> Self {
        Self::new(simd, 0, u32x8::splat(simd, 0))
    }

    #[inline(always)]
    pub fn new(simd: V, allowed: u8, costs: u32x8<V>) -> Self {
        Self { allowed: mask32x8::from_bitmask(simd, allowed.into()), costs }
    }

    #[inline(always)]
    pub fn to_moves(self) -> Moves {
        let costs = std::array::from_fn(|direction| self.costs[direction].cast_signed().into());
        Moves { allowed: self.allowed.to_bitmask() as u8, costs }
    }

    /// The mask of the allowed moves that cost nothing.
    #[inline(always)]
    pub fn free(self) -> u8 {
        (self.allowed & self.costs.simd_eq(0)).to_bitmask() as u8
    }
}

/// A space of adjacent moves, and perhaps the knight's, whose costs add up.
pub(crate) trait VectorSpace: RasterSpace {
    /// No move costs more than this.
    fn max_cost(&self) -> Cost;

    /// Fills in each node's moves. Many are found at once, so that their waits for memory overlap.
    fn move_vectors<V: Simd>(&self, simd: V, nodes: &[Node], vectors: &mut [MoveVector<V>]);

    /// The same for the knight's moves, if the space has them.
    #[inline(always)]
    fn knight_vectors<V: Simd>(&self, _simd: V, _nodes: &[Node], _vectors: &mut [MoveVector<V>]) {}

    /// One node's moves, priced as the vectors price them.
    #[inline(always)]
    fn moves_by_vector(&self, node: Node) -> Moves {
        dispatch!(Level::baseline(), simd => {
            let mut vectors = [MoveVector::none(simd)];
            self.move_vectors(simd, &[node], &mut vectors);
            vectors[0].to_moves()
        })
    }

    #[inline(always)]
    fn knight_moves_by_vector(&self, node: Node) -> Moves {
        dispatch!(Level::baseline(), simd => {
            let mut vectors = [MoveVector::none(simd)];
            self.knight_vectors(simd, &[node], &mut vectors);
            vectors[0].to_moves()
        })
    }

    /// Whether the heuristic is the metric's, and every reduced cost is nothing or at least half a bucket.
    fn has_coarse_costs(&self) -> bool {
        false
    }

    /// The space with its costs reduced by any part of its heuristic that is not the metric's.
    fn reduced_toward(&self, _goal: Cell) -> Self {
        self.clone()
    }

    /// How wide buckets are over reduced costs. Wider ones are fuller, but relabel more nodes.
    fn reduced_bucket_width(&self) -> Cost {
        self.metric().least_cost()
    }
}
