//! The three-part hand method that the exact search improves on.

use std::cmp::Reverse;
use std::sync::Arc;

use super::board::{Board, ByFlow, ByMoves, Width, flow};
use crate::map::{Bits, Cell};
use crate::search::algorithms::breadth_first::BreadthFirst;
use crate::search::algorithms::walk::{Decision, Walk};
use crate::search::raster::RasterSpace;
use crate::search::{
    Algorithm, Engine, Labels, Method, Observer, Query, Route, Stepper, TwoPasses, Unwatched,
};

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
    pub(super) fn new(board: &Arc<Board>, source: Cell, sink: Cell, engine: &Engine) -> Self {
        let route = |algorithm: Algorithm| {
            let query = Query { start: source, goal: Some(sink), method: algorithm.into() };
            let cells = start(board.clone(), query, sink, engine).finish()?;
            Some(Route { cost: flow(board.narrowest(&cells)), cells, waypoints: Vec::new() })
        };
        Self {
            best_at_source: best_move(board, source).map(flow),
            best_at_sink: best_move(board, sink).map(flow),
            quick: route(Algorithm::Quick),
            pruned: route(Algorithm::PrunedDfs),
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

/// The quick path or the pruned search. Both first count the moves from the sink.
pub(super) fn start(
    board: Arc<Board>,
    query: Query,
    sink: Cell,
    engine: &Engine,
) -> Box<dyn Stepper> {
    let backward = Query { start: sink, goal: Some(query.start), method: Method::default() };
    let space = ByMoves { board: board.clone(), least: 0 }.with_method(backward.method);
    let counting = BreadthFirst::new(space, backward, &engine.scratch, &mut Observer::default());
    Box::new(TwoPasses::new(Unwatched(counting), move |Unwatched(counted), found, observer| {
        let space = ByFlow(board.clone()).with_method(query.method);
        let quick = found.map(|_| quick_path(&board, &counted.labels, query.start, sink));
        match quick {
            Some(quick) if query.method.algorithm == Algorithm::PrunedDfs => {
                Box::new(Walk::new(space, query, observer, pruned_search(board, quick)))
            }
            mut quick => Box::new(Walk::new(space, query, observer, move |so_far| {
                let next = quick.as_ref().and_then(|path| path.get(so_far.len()).copied());
                next.map_or_else(|| Decision::Finish(quick.take()), Decision::Enter)
            })),
        }
    }))
}

/// Takes the move that lands nearest the sink, of those that leave the fewest moves to make.
/// Nearness alone would circle the sink for ever.
fn quick_path(board: &Board, moves_left: &Labels, source: Cell, sink: Cell) -> Vec<Cell> {
    let step = |&cell: &Cell| {
        let is_nearer = |&next: &Cell| moves_left.cost(next) + 1.0 == moves_left.cost(cell);
        board.landings(cell).filter(is_nearer).min_by_key(|next| next.distance_squared(sink))
    };
    std::iter::successors(Some(source), step).collect()
}

/// The pruned search's rule. Where it fails, the quick path stands.
fn pruned_search(board: Arc<Board>, quick: Vec<Cell>) -> impl FnMut(&[Cell]) -> Decision {
    let (source, sink) = (quick[0], quick[quick.len() - 1]);
    let reference = board.narrowest(&quick);
    let ceiling = best_move(&board, source).max(best_move(&board, sink)).unwrap_or(0);
    let mut entered = Bits::clear(board.layout.size);
    move |path| {
        let cell = path[path.len() - 1];
        entered.set(cell, true);
        let distances = path.last_chunk::<3>().map(|last| last.map(|cell| cell.manhattan(sink)));
        let is_straying = distances.is_some_and(|[a, b, c]| a < b && b < c);
        let is_open =
            |&next: &Cell| !entered.contains(next) && board.width(cell, next) >= reference;
        let rank =
            |&next: &Cell| (Reverse(board.width(cell, next).min(ceiling)), next.manhattan(sink));
        match board.landings(cell).filter(is_open).min_by_key(rank) {
            _ if cell == sink => Decision::Finish(Some(path.to_vec())),
            Some(next) if !is_straying => Decision::Enter(next),
            _ if path.len() == 1 => Decision::Finish(Some(quick.clone())),
            _ => Decision::BackUp,
        }
    }
}
