//! The knight's fastest exact method: both passes run from both ends, and stop when they meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Width};
use crate::map::Cell;
use crate::search::{Ending, Engine, Node};

/// A node's byte has one of these bits for the end that reached it.
const SIDES: [u8; 2] = [4, 8];
/// Its low bits are its depth modulo 3, which is enough to tell nearer neighbours from farther.
const DEPTH: u8 = 3;

pub(super) fn solve(board: &Board, engine: &Engine, start: Cell, goal: Cell) -> Ending {
    if start == goal {
        return Ending::after(1, Some(vec![start]));
    }

    let mut passes =
        Passes { board, ends: [start, goal], expanded: 0, touched: Default::default() };
    let run = |passes: &mut Passes, pass: &mut dyn FnMut(&mut Passes, &mut [u8])| {
        let mut seen = engine.scratch.zeroed(board.layout.node_count());
        pass(passes, &mut seen[..board.layout.node_count()]);
        std::mem::take(&mut passes.touched)
            .into_iter()
            .for_each(|node| seen.wrote_near(node.index(), board.layout.reach()));
    };
    let (mut width, mut path) = (None, None);
    run(&mut passes, &mut |passes, seen| width = passes.greatest_width(seen));
    if let Some(width) = width {
        run(&mut passes, &mut |passes, seen| path = passes.fewest_moves(seen, width));
    }
    Ending::after(passes.expanded, path)
}

struct Passes<'a> {
    board: &'a Board,
    ends: [Cell; 2],
    expanded: usize,
    /// The lowest and highest nodes expanded.
    touched: Vec<Node>,
}

impl Passes<'_> {
    /// Each end heads greedily for the other by moves of the width hoped for. The hope is lowered
    /// only when an end is shut in, and only as far as its widest way out.
    fn greatest_width(&mut self, seen: &mut [u8]) -> Option<Width> {
        let layout = &self.board.layout;
        let mut ready: [BinaryHeap<Reverse<(u64, Node)>>; 2] = Default::default();
        let mut too_narrow =
            self.ends.map(|end| BinaryHeap::from([(self.board.unbounded, layout.node(end))]));
        let mut hope = self.board.unbounded;
        let (mut lowest, mut highest) = (Node(u32::MAX), Node(0));
        let met = 'search: loop {
            for side in 0..2 {
                let node = match ready[side].pop() {
                    Some(Reverse((_, node))) => node,
                    None => match std::iter::from_fn(|| too_narrow[side].pop())
                        .find(|(_, node)| seen[node.index()] != SIDES[side])
                    {
                        Some((width, node)) => {
                            hope = hope.min(width);
                            node
                        }
                        None => break 'search false,
                    },
                };
                (lowest, highest) = (lowest.min(node), highest.max(node));
                if seen[node.index()] == SIDES[1 - side] {
                    break 'search true;
                }
                seen[node.index()] = SIDES[side];
                self.expanded += 1;
                for (lane, width) in self.board.widths(node).into_iter().enumerate() {
                    let next = layout.step(node, lane);
                    if width < 0 || seen[next.index()] == SIDES[side] {
                        continue;
                    } else if width < hope {
                        too_narrow[side].push((width, next));
                    } else if seen[next.index()] != 0 {
                        break 'search true;
                    } else {
                        seen[next.index()] = SIDES[side];
                        ready[side].push(Reverse((
                            layout.cell(next).distance_squared(self.ends[1 - side]),
                            next,
                        )));
                    }
                }
            }
        };
        self.touched = vec![lowest, highest];
        met.then_some(hope)
    }

    /// Breadth first by moves of at least `width`, a whole level of the smaller side at a time.
    fn fewest_moves(&mut self, seen: &mut [u8], width: Width) -> Option<Vec<Cell>> {
        let (layout, capacities) = (&self.board.layout, &self.board.capacities[..seen.len()]);
        let mut levels = self.ends.map(|end| vec![layout.node(end)]);
        (0..2).for_each(|side| seen[levels[side][0].index()] = SIDES[side]);
        let (mut depths, mut next_level) = ([0; 2], Vec::new());
        let (mut lowest, mut highest) =
            (levels[0][0].min(levels[1][0]), levels[0][0].max(levels[1][0]));
        let meeting = 'search: loop {
            let side = usize::from(levels[1].len() < levels[0].len());
            if levels[side].is_empty() {
                break None;
            }
            depths[side] = (depths[side] + 1) % 3;
            let (stamp, mut count) = (SIDES[side] | depths[side], 0);
            next_level.resize(8 * levels[side].len(), Node(0));
            self.expanded += levels[side].len();
            for &node in &levels[side] {
                (lowest, highest) = (lowest.min(node), highest.max(node));
                let (needed, mut met) = (width - capacities[node.index()], 0);
                for lane in 0..8 {
                    let next = layout.step(node, lane);
                    let (is_wide, before) =
                        (capacities[next.index()] >= needed, seen[next.index()]);
                    let is_new = is_wide & (before == 0);
                    met |= before * u8::from(is_wide);
                    seen[next.index()] = before | (stamp * u8::from(is_new));
                    next_level[count] = next;
                    count += usize::from(is_new);
                }
                if met & SIDES[1 - side] != 0 {
                    break 'search Some((side, layout.cell(node)));
                }
            }
            next_level.truncate(count);
            std::mem::swap(&mut levels[side], &mut next_level);
        };
        self.touched = vec![lowest, highest];

        let (side, near) = meeting?;
        let stamp = |cell: Cell| seen[layout.node(cell).index()];
        let next_to = |cell: Cell, wanted: u8| {
            self.board
                .landings(cell)
                .find(|&next| self.board.width(cell, next) >= width && stamp(next) == wanted)
        };
        let home = |cell| {
            let nearer = move |&cell: &Cell| {
                next_to(cell, stamp(cell) & !DEPTH | (((stamp(cell) & DEPTH) + 2) % 3))
            };
            std::iter::successors(Some(cell), nearer)
        };
        let mut path: Vec<Cell> = home(near).collect();
        path.reverse();
        path.extend(home(next_to(near, SIDES[1 - side] | depths[1 - side])?));
        if side == 1 {
            path.reverse();
        }
        Some(path)
    }
}
