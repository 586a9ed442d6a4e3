//! A scene's map made ready for searching.

use std::any::Any;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::rulebook::{Blocked, Measure, RuleError, Rulebook, Way, rulebook};
use super::search::{Journey, Outcome, Route, Search};
use super::{Scenario, Scene, catalogue};
use crate::map::{Cell, Layer, Regions, Size};
use crate::search::{Algorithm, AnyKernel, AtOnce, Ending, Ends, Engine, Heuristic, Method};
use crate::{Cancelled, Progress, memory};

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SearchError {
    /// An end is off the map or on a blocked cell.
    #[error(transparent)]
    End(#[from] EndError),
    /// The algorithm does not apply here, for the reason given.
    #[error("{0} does not apply: {1}")]
    Inapplicable(Algorithm, &'static str),
    /// The algorithm aims at a goal, and there is none.
    #[error("{0} needs a goal")]
    NeedsGoal(Algorithm),
    /// A*'s weight is not a number from 0 to 1000.
    #[error("the weight is {0}, but must be from 0 to 1000")]
    Weight(f64),
    /// There are stops on the way, in a scenario whose legs do not add up.
    #[error("stops on the way are for grids and mountains only")]
    Stops,
    /// The caller cancelled it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A cell that cannot be an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{cell} is {}; {}",
    blocked.map_or(format!("off the {size} map"), |why| why.to_string()),
    nearest_free.map_or("the map has no free cell".into(), |cell| format!("the nearest free cell is {cell}"))
)]
pub struct EndError {
    /// The cell asked for.
    pub cell: Cell,
    /// What blocks it, or `None` if it is off the map.
    pub blocked: Option<Blocked>,
    /// The nearest cell that would do.
    pub nearest_free: Option<Cell>,
    size: Size,
}

/// A map under its scenario's rules, as they were when it was made. Any number of searches, on
/// any threads, can run on one graph or its clones without disturbing each other.
///
/// ```
/// use pathscope::map::{Cell, Map, Size};
/// use pathscope::scenario::{Graph, Scenario, Scene};
/// use pathscope::search::Algorithm;
///
/// let mut map = Map::new(Size::new(5, 3)?);
/// map.set_wall(Cell::new(2, 0), true);
/// let graph = Graph::new(&Scene::new(Scenario::Grid, map))?;
///
/// let outcome = graph.solve(Cell::new(0, 0), Cell::new(4, 0), Algorithm::Auto)?;
/// assert_eq!(outcome.route.map(|route| route.cost), Some(6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Graph {
    scenario: Scenario,
    size: Size,
    pub(super) rulebook: Arc<dyn Rulebook>,
    pub(super) engine: Engine,
    regions: Arc<OnceLock<Option<Regions>>>,
}

impl Graph {
    /// Prepares a scene's map, in time proportional to its cells. The scene's ends are not used.
    pub fn new(scene: &Scene) -> Result<Self, RuleError> {
        scene.rules.check()?;
        let (scenario, size) = (scene.scenario, scene.map.size());
        memory::check(size, memory::TO_SEARCH)?;
        Ok(Self {
            scenario,
            size,
            rulebook: rulebook(scene)?,
            engine: Engine::default(),
            regions: Arc::default(),
        })
    }

    /// The scenario whose rules apply.
    pub fn scenario(&self) -> Scenario {
        self.scenario
    }

    /// The map's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What blocks a cell of the map, if anything does.
    pub fn blocked(&self, cell: Cell) -> Option<Blocked> {
        self.rulebook.blocked(cell)
    }

    /// Whether a cell can be an end.
    pub fn check_end(&self, cell: Cell) -> Result<(), EndError> {
        match self.size.contains(cell).then(|| self.blocked(cell)) {
            Some(None) => Ok(()),
            why => Err(EndError {
                cell,
                blocked: why.flatten(),
                nearest_free: self.nearest_free(cell),
                size: self.size,
            }),
        }
    }

    /// The free cell nearest to any cell, on the map or off it.
    pub fn nearest_free(&self, cell: Cell) -> Option<Cell> {
        self.size.nearest(cell, |cell| self.blocked(cell).is_none())
    }

    /// Why an algorithm does not apply here, if it does not.
    pub fn refusal(&self, algorithm: Algorithm) -> Option<&'static str> {
        if algorithm == Algorithm::Auto || self.scenario.algorithms().contains(&algorithm) {
            self.rulebook.refusal(algorithm)
        } else {
            Some(catalogue::out_of_place(algorithm))
        }
    }

    /// Whether a heuristic can exceed the true cost under these moves and costs.
    pub fn overestimates(&self, heuristic: Heuristic) -> bool {
        self.rulebook.overestimates(heuristic)
    }

    /// Whether a method applies here and is sure to find a best path.
    pub fn is_exact(&self, method: Method) -> bool {
        self.refusal(method.algorithm).is_none()
            && match method.algorithm {
                Algorithm::Auto
                | Algorithm::Dijkstra
                | Algorithm::Bidirectional
                | Algorithm::ZeroOne => true,
                Algorithm::Astar | Algorithm::Jps => {
                    method.weight <= 1.0 && !self.overestimates(method.heuristic)
                }
                _ => false,
            }
    }

    /// Of the cells that can be reached from `start`, the one closest to `goal`.
    pub fn closest_reachable(&self, start: Cell, goal: Cell) -> Option<Cell> {
        let mut search = self.watch(start, None, Algorithm::Bfs).ok()?;
        search.advance(usize::MAX);
        let reached = search.trace().phase_at(0);
        self.size.nearest(goal, |cell| reached.mark(cell).settled().is_some())
    }

    /// Why no path joins two cells, such as "the goal is across water", where a rule is the cause.
    /// It takes on trust that there is none.
    pub fn barrier(&self, start: Cell, goal: Cell) -> Option<String> {
        self.check_end(start).and(self.check_end(goal)).ok()?;
        self.rulebook.barrier(start, goal)
    }

    /// Runs a search to its end.
    pub fn solve(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Outcome, SearchError> {
        Ok(self.search(start, goal, method)?.finish(&Progress::default())?)
    }

    /// Solves each leg between consecutive stops. A single stop is a search with no goal.
    pub fn journey(
        &self,
        stops: &[Cell],
        method: Method,
        progress: &Progress,
    ) -> Result<Journey, SearchError> {
        if stops.len() > 2 && !self.scenario.adds_costs() {
            return Err(SearchError::Stops);
        }
        let solve = |(start, goal)| Ok(self.search(start, goal, method)?.finish(progress)?);
        let legs =
            Journey::legs_between(stops, method).map(solve).collect::<Result<_, SearchError>>()?;
        Ok(Journey::new(self, legs))
    }

    /// Begins a search that records nothing.
    pub fn search(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Search, SearchError> {
        let began = Instant::now();
        let kernel = self.kernel(Ends { start, goal: goal.into() }, method.into())?;
        Ok(Search::new(self, kernel, began.elapsed()))
    }

    /// Begins a search that keeps a [`Trace`](crate::search::Trace). `auto` has no steps to show,
    /// so it is replaced as by [`Method::watchable`].
    ///
    /// ```
    /// # use pathscope::{map::*, scenario::*, search::*};
    /// let graph = Graph::new(&Scene::new(Scenario::Grid, Map::new(Size::new(7, 5)?)))?;
    /// let mut search = graph.watch(Cell::new(1, 2), Cell::new(5, 2), Algorithm::Astar)?;
    /// search.advance(2);
    ///
    /// let next = search.trace().open_at(2, 1)[0];
    /// assert_eq!((next.cell, next.g.value, next.h), (Cell::new(3, 2), 2.0, Some(2.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn watch(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Search, SearchError> {
        let goal = goal.into();
        Ok(self.search(start, goal, method.into().watchable(goal.is_some()))?.watched())
    }

    /// Builds whatever tables will repay themselves over these queries. It changes no query's cost
    /// or number of moves, but for `auto` may change which of several best paths is found.
    pub fn prepare(&self, queries: &[(Cell, Cell)], algorithm: Algorithm) {
        let usable = |&(start, goal): &(Cell, Cell)| self.is_searched(start, goal, algorithm);
        let queries: Vec<_> = queries.iter().copied().filter(usable).collect();
        self.rulebook.prepare(&self.engine, &queries, algorithm);
    }

    /// What `auto` finds, where [`Graph::prepare`] has made that quicker to say than the route.
    pub(crate) fn measure(&self, start: Cell, goal: Cell) -> Option<Measure> {
        self.is_searched(start, goal, Algorithm::Auto)
            .then(|| self.rulebook.measure(start, goal))?
    }

    /// Names and values, ready to show, of what the scenario has to say about one of this graph's
    /// routes beyond its cost and moves.
    pub fn particulars(&self, route: &Route) -> Vec<(&'static str, String)> {
        self.rulebook.particulars(route)
    }

    /// The cost so far at each cell of a path that a search on this graph found.
    pub fn running_costs(&self, path: &[Cell]) -> Vec<f64> {
        let mut costs = Vec::with_capacity(path.len());
        for (index, _) in path.iter().enumerate() {
            let last = self.rulebook.price(&path[index.saturating_sub(1)..=index]);
            costs.push(if index > 1 {
                self.rulebook.combine(costs[index - 1], last)
            } else {
                last
            });
        }
        costs
    }

    /// The least cost from `start` to every cell; infinite where there is no path. `None` in a
    /// scenario whose costs do not [add up](Scenario::adds_costs).
    pub fn cost_surface(&self, start: Cell) -> Result<Option<Layer<f32>>, EndError> {
        self.check_end(start)?;
        Ok(self.rulebook.surface(&self.engine, start, Way::Outward))
    }

    /// For every cell, the percentage by which the best route through it and all the stops
    /// exceeds the best route. `None` if there is no route, or costs do not add up.
    pub fn corridor(&self, stops: &[Cell]) -> Result<Option<Layer<f32>>, EndError> {
        stops.iter().try_for_each(|&stop| self.check_end(stop))?;
        let (mut detours, mut total) = (Layer::filled(self.size, f32::INFINITY), 0.0);
        for leg in stops.windows(2) {
            let surface = |cell, way| self.rulebook.surface(&self.engine, cell, way);
            let (Some(out), Some(back)) =
                (surface(leg[0], Way::Outward), surface(leg[1], Way::Inward))
            else {
                return Ok(None);
            };
            let best = out[leg[1]];
            total += best;
            for ((detour, out), back) in
                detours.values_mut().iter_mut().zip(out.values()).zip(back.values())
            {
                *detour = detour.min((out + back - best).max(0.0));
            }
        }
        detours
            .values_mut()
            .iter_mut()
            .filter(|detour| **detour > 0.0)
            .for_each(|detour| *detour *= 100.0 / total);
        Ok((stops.len() > 1 && total.is_finite()).then_some(detours))
    }

    /// The rulebook, for the questions that only one scenario answers.
    pub(super) fn rulebook_as<R: Rulebook>(&self) -> Option<&R> {
        (&*self.rulebook as &dyn Any).downcast_ref()
    }

    fn kernel(&self, ends: Ends, method: Method) -> Result<AnyKernel, SearchError> {
        let algorithm = method.algorithm;
        if let Some(reason) = self.refusal(algorithm) {
            return Err(SearchError::Inapplicable(algorithm, reason));
        } else if !(0.0..=1000.0).contains(&method.weight) {
            return Err(SearchError::Weight(method.weight));
        }
        self.check_end(ends.start)?;
        match ends.goal {
            Some(goal) => self.check_end(goal)?,
            None if algorithm.needs_goal() => return Err(SearchError::NeedsGoal(algorithm)),
            None => {}
        }
        if algorithm != Algorithm::Auto {
            Ok(self.rulebook.kernel(&self.engine, ends, method))
        } else if ends.goal.is_some_and(|goal| self.are_apart(ends.start, goal)) {
            Ok(Box::new(AtOnce(Ending::default)))
        } else {
            // No setting may make `auto` inexact.
            Ok(self.rulebook.kernel(&self.engine, ends, algorithm.into()))
        }
    }

    /// Whether a query is neither refused nor answered at once.
    fn is_searched(&self, start: Cell, goal: Cell, algorithm: Algorithm) -> bool {
        [start, goal].iter().all(|&end| self.size.contains(end) && self.blocked(end).is_none())
            && !(algorithm == Algorithm::Auto && self.are_apart(start, goal))
    }

    fn are_apart(&self, a: Cell, b: Cell) -> bool {
        let regions = self.regions.get_or_init(|| self.rulebook.regions());
        regions.as_ref().is_some_and(|regions| !regions.joins(a, b))
    }
}
