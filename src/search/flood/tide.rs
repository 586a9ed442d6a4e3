//! The labels and the open list of a flood, and the steps that move it on by a bucket.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::piles::{Label, Piles};
use crate::map::Cell;
use crate::search::scratch::{Loan, Scratch, Sheet};
use crate::search::space::CHUNK;
use crate::search::{Cost, FloodSpace, Lanes, Node};

/// The most offers that a chunk can make.
const ROOM: usize = 8 * CHUNK;

pub(super) struct Tide<S> {
    pub space: S,
    pub start: Node,
    pub labels: Sheet<Label>,
    pub piles: Loan<Piles>,
}

impl<S: FloodSpace> Tide<S> {
    pub fn new(space: S, start: Cell, width: Cost, scratch: &Scratch) -> Self {
        let start = space.layout().node(start);
        let (mut labels, mut piles) =
            (scratch.zeroed(space.layout().node_count()), scratch.floods.borrow());
        labels[start.index()] = 1;
        labels.wrote_near(start.index(), 0);

        piles.reset(width, space.dearest());
        piles.near.push(start, 1);
        Self { space, start, labels, piles }
    }

    /// The nodes last taken.
    #[inline(always)]
    pub fn bucket(&self) -> &[Node] {
        self.piles.taken.nodes()
    }

    /// By how much a reached node's cost exceeds the least in the current bucket.
    #[inline(always)]
    pub fn excess(&self, node: Node) -> i32 {
        self.labels[node.index()].wrapping_sub(self.piles.floor()) as i32 >> 1
    }

    /// The cost of a node in the current bucket.
    pub fn cost(&self, node: Node) -> Cost {
        self.piles.least_cost() + self.excess(node) as Cost
    }

    /// Whether a node that no earlier bucket held has a cost within the current one.
    #[inline(always)]
    pub fn is_in_bucket(&self, node: Node) -> bool {
        self.labels[node.index()] != 0 && (self.excess(node) as Cost) < self.piles.width()
    }

    /// Takes the lowest bucket that holds anything, which may be the current one again.
    #[inline(always)]
    pub fn take_bucket<V: Simd>(&mut self, simd: V) -> bool {
        while !self.take_newcomers(simd) {
            if self.piles.move_on(simd).is_none() {
                return false;
            }
        }
        true
    }

    /// Takes what has joined the current bucket, less the entries that were improved on since.
    #[inline(always)]
    pub fn take_newcomers<V: Simd>(&mut self, simd: V) -> bool {
        self.piles.take(simd);
        let (labels, herald) = (&self.labels[..], self.space.herald());
        self.piles.taken.retain_nodes(
            #[inline(always)]
            |node, label| {
                herald(node);
                labels[node.index()] == label
            },
        );
        drop(herald);
        let kept = self.bucket().len();
        if kept > 0 {
            self.labels.wrote_beyond(self.space.layout().reach());
        }
        kept > 0
    }

    #[inline(always)]
    pub fn relax_bucket<V: Simd>(&mut self, simd: V, priced: &mut [Lanes<V>; CHUNK]) {
        let len = self.bucket().len();
        for first in (0..len).step_by(CHUNK) {
            self.relax(simd, first..len.min(first + CHUNK), priced);
        }
    }

    /// Labels and queues the neighbours that some of the bucket's nodes improve. Leaves in `priced`
    /// the lanes that did so.
    #[inline(always)]
    pub fn relax<V: Simd>(&mut self, simd: V, chunk: Range<usize>, priced: &mut [Lanes<V>]) {
        let (Piles { near, taken, .. }, labels) = (&mut *self.piles, &mut self.labels[..]);
        let (priced, chunk, layout) =
            (&mut priced[..chunk.len()], &taken.nodes()[chunk], *self.space.layout());
        self.space.price(simd, chunk, priced);

        // A read waits for any write that it overlaps, so neighbours in the bucket are kept apart.
        const APART: usize = 4;
        for mut index in 0..APART {
            while let (Some(&node), Some(lanes)) = (chunk.get(index), priced.get_mut(index)) {
                let (label, held) = layout.around(simd, labels, node);
                let offered = lanes.costs + lanes.costs + label;
                let lower = (offered - held).cast_signed().simd_lt(0);
                let improved = lanes.allowed & (lower | held.simd_eq(0));
                layout.set_around(simd, labels, node, improved.select(offered, held));
                *lanes = Lanes { allowed: improved, costs: offered };
                index += APART;
            }
        }

        let offsets = u32x8::simd_from(simd, layout.offsets);
        let ([nodes, offers], mut count) = (near.room::<{ ROOM + 8 }>(), 0);
        for (&node, &Lanes { allowed: improved, costs: offered }) in chunk.iter().zip(&*priced) {
            (offsets + node.0).compress(improved).store_slice(&mut nodes[count % ROOM..][..8]);
            offered.compress(improved).store_slice(&mut offers[count % ROOM..][..8]);
            count += improved.to_bitmask().count_ones() as usize;
        }
        near.keep(count);
    }

    /// The lanes to the neighbours that account for a node's label, and the costs of their moves to it.
    #[inline(always)]
    pub fn parents<V: Simd>(&self, simd: V, backward: &S, node: Node, label: Label) -> Lanes<V> {
        let Lanes { allowed, costs } = backward.lanes(simd, node);
        let (_, before) = self.space.layout().around(simd, &self.labels, node);
        Lanes { allowed: allowed & (before + costs + costs).simd_eq(label), costs }
    }
}
