//! The knight's fastest exact method: both passes run from both ends, and stop when they meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::board::{Board, Width};
use crate::map::Cell;
use crate::search::raster::Node;
use crate::search::{Engine, Known, Observer, Scratch, ScratchArray, Step, Stepper, TwoPasses};

/// A node's byte has one of these bits for the end that reached it.
const SIDES: [u8; 2] = [4, 8];
/// Its low bits are its depth modulo 3, which is enough to tell nearer neighbours from farther.
const DEPTH: u8 = 3;

pub(super) fn start(board: Arc<Board>, ends: [Cell; 2], engine: &Engine) -> Box<dyn Stepper> {
    let scratch = engine.scratch.clone();
    Box::new(TwoPasses::new(Widest::new(board, ends, &scratch), move |widest: Widest, met, _| {
        let Widest { board, width, seen, .. } = widest;
        drop(seen);
        match met {
            Some(_) => Box::new(FewestMoves::new(board, ends, width, &scratch)),
            None => Box::new(Known(None)),
        }
    }))
}

/// Each end heads greedily for the other by moves of the width hoped for. The hope is lowered only
/// when an end is shut in, and only as far as its widest way out. It finds that width, but no path.
struct Widest {
    board: Arc<Board>,
    ends: [Cell; 2],
    width: Width,
    seen: ScratchArray<u8>,
    /// For each end, the nodes that wide enough moves lead to, nearest to the other end first.
    ready: [BinaryHeap<Reverse<(u64, Node)>>; 2],
    too_narrow: [BinaryHeap<(Width, Node)>; 2],
    side: usize,
}

impl Widest {
    fn new(board: Arc<Board>, ends: [Cell; 2], scratch: &Scratch) -> Self {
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

impl Stepper for Widest {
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

/// Breadth first by moves of at least a width, a whole level of the smaller side at a time.
struct FewestMoves {
    board: Arc<Board>,
    width: Width,
    seen: ScratchArray<u8>,
    levels: [Vec<Node>; 2],
    depths: [u8; 2],
    next_level: Vec<Node>,
}

impl FewestMoves {
    fn new(board: Arc<Board>, ends: [Cell; 2], width: Width, scratch: &Scratch) -> Self {
        let mut seen = scratch.zeroed(board.layout.node_count());
        let ends = ends.map(|end| board.layout.node(end));
        for (end, side) in ends.into_iter().zip(SIDES) {
            seen[end.index()] = side;
            seen.mark_dirty(end.index());
        }
        let levels = ends.map(|end| vec![end]);
        Self { board, width, seen, levels, depths: [0; 2], next_level: Vec::new() }
    }

    /// The path through a cell of one side that is a move away from the other.
    fn path_through(&self, side: usize, near: Cell) -> Option<Vec<Cell>> {
        let stamp = |cell: Cell| self.seen[self.board.layout.node(cell).index()];
        let next_to = |cell: Cell, wanted: u8| {
            let is_wide = |&next: &Cell| self.board.width(cell, next) >= self.width;
            self.board.landings(cell).filter(is_wide).find(|&next| stamp(next) == wanted)
        };
        let nearer = |&cell: &Cell| {
            let (own_side, depth) = (stamp(cell) & !DEPTH, stamp(cell) & DEPTH);
            next_to(cell, own_side | ((depth + 2) % 3))
        };
        let far = next_to(near, SIDES[1 - side] | self.depths[1 - side])?;
        let (before, after) = if side == 0 { (near, far) } else { (far, near) };
        let mut path: Vec<Cell> = std::iter::successors(Some(before), nearer).collect();
        path.reverse();
        path.extend(std::iter::successors(Some(after), nearer));
        Some(path)
    }
}

impl Stepper for FewestMoves {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let side = usize::from(self.levels[1].len() < self.levels[0].len());
        let (layout, level) = (self.board.layout, &self.levels[side]);
        let Some((lowest, highest)) = level.iter().min().zip(level.iter().max()) else {
            return Break(None);
        };
        if self.levels[0].first() == self.levels[1].first() {
            return Break(Some(vec![layout.cell(level[0])]));
        }
        self.seen.mark_dirty_around(lowest.index(), layout.reach());
        self.seen.mark_dirty_around(highest.index(), layout.reach());
        observer.count(level.len());
        self.depths[side] = (self.depths[side] + 1) % 3;
        self.next_level.resize(8 * level.len(), Node(0));

        let capacities = &self.board.capacities[..];
        let (seen, next_level) = (&mut self.seen[..capacities.len()], &mut self.next_level[..]);
        let (stamp, mut count) = (SIDES[side] | self.depths[side], 0);
        for &node in level {
            // Which moves are wide enough is pure chance, so this has no branch to mispredict.
            let (needed, mut met) = (self.width - capacities[node.index()], 0);
            for jump in 0..8 {
                let next = layout.step(node, jump);
                let (is_wide, before) = (capacities[next.index()] >= needed, seen[next.index()]);
                let is_new = is_wide & (before == 0);
                met |= before * u8::from(is_wide);
                seen[next.index()] = before | (stamp * u8::from(is_new));
                next_level[count] = next;
                count += usize::from(is_new);
            }
            if met & SIDES[1 - side] != 0 {
                return Break(self.path_through(side, layout.cell(node)));
            }
        }
        self.next_level.truncate(count);
        std::mem::swap(&mut self.levels[side], &mut self.next_level);
        Continue(())
    }
}
