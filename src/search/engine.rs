//! Chooses between the plain algorithms and the bucketed Dijkstra on a raster.

use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::Level;

use super::algorithms::best_first::Frontier;
use super::bucketed::{BucketedAstar, BucketedDijkstra, MAX_MOVE_COST, VectorSpace};
use super::raster::RasterSpace;
use super::spread::{Recorder, Spread, Surfaces};
use super::{
    Algorithm, Estimate, Mode, Observer, Policy, Query, Scratch, SearchSpace, Stepper, Ties,
    algorithms,
};
use crate::Cancelled;
use crate::map::{Bits, Cell};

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

    pub fn spread<S: VectorSpace>(&self, space: &S, spread: Spread) -> Result<Surfaces, Cancelled> {
        let space = if spread.is_inward { &space.reversed() } else { space };
        let mut recorder = Recorder::new(spread, *space.layout());
        if space.max_cost() <= MAX_MOVE_COST {
            BucketedDijkstra::spread(space, spread.starts, self, &mut recorder);
        } else {
            self.spread_plainly(space, spread.starts, &mut recorder);
        }
        recorder.finish()
    }

    /// By the plain Dijkstra, for costs that are too unlike for the bucketed one.
    fn spread_plainly(&self, raster: &impl RasterSpace, starts: &[Cell], recorder: &mut Recorder) {
        let query = Query { start: starts[0], goal: None, method: Algorithm::Dijkstra.into() };
        let (space, layout) = (&*raster.with_method(query.method), raster.layout());
        let mut frontier = Frontier::new(space, Policy::Cost, query, &self.scratch);
        for &start in starts {
            frontier.relax(space, start, 0.0, start);
        }
        while recorder.wants_more()
            && let Some(cell) = frontier.pop()
        {
            let (node, cost) = (layout.node(cell), frontier.labels.close(cell));
            recorder.record(node, space.reading(cost).value);
            if let Some(parent) = frontier.labels.parent(cell) {
                recorder.record_parent(node, layout.node(parent));
            }
            for (next, move_cost) in space.neighbours(cell) {
                frontier.relax(space, next, cost + move_cost, cell);
            }
        }
    }

    /// The cells that can be reached from `start`.
    pub fn reachable(space: &impl RasterSpace, start: Cell) -> Bits {
        let space = space.with_method(Algorithm::Bfs.into());
        let mut reached = Bits::clear(space.size());
        reached.set(start, true);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for (next, _) in space.neighbours(cell) {
                if !reached.contains(next) {
                    reached.set(next, true);
                    queue.push_back(next);
                }
            }
        }
        reached
    }
}
