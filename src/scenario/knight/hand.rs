//! The three-part hand method that the exact search improves on.

use std::cmp::Reverse;
use std::sync::Arc;

use super::board::{Board, ByMoves, Width};
use crate::map::{Cell, Layer};
use crate::scenario::Route;
use crate::search::{Ends, Engine, Kernel, Method, Policy, Stride};

/// What the hand method finds between a source and a sink.
#[derive(Clone, Debug, PartialEq)]
pub struct HandMethod {
    /// The capacity of the best move at the source, if it has a move.
    pub best_at_source: Option<f64>,
    /// The same at the sink.
    pub best_at_sink: Option<f64>,
    /// The quick path, whose flow is the reference flow.
    pub quick: Option<Route>,
    /// What the pruned search ends with.
    pub pruned: Option<Route>,
}

impl HandMethod {
    pub(super) fn new(board: &Arc<Board>, engine: &Engine, source: Cell, sink: Cell) -> Self {
        let flow = |width: Width| f64::from(width) / 2.0;
        let route = |cells: Vec<Cell>| Route { cost: flow(board.narrowest(&cells)), cells };
        let quick = quick_path(board, engine, source, sink);
        Self {
            best_at_source: best_move(board, source).map(flow),
            best_at_sink: best_move(board, sink).map(flow),
            pruned: quick.clone().map(|quick| route(pruned_search(board, quick).1)),
            quick: quick.map(route),
        }
    }

    /// The larger of the two best moves, which the hand method takes as its ceiling.
    pub fn ceiling(&self) -> Option<f64> {
        Some(self.best_at_source?.max(self.best_at_sink?))
    }

    /// The smaller, which no path of one move or more can beat.
    pub fn bound(&self) -> Option<f64> {
        Some(self.best_at_source?.min(self.best_at_sink?))
    }
}

fn best_move(board: &Board, cell: Cell) -> Option<Width> {
    board.landings(cell).map(|next| board.width(cell, next)).max()
}

/// Takes the move that lands nearest the sink, of those that leave the fewest moves to make.
/// Nearness alone would circle the sink for ever.
pub(super) fn quick_path(
    board: &Arc<Board>,
    engine: &Engine,
    source: Cell,
    sink: Cell,
) -> Option<Vec<Cell>> {
    let space = ByMoves { board: board.clone(), least: 0 };
    let mut from_sink = engine.ordered(
        &space,
        Policy::Queue,
        Ends { start: sink, goal: Some(source) },
        Method::default(),
    );
    from_sink.advance(&mut { usize::MAX }, None)?.path?;
    let moves_left = |cell| from_sink.cost(board.layout.node(cell));
    let step = |&cell: &Cell| {
        let fewer = Some(moves_left(cell)?.checked_sub(1)?);
        board
            .landings(cell)
            .filter(|&next| moves_left(next) == fewer)
            .min_by_key(|next| next.distance_squared(sink))
    };
    Some(std::iter::successors(Some(source), step).collect())
}

/// What the pruned search did, and the path it ends with.
pub(super) fn pruned_search(board: &Board, quick: Vec<Cell>) -> (Vec<Stride>, Vec<Cell>) {
    let (source, sink) = (quick[0], quick[quick.len() - 1]);
    let reference = board.narrowest(&quick);
    let ceiling = best_move(board, source).max(best_move(board, sink)).unwrap_or(0);
    let mut entered = Layer::filled(board.layout.size, false);
    entered.set(source, true);
    let (mut trail, mut strides) = (vec![source], vec![Stride::Enter(source)]);
    while let Some(&cell) = trail.last().filter(|&&cell| cell != sink) {
        let is_straying = trail
            .last_chunk::<3>()
            .is_some_and(|last| last.map(|cell| cell.manhattan(sink)).is_sorted_by(|a, b| a < b));
        let open = board
            .landings(cell)
            .filter(|&next| !is_straying && !entered[next] && board.width(cell, next) >= reference);
        match open.min_by_key(|&next| {
            (Reverse(board.width(cell, next).min(ceiling)), next.manhattan(sink))
        }) {
            Some(next) => {
                entered.set(next, true);
                trail.push(next);
                strides.push(Stride::Enter(next));
            }
            None if trail.len() == 1 => return (strides, quick),
            None => {
                trail.pop();
                strides.push(Stride::BackUp);
            }
        }
    }
    (strides, trail)
}
