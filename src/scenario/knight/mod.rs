//! A knight seeking the path of greatest flow, and among those the one of fewest moves.
//!
//! That takes two passes. One (flow, moves) label would be wrong: a wider, longer way to a cell
//! hides a narrower, shorter one that a later bottleneck makes just as good.

mod bidirectional;
mod board;
mod hand;
mod widest;

use std::sync::Arc;

use rand::RngExt;

use self::bidirectional::WidestFromBothEnds;
use self::board::{Board, ByFlow, ByMoves, Width, flow};
pub use self::hand::HandMethod;
use self::widest::WidestPath;
use super::declaration::Declaration;
use super::prepared::{Edit, PreparedMap, excess_moves};
use super::rules::{Corners, Rules};
use crate::map::{Bits, Cell, Layer, LayerKind, Map, Size, cell_name};
use crate::number::amount;
use crate::search::algorithms::{self, best_first::BestFirst};
use crate::search::raster::RasterSpace;
use crate::search::{
    Algorithm, Blocked, Engine, Heuristic, Known, Method, Mode, Observer, Query, Route, Stepper,
    Ties, TwoPasses,
};

pub(super) static DECLARATION: Declaration = Declaration {
    title: "Knight",
    summary: "Take a knight from the start to the goal with the greatest flow. A move carries the mean of its two squares' capacities, and a path only as much as its narrowest move.",
    measure: "flow",
    currency: "",
    wall: ("Wall", "The knight jumps walls, but cannot land on one"),
    adds_costs: false,
    layers: &[LayerKind::Capacity],
    own_algorithms: &[Algorithm::Quick, Algorithm::PrunedDfs],
    descriptions: &[
        (
            Algorithm::Dijkstra,
            "Settles the open cell with the greatest flow, then searches again for the fewest moves that keep it. It always finds a best path.",
        ),
        (
            Algorithm::Astar,
            "Finds the greatest flow, then the fewest moves that keep it, trying cells nearer the goal first. It finds a best path if the weight is not above 1.",
        ),
        (
            Algorithm::Bidirectional,
            "Finds the greatest flow, then searches from both ends for the fewest moves that keep it. It always finds a best path.",
        ),
        (
            Algorithm::Greedy,
            "Settles the cell that looks nearest to the goal, whatever its flow. It finds a path if there is one, but often not the widest.",
        ),
        (
            Algorithm::Bfs,
            "Settles cells in the order it met them, ring by ring. It finds the fewest moves, whatever their flow.",
        ),
    ],
    rules: Rules::USUAL,
    auto_corners: |_, _| Corners::Strict,
    usual_size: Size::of(10, 10),
    generate: |size, rng| {
        Map::new(size).with_capacity(Layer::from_fn(size, |_| 2 * rng.random_range(0..15_u32)))
    },
    prepare: |map, _| Ok(Arc::new(Knight(Arc::new(Board::new(map))))),
};

#[derive(Clone)]
pub(super) struct Knight(Arc<Board>);

impl Knight {
    pub fn bottleneck(&self, path: &[Cell]) -> Option<[Cell; 2]> {
        path.array_windows().copied().min_by_key(|&[from, to]| self.0.width(from, to))
    }

    pub fn hand_method(&self, source: Cell, sink: Cell, engine: &Engine) -> HandMethod {
        HandMethod::new(&self.0, source, sink, engine)
    }

    /// A pass for the greatest flow, and then the query's own algorithm for the fewest moves.
    fn in_two_passes(
        &self,
        query: Query,
        engine: &Engine,
        observer: &mut Observer,
    ) -> Box<dyn Stepper> {
        // Most bottlenecks tie, and reading order would sweep the map instead of spreading.
        let ties = if query.method.ties == Ties::Newest { Ties::Newest } else { Ties::Oldest };
        let method = Method { algorithm: Algorithm::Dijkstra, ties, ..query.method };
        let (board, for_flow) = (self.0.clone(), Query { method, ..query });
        if let (Algorithm::Auto, Some(goal)) = (query.method.algorithm, query.goal) {
            let first = WidestFromBothEnds::new(board, [query.start, goal], &engine.scratch);
            self.then_fewest_moves(first, |first, _| first.width, query, engine)
        } else if matches!(observer.mode, Mode::Watched | Mode::Timed) {
            let space = ByFlow(board.clone()).with_method(method);
            let first = BestFirst::new(space, for_flow, &engine.scratch, observer);
            let width_of = move |_, path: Vec<Cell>| match path.len() {
                1 => board.unbounded,
                _ => board.narrowest(&path),
            };
            self.then_fewest_moves(first, width_of, query, engine)
        } else {
            self.then_fewest_moves(
                WidestPath::new(board, for_flow),
                |first, _| first.width,
                query,
                engine,
            )
        }
    }

    /// `width_of` takes the first pass, so that its memory is free for the second.
    fn then_fewest_moves<First: Stepper + 'static>(
        &self,
        first: First,
        width_of: impl FnOnce(First, Vec<Cell>) -> Width + Send + Sync + 'static,
        query: Query,
        engine: &Engine,
    ) -> Box<dyn Stepper> {
        let (board, scratch) = (self.0.clone(), engine.scratch.clone());
        Box::new(TwoPasses::new(first, move |first, path, observer| {
            let Some(path) = path else { return Box::new(Known(None)) };
            let space = ByMoves { board, least: width_of(first, path) }.with_method(query.method);
            algorithms::start(space, query, &scratch, observer)
        }))
    }
}

impl PreparedMap for Knight {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        self.0.is_wall(cell).then_some(Blocked::Wall)
    }

    fn start(
        &self,
        mut query: Query,
        engine: &Engine,
        observer: &mut Observer,
    ) -> Box<dyn Stepper> {
        // The other heuristics measure a king's moves.
        if query.method.heuristic != Heuristic::Zero {
            query.method.heuristic = Heuristic::Auto;
        }
        let (board, algorithm) = (self.0.clone(), query.method.algorithm);
        let is_inexact = matches!(algorithm.about().guarantee, algorithms::Guarantee::Never(_));
        match (algorithm, query.goal) {
            (Algorithm::Quick | Algorithm::PrunedDfs, Some(sink)) => {
                hand::start(board, query, sink, engine)
            }
            _ if is_inexact => {
                let space = ByMoves { board, least: 0 }.with_method(query.method);
                algorithms::start(space, query, &engine.scratch, observer)
            }
            _ => self.in_two_passes(query, engine, observer),
        }
    }

    fn price(&self, path: &[Cell]) -> f64 {
        flow(self.0.narrowest(path))
    }

    fn combine(&self, before: f64, last: f64) -> f64 {
        before.min(last)
    }

    fn shortfall(&self, route: &Route, best: &Route) -> Option<String> {
        if route.cost < best.cost {
            let gap = amount(best.cost - route.cost);
            return Some(format!("{gap} less flow than the best, {}", amount(best.cost)));
        }
        excess_moves(route, best)
    }

    fn reachable(&self, start: Cell) -> Bits {
        Engine::reachable(&ByMoves { board: self.0.clone(), least: 0 }, start)
    }

    fn duplicate(&self) -> Arc<dyn PreparedMap> {
        Arc::new(self.clone())
    }

    fn edit(&mut self, _: &Map, edits: &[Edit]) -> bool {
        let board = Arc::make_mut(&mut self.0);
        edits.iter().for_each(|edit| board.set(edit.cell, edit.after));
        true
    }

    fn route_facts(&self, route: &Route) -> Vec<(&'static str, String)> {
        let name = |cell| cell_name(cell, self.0.layout.size);
        let capacity = |cell| amount(flow(self.0.width(cell, cell)));
        self.bottleneck(&route.cells).map_or_default(|[from, to]| {
            vec![
                ("Bottleneck", format!("{} to {}", name(from), name(to))),
                ("Its capacity", format!("({} + {}) / 2", capacity(from), capacity(to))),
            ]
        })
    }
}
