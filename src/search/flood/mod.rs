//! Dijkstra a bucket at a time, relaxing each node's eight moves in one vector.
//!
//! A bucket is as wide as the cheapest move, so nothing in it can improve anything else in it and
//! it needs no order. Over a [`Guided`] space moves can be free; a bucket is then taken again and
//! again until it stays empty.

mod dive;
mod guided;
mod heading;
mod piles;
mod tide;

use std::cmp::Reverse;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

pub(super) use self::dive::Dive;
use self::guided::Guided;
pub(super) use self::piles::Piles;
use self::tide::Tide;
use super::kernel::{Ending, Ends, Kernel};
use super::layout::{Node, lanes_in};
use super::plan::Plan;
use super::scratch::Scratch;
use super::space::{CHUNK, Cost, FloodSpace, Lanes, Target};
use super::trace::{Settling, Trace};
use crate::map::Cell;

/// The dearest move that a flood can take. Labels that are ever compared lie within three moves of
/// each other, so with this limit their wrapped difference has the right sign.
pub(crate) const DEAREST_MOVE: Cost = (1 << 28) + 1;

pub(crate) struct Flood<S> {
    tide: Tide<S>,
    level: Level,
    goal: Option<Node>,
    /// Whether each bucket is final when it is first taken.
    whole_buckets: bool,
    /// Whether it runs from the goal to the start.
    is_backward: bool,
    /// How much of the bucket a watched flood has settled.
    cursor: usize,
    expanded: usize,
}

impl<S: FloodSpace> Flood<Guided<S>> {
    /// A* with no order inside a bucket. It has no steps to show.
    pub fn guided(space: &S, start: Cell, goal: Cell, scratch: &Scratch, level: Level) -> Self {
        let is_backward = heading::is_easier_near(space, start, goal);
        let (space, start, goal) =
            if is_backward { (&space.reversed(), goal, start) } else { (space, start, goal) };
        let goal = Target::new(space.layout(), goal);
        let tide = Tide::new(Guided::new(space, goal), start, space.guided_width(), scratch);
        Self {
            tide,
            level,
            goal: Some(goal.node),
            whole_buckets: false,
            is_backward,
            cursor: 0,
            expanded: 0,
        }
    }
}

impl<S: FloodSpace> Flood<S> {
    /// Dijkstra. Equal costs settle in reading order.
    pub fn new(space: &S, ends: Ends, scratch: &Scratch, level: Level) -> Self {
        let tide = Tide::new(space.clone(), ends.start, space.ruler().cheapest(), scratch);
        let goal = ends.goal.map(|goal| space.layout().node(goal));
        Self { tide, level, goal, whole_buckets: true, is_backward: false, cursor: 0, expanded: 0 }
    }

    /// Runs to the end, telling `settled` each node's cost.
    pub fn cover(self, mut settled: impl FnMut(Node, Cost)) {
        let Self { mut tide, level, .. } = self;
        dispatch!(level, simd => {
            let mut priced = [Lanes::none(simd); CHUNK];
            while tide.take_bucket(simd) {
                tide.bucket().iter().for_each(|&node| settled(node, tide.cost(node)));
                tide.relax_bucket(simd, &mut priced);
            }
        })
    }

    #[inline(always)]
    fn run<V: Simd>(&mut self, simd: V, budget: &mut usize) -> Option<Ending> {
        let (tide, mut priced) = (&mut self.tide, [Lanes::none(simd); CHUNK]);
        while *budget > 0 {
            let any = tide.take_bucket(simd);
            if let Some(goal) = self.goal.filter(|goal| tide.labels[goal.index()] != 0) {
                if self.whole_buckets && tide.is_in_bucket(goal) {
                    let sooner =
                        |&&node: &&Node| (tide.excess(node), node) <= (tide.excess(goal), goal);
                    self.expanded += tide.bucket().iter().filter(sooner).count();
                    return Some(self.found(simd, goal));
                } else if tide.excess(goal) <= 0 || !any {
                    return Some(self.found(simd, goal));
                }
            }
            if !any {
                return Some(Ending::after(self.expanded, None));
            }
            tide.relax_bucket(simd, &mut priced);
            self.expanded += tide.bucket().len();
            *budget = budget.saturating_sub(tide.bucket().len());
        }
        None
    }

    /// Sorts each bucket and settles its nodes one by one, so that every step is a true state.
    #[inline(always)]
    fn run_watched<V: Simd>(
        &mut self,
        simd: V,
        budget: &mut usize,
        trace: &mut Trace,
    ) -> Option<Ending> {
        /// In order of cost, each node is far from the last, and its memory is asked for this early.
        const AHEAD: usize = 6;
        let tide = &mut self.tide;
        loop {
            while self.cursor == tide.bucket().len() {
                if !tide.take_bucket(simd) {
                    return Some(Ending::after(self.expanded, None));
                }
                let (labels, floor) = (&tide.labels, tide.piles.floor());
                tide.piles.taken.sort_nodes_by_key(|node| {
                    u64::from(labels[node.index()].wrapping_sub(floor)) << 32 | u64::from(node.0)
                });
                self.cursor = 0;
            }
            *budget = budget.checked_sub(1)?;
            if let Some(&soon) = tide.bucket().get(self.cursor + AHEAD) {
                tide.space.herald()(soon);
                tide.space.layout().prefetch_around(&tide.labels, soon);
                trace.herald(soon);
            }
            let node = tide.bucket()[self.cursor];
            let cost = tide.cost(node);
            self.cursor += 1;
            self.expanded += 1;
            if Some(node) == self.goal {
                trace.settle(Settling::last(node, cost));
                return Some(self.found(simd, node));
            }
            let mut priced = [Lanes::none(simd)];
            tide.relax(simd, self.cursor - 1..self.cursor, &mut priced);
            let improved = priced[0].allowed.to_bitmask() as u8;
            let targets = std::array::from_fn(|lane| tide.space.layout().step(node, lane));
            trace.settle(Settling { node, cost, improved, targets, side: 0 });
        }
    }

    /// Reads the path back. Of the neighbours that account for a node's label, its parent is the
    /// one that a watched flood settles first, so both give one path.
    #[inline(always)]
    fn found<V: Simd>(&self, simd: V, goal: Node) -> Ending {
        let (tide, layout, backward) =
            (&self.tide, self.tide.space.layout(), self.tide.space.reversed());
        let (mut node, mut path) = (goal, vec![layout.cell(goal)]);
        while node != tide.start {
            let Lanes { allowed, costs } =
                tide.parents(simd, &backward, node, tide.labels[node.index()]);
            let parents = lanes_in(allowed.to_bitmask() as u8)
                .map(|lane| (Reverse(costs[lane]), layout.step(node, lane)));
            (_, node) = parents.min().expect("a labelled node has a parent");
            path.push(layout.cell(node));
        }
        if !self.is_backward {
            path.reverse();
        }
        Ending::after(self.expanded, Some(path))
    }
}

impl<S: FloodSpace> Kernel for Flood<S> {
    fn advance(&mut self, budget: &mut usize, trace: Option<&mut Trace>) -> Option<Ending> {
        let Some(trace) = trace else {
            return dispatch!(self.level, simd => self.run(simd, budget));
        };
        if self.expanded == 0 {
            let Tide { space, start, .. } = &self.tide;
            trace.begin(vec![(Arc::new(Plan::dijkstra(space.clone())), *start)]);
        }
        dispatch!(self.level, simd => self.run_watched(simd, budget, trace))
    }
}
