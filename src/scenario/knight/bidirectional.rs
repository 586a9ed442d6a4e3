//! The knight's greatest flow, found from both ends at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::board::{Board, Width};
use crate::map::Cell;
use crate::search::raster::Node;
use crate::search::{Observer, Scratch, ScratchArray, Step, Stepper};

/// What a node is marked with, for the end that reached it.
const SIDES: [u8; 2] = [1, 2];

/// Each end heads greedily for the other by moves of the width hoped for. The hope is lowered only
/// when an end is shut in, and only as far as its widest way out. It finds that width, but no path.
pub(super) struct WidestFromBothEnds {
    board: Arc<Board>,
    ends: [Cell; 2],
    pub width: Width,
    seen: ScratchArray<u8>,
    /// For each end, the nodes that wide enough moves lead to, nearest to the other end first.
    ready: [BinaryHeap<Reverse<(u64, Node)>>; 2],
    too_narrow: [BinaryHeap<(Width, Node)>; 2],
    side: usize,
}

impl WidestFromBothEnds {
    pub fn new(board: Arc<Board>, ends: [Cell; 2], scratch: &Scratch) -> Self {
        let (width, seen) = (board.unbounded, scratch.zeroed(board.layout.node_count()));
        let too_narrow = ends.map(|end| BinaryHeap::from([(width, board.layout.node(end))]));
        Self { board, ends, width, seen, ready: Default::default(), too_narrow, side: 1 }
    }

    fn pop(&mut self) -> Option<Node> {
        if let Some(Reverse((_, node))) = self.ready[self.side].pop() {
            return Some(node);
        }
        let (width, node) = std::iter::from_fn(|| self.too_narrow[self.side].pop())
            .find(|(_, node)| self.seen[node.index()] != SIDES[self.side])?;
        self.width = self.width.min(width);
        Some(node)
    }
}

impl Stepper for WidestFromBothEnds {
    fn step(&mut self, observer: &mut Observer) -> Step {
        const MET: Step = Break(Some(Vec::new()));
        self.side = 1 - self.side;
        let Some(node) = self.pop() else { return Break(None) };
        let (side, layout) = (self.side, &self.board.layout);
        self.seen.mark_dirty_around(node.index(), layout.reach());
        let seen = &mut self.seen[..];
        if seen[node.index()] == SIDES[1 - side] {
            return MET;
        }
        seen[node.index()] = SIDES[side];
        observer.count(1);
        for (jump, width) in self.board.widths(node).into_iter().enumerate() {
            let next = layout.step(node, jump);
            if width < 0 || seen[next.index()] == SIDES[side] {
                continue;
            } else if width < self.width {
                self.too_narrow[side].push((width, next));
            } else if seen[next.index()] != 0 {
                return MET;
            } else {
                seen[next.index()] = SIDES[side];
                let remaining = layout.cell(next).distance_squared(self.ends[1 - side]);
                self.ready[side].push(Reverse((remaining, next)));
            }
        }
        Continue(())
    }
}
