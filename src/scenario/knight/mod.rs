//! A knight seeking the path of greatest flow, and among those the one of fewest moves.
//!
//! That takes two passes. One (flow, moves) label would be wrong: a wider, longer way to a cell
//! hides a narrower, shorter one that a later bottleneck makes just as good.

mod board;
mod hand;
mod meeting;

use std::sync::Arc;

use self::board::{Board, ByFlow, ByMoves};
pub use self::hand::{HandMethod, bottleneck};
use super::rulebook::{Blocked, Rulebook};
use crate::map::{Cell, Map, Regions};
use crate::search::{
    Algorithm, AnyKernel, AtOnce, Ends, Engine, Heuristic, Method, Policy, Stride, Ties, TwoPass,
    Walk,
};

pub(super) struct Knight(Arc<Board>);

impl Knight {
    pub fn new(map: &Map) -> Self {
        Self(Arc::new(Board::new(map)))
    }

    fn by_hand(
        &self,
        engine: &Engine,
        source: Cell,
        sink: Cell,
        algorithm: Algorithm,
    ) -> AnyKernel {
        let (strides, path) = match hand::quick_path(&self.0, engine, source, sink) {
            None => (vec![Stride::Enter(source)], None),
            Some(quick) if algorithm == Algorithm::Quick => {
                (quick.iter().copied().map(Stride::Enter).collect(), Some(quick))
            }
            Some(quick) => {
                let (strides, path) = hand::pruned_search(&self.0, quick);
                (strides, Some(path))
            }
        };
        Box::new(Walk::new(ByFlow(self.0.clone()), strides, path))
    }
}

impl Rulebook for Knight {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        self.0.is_wall(cell).then_some(Blocked::Wall)
    }

    fn kernel(&self, engine: &Engine, ends: Ends, method: Method) -> AnyKernel {
        let (board, engine) = (self.0.clone(), engine.clone());
        // The other heuristics measure a king's moves.
        let method = Method {
            heuristic: if method.heuristic == Heuristic::Zero {
                Heuristic::Zero
            } else {
                Heuristic::Auto
            },
            ..method
        };
        match (method.algorithm, ends.goal) {
            (Algorithm::Auto, Some(goal)) => {
                Box::new(AtOnce(move || meeting::solve(&board, &engine, ends.start, goal)))
            }
            (Algorithm::Quick | Algorithm::PrunedDfs, Some(goal)) => {
                self.by_hand(&engine, ends.start, goal, method.algorithm)
            }
            (Algorithm::Greedy | Algorithm::Bfs | Algorithm::Dfs, _) => {
                engine.in_order(&ByMoves { board, least: 0 }, ends, method)
            }
            _ => {
                // Most flows tie, and reading order would sweep the board instead of spreading.
                let spreading = Method {
                    ties: if method.ties == Ties::Newest { Ties::Newest } else { Ties::Oldest },
                    ..method
                };
                let by_flow = ByFlow(board.clone());
                let widest = engine.ordered(&by_flow, Policy::Cost, ends, spreading);
                Box::new(TwoPass::new(widest, move |widest: crate::search::Ordered<ByFlow>| {
                    let cost = ends.goal.and_then(|goal| widest.cost(board.layout.node(goal)));
                    drop(widest);
                    engine.in_order(
                        &ByMoves { least: by_flow.width(cost.unwrap_or(0)), board },
                        ends,
                        method,
                    )
                }))
            }
        }
    }

    fn price(&self, path: &[Cell]) -> f64 {
        f64::from(self.0.narrowest(path)) / 2.0
    }

    fn combine(&self, before: f64, last: f64) -> f64 {
        before.min(last)
    }

    fn overestimates(&self, _: Heuristic) -> bool {
        false
    }

    fn regions(&self) -> Option<Regions> {
        None
    }
}
