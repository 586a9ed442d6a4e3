//! What a watched search records: when each cell was opened and settled, and at what cost.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::districts::Districts;
use super::layout::{Lane, Layout, Node, lanes_in};
use super::overview::Overview;
use super::plan::{Explain, Policy};
use super::space::Cost;
use crate::map::Cell;

/// One cell's part in one phase of a search.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Mark {
    /// One more than the step that opened the cell, so that zero is never.
    opened: u32,
    /// The step that settled it. Steps count from 1, so zero is never.
    settled: u32,
    pub(super) cost: Cost,
}

impl Mark {
    /// The step that put the cell on the open list; 0 for a start.
    #[inline]
    pub fn opened(self) -> Option<u32> {
        self.opened.checked_sub(1)
    }

    /// The step that settled the cell.
    #[inline]
    pub fn settled(self) -> Option<u32> {
        (self.settled != 0).then_some(self.settled)
    }

    /// Whether the cell had been reached when `step` was done.
    #[inline]
    pub fn reached_by(self, step: u32) -> bool {
        self.opened.wrapping_sub(1) <= step
    }

    /// Whether the cell had been settled when `step` was done.
    #[inline]
    pub fn settled_by(self, step: u32) -> bool {
        self.settled.wrapping_sub(1) < step
    }

    /// The settled cost on the scale of [`Phase::depth_at`].
    #[inline]
    pub fn depth(self) -> f32 {
        self.cost as i64 as f32
    }
}

/// A node settled, and which of its moves gave a neighbour a new label.
#[derive(Clone, Copy)]
pub(crate) struct Settling {
    pub node: Node,
    pub cost: Cost,
    pub improved: u8,
    pub targets: [Node; 8],
    /// Which end of a two-ended search.
    pub side: u8,
}

impl Settling {
    /// The goal, whose moves are not tried.
    pub fn last(node: Node, cost: Cost) -> Self {
        Self { node, cost, improved: 0, targets: [node; 8], side: 0 }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub node: Node,
    pub improved: u8,
    /// How many cells were reached for the first time.
    pub opened: u8,
    pub side: u8,
    pub backs_up: bool,
}

/// Running figures, kept every so many steps so that any step's are quick to find.
#[derive(Clone, Copy, Default)]
struct Tally {
    open: usize,
    deepest: Cost,
}

const STEPS_PER_TALLY: usize = 256;
/// Up to this many cells, the first phase's marks are touched as it begins: faulting them in would
/// slow the frames. On a larger map, room that is never touched costs nothing.
const TOUCHED_UP_TO: usize = 1 << 21;

/// One pass over the map. Most searches have one; the knight's has two.
pub struct Phase {
    pub(super) layout: Layout,
    /// The plan and the start of each end that searches.
    pub(super) sides: Vec<(Arc<dyn Explain>, Node)>,
    pub(super) marks: Vec<Mark>,
    overview: Overview,
    pub(super) districts: Districts,
    pub(super) records: Vec<Record>,
    pub(super) steps_before: u32,
    tallies: Vec<Tally>,
    tally: Tally,
}

impl Phase {
    /// What this pass's costs count: "cost", "flow", "moves", "length" or "price".
    pub fn measure(&self) -> &'static str {
        self.sides[0].0.measure()
    }

    /// What orders this pass's open list.
    pub fn policy(&self) -> Policy {
        self.sides[0].0.policy()
    }

    /// The steps of the search that belong to this pass, so far.
    pub fn steps(&self) -> std::ops::RangeInclusive<u32> {
        self.steps_before + 1..=self.steps_before + self.records.len() as u32
    }

    /// The marks of row `y`.
    pub fn row(&self, y: u32) -> &[Mark] {
        &self.marks[self.layout.row(y)]
    }

    /// One mark for each block of 2^`level` cells a side, along row `y` of those blocks.
    pub(crate) fn blocks(&self, level: u32, y: u32) -> &[Mark] {
        if level == 0 { self.row(y) } else { self.overview.row(level, y) }
    }

    /// One cell's mark.
    pub fn mark(&self, cell: Cell) -> Mark {
        self.row(cell.y)[cell.x as usize]
    }

    /// The greatest [`Mark::depth`] settled by `step`.
    pub fn depth_at(&self, step: u32) -> f32 {
        self.tally_at(step).deepest as f32
    }

    /// How many cells were open when `step` was done.
    pub fn open_count(&self, step: u32) -> usize {
        self.tally_at(step).open
    }

    pub(super) fn record(&self, step: u32) -> Option<Record> {
        self.records.get(step.checked_sub(self.steps_before + 1)? as usize).copied()
    }

    fn tally_at(&self, step: u32) -> Tally {
        let done = (step.saturating_sub(self.steps_before) as usize).min(self.records.len());
        let block = done / STEPS_PER_TALLY;
        let since = &self.records[block * STEPS_PER_TALLY..done];
        since.iter().fold(self.tallies[block], |tally, record| self.counted(tally, *record))
    }

    #[inline(always)]
    fn counted(&self, tally: Tally, record: Record) -> Tally {
        Tally {
            open: tally.open + usize::from(record.opened) - usize::from(!record.backs_up),
            deepest: tally.deepest.max(self.marks[record.node.index()].cost),
        }
    }

    /// Returns whether the node had never been opened.
    #[inline(always)]
    fn open(&mut self, node: Node, step: u32) -> bool {
        let is_new = self.marks[node.index()].opened == 0;
        if is_new {
            let open = |mark: &mut Mark| mark.opened = step + 1;
            open(&mut self.marks[node.index()]);
            let cell = self.layout.cell(node);
            self.overview.update(cell, |block| block.opened != 0, open);
            self.districts.open(cell, step);
        }
        is_new
    }

    #[inline(always)]
    fn settle(&mut self, node: Node, step: u32, cost: Cost) {
        let settle = |mark: &mut Mark| (mark.settled, mark.cost) = (step, cost);
        let (cell, mark) = (self.layout.cell(node), &mut self.marks[node.index()]);
        self.districts.settle(cell, step, mark.opened != 0 && mark.settled == 0);
        settle(mark);
        self.overview.update(cell, |block| block.settled != 0, settle);
    }

    #[inline(always)]
    fn push(&mut self, record: Record) {
        self.tally = self.counted(self.tally, record);
        self.records.push(record);
        if self.records.len().is_multiple_of(STEPS_PER_TALLY) {
            self.tallies.push(self.tally);
        }
    }
}

/// The record of a watched search, from which its state at any past step can be read.
///
/// Steps count from 1; step 0 is the moment before the first.
#[derive(Default)]
pub struct Trace {
    phases: Vec<Phase>,
    steps: u32,
    largest_frontier: usize,
}

impl Trace {
    /// How many steps have been recorded.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The most cells that were open at once.
    pub fn largest_frontier(&self) -> usize {
        self.largest_frontier
    }

    /// The passes begun so far.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    /// The pass that `step` belongs to.
    pub fn phase_at(&self, step: u32) -> &Phase {
        self.phases.iter().rfind(|phase| phase.steps_before < step).unwrap_or(&self.phases[0])
    }

    /// Begins a pass, unless one has begun and taken no step yet.
    pub(super) fn begin(&mut self, sides: Vec<(Arc<dyn Explain>, Node)>) {
        if self.phases.last().is_some_and(|phase| phase.records.is_empty()) {
            return;
        }
        let layout = *sides[0].0.layout();
        let is_touched = self.phases.is_empty() && layout.size.area() <= TOUCHED_UP_TO;
        let blank = |count| {
            let mut marks: Vec<Mark> = bytemuck::zeroed_vec(count);
            if is_touched {
                std::hint::black_box(&mut marks[..]).fill(Mark::default());
            }
            marks
        };
        let starts: Vec<Node> = sides.iter().map(|&(_, start)| start).collect();
        let mut phase = Phase {
            layout,
            sides,
            marks: blank(layout.node_count()),
            overview: Overview::new(layout.size, blank),
            districts: Districts::new(layout.size),
            // Growing would copy them all in one frame.
            records: Vec::with_capacity(layout.size.area()),
            steps_before: self.steps,
            tallies: Vec::new(),
            tally: Tally::default(),
        };
        phase.tally.open =
            starts.into_iter().filter(|&start| phase.open(start, self.steps)).count();
        phase.tallies.push(phase.tally);
        self.largest_frontier = self.largest_frontier.max(phase.tally.open);
        self.phases.push(phase);
    }

    /// Starts fetching what settling a node will write to.
    #[inline(always)]
    pub(super) fn herald(&self, node: Node) {
        if let Some(Phase { layout, marks, overview, .. }) = self.phases.last() {
            // Three marks may lie in two cache lines.
            layout.prefetch_around(marks, Node(node.0 - 1));
            layout.prefetch_around(marks, Node(node.0 + 1));
            overview.herald(layout.cell(node));
        }
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, Settling { node, cost, improved, targets, side }: Settling) {
        let (step, phase) = self.next_step();
        phase.settle(node, step, cost);
        let opened = lanes_in(improved).map(|lane| u8::from(phase.open(targets[lane], step))).sum();
        phase.push(Record { node, improved, opened, side, backs_up: false });
        let open = phase.tally.open;
        self.largest_frontier = self.largest_frontier.max(open);
    }

    /// A walk moves on to `node`, from a node and along a lane unless this is its start.
    pub(super) fn enter(&mut self, node: Node, arrival: Option<(Node, Lane)>) {
        let (step, phase) = self.next_step();
        let mut cost = 0;
        if let Some((from, lane)) = arrival {
            let before = phase.marks[from.index()];
            phase.records[(before.settled - phase.steps_before - 1) as usize].improved |= 1 << lane;
            cost = phase.sides[0].0.offer(from, before.cost, before.settled, lane).cost;
            phase.open(node, step);
        }
        phase.settle(node, step, cost);
        phase.push(Record {
            node,
            improved: 0,
            opened: arrival.is_some().into(),
            side: 0,
            backs_up: false,
        });
    }

    pub(super) fn back_up_to(&mut self, node: Node) {
        self.next_step().1.push(Record { node, improved: 0, opened: 0, side: 0, backs_up: true });
    }

    #[inline(always)]
    fn next_step(&mut self) -> (u32, &mut Phase) {
        self.steps += 1;
        (self.steps, self.phases.last_mut().expect("a kernel begins a phase before its first step"))
    }
}
