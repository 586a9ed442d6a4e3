//! The plain Dijkstra's first pass, in half its memory. That pass's open list can hold most of the board.
//!
//! A node's label is its place in line, and the open list is a tournament tree over the labels
//! themselves, which takes a seventh more however many are open. It finds a width but no path.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::board::{Board, Width};
use crate::search::raster::Node;
use crate::search::{Method, Observer, Query, Step, Stepper, Ties};

/// One more than the width, above the tie. Zero is unreached and a final label is negative, so the
/// greatest goes next.
type Label = i64;
const FINAL: Label = Label::MIN;
/// A cache line of labels.
const FAN_OUT: usize = 8;

fn label(width: Width, tie: u32) -> Label {
    (Label::from(width) + 1) << 32 | Label::from(tie)
}

fn width_of(label: Label) -> Width {
    (((label & !FINAL) >> 32) - 1) as Width
}

pub(super) struct WidestPath {
    board: Arc<Board>,
    goal: Option<Node>,
    method: Method,
    /// The labels, and then level after level of the greatest of each few below.
    levels: Vec<Vec<Label>>,
    /// Where the oldest goes first, nodes that are reached at no loss wait here, which is quicker.
    unnarrowed: VecDeque<Node>,
    /// Of the node last settled.
    pub width: Width,
    age: u32,
}

impl WidestPath {
    pub fn new(board: Arc<Board>, Query { start, goal, method }: Query) -> Self {
        let layout = board.layout;
        let above = |&len: &usize| (len > FAN_OUT).then(|| len.div_ceil(FAN_OUT));
        let lengths = std::iter::successors(Some(layout.node_count()), above);
        let levels = lengths.map(|len| vec![0; len.next_multiple_of(FAN_OUT)]).collect();
        let (goal, width) = (goal.map(|goal| layout.node(goal)), board.unbounded);
        let unnarrowed = VecDeque::from([layout.node(start)]);
        let mut search = Self { board, goal, method, levels, unnarrowed, width, age: 0 };
        search.set(layout.node(start), label(width, 0) | FINAL);
        search
    }

    fn set(&mut self, node: Node, label: Label) {
        let (mut place, mut greatest) = (node.index(), label);
        for level in &mut self.levels {
            if std::mem::replace(&mut level[place], greatest) == greatest {
                return;
            }
            place /= FAN_OUT;
            greatest = level[place * FAN_OUT..][..FAN_OUT].iter().copied().fold(0, Label::max);
        }
    }

    fn pop(&mut self) -> Option<Node> {
        let best = self.levels.last()?.iter().copied().fold(0, Label::max);
        // One of this width that is in the tree is older than all that wait outside it.
        if width_of(best) < self.width && !self.unnarrowed.is_empty() {
            return self.unnarrowed.pop_front();
        }
        let mut place = (best > 0).then_some(0)?;
        for level in self.levels.iter().rev() {
            place = place * FAN_OUT + level[place * FAN_OUT..].iter().position(|&it| it == best)?;
        }
        self.width = width_of(best);
        self.set(Node(place as u32), best | FINAL);
        Some(Node(place as u32))
    }
}

impl Stepper for WidestPath {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let Some(node) = self.pop() else { return Break(None) };
        observer.count(1);
        if Some(node) == self.goal {
            return Break(Some(Vec::new()));
        }
        let widths = self.board.widths(node);
        for jump in self.method.order.directions().map(|direction| direction.index()) {
            let (next, width) = (self.board.layout.step(node, jump), widths[jump].min(self.width));
            if width <= width_of(self.levels[0][next.index()]) {
                continue;
            }
            self.age += 1;
            match self.method.ties {
                Ties::Newest => self.set(next, label(width, self.age)),
                _ if width < self.width => self.set(next, label(width, !self.age)),
                _ => {
                    self.set(next, label(width, 0) | FINAL);
                    self.unnarrowed.push_back(next);
                }
            }
        }
        Continue(())
    }
}
