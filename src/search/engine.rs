//! Chooses between the plain algorithms and the bucketed Dijkstra on a raster.

use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::Level;

use super::algorithms::{self, best_first::BestFirst};
use super::bucketed::{BucketedAstar, BucketedDijkstra, MAX_MOVE_COST, VectorSpace};
use super::raster::{RasterSpace, directions_in, real};
use super::{Algorithm, Estimate, Method, Mode, Observer, Query, Scratch, Stepper, Ties};
use crate::map::{Bits, Cell, Layer};

/// What the searches on one map share: their spare memory, the CPU's vector instructions, and the
/// estimates that were set by hand.
#[derive(Clone)]
pub(crate) struct Engine {
    pub scratch: Scratch,
    pub level: Level,
    pub estimates: Arc<[Estimate]>,
}

impl Default for Engine {
    fn default() -> Self {
        Self { scratch: Scratch::default(), level: Level::new(), estimates: Arc::default() }
    }
}

impl Engine {
    /// One of the general algorithms, by the bucketed Dijkstra where that gives the same answer.
    pub fn start<S: VectorSpace>(
        &self,
        space: &S,
        query: Query,
        observer: &mut Observer,
    ) -> Box<dyn Stepper> {
        let Query { start, goal, method } = query;
        let can_bucket = !observer.is_watching() && space.max_cost() <= MAX_MOVE_COST;
        match (method.algorithm, goal) {
            (Algorithm::Auto, Some(goal)) if can_bucket => {
                Box::new(BucketedDijkstra::over_reduced_costs(space, start, goal, self))
            }
            (Algorithm::Auto | Algorithm::Dijkstra, _)
                if can_bucket && method.ties == Ties::LowestH =>
            {
                Box::new(BucketedDijkstra::new(space, start, goal, self))
            }
            // Its buckets can be far larger than a frame's budget.
            (Algorithm::Astar, Some(goal))
                if can_bucket
                    && observer.mode == Mode::Whole
                    && self.estimates.is_empty()
                    && BucketedAstar::suits(space, method) =>
            {
                Box::new(BucketedAstar::new(space, start, goal, self))
            }
            _ => {
                let estimates =
                    if method.algorithm.uses_heuristic() { &*self.estimates } else { &[] };
                let space = space.with_estimates(method, estimates);
                algorithms::start(space, query, &self.scratch, observer)
            }
        }
    }

    /// The least cost from `start` to every cell or, `inward`, to it; infinite where there is no path.
    pub fn cost_surface<S: VectorSpace>(&self, space: &S, start: Cell, inward: bool) -> Layer<f32> {
        let space = if inward { &space.reversed() } else { space };
        let layout = space.layout();
        let read = |cost: f64| space.reading(cost).value as f32;
        if space.max_cost() > MAX_MOVE_COST {
            let query = Query { start, goal: None, method: Method::default() };
            let space = space.with_method(query.method);
            let mut search = BestFirst::new(space, query, &self.scratch, &mut Observer::default());
            search.finish();
            return Layer::from_fn(layout.size, |cell| read(search.frontier.labels.cost(cell)));
        }
        let mut costs = vec![f32::INFINITY; layout.size.area()];
        BucketedDijkstra::new(space, start, None, self)
            .cover(|node, cost| costs[layout.size.index(layout.cell(node))] = read(real(cost)));
        Layer::new(layout.size, costs)
    }

    /// The cells that can be reached from `start`.
    pub fn reachable(space: &impl RasterSpace, start: Cell) -> Bits {
        let layout = space.layout();
        let mut reached = Bits::clear(layout.size);
        reached.set(start, true);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for direction in directions_in(space.moves(layout.node(cell)).allowed) {
                let (dx, dy) = layout.deltas[direction];
                let next = cell.moved(dx, dy);
                if !reached.contains(next) {
                    reached.set(next, true);
                    queue.push_back(next);
                }
            }
        }
        reached
    }
}
