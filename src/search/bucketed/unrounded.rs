//! Dijkstra and A* a bucket at a time, for costs that no whole unit suits: some are 0, or they differ
//! too widely.
//!
//! Most moves leave a bucket, so its nodes are first expanded in any order. Those that this improves
//! within the bucket are then expanded in order, and so no node is expanded more than twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};

use crate::map::Cell;
use crate::search::raster::{
    Layout, Moves, Node, RasterSpace, directions_in, directions_where, real,
};
use crate::search::spread::Recorder;
use crate::search::{BucketQueue, Engine, Observer, Pooled, ScratchArray, Step, Stepper};

/// A label is the inverse of its cost's bits, so that 0 is unreached and a greater label is better.
type Label = u64;

/// The bits of a node's cost plus estimate, which order as that does, and the node.
type Entry = (u64, Node);

pub(in crate::search) struct Unrounded<S> {
    space: S,
    goal: Option<Cell>,
    labels: ScratchArray<Label>,
    /// The columns and rows from each reached node to its parent.
    parents: Pooled<Vec<[i8; 2]>>,
    queue: BucketQueue<Entry>,
    latecomers: BinaryHeap<Reverse<Entry>>,
    buckets_per_cost: f64,
}

impl<S: RasterSpace> Unrounded<S> {
    pub fn new(space: &S, starts: &[Cell], goal: Option<Cell>, engine: &Engine) -> Self {
        let nodes = space.layout().node_count();
        let mut search = Self {
            space: space.clone(),
            goal,
            labels: engine.scratch.zeroed(nodes),
            parents: engine.scratch.parents(nodes),
            queue: BucketQueue::default(),
            latecomers: BinaryHeap::new(),
            buckets_per_cost: cheap_move(space).recip(),
        };
        for node in starts.iter().map(|&start| space.layout().node(start)) {
            search.open(node, 0.0, [0, 0]);
        }
        search
    }

    /// Searches for as long as the recorder wants.
    pub fn spread(mut self, recorder: &mut Recorder) {
        let per_unit = self.space.reading(1.0).value;
        while recorder.wants_more()
            && self.settle_bucket(|node, cost, parent| {
                recorder.record(node, cost * per_unit);
                recorder.record_parent(node, parent);
            })
        {}
    }

    /// Settles the next bucket, if there is one. It tells `expanded` each node with its cost and its
    /// parent, and tells it again if they change.
    #[inline(always)]
    fn settle_bucket(&mut self, mut expanded: impl FnMut(Node, f64, Node)) -> bool {
        let buckets_per_cost = self.buckets_per_cost;
        let has_later = self.queue.advance(0, |&(key, _)| bucket_of(key, buckets_per_cost));
        let has_bucket = has_later || !self.latecomers.is_empty();
        while let Some((key, node)) =
            self.queue.current.pop().or_else(|| Some(self.latecomers.pop()?.0))
        {
            let cost_here = f64::from_bits(!self.labels[node.index()]);
            if key != self.key(node, cost_here) {
                continue;
            }
            expanded(node, cost_here, self.parent(node));
            let layout = *self.space.layout();
            self.relax(&layout, node, cost_here, self.space.moves(node));
            if let Some(&layout) = self.space.knight_layout() {
                self.relax(&layout, node, cost_here, self.space.knight_moves(node));
            }
        }
        has_bucket
    }

    #[inline(always)]
    fn relax(&mut self, layout: &Layout, node: Node, cost_here: f64, moves: Moves) {
        let (labels, costs) = (&self.labels[..], moves.costs.map(|cost| cost_here + cost));
        // With no branch between them, the waits for the labels overlap.
        let improved =
            directions_where(|it| !costs[it].to_bits() > labels[layout.step(node, it).index()]);
        for direction in directions_in(improved & moves.allowed) {
            let (dx, dy) = layout.deltas[direction];
            self.open(layout.step(node, direction), costs[direction], [-dx as i8, -dy as i8]);
        }
    }

    #[inline(always)]
    fn open(&mut self, node: Node, cost: f64, to_parent: [i8; 2]) {
        self.labels[node.index()] = !cost.to_bits();
        self.labels.mark_dirty(node.index());
        self.parents[node.index()] = to_parent;
        let key = self.key(node, cost);
        match bucket_of(key, self.buckets_per_cost) {
            bucket if bucket > self.queue.number => self.queue.push(bucket, (key, node)),
            _ => self.latecomers.push(Reverse((key, node))),
        }
    }

    #[inline(always)]
    fn key(&self, node: Node, cost: f64) -> u64 {
        let estimate = |goal| real(self.space.heuristic(self.space.layout().cell(node), goal));
        (cost + self.goal.map_or(0.0, estimate)).to_bits()
    }

    /// A start is its own parent.
    #[inline(always)]
    fn parent(&self, node: Node) -> Node {
        let (layout, [dx, dy]) = (self.space.layout(), self.parents[node.index()]);
        layout.node(layout.cell(node).moved(dx.into(), dy.into()))
    }
}

impl<S: RasterSpace> Stepper for Unrounded<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let layout = *self.space.layout();
        let (goal, mut found) = (self.goal.map(|goal| layout.node(goal)), None);
        let has_bucket = self.settle_bucket(|node, _, _| {
            observer.count(1);
            found = found.or(goal.filter(|&goal| goal == node));
        });
        if found.is_none() {
            return if has_bucket { Continue(()) } else { Break(None) };
        }
        let earlier = |&node: &Node| Some(self.parent(node)).filter(|&parent| parent != node);
        let mut path =
            Vec::from_iter(std::iter::successors(found, earlier).map(|it| layout.cell(it)));
        path.reverse();
        Break(Some(path))
    }
}

/// Buckets are evenly spaced until floats are farther apart than they, and then each float has its own.
#[inline(always)]
fn bucket_of(key: u64, buckets_per_cost: f64) -> u64 {
    const FIRST: f64 = (1_u64 << 52) as f64;
    (f64::from_bits(key) * buckets_per_cost + FIRST).to_bits() - FIRST.to_bits()
}

/// A cost above 0 that few moves undercut, from a sample spread over the map.
fn cheap_move(space: &impl RasterSpace) -> f64 {
    const SAMPLES: usize = 211;
    let (layout, mut costs) = (space.layout(), Vec::new());
    for index in (0..layout.size.area()).step_by(layout.size.area() / SAMPLES + 1) {
        space.each_move(layout.node(layout.size.cell_at(index)), |_, cost| costs.push(cost));
    }
    costs.retain(|cost| cost.is_normal());
    let rank = costs.len() / 32;
    if costs.is_empty() { 1.0 } else { *costs.select_nth_unstable_by(rank, f64::total_cmp).1 }
}
