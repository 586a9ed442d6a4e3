//! A multi-level bucket queue: a few unsorted lists, from which buckets are sifted a vector at a time.
//!
//! Every entry joins the nearest list, and each bucket is sifted out of that. An entry that is many
//! buckets away waits in a farther list, which is sifted that much less often.

use std::cell::Cell;

use fearless_simd::prelude::*;

use crate::search::raster::{Cost, Node};

/// Twice a cost plus one, wrapped to 32 bits; zero is a node not yet reached. Only nearby labels
/// are compared, so four bytes serve a path of any cost.
pub(super) type Label = u32;

/// The lanes of the widest vector.
const SPARE: usize = 16;
/// Each list reaches this many times as far ahead as the one before.
const RATIO: u64 = 16;

/// Nodes, and the label that each had when it joined.
#[derive(Default)]
pub(super) struct Entries {
    nodes: Vec<u32>,
    labels: Vec<Label>,
    len: usize,
}

impl Entries {
    #[inline(always)]
    pub fn nodes(&self) -> &[Node] {
        bytemuck::cast_slice(&self.nodes[..self.len])
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Drops the entries that fail a test. Only the nodes of the rest stay in order.
    #[inline(always)]
    pub fn retain_nodes(&mut self, is_kept: impl Fn(Node, Label) -> bool) {
        // Unlike a filter, this has no branch to mispredict.
        let (nodes, mut kept) =
            (Cell::from_mut(&mut self.nodes[..self.len]).as_slice_of_cells(), 0);
        for (node, &label) in nodes.iter().map(Cell::get).zip(&self.labels) {
            nodes[kept].set(node);
            kept += usize::from(is_kept(Node(node), label));
        }
        self.len = kept;
    }

    /// Space for more nodes and labels. [`Entries::keep`] says how much of it was filled.
    #[inline(always)]
    pub fn room<const COUNT: usize>(&mut self) -> [&mut [u32; COUNT]; 2] {
        let [nodes, labels] = self.room_for(COUNT);
        [nodes, labels].map(|values| values.first_chunk_mut().expect("there is room"))
    }

    #[inline(always)]
    fn room_for(&mut self, count: usize) -> [&mut [u32]; 2] {
        let end = self.len + count;
        if self.nodes.len() < end {
            self.grow(end);
        }
        [&mut self.nodes[self.len..end], &mut self.labels[self.len..end]]
    }

    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.len += count;
    }

    pub fn push(&mut self, node: Node, label: Label) {
        let [[last_node], [last_label]] = self.room();
        *last_node = node.0;
        *last_label = label;
        self.keep(1);
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.nodes.resize(len + len / 8, 0);
        self.labels.resize(len + len / 8, 0);
    }

    /// Moves to `sifted` the entries from `first` on that are less than `reach` above `floor`.
    #[inline(always)]
    fn sift<V: Simd>(
        &mut self,
        simd: V,
        first: usize,
        floor: Label,
        reach: u32,
        sifted: &mut Self,
    ) {
        let (count, width) = (self.len - first, V::u32s::LEN);
        // The last vector is filled up with entries that are sure to stay.
        self.room::<SPARE>()[1].fill(floor.wrapping_sub(1));
        let [nodes, labels] =
            [&mut self.nodes, &mut self.labels].map(|values| &mut values[first..][..count + SPARE]);
        let [sifted_nodes, sifted_labels] = sifted.room_for(count + SPARE);
        let (mut read, mut moved) = (0, 0);
        while read < count {
            let node = V::u32s::from_slice(simd, &nodes[read..][..width]);
            let label = V::u32s::from_slice(simd, &labels[read..][..width]);
            let moves = (label - floor).simd_lt(reach);
            node.compress(moves).store_slice(&mut sifted_nodes[moved..][..width]);
            label.compress(moves).store_slice(&mut sifted_labels[moved..][..width]);
            node.compress(!moves).store_slice(&mut nodes[read - moved..][..width]);
            label.compress(!moves).store_slice(&mut labels[read - moved..][..width]);
            moved += moves.to_bitmask().count_ones() as usize;
            read += width;
        }
        self.len -= moved;
        sifted.keep(moved);
    }
}

#[derive(Default)]
pub(super) struct MultiLevelQueue {
    /// Where new entries go.
    pub near: Entries,
    /// How many of its entries are known to be beyond the current bucket.
    passed_over: usize,
    far: Vec<Entries>,
    /// What was last taken from the current bucket.
    pub taken: Entries,
    pub width: Cost,
    /// The number of the current bucket.
    current: u64,
}

impl MultiLevelQueue {
    /// For buckets of `width`, and moves up to `max_cost`.
    pub fn new(width: Cost, max_cost: Cost) -> Self {
        let far_levels = (max_cost / width).max(1).ilog(RATIO);
        Self {
            far: (0..far_levels).map(|_| Entries::default()).collect(),
            width,
            ..Self::default()
        }
    }

    /// The current bucket's lowest cost.
    pub fn least_cost(&self) -> Cost {
        self.current * self.width
    }

    /// The label of that cost.
    pub fn floor(&self) -> Label {
        (2 * self.least_cost() + 1) as Label
    }

    /// Takes what has joined the current bucket since it was last taken.
    #[inline(always)]
    pub fn take<V: Simd>(&mut self, simd: V) {
        let (floor, reach) = (self.floor(), 2 * self.width as u32);
        self.taken.clear();
        self.near.sift(simd, self.passed_over, floor, reach, &mut self.taken);
        self.passed_over = self.near.len;
    }

    /// Goes to the next bucket that might hold something, if there is one.
    #[inline(always)]
    pub fn advance<V: Simd>(&mut self, simd: V) -> Option<()> {
        let empty = std::iter::once(&self.near).chain(&self.far).position(|list| list.len > 0)?;
        self.current = (self.current + 1).next_multiple_of(RATIO.pow(empty as u32));
        self.passed_over = 0;

        let spent = ((self.current.trailing_zeros() / RATIO.ilog2()) as usize).min(self.far.len());
        if spent > 0 {
            self.deal_afresh(simd, spent);
        }
        Some(())
    }

    /// So many lists, whose reach has run out, join the next one and are dealt out from it.
    #[inline(never)]
    fn deal_afresh<V: Simd>(&mut self, simd: V, spent: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                let floor = self.floor();
                for level in 0..spent {
                    let (nearer, farther) = self.neighbours(level);
                    nearer.sift(simd, 0, floor, u32::MAX, farther);
                }
                for level in (0..spent).rev() {
                    let reach = 2 * self.width * RATIO.pow(level as u32 + 1);
                    let (nearer, farther) = self.neighbours(level);
                    farther.sift(simd, 0, floor, reach as u32, nearer);
                }
            },
        )
    }

    /// The far list of this index, after the list before it.
    fn neighbours(&mut self, level: usize) -> (&mut Entries, &mut Entries) {
        let (before, rest) = self.far.split_at_mut(level);
        (before.last_mut().unwrap_or(&mut self.near), &mut rest[0])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fearless_simd::{Level, dispatch};
    use rand::RngExt;

    use super::*;
    use crate::map::generate::seeded;

    #[test]
    fn buckets_come_whole_and_in_order_however_dear_the_moves() {
        for (seed, (width, max_cost)) in
            (0..).zip([(1, 1 << 29), (3, 40), (920, 120_000), (1 << 28, 1 << 29)])
        {
            let (mut rng, mut open) = (seeded(seed), BTreeSet::from([(0, 0)]));
            let mut nodes = 1..3000;
            let mut queue = MultiLevelQueue::new(width, max_cost);
            queue.near.push(Node(0), 1);
            dispatch!(Level::new(), simd => while !open.is_empty() {
                queue.take(simd);
                let taken: BTreeSet<_> = queue.taken.nodes().iter().map(|node| node.0).collect();
                let later = open.split_off(&(queue.least_cost() + width, 0));
                let due = std::mem::replace(&mut open, later);
                assert_eq!(taken, due.iter().map(|&(_, node)| node).collect());
                for (cost, _) in &due {
                    for node in nodes.by_ref().take(2) {
                        let cost = cost + (rng.random_range(0..=max_cost) >> rng.random_range(0..20));
                        queue.near.push(Node(node), (2 * cost + 1) as Label);
                        open.insert((cost, node));
                    }
                }
                if due.is_empty() {
                    queue.advance(simd).unwrap();
                }
            });
            assert!(nodes.is_empty());
        }
    }
}
