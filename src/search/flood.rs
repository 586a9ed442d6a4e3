//! Dijkstra a bucket at a time, relaxing each node's eight moves in one vector.
//!
//! A bucket is as wide as the cheapest move, so nothing in it can improve anything else in it and
//! it needs no order. Over a [`Guided`] space moves can be free; a bucket is then taken again and
//! again until it stays empty.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, mask32x8, prelude::*, u32x8};

use super::guided::Guided;
use super::kernel::{Ending, Ends, Kernel};
use super::layout::{Divisor, Node, Surroundings, opposite};
use super::plan::Plan;
use super::ring::Ring;
use super::scratch::{Loan, Scratch, Sheet};
use super::space::{Cost, FloodSpace, Lanes, Target};
use super::trace::{Settling, Trace};
use crate::map::Cell;

/// The dearest move that a flood can take. Labels that are ever compared lie within three moves of
/// each other, so with this limit their wrapped difference has the right sign.
pub(crate) const DEAREST_MOVE: Cost = (1 << 28) + 1;

/// Twice a cost plus one, wrapped to 32 bits; zero is a node not yet reached. Only nearby labels
/// are compared, so four bytes serve a path of any cost.
type Label = u32;

/// A label in the high half and its node in the low half.
type Entry = u64;

/// Nodes relaxed before their results are applied: enough to hide latency, few enough for L1.
const CHUNK: usize = 64;
const ROOM: usize = 8 * CHUNK;

#[derive(Default)]
pub(super) struct Queues {
    ring: Ring<Entry>,
    bucket: Vec<Entry>,
}

/// One chunk's moves, and the nodes and labels that they offer.
struct Bench<V: Simd> {
    priced: [Lanes<V>; CHUNK],
    nodes: [u32; ROOM + 8],
    offers: [Label; ROOM + 8],
}

impl<V: Simd> Bench<V> {
    #[inline(always)]
    fn new(simd: V) -> Self {
        Self { priced: [Lanes::none(simd); CHUNK], nodes: [0; ROOM + 8], offers: [0; ROOM + 8] }
    }
}

pub(crate) struct Flood<S> {
    space: S,
    level: Level,
    start: Node,
    goal: Option<Node>,
    width: Cost,
    by_width: Divisor,
    /// Whether each bucket is final when it is first taken.
    whole_buckets: bool,
    labels: Sheet<Label>,
    queues: Loan<Queues>,
    /// How much of the bucket a watched flood has settled.
    cursor: usize,
    buckets_taken: usize,
    expanded: usize,
}

impl<S: FloodSpace> Flood<Guided<S>> {
    /// A* with no order inside a bucket. It has no steps to show.
    pub fn guided(space: &S, start: Cell, goal: Cell, scratch: &Scratch, level: Level) -> Self {
        let guided = Guided::new(space, Target::new(space.layout(), goal));
        let ends = Ends { start, goal: Some(goal) };
        Self {
            whole_buckets: false,
            ..Self::with_width(guided, ends, space.guided_width(), scratch, level)
        }
    }
}

impl<S: FloodSpace> Flood<S> {
    /// Dijkstra. Equal costs settle in reading order.
    pub fn new(space: &S, ends: Ends, scratch: &Scratch, level: Level) -> Self {
        Self::with_width(space.clone(), ends, space.ruler().cheapest(), scratch, level)
    }

    fn with_width(space: S, ends: Ends, width: Cost, scratch: &Scratch, level: Level) -> Self {
        let layout = space.layout();
        let (start, goal) = (layout.node(ends.start), ends.goal.map(|goal| layout.node(goal)));
        let (mut labels, mut queues) =
            (scratch.zeroed(layout.node_count()), scratch.floods.borrow());
        labels[start.index()] = 1;
        labels.wrote_near(start.index(), 0);
        queues.bucket.clear();

        queues.ring.reset(space.dearest() / width + 1, 0);
        queues.ring.extend([(0, entry(1, start.0))]);
        let by_width = Divisor::new(2 * width as u32);
        let (cursor, buckets_taken, expanded) = (0, 0, 0);
        Self {
            space,
            level,
            start,
            goal,
            width,
            by_width,
            whole_buckets: true,
            labels,
            queues,
            cursor,
            buckets_taken,
            expanded,
        }
    }

    /// Runs to the end, telling `settled` each node's cost.
    pub fn cover(mut self, mut settled: impl FnMut(Node, Cost)) {
        dispatch!(self.level, simd => {
            let mut bench = Bench::new(simd);
            while self.take_bucket() {
                for &entry in &self.queues.bucket {
                    settled(node_of(entry), self.cost(label_of(entry)));
                }
                self.relax_bucket(simd, &mut bench);
            }
        })
    }

    /// The label of the current bucket's lowest cost.
    fn floor(&self) -> Label {
        (2 * self.queues.ring.current() * self.width + 1) as Label
    }

    /// The cost that a label at or above the floor stands for.
    fn cost(&self, label: Label) -> Cost {
        self.queues.ring.current() * self.width + Cost::from(label.wrapping_sub(self.floor()) / 2)
    }

    /// Takes the next bucket, less the entries that were improved on since they joined it.
    #[inline(always)]
    fn take_bucket(&mut self) -> bool {
        let (Queues { ring, bucket }, labels) = (&mut *self.queues, &self.labels[..]);
        let herald = self.space.herald();
        let any = ring.take(
            bucket,
            #[inline(always)]
            |entry| {
                herald(node_of(entry));
                labels[node_of(entry).index()] == label_of(entry)
            },
        );
        self.buckets_taken += 1;
        self.labels
            .wrote_near(self.start.index(), self.buckets_taken * self.space.layout().reach());
        self.cursor = 0;
        any
    }

    /// The labels that one node offers its neighbours, and which of them are improvements.
    #[inline(always)]
    fn relax<V: Simd>(
        simd: V,
        labels: Surroundings,
        entry: Entry,
        lanes: Lanes<V>,
    ) -> (u32x8<V>, mask32x8<V>) {
        let offered = lanes.costs + lanes.costs + label_of(entry);
        let (_, held) = labels.of(simd, node_of(entry));
        let lower = (offered - held).cast_signed().simd_lt(0);
        (offered, lanes.allowed & (lower | held.simd_eq(0)))
    }

    #[inline(always)]
    fn relax_bucket<V: Simd>(&mut self, simd: V, Bench { priced, nodes, offers }: &mut Bench<V>) {
        let (floor, by_width, space) = (self.floor(), self.by_width, &self.space);
        let Queues { ring, bucket } = &mut *self.queues;
        let labels = &mut self.labels[..];
        let offsets = u32x8::simd_from(simd, space.layout().offsets);

        for chunk in bucket.chunks(CHUNK) {
            space.price(simd, chunk.iter().map(|&entry| node_of(entry)), priced);
            let (held, mut count) = (space.layout().surroundings(labels), 0);
            for (&entry, &lanes) in chunk.iter().zip(&*priced) {
                let (offered, improved) = Self::relax(simd, held, entry, lanes);
                (offsets + node_of(entry).0)
                    .compress(improved)
                    .store_slice(&mut nodes[count % ROOM..][..8]);
                offered.compress(improved).store_slice(&mut offers[count % ROOM..][..8]);
                count += improved.to_bitmask().count_ones() as usize;
            }
            // Several nodes of a chunk can offer to one neighbour, so each offer is tried again. One
            // that loses is queued all the same, with an even label that makes it stale.
            ring.extend(nodes[..count.min(ROOM)].iter().zip(&*offers).map(|(&node, &offered)| {
                let held = &mut labels[node as usize];
                let better = (*held == 0) | ((offered.wrapping_sub(*held) as i32) < 0);
                *held = std::hint::select_unpredictable(better, offered, *held);
                let (ahead, entry) = queued(offered, node, floor, by_width);
                (ahead, entry ^ Entry::from(!better) << 32)
            }));
        }
    }

    #[inline(always)]
    fn run<V: Simd>(&mut self, simd: V, budget: &mut usize) -> Option<Ending> {
        let mut bench = Bench::new(simd);
        while *budget > 0 {
            let any = self.take_bucket();
            let goal = self.goal.map(|goal| entry(self.labels[goal.index()], goal.0));
            if let Some(goal) = goal.filter(|&goal| label_of(goal) != 0) {
                let floor = self.floor();
                let above_floor = i64::from(label_of(goal).wrapping_sub(floor) as i32);
                if self.whole_buckets && above_floor < 2 * self.width as i64 {
                    let sooner = |entry: &&Entry| rank(**entry, floor) <= rank(goal, floor);
                    self.expanded += self.queues.bucket.iter().filter(sooner).count();
                    return Some(self.found(simd, node_of(goal)));
                } else if above_floor <= 0 || !any {
                    return Some(self.found(simd, node_of(goal)));
                }
            }
            if !any {
                return Some(Ending::after(self.expanded, None));
            }
            self.relax_bucket(simd, &mut bench);
            self.expanded += self.queues.bucket.len();
            *budget = budget.saturating_sub(self.queues.bucket.len());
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
        loop {
            while self.cursor == self.queues.bucket.len() {
                if !self.take_bucket() {
                    return Some(Ending::after(self.expanded, None));
                }
                let floor = self.floor();
                self.queues.bucket.sort_unstable_by_key(|&entry| rank(entry, floor));
            }
            *budget = budget.checked_sub(1)?;
            let settled = self.queues.bucket[self.cursor];
            let (node, cost) = (node_of(settled), self.cost(label_of(settled)));
            self.cursor += 1;
            self.expanded += 1;
            if Some(node) == self.goal {
                trace.settle(Settling::last(node, cost));
                return Some(self.found(simd, node));
            }
            let (floor, layout) = (self.floor(), self.space.layout());
            let (labels, ring) = (&mut self.labels[..], &mut self.queues.ring);
            let (offered, improved) = Self::relax(
                simd,
                layout.surroundings(labels),
                settled,
                self.space.lanes(simd, node),
            );
            let (improved, targets) =
                (improved.to_bitmask() as u8, std::array::from_fn(|lane| layout.step(node, lane)));
            ring.extend(super::layout::lanes_in(improved).map(|lane| {
                labels[targets[lane].index()] = offered[lane];
                queued(offered[lane], targets[lane].0, floor, self.by_width)
            }));
            trace.settle(Settling { node, cost, improved, targets, side: 0 });
        }
    }

    /// Reads the path back. Of the neighbours that account for a node's label, its parent is the
    /// one that a watched flood settles first, so both give one path.
    #[inline(always)]
    fn found<V: Simd>(&self, simd: V, goal: Node) -> Ending {
        let (layout, labels) = (self.space.layout(), &self.labels[..]);
        let backward = self.space.reversed();
        let (mut node, mut path) = (goal, vec![layout.cell(goal)]);
        while node != self.start {
            let arrivals = backward.lanes(simd, node);
            let (label, before) = layout.surroundings(labels).of(simd, node);
            let accounts = (before + arrivals.costs + arrivals.costs).simd_eq(label);
            let parents = super::layout::lanes_in((arrivals.allowed & accounts).to_bitmask() as u8);
            let first_settled = |&lane: &usize| {
                (
                    arrivals.costs[lane],
                    layout.step(node, opposite(lane)).0.wrapping_sub(node.0) as i32,
                )
            };
            let lane = parents.max_by_key(first_settled).expect("a labelled node has a parent");
            node = layout.step(node, lane);
            path.push(layout.cell(node));
        }
        path.reverse();
        Ending::after(self.expanded, Some(path))
    }
}

impl<S: FloodSpace> Kernel for Flood<S> {
    fn advance(&mut self, budget: &mut usize, trace: Option<&mut Trace>) -> Option<Ending> {
        let Some(trace) = trace else {
            return dispatch!(self.level, simd => self.run(simd, budget));
        };
        if self.buckets_taken == 0 {
            trace.begin(vec![(Arc::new(Plan::dijkstra(self.space.clone())), self.start)]);
        }
        dispatch!(self.level, simd => self.run_watched(simd, budget, trace))
    }
}

fn entry(label: Label, node: u32) -> Entry {
    Entry::from(label) << 32 | Entry::from(node)
}

fn label_of(entry: Entry) -> Label {
    (entry >> 32) as Label
}

fn node_of(entry: Entry) -> Node {
    Node(entry as u32)
}

/// Orders a bucket's entries by cost, then by node.
fn rank(entry: Entry, floor: Label) -> Entry {
    entry.wrapping_sub(Entry::from(floor) << 32)
}

/// An entry, and how many buckets above the floor it belongs.
#[inline(always)]
fn queued(label: Label, node: u32, floor: Label, by_width: Divisor) -> (u64, Entry) {
    (by_width.divide(label.wrapping_sub(floor)).into(), entry(label, node))
}
