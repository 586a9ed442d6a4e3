//! A* at its default settings, with the route and the count of steps that the plain A* has.
//!
//! It needs reduced costs under which a move is either free or leaves the bucket. A* settles the whole
//! of every bucket but the goal's, so those are settled in any order. Within a bucket it takes the
//! lowest estimate first, and so follows free moves depth first.

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{Level, dispatch, prelude::*};

use super::queue::Label;
use super::space::{BATCH, MoveVector, VectorSpace};
use super::state::{Costs, SearchState};
use crate::map::Cell;
use crate::search::raster::{Node, directions_in};
use crate::search::{Engine, Heuristic, Method, Observer, Step, Stepper, Ties};

/// No cost has an even label.
const MARKED: Label = 2;

pub(in crate::search) struct BucketedAstar<S> {
    state: SearchState<S>,
    level: Level,
    goal: Cell,
    /// The order in which A* takes the nodes that one node opens: the longest move first.
    directions: [usize; 8],
    /// The current bucket's nodes, each with the label that it had when taken.
    taken: Vec<(Node, Label)>,
}

impl<S: VectorSpace> BucketedAstar<S> {
    pub fn suits(space: &S, method: Method) -> bool {
        let is_default =
            (method.heuristic, method.weight, method.ties) == (Heuristic::Auto, 1.0, Ties::LowestH);
        // Ties are floats, which on a longer map could not tell neighbours' estimates apart.
        let size = space.layout().size;
        space.has_coarse_costs() && is_default && size.width().max(size.height()) < 1 << 20
    }

    pub fn new(space: &S, start: Cell, goal: Cell, engine: &Engine) -> Self {
        let mut directions = std::array::from_fn(|direction| direction);
        directions.sort_by_key(|&direction| {
            let (dx, dy) = space.layout().deltas[direction];
            (Reverse(space.metric().distance((dx.unsigned_abs(), dy.unsigned_abs()))), dy, dx)
        });
        let mut costs = Costs::reduced(space, goal);
        costs.bucket_width = costs.bucket_width.div_ceil(2);
        let state = SearchState::new(costs, start, &engine.scratch);
        Self { state, level: engine.level, goal, directions, taken: Vec::new() }
    }

    #[inline(always)]
    fn take_buckets<V: Simd>(&mut self, simd: V, observer: &mut Observer) -> Step {
        let goal = self.state.layout().node(self.goal);
        let mut moves = [MoveVector::none(simd); BATCH];
        while observer.has_budget() {
            if !self.state.take_bucket(simd) {
                return Break(None);
            }
            if let Some(count) = self.settle_in_any_order(simd, goal, observer.expanded, &mut moves)
            {
                observer.count(count);
            } else if self.settle_in_order(simd, goal, observer) {
                return Break(Some(self.path_to(simd, goal)));
            } else {
                self.state.relax_bucket(simd, &mut moves);
            }
        }
        Continue(())
    }

    /// Settles the bucket and says how many nodes it had. It leaves the bucket as it was if that holds
    /// the goal, or grows by so many that to find the goal late would waste much.
    #[inline(always)]
    fn settle_in_any_order<V: Simd>(
        &mut self,
        simd: V,
        goal: Node,
        most_added: usize,
        moves: &mut [MoveVector<V>; BATCH],
    ) -> Option<usize> {
        let Self { state, taken, .. } = self;
        let first_count = state.bucket().len();
        taken.clear();
        loop {
            taken.extend(state.bucket().iter().map(|&node| (node, state.labels[node.index()])));
            let holds_goal = state.is_reached(goal) && state.is_in_bucket(goal);
            if holds_goal || taken.len() - first_count > most_added {
                taken.drain(first_count..).for_each(|(node, _)| state.labels[node.index()] = 0);
                taken.iter().for_each(|&(node, label)| state.labels[node.index()] = label);
                return None;
            }
            state.relax_bucket(simd, moves);
            if !state.take_newcomers(simd) {
                let is_final =
                    |&&(node, label): &&(Node, Label)| state.labels[node.index()] == label;
                return Some(taken.iter().filter(is_final).count());
            }
        }
    }

    /// Settles the bucket, and all that free moves lead to, until it has settled the goal. Says whether
    /// it has, and leaves the settled nodes in the bucket.
    #[inline(always)]
    fn settle_in_order<V: Simd>(&mut self, simd: V, goal: Node, observer: &mut Observer) -> bool {
        let mut open = std::mem::take(&mut self.taken);
        open.sort_by_cached_key(|&(node, _)| Reverse((self.state.excess(node), self.rank(node))));
        let layout = self.state.layout();
        self.state.queue.taken.clear();
        while let Some((node, label)) = open.pop() {
            if self.state.labels[node.index()] != label {
                continue;
            }
            observer.count(1);
            if node == goal {
                return true;
            }
            self.state.queue.taken.push(node, label);
            self.state.mark_dirty_around(node);
            for direction in self.free_moves(simd, node).rev() {
                let next = layout.step(node, direction);
                let old = &mut self.state.labels[next.index()];
                if *old == 0 || (label.wrapping_sub(*old) as i32) < 0 {
                    *old = label;
                    open.push((next, label));
                }
            }
        }
        self.taken = open;
        false
    }

    /// First taken first.
    #[inline(always)]
    fn free_moves<V: Simd>(
        &self,
        simd: V,
        node: Node,
    ) -> impl DoubleEndedIterator<Item = usize> + use<S, V> {
        let free = self.state.costs.moves(simd, node).free();
        self.directions.into_iter().filter(move |direction| free >> direction & 1 == 1)
    }

    /// The order of open nodes that have one label.
    #[inline(always)]
    fn rank(&self, node: Node) -> (u32, Node) {
        let space = &self.state.costs.space;
        let estimate = space.heuristic(space.layout().cell(node), self.goal);
        ((estimate as f32).to_bits(), node)
    }

    /// The route on which each node's parent is the first that A* settles of those that account for
    /// its label. It is found a stretch of free moves at a time, from the goal back.
    #[inline(always)]
    fn path_to<V: Simd>(&mut self, simd: V, goal: Node) -> Vec<Cell> {
        let (layout, backward) = (self.state.layout(), self.state.costs.reversed());
        let (mut path, mut ends) = (Vec::new(), vec![goal]);
        while let Some(&end) = ends.first() {
            let label = self.state.labels[end.index()];
            let first = self.mark_stretch(simd, &backward, &ends, label);
            let stretch = path.len();
            let mut node = first;
            path.push(layout.cell(node));
            while !ends.contains(&node) {
                let mut onward = self.free_moves(simd, node).map(|it| layout.step(node, it));
                let marked = onward.find(|next| self.state.labels[next.index()] == MARKED);
                node = marked.expect("a marked node leads to an end");
                path.push(layout.cell(node));
            }
            path[stretch..].reverse();

            // The stretch before it ends at one of the cheapest parents.
            let parents = self.state.parents(simd, &backward, first, label);
            let directions = || directions_in(parents.allowed.to_bitmask() as u8);
            let costliest = directions().map(|direction| parents.costs[direction]).max();
            let earliest = directions().filter(|&it| Some(parents.costs[it]) == costliest);
            ends = earliest.map(|direction| layout.step(first, direction)).collect();
        }
        path.reverse();
        path
    }

    /// Marks what leads freely to some ends, and gives the first of those that A* had open.
    #[inline(always)]
    fn mark_stretch<V: Simd>(
        &mut self,
        simd: V,
        backward: &Costs<S>,
        ends: &[Node],
        label: Label,
    ) -> Node {
        ends.iter().for_each(|end| self.state.labels[end.index()] = MARKED);
        let mut waiting = std::collections::VecDeque::from_iter(ends.iter().copied());
        let mut first = None;
        while let Some(node) = waiting.pop_front() {
            if first.is_some_and(|first| first < self.rank(node)) {
                continue;
            }
            let parents = self.state.parents(simd, backward, node, label);
            if parents.free() != parents.allowed.to_bitmask() as u8 || node == self.state.start {
                first = Some(self.rank(node));
                continue;
            }
            for direction in directions_in(parents.free()) {
                let parent = self.state.layout().step(node, direction);
                self.state.labels[parent.index()] = MARKED;
                waiting.push_back(parent);
            }
        }
        first.expect("a labelled node has a parent").1
    }
}

impl<S: VectorSpace> Stepper for BucketedAstar<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        dispatch!(self.level, simd => self.take_buckets(simd, observer))
    }
}
