//! A knight seeking the path of greatest flow, and among those the one of fewest moves.
//!
//! That takes two passes. One (flow, moves) label would be wrong: a wider, longer way to a cell
//! hides a narrower, shorter one that a later bottleneck makes just as good.

mod board;
mod hand;
mod meeting;

use std::sync::Arc;

use self::board::{Board, ByFlow, ByMoves};
pub use self::hand::HandMethod;
use super::rulebook::{Blocked, Rulebook};
use super::{Graph, Route};
use crate::map::typed::cell_name;
use crate::map::{Cell, Map, Regions};
use crate::number::amount;
use crate::search::{
    Algorithm, AnyKernel, AtOnce, Ends, Engine, Heuristic, Method, Stride, Tournament, TwoPass,
    Walk,
};

pub(super) struct Knight(Arc<Board>);

impl Knight {
    pub fn new(map: &Map) -> Self {
        Self(Arc::new(Board::new(map)))
    }

    fn bottleneck(&self, path: &[Cell]) -> Option<[Cell; 2]> {
        path.array_windows().copied().min_by_key(|&[from, to]| self.0.width(from, to))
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

impl Graph {
    /// The first of a knight's path's narrowest moves. `None` in other scenarios.
    pub fn bottleneck(&self, path: &[Cell]) -> Option<[Cell; 2]> {
        self.rulebook_as::<Knight>()?.bottleneck(path)
    }

    /// Works the knight's hand method. `None` in other scenarios, or unless both cells are free.
    pub fn hand_method(&self, source: Cell, sink: Cell) -> Option<HandMethod> {
        let Knight(board) = self.rulebook_as()?;
        self.check_end(source).and(self.check_end(sink)).ok()?;
        Some(HandMethod::new(board, &self.engine, source, sink))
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
                let by_flow = ByFlow(board.clone());
                let widest = Tournament::new(by_flow.clone(), ends, method, &engine.scratch);
                Box::new(TwoPass::new(widest, move |widest: Tournament<ByFlow>| {
                    let least = by_flow.width(widest.cost_of_goal()?);
                    drop(widest);
                    Some(engine.in_order(&ByMoves { board, least }, ends, method))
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

    fn particulars(&self, route: &Route) -> Vec<(&'static str, String)> {
        let name = |cell| cell_name(cell, self.0.layout.size);
        let capacity = |cell| amount(f64::from(self.0.width(cell, cell)) / 2.0);
        let facts = |[from, to]: [Cell; 2]| {
            vec![
                ("Bottleneck", format!("{} to {}", name(from), name(to))),
                ("Its capacity", format!("({} + {}) / 2", capacity(from), capacity(to))),
            ]
        };
        self.bottleneck(&route.cells).map_or(Vec::new(), facts)
    }

    fn overestimates(&self, _: Heuristic) -> bool {
        false
    }

    fn regions(&self) -> Option<Regions> {
        None
    }
}
