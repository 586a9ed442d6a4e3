//! Dijkstra a bucket at a time (Dial's algorithm), relaxing each node's eight moves in one vector.
//!
//! A bucket is as wide as the cheapest move, so nothing in it can improve anything else in it and it
//! needs no order. Over [reduced costs](reduced_costs) moves can be free, and a bucket is then taken
//! again and again until it stays empty. It has no steps to show, so watched searches never use it.

mod astar;
mod queue;
mod reduced_costs;
mod space;
mod state;

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{Level, dispatch, prelude::*};

pub(super) use self::astar::BucketedAstar;
use self::reduced_costs::is_easier_near;
use self::space::BATCH;
pub(crate) use self::space::{MAX_MOVE_COST, MoveVector, VectorSpace};
use self::state::{Costs, SearchState};
use super::raster::{Node, real};
use super::spread::Recorder;
use super::{Engine, Observer, Step, Stepper};
use crate::map::Cell;

pub(crate) struct BucketedDijkstra<S> {
    state: SearchState<S>,
    level: Level,
    goal: Option<Node>,
    /// Whether it runs from the goal to the start.
    is_backward: bool,
}

impl<S: VectorSpace> BucketedDijkstra<S> {
    /// It ends with the path and the count that the plain Dijkstra has with its default ties.
    pub fn new(space: &S, start: Cell, goal: Option<Cell>, engine: &Engine) -> Self {
        let state = SearchState::new(Costs::plain(space), start, &engine.scratch);
        let goal = goal.map(|goal| space.layout().node(goal));
        Self { state, level: engine.level, goal, is_backward: false }
    }

    /// A*, with no order inside a bucket.
    pub fn over_reduced_costs(space: &S, start: Cell, goal: Cell, engine: &Engine) -> Self {
        let is_backward = is_easier_near(space, start, goal);
        let (space, start, goal) =
            if is_backward { (&space.reversed(), goal, start) } else { (space, start, goal) };
        let state = SearchState::new(Costs::reduced(space, goal), start, &engine.scratch);
        Self { state, level: engine.level, goal: Some(space.layout().node(goal)), is_backward }
    }

    /// Searches from several starts at once, for as long as the recorder wants.
    pub(super) fn spread(space: &S, starts: &[Cell], engine: &Engine, recorder: &mut Recorder) {
        let mut state = SearchState::new(Costs::plain(space), starts[0], &engine.scratch);
        starts.iter().for_each(|&start| state.add_start(start));
        let (backward, per_unit) = (state.costs.reversed(), space.reading(1.0).value);
        dispatch!(engine.level, simd => {
            let mut moves = [MoveVector::none(simd); BATCH];
            while recorder.wants_more() && state.take_bucket(simd) {
                for &node in state.bucket() {
                    recorder.record(node, real(state.cost(node)) * per_unit);
                    if recorder.wants_parents()
                        && let Some(parent) = state.parent(simd, &backward, node)
                    {
                        recorder.record_parent(node, parent);
                    }
                }
                state.relax_bucket(simd, &mut moves);
            }
        })
    }

    #[inline(always)]
    fn take_buckets<V: Simd>(&mut self, simd: V, observer: &mut Observer) -> Step {
        let mut moves = [MoveVector::none(simd); BATCH];
        while observer.has_budget() {
            let state = &mut self.state;
            let has_bucket = state.take_bucket(simd);
            if let Some(goal) = self.goal.filter(|&goal| state.is_reached(goal)) {
                if !state.costs.are_reduced() && state.is_in_bucket(goal) {
                    let place = |node: Node| (state.excess(node), node);
                    let sooner = state.bucket().iter().filter(|&&node| place(node) <= place(goal));
                    observer.count(sooner.count());
                    return Break(Some(self.path_to(goal)));
                }
                if state.excess(goal) <= 0 || !has_bucket {
                    return Break(Some(self.path_to(goal)));
                }
            }
            if !has_bucket {
                return Break(None);
            }
            state.relax_bucket(simd, &mut moves);
            let layout = state.layout();
            observer.expand_all(state.bucket().iter().map(|&node| layout.cell(node)));
        }
        Continue(())
    }

    fn path_to(&self, goal: Node) -> Vec<Cell> {
        let mut path = dispatch!(self.level, simd => self.state.path_back(simd, goal));
        if !self.is_backward {
            path.reverse();
        }
        path
    }
}

impl<S: VectorSpace> Stepper for BucketedDijkstra<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        dispatch!(self.level, simd => self.take_buckets(simd, observer))
    }
}
