//! Chooses between the plain algorithms and the bucketed Dijkstra on a raster.

use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::Level;

use super::bucketed::{BucketedAstar, BucketedDijkstra, MAX_MOVE_COST, Unrounded, VectorSpace};
use super::raster::RasterSpace;
use super::spread::{Recorder, Spread, Surfaces};
use super::{Algorithm, Estimate, Mode, Observer, Query, Scratch, Stepper, Ties, algorithms};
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
            // The buckets of these two can be far larger than a frame's budget.
            (Algorithm::Auto, _) if !can_bucket && observer.mode == Mode::Whole => {
                Box::new(Unrounded::new(space, &[start], goal, self))
            }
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
            Unrounded::new(space, spread.starts, None, self).spread(&mut recorder);
        }
        recorder.finish()
    }

    /// The cells that can be reached from `start`.
    pub fn reachable(space: &impl RasterSpace, start: Cell) -> Bits {
        let layout = space.layout();
        let mut reached = Bits::clear(layout.size);
        reached.set(start, true);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            space.each_move(layout.node(cell), |next, _| {
                let next = layout.cell(next);
                if !reached.contains(next) {
                    reached.set(next, true);
                    queue.push_back(next);
                }
            });
        }
        reached
    }
}
