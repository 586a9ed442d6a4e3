//! Unwatched A* at its default settings, with the route and count of steps that it has when watched.
//!
//! It needs a [guided](Guided) space in which a move is either free or leaves the bucket. A* settles
//! the whole of every bucket but the goal's, so those are flooded in any order. Within a bucket it
//! takes the lowest estimate first, and so follows free moves depth first.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*};

use super::guided::Guided;
use super::piles::{Label, improves};
use super::tide::Tide;
use crate::map::Cell;
use crate::search::kernel::{Ending, Kernel};
use crate::search::plan::tie_of;
use crate::search::scratch::Scratch;
use crate::search::space::CHUNK;
use crate::search::{
    FloodSpace, Heuristic, Lane, Lanes, Method, Node, Space, Target, Ties, Trace, lanes_in,
};

/// No cost has an even label.
const MARKED: Label = 2;

pub(in crate::search) struct Dive<S> {
    tide: Tide<Guided<S>>,
    level: Level,
    goal: Target,
    /// The order in which A* takes the nodes that one node opens: the longest move first.
    lanes: [Lane; 8],
    /// The current bucket's nodes, each with the label that it had when taken.
    taken: Vec<(Node, Label)>,
    expanded: usize,
}

impl<S: FloodSpace> Dive<S> {
    pub fn suits(space: &S, Method { heuristic, weight, ties, .. }: Method) -> bool {
        // Ties are floats, which on a longer map could not tell neighbours' estimates apart.
        let size = space.layout().size;
        (heuristic, weight, ties) == (Heuristic::Auto, 1.0, Ties::LowestH)
            && size.width().max(size.height()) < 1 << 20
    }

    pub fn new(space: &S, start: Cell, goal: Cell, scratch: &Scratch, level: Level) -> Self {
        let (layout, goal) = (space.layout(), Target::new(space.layout(), goal));
        let mut lanes = std::array::from_fn(|lane| lane);
        lanes.sort_by_key(|&lane| {
            let (dx, dy) = layout.deltas[lane];
            (Reverse(space.ruler().shortest((dx.unsigned_abs(), dy.unsigned_abs()))), dy, dx)
        });
        let tide = Tide::new(Guided::new(space, goal), start, space.guided_width(), scratch);
        Self { tide, level, goal, lanes, taken: Vec::new(), expanded: 0 }
    }

    #[inline(always)]
    fn run<V: Simd>(&mut self, simd: V, budget: &mut usize) -> Option<Ending> {
        let mut priced = [Lanes::none(simd); CHUNK];
        while *budget > 0 {
            if !self.tide.take_bucket(simd) {
                return Some(Ending::after(self.expanded, None));
            }
            let before = self.expanded;
            if !self.flood_bucket(simd, &mut priced) {
                if self.settle_in_order(simd) {
                    return Some(Ending::after(self.expanded, Some(self.retrace(simd))));
                }
                self.tide.relax_bucket(simd, &mut priced);
            }
            *budget = budget.saturating_sub(self.expanded - before);
        }
        None
    }

    /// Settles the whole bucket, unless it holds the goal or is so large that to find the goal late
    /// would waste much. Then it leaves `taken` and its labels as the bucket was, and says false.
    #[inline(always)]
    fn flood_bucket<V: Simd>(&mut self, simd: V, priced: &mut [Lanes<V>; CHUNK]) -> bool {
        let Self { tide, taken, .. } = self;
        let (first_count, goal) = (tide.bucket().len(), self.goal.node);
        taken.clear();
        loop {
            let labels = &tide.labels[..];
            taken.extend(tide.bucket().iter().map(|&node| (node, labels[node.index()])));
            if tide.is_in_bucket(goal) || taken.len() - first_count > self.expanded {
                taken.drain(first_count..).for_each(|(node, _)| tide.labels[node.index()] = 0);
                taken.iter().for_each(|&(node, label)| tide.labels[node.index()] = label);
                return false;
            }
            tide.relax_bucket(simd, priced);
            if !tide.take_newcomers(simd) {
                let labels = &tide.labels[..];
                self.expanded +=
                    taken.iter().filter(|&&(node, label)| labels[node.index()] == label).count();
                return true;
            }
        }
    }

    /// Settles `taken`, and all that free moves lead to, until it has settled the goal. Says whether
    /// it has, and leaves the settled nodes in the bucket.
    #[inline(always)]
    fn settle_in_order<V: Simd>(&mut self, simd: V) -> bool {
        let mut open = std::mem::take(&mut self.taken);
        open.sort_by_cached_key(|&(node, _)| Reverse((self.tide.excess(node), self.rank(node))));
        let (layout, tide) = (*self.tide.space.layout(), &mut self.tide);
        tide.piles.taken.clear();
        while let Some((node, label)) = open.pop() {
            if tide.labels[node.index()] != label {
                continue;
            }
            self.expanded += 1;
            if node == self.goal.node {
                return true;
            }
            tide.piles.taken.push(node, label);
            tide.labels.wrote_near(node.index(), layout.reach());
            let free = tide.space.lanes(simd, node).free();
            for &lane in self.lanes.iter().rev().filter(|&&lane| free >> lane & 1 == 1) {
                let next = layout.step(node, lane);
                if improves(label, tide.labels[next.index()]) {
                    tide.labels[next.index()] = label;
                    open.push((next, label));
                }
            }
        }
        self.taken = open;
        false
    }

    /// The order of open nodes that have one label.
    #[inline(always)]
    fn rank(&self, node: Node) -> (u32, Node) {
        let space = &self.tide.space;
        (tie_of(space.ruler().shortest(space.layout().cell(node).span(self.goal.cell))), node)
    }

    /// The route on which each node's parent is the first that A* settles of those that account for
    /// its label. It is found a stretch of free moves at a time, from the goal back.
    #[inline(always)]
    fn retrace<V: Simd>(&mut self, simd: V) -> Vec<Cell> {
        let (layout, backward) = (*self.tide.space.layout(), self.tide.space.reversed());
        let (mut path, mut ends, mut behind) = (Vec::new(), vec![self.goal.node], Vec::new());
        while let Some(&end) = ends.first() {
            // Marks what leads freely to an end. A* sets out from the first of those that were open.
            let label = self.tide.labels[end.index()];
            let (mut first, mut looked_at) = (None, 0);
            ends.iter().for_each(|end| self.tide.labels[end.index()] = MARKED);
            behind.clone_from(&ends);
            while let Some(&node) = behind.get(looked_at) {
                looked_at += 1;
                if first.is_some_and(|first| first < self.rank(node)) {
                    continue;
                }
                let parents = self.tide.parents(simd, &backward, node, label);
                if parents.free() != parents.allowed.to_bitmask() as u8 || node == self.tide.start {
                    first = Some(self.rank(node));
                    continue;
                }
                for parent in lanes_in(parents.free()).map(|lane| layout.step(node, lane)) {
                    self.tide.labels[parent.index()] = MARKED;
                    behind.push(parent);
                }
            }

            let (_, first) = first.expect("a labelled node has a parent");
            let (stretch, mut node) = (path.len(), first);
            path.push(layout.cell(node));
            while !ends.contains(&node) {
                let free = self.tide.space.lanes(simd, node).free();
                let onward = self.lanes.iter().filter(|&&lane| free >> lane & 1 == 1);
                let mut onward = onward.map(|&lane| layout.step(node, lane));
                node = onward
                    .find(|next| self.tide.labels[next.index()] == MARKED)
                    .expect("a marked node leads to an end");
                path.push(layout.cell(node));
            }
            path[stretch..].reverse();

            let parents = self.tide.parents(simd, &backward, first, label);
            let lanes = || lanes_in(parents.allowed.to_bitmask() as u8);
            let dearest = lanes().map(|lane| parents.costs[lane]).max();
            ends.clear();
            ends.extend(
                lanes()
                    .filter(|&lane| Some(parents.costs[lane]) == dearest)
                    .map(|lane| layout.step(first, lane)),
            );
        }
        path.reverse();
        path
    }
}

impl<S: FloodSpace> Kernel for Dive<S> {
    fn advance(&mut self, budget: &mut usize, _: Option<&mut Trace>) -> Option<Ending> {
        dispatch!(self.level, simd => self.run(simd, budget))
    }
}
