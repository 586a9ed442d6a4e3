//! A subgoal graph (Uras, Koenig and Hernández, 2013), for long batches on one map.
//!
//! A best path need turn only beside a wall's outer corner. Those cells are the subgoals. A* over
//! them is guided by each one's cost from a few far-apart landmarks (Goldberg and Harrelson, 2005).

mod edges;
mod search;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

pub(super) use self::edges::EdgeFinder;
use self::search::{Adjacency, Edge, VertexSearch};
use crate::map::Cell;
use crate::search::raster::Cost;
use crate::search::{Observer, Pool, Pooled, Step, Stepper};

const LANDMARKS: usize = 8;

/// A vertex's cost from each landmark, or as much as fits. None straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct LandmarkCosts([u32; LANDMARKS]);

pub(super) struct SubgoalGraph {
    finder: EdgeFinder,
    adjacency: Adjacency,
    landmark_costs: Vec<LandmarkCosts>,
    searches: Pool<VertexSearch>,
    level: Level,
}

impl SubgoalGraph {
    pub fn new(finder: EdgeFinder, queries: &[(Cell, Cell)], level: Level) -> Self {
        let mut edges = Vec::with_capacity(4 * finder.subgoals.len());
        // Only for the newer instructions that count and shift bits.
        dispatch!(level, _simd => for (&cell, vertex) in finder.subgoals.iter().zip(0..) {
            finder.scan(cell, 1, false, |edge| edges.push((vertex, edge)));
        });
        let adjacency = Adjacency::new(finder.subgoals.len(), &edges);
        let longest = queries.iter().max_by_key(|(start, goal)| start.distance_squared(*goal));
        let first = longest.map_or_default(|&(start, _)| finder.edges(start, level));
        let searches = Pool::default();
        let landmark_costs =
            dispatch!(level, _simd => place_landmarks(&adjacency, first, &mut searches.take()));
        Self { finder, adjacency, landmark_costs, searches, level }
    }

    pub fn search(self: &Arc<Self>, start: Cell, goal: Cell) -> SubgoalSearch {
        let is_direct = self.finder.is_clear(start, goal);
        let edges_of =
            |end| if is_direct { Vec::new() } else { self.finder.edges(end, self.level) };
        let mut search = self.searches.take();
        let bucket_width = self.adjacency.least_cost / 2;
        search.begin(&self.adjacency, &edges_of(start), edges_of(goal), bucket_width);

        let (mut highest, mut lowest) = ([u32::MAX; LANDMARKS], [0; LANDMARKS]);
        for edge in search.goal_edges() {
            let (costs, last) = (self.landmark_costs[edge.to()].0, capped(edge.cost()));
            highest = std::array::from_fn(|it| highest[it].min(costs[it].saturating_add(last)));
            lowest = std::array::from_fn(|it| lowest[it].max(costs[it].saturating_sub(last)));
        }
        SubgoalSearch { graph: self.clone(), start, goal, is_direct, highest, lowest, search }
    }
}

/// Places each landmark as far as it can from those before it. The first is where `landmark` leads.
#[inline(always)]
fn place_landmarks(
    adjacency: &Adjacency,
    mut landmark: Vec<Edge>,
    search: &mut VertexSearch,
) -> Vec<LandmarkCosts> {
    let mut all = vec![LandmarkCosts([u32::MAX; LANDMARKS]); adjacency.vertex_count()];
    for number in 0..LANDMARKS {
        search.begin(adjacency, &landmark, Vec::new(), adjacency.mean_cost / 2);
        while search.expand_some(adjacency, Edge::cost).is_some() {}
        let mut farthest = None;
        for (LandmarkCosts(costs), vertex) in all.iter_mut().zip(0..) {
            if let Some(cost) = search.cost(vertex) {
                let to_nearest = costs.iter().copied().fold(capped(cost), u32::min);
                costs[number] = capped(cost);
                farthest = farthest.max(Some((to_nearest, vertex)));
            }
        }
        landmark = Vec::from_iter(farthest.map(|(_, vertex)| Edge::new(vertex, 0)));
    }
    all
}

fn capped(cost: Cost) -> u32 {
    cost.min(u32::MAX.into()) as u32
}

pub(super) struct SubgoalSearch {
    graph: Arc<SubgoalGraph>,
    start: Cell,
    goal: Cell,
    is_direct: bool,
    /// By the triangle inequality, a vertex whose cost from a landmark is above `highest` or below
    /// `lowest` is at least that much away from the goal.
    highest: [u32; LANDMARKS],
    lowest: [u32; LANDMARKS],
    search: Pooled<VertexSearch>,
}

impl SubgoalSearch {
    #[inline(always)]
    fn expand<V: Simd>(&mut self, simd: V, observer: &mut Observer) -> Step {
        let (graph, goal) = (&*self.graph, self.goal);
        let (finder, landmark_costs) = (&graph.finder, &graph.landmark_costs[..]);
        let [highest, lowest] = [self.highest, self.lowest].map(|it| u32x8::simd_from(simd, it));
        while observer.has_budget() {
            let expanded = self.search.expand_some(
                &graph.adjacency,
                #[inline(always)]
                |path: Edge| {
                    let here = u32x8::simd_from(simd, landmark_costs[path.to()].0);
                    let gaps = (highest - here.min(highest)).max(here - here.min(lowest));
                    let direct = finder.metric.distance(finder.subgoals[path.to()].span(goal));
                    path.cost() + direct.max(gaps.reduce_max().into())
                },
            );
            let Some(expanded) = expanded else {
                return Break(self.search.best_path().map(|vertices| {
                    let turns = vertices.into_iter().map(|vertex| finder.subgoals[vertex]);
                    [self.start].into_iter().chain(turns).chain([goal]).collect()
                }));
            };
            observer.count(expanded);
        }
        Continue(())
    }
}

impl Stepper for SubgoalSearch {
    fn step(&mut self, observer: &mut Observer) -> Step {
        if self.is_direct {
            observer.count(1);
            return Break(Some(vec![self.start, self.goal]));
        }
        dispatch!(self.graph.level, simd => self.expand(simd, observer))
    }
}
