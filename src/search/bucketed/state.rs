//! The labels and the queue of a bucketed Dijkstra, and the steps that move it on by a bucket.
//!
//! The long steps are never inlined, so that each is compiled once and not for every caller. Such a
//! function calls `vectorize`, which lets it use the vector instructions that its caller has.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::queue::{Entries, Label, MultiLevelQueue};
use super::reduced_costs::ReducedCosts;
use super::space::{BATCH, MoveVector, VectorSpace};
use crate::map::Cell;
use crate::search::raster::{Cost, Layout, Node, directions_in};
use crate::search::{Scratch, ScratchArray};

/// The most labels that a batch can improve.
const ROOM: usize = 8 * BATCH;

/// A space's costs, as they are or reduced.
pub(super) struct Costs<S> {
    pub space: S,
    pub bucket_width: Cost,
    reduction: Option<ReducedCosts>,
    knight_reduction: Option<ReducedCosts>,
}

impl<S: VectorSpace> Costs<S> {
    pub fn plain(space: &S) -> Self {
        let bucket_width = space.metric().least_cost();
        Self { space: space.clone(), bucket_width, reduction: None, knight_reduction: None }
    }

    pub fn reduced(space: &S, goal: Cell) -> Self {
        let reduction = |layout| ReducedCosts::new(space, layout, goal);
        Self {
            space: space.reduced_toward(goal),
            bucket_width: space.reduced_bucket_width(),
            reduction: Some(reduction(space.layout())),
            knight_reduction: space.knight_layout().map(reduction),
        }
    }

    pub fn are_reduced(&self) -> bool {
        self.reduction.is_some()
    }

    pub fn reversed(&self) -> Self {
        let [reduction, knight_reduction] = [&self.reduction, &self.knight_reduction]
            .map(|reduction| reduction.as_ref().map(ReducedCosts::reversed));
        Self { space: self.space.reversed(), reduction, knight_reduction, ..*self }
    }

    #[inline(never)]
    pub fn moves<V: Simd>(&self, simd: V, node: Node) -> MoveVector<V> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut moves = [MoveVector::none(simd)];
                self.fill(simd, &[node], &mut moves);
                moves[0]
            },
        )
    }

    #[inline(always)]
    fn fill<V: Simd>(&self, simd: V, nodes: &[Node], moves: &mut [MoveVector<V>]) {
        self.space.move_vectors(simd, nodes, moves);
        if let Some(reduction) = &self.reduction {
            reduction.apply(simd, *self.space.layout(), nodes, moves);
        }
    }

    #[inline(always)]
    fn fill_knight<V: Simd>(&self, simd: V, nodes: &[Node], moves: &mut [MoveVector<V>]) {
        self.space.knight_vectors(simd, nodes, moves);
        if let Some(reduction) = &self.knight_reduction {
            reduction.apply(simd, *self.space.layout(), nodes, moves);
        }
    }
}

pub(super) struct SearchState<S> {
    pub costs: Costs<S>,
    pub start: Node,
    pub labels: ScratchArray<Label>,
    pub queue: MultiLevelQueue,
}

impl<S: VectorSpace> SearchState<S> {
    pub fn new(costs: Costs<S>, start: Cell, scratch: &Scratch) -> Self {
        let space = &costs.space;
        let start = space.layout().node(start);
        let mut labels = scratch.zeroed_on_huge_pages(space.layout().node_count());
        labels[start.index()] = 1;
        labels.mark_dirty(start.index());
        // A reduced cost can be twice the move's own.
        let max_cost = space.max_cost() * if costs.are_reduced() { 2 } else { 1 };
        let mut queue = MultiLevelQueue::new(costs.bucket_width, max_cost);
        queue.near.push(start, 1);
        Self { costs, start, labels, queue }
    }

    /// Adds a start to a search that has not begun.
    pub fn add_start(&mut self, start: Cell) {
        let node = self.layout().node(start);
        if !self.is_reached(node) {
            self.labels[node.index()] = 1;
            self.mark_dirty_around(node);
            self.queue.near.push(node, 1);
        }
    }

    #[inline(always)]
    pub fn layout(&self) -> Layout {
        *self.costs.space.layout()
    }

    /// A node's neighbours may get labels, and so may all between them and others that are so marked.
    #[inline(always)]
    pub fn mark_dirty_around(&mut self, node: Node) {
        let reach = self.layout().reach();
        self.labels.mark_dirty_around(node.index(), reach);
    }

    /// The nodes last taken.
    #[inline(always)]
    pub fn bucket(&self) -> &[Node] {
        self.queue.taken.nodes()
    }

    #[inline(always)]
    pub fn is_reached(&self, node: Node) -> bool {
        self.labels[node.index()] != 0
    }

    /// By how much a reached node's cost exceeds the least in the current bucket.
    #[inline(always)]
    pub fn excess(&self, node: Node) -> i32 {
        self.labels[node.index()].wrapping_sub(self.queue.floor()) as i32 >> 1
    }

    /// The cost of a node in the current bucket.
    pub fn cost(&self, node: Node) -> Cost {
        self.queue.least_cost() + self.excess(node) as Cost
    }

    /// Whether a reached node that no earlier bucket held is in the current one.
    #[inline(always)]
    pub fn is_in_bucket(&self, node: Node) -> bool {
        (self.excess(node) as Cost) < self.queue.width
    }

    /// Takes the lowest bucket that holds anything, which may be the current one again.
    #[inline(always)]
    pub fn take_bucket<V: Simd>(&mut self, simd: V) -> bool {
        while !self.take_newcomers(simd) {
            if self.queue.advance(simd).is_none() {
                return false;
            }
        }
        true
    }

    /// Takes what has joined the current bucket, less the entries that have been improved on.
    #[inline(never)]
    pub fn take_newcomers<V: Simd>(&mut self, simd: V) -> bool {
        simd.vectorize(
            #[inline(always)]
            || {
                let labels = &self.labels[..];
                self.queue.take(simd);
                self.queue.taken.retain_nodes(|node, label| labels[node.index()] == label);
                !self.queue.taken.nodes().is_empty()
            },
        )
    }

    #[inline(never)]
    pub fn relax_bucket<V: Simd>(&mut self, simd: V, moves: &mut [MoveVector<V>; BATCH]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let len = self.bucket().len();
                for first in (0..len).step_by(BATCH) {
                    self.relax(simd, first..len.min(first + BATCH), moves);
                }
            },
        )
    }

    /// Labels and queues the neighbours that a batch of the bucket's nodes improve.
    #[inline(always)]
    fn relax<V: Simd>(&mut self, simd: V, batch: Range<usize>, moves: &mut [MoveVector<V>]) {
        let MultiLevelQueue { near, taken, .. } = &mut self.queue;
        let (labels, layout) = (&mut self.labels[..], *self.costs.space.layout());
        let moves = &mut moves[..batch.len()];
        let batch = &taken.nodes()[batch];
        self.costs.fill(simd, batch, moves);

        // A read waits for any write that it overlaps, so neighbours in the bucket are kept apart.
        const APART: usize = 4;
        let (mut lowest, mut highest) = (batch[0], batch[0]);
        for mut index in 0..APART {
            while let (Some(&node), Some(moves)) = (batch.get(index), moves.get_mut(index)) {
                let (label, old) = layout.around(simd, labels, node);
                let better = improvements(*moves, label, old);
                layout.set_around(simd, labels, node, better.allowed.select(better.costs, old));
                *moves = better;
                lowest = lowest.min(node);
                highest = highest.max(node);
                index += APART;
            }
        }
        enqueue(simd, &layout, batch, moves, near);

        if let Some(&layout) = self.costs.space.knight_layout() {
            self.costs.fill_knight(simd, batch, moves);
            for (&node, moves) in batch.iter().zip(&mut *moves) {
                let old = layout.gather(simd, labels, node);
                *moves = improvements(*moves, labels[node.index()], old);
                let new = moves.allowed.select(moves.costs, old);
                for direction in 0..8 {
                    labels[layout.step(node, direction).index()] = new[direction];
                }
            }
            enqueue(simd, &layout, batch, moves, near);
        }
        self.mark_dirty_around(lowest);
        self.mark_dirty_around(highest);
    }

    /// Every cell from a settled node back to the start.
    #[inline(always)]
    pub fn path_back<V: Simd>(&self, simd: V, mut node: Node) -> Vec<Cell> {
        let (layout, backward) = (self.layout(), self.costs.reversed());
        let mut path = vec![layout.cell(node)];
        while node != self.start {
            node = self.parent(simd, &backward, node).expect("a labelled node has a parent");
            path.push(layout.cell(node));
        }
        path
    }

    /// Of the neighbours that account for a settled node's label, the one that the plain Dijkstra
    /// settles first, so that both give one path.
    #[inline(always)]
    pub fn parent<V: Simd>(&self, simd: V, backward: &Costs<S>, node: Node) -> Option<Node> {
        let earliest = |layout: &Layout, moves: MoveVector<V>| {
            let directions = directions_in(moves.allowed.to_bitmask() as u8);
            directions.map(|it| (Reverse(moves.costs[it]), layout.step(node, it))).min()
        };
        let label = self.labels[node.index()];
        let mut best = earliest(&self.layout(), self.parents(simd, backward, node, label));
        if let Some(layout) = self.costs.space.knight_layout() {
            let mut moves = [MoveVector::none(simd)];
            backward.fill_knight(simd, &[node], &mut moves);
            let parents = accounting_for(label, moves[0], layout.gather(simd, &self.labels, node));
            best = best.into_iter().chain(earliest(layout, parents)).min();
        }
        Some(best?.1)
    }

    /// The moves back to the neighbours that account for a node's label.
    #[inline(always)]
    pub fn parents<V: Simd>(
        &self,
        simd: V,
        backward: &Costs<S>,
        node: Node,
        label: Label,
    ) -> MoveVector<V> {
        let (_, before) = self.layout().around(simd, &self.labels, node);
        accounting_for(label, backward.moves(simd, node), before)
    }
}

/// The moves from a node with `label` that improve on the `old` labels, with their new labels for costs.
#[inline(always)]
fn improvements<V: Simd>(moves: MoveVector<V>, label: Label, old: u32x8<V>) -> MoveVector<V> {
    let new = moves.costs + moves.costs + label;
    let is_lower = (new - old).cast_signed().simd_lt(0);
    MoveVector { allowed: moves.allowed & (is_lower | old.simd_eq(0)), costs: new }
}

#[inline(always)]
fn enqueue<V: Simd>(
    simd: V,
    layout: &Layout,
    batch: &[Node],
    improvements: &[MoveVector<V>],
    queue: &mut Entries,
) {
    let offsets = u32x8::simd_from(simd, layout.offsets);
    let [queued_nodes, queued_labels] = queue.room::<{ ROOM + 8 }>();
    let mut count = 0;
    for (&node, &MoveVector { allowed: improved, costs: new }) in batch.iter().zip(improvements) {
        let neighbours = offsets.compress(improved) + node.0;
        neighbours.store_slice(&mut queued_nodes[count % ROOM..][..8]);
        new.compress(improved).store_slice(&mut queued_labels[count % ROOM..][..8]);
        count += improved.to_bitmask().count_ones() as usize;
    }
    queue.keep(count);
}

/// The moves that lead to `label` from the labels `before`.
#[inline(always)]
fn accounting_for<V: Simd>(label: Label, moves: MoveVector<V>, before: u32x8<V>) -> MoveVector<V> {
    let MoveVector { allowed, costs } = moves;
    MoveVector { allowed: allowed & (before + costs + costs).simd_eq(label), costs }
}
