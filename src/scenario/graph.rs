//! A scene's map made ready for searching.

use std::sync::{Arc, OnceLock};

use super::large_unit::LargeUnit;
use super::prepared::{Edit, PreparedMap, RuleError};
use super::rules::Rules;
use super::scenarios::Scenario;
use super::scene::Scene;
use crate::map::{Cell, Map, Regions, Size};
use crate::search::algorithms::Guarantee;
use crate::search::{
    Algorithm, Blocked, EndError, Engine, Estimate, Heuristic, Known, Method, Mode, Observer,
    Outcome, Query, Route, Search, SearchError, Trees,
};
use crate::{Progress, memory};

/// A map under its scenario's rules, as it was when last given. Any number of searches, on any
/// threads, can run on one graph or its clones without disturbing each other.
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
    pub(super) rules: Rules,
    size: Size,
    large_unit: Option<LargeUnit>,
    pub(super) prepared: Arc<dyn PreparedMap>,
    pub(super) engine: Engine,
    /// They are found when first wanted, and let `auto` say "no path" at once.
    pub(super) regions: Arc<OnceLock<Option<Regions>>>,
    pub(super) trees: Arc<Trees>,
}

impl Graph {
    /// Prepares a scene's map, in time proportional to its cells. The scene's ends are not used.
    pub fn new(scene: &Scene) -> Result<Self, RuleError> {
        scene.check_estimates()?;
        Self::of(scene.scenario, scene.rules, &scene.map, scene.estimates[..].into())
    }

    fn of(
        scenario: Scenario,
        rules: Rules,
        map: &Map,
        estimates: Arc<[Estimate]>,
    ) -> Result<Self, RuleError> {
        rules.check()?;
        memory::check(map.size(), memory::TO_SEARCH)?;
        let applied = Rules { corners: rules.corner_rule(scenario, map), ..rules };
        let large_unit = (scenario == Scenario::Grid && rules.unit_size > 1)
            .then(|| LargeUnit::new(map, rules.unit_size));
        let map = large_unit.as_ref().map_or(map, |unit| &unit.map);
        let prepared = (scenario.declaration().prepare)(map, applied)?;
        let (engine, regions) = (Engine { estimates, ..Engine::default() }, Arc::default());
        Ok(Self {
            scenario,
            rules,
            size: map.size(),
            large_unit,
            prepared,
            engine,
            regions,
            trees: Arc::default(),
        })
    }

    /// Takes the edits that turned `before`, the map that this graph is of, into `after`. Clones
    /// and running searches keep the map as it was, and so does this graph if there is an error.
    ///
    /// It mends only what the edits touch. A change of elevation can drain a distant lake, so that
    /// prepares the whole map again, as does a change in the range of weights other than 1 to 9.
    ///
    /// ```
    /// # use pathscope::{map::*, scenario::*, search::*};
    /// let mut scene = Scene::new(Scenario::Grid, Map::new(Size::new(5, 3)?));
    /// let mut graph = Graph::new(&scene)?;
    ///
    /// let before = scene.map.clone();
    /// scene.map.set_wall(Cell::new(2, 0), true);
    /// graph.update(&before, &scene.map)?;
    ///
    /// let outcome = graph.solve(Cell::new(0, 0), Cell::new(4, 0), Algorithm::Auto)?;
    /// assert_eq!(outcome.route.map(|route| route.cost), Some(6.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update(&mut self, before: &Map, after: &Map) -> Result<(), RuleError> {
        self.take_edits(before, after).map(drop)
    }

    /// Gives the cells that have changed for its unit, unless it had to prepare the whole map again.
    pub(super) fn take_edits(
        &mut self,
        before: &Map,
        after: &Map,
    ) -> Result<Option<Vec<Cell>>, RuleError> {
        let most_worth_mending = self.size.area() / 64 + 64;
        let changed =
            before.differences(after, most_worth_mending).filter(|_| after.size() == self.size);
        let mut large_unit = self.large_unit.clone();
        let edits = changed.and_then(|cells| match &mut large_unit {
            Some(unit) => unit.follow(after, &cells),
            None => Some(Edit::of(before, after, cells)),
        });
        if let Some(edits) = edits
            && self.mend(large_unit.as_ref().map_or(after, |unit| &unit.map), &edits)
        {
            self.large_unit = large_unit;
            return Ok(Some(edits.iter().map(|edit| edit.cell).collect()));
        }
        *self = Self::of(self.scenario, self.rules, after, self.engine.estimates.clone())?;
        Ok(None)
    }

    fn mend(&mut self, map: &Map, edits: &[Edit]) -> bool {
        if edits.is_empty() {
            return true;
        }
        self.trees = Arc::default();
        self.prepared = self.prepared.duplicate();
        let prepared = Arc::get_mut(&mut self.prepared).expect("a duplicate is not shared");
        if !prepared.edit(map, edits) {
            return false;
        }
        // Cells that were apart stay so as walls are added. To find the regions again after each
        // opening would cost more than they save.
        if edits.iter().any(|edit| edit.before.wall && !edit.after.wall) {
            self.regions = Arc::new(OnceLock::from(None));
        } else if self.regions.get().is_none() {
            self.regions = Arc::default();
        }
        true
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
        let cause = self.prepared.blocked(cell)?;
        let is_tight = self.large_unit.as_ref().is_some_and(|unit| !unit.walls[cell]);
        Some(if is_tight { Blocked::TooTight } else { cause })
    }

    /// Whether a cell is on the map and nothing blocks it.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.prepared.blocked(cell).is_none()
    }

    /// Whether a cell can be an end.
    pub fn check_end(&self, cell: Cell) -> Result<(), EndError> {
        EndError::check(cell, self.size, |cell| self.blocked(cell))
    }

    /// The free cell nearest to any cell, on the map or off it.
    pub fn nearest_free(&self, cell: Cell) -> Option<Cell> {
        self.size.nearest(cell, |cell| self.blocked(cell).is_none())
    }

    /// Why an algorithm does not apply here, if it does not.
    pub fn refusal(&self, algorithm: Algorithm) -> Option<&'static str> {
        let is_offered = self.scenario.declaration().own_algorithms.contains(&algorithm);
        let out_of_place = algorithm.about().only_for.filter(|_| !is_offered);
        let has_own_estimates =
            matches!(algorithm, Algorithm::Jps | Algorithm::Theta | Algorithm::DstarLite);
        let skips_estimates = (has_own_estimates && self.has_estimates())
            .then_some("it cannot use estimates that are set by hand");
        out_of_place.or(skips_estimates).or_else(|| self.prepared.refusal(algorithm))
    }

    /// Why routes cannot be straightened here, if they cannot.
    pub fn smoothing_refusal(&self) -> Option<&'static str> {
        let is_grid = self.scenario == Scenario::Grid;
        let out_of_place = Algorithm::Theta.about().only_for.filter(|_| !is_grid);
        out_of_place.or_else(|| self.prepared.refusal(Algorithm::Theta))
    }

    /// Whether a heuristic can exceed the true cost under these moves and costs.
    pub fn overestimates(&self, heuristic: Heuristic) -> bool {
        self.prepared.overestimates(heuristic)
    }

    /// Whether a method applies here and is sure to find a best path.
    pub fn is_exact(&self, method: Method) -> bool {
        let is_sure = match method.algorithm.about().guarantee {
            Guarantee::Always => true,
            Guarantee::IfAdmissible => {
                method.weight <= 1.0
                    && !self.overestimates(method.heuristic)
                    && !self.has_estimates()
            }
            Guarantee::Never(_) => false,
        };
        is_sure && !method.smooth && self.refusal(method.algorithm).is_none()
    }

    /// Of the cells that can be reached from `start`, the one closest to `goal`.
    pub fn closest_reachable(&self, start: Cell, goal: Cell) -> Option<Cell> {
        self.check_end(start).ok()?;
        let reached = self.prepared.reachable(start);
        self.size.nearest(goal, |cell| reached.contains(cell))
    }

    /// Why no path joins two cells, such as "the goal is across water", where a rule is the cause.
    /// It takes on trust that there is none.
    pub fn barrier(&self, start: Cell, goal: Cell) -> Option<String> {
        self.check_end(start).and(self.check_end(goal)).ok()?;
        let unit = self
            .large_unit
            .as_ref()
            .filter(|unit| unit.is_stopped_by_size(start, goal, &self.rules));
        let too_narrow = unit
            .map(|_| format!("no way is wide enough for a unit of {0}×{0}", self.rules.unit_size));
        self.prepared.barrier(start, goal).or(too_narrow)
    }

    /// Runs a search to its end.
    pub fn solve(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Outcome, SearchError> {
        let query = Query { start, goal: goal.into(), method: method.into() };
        let outcome = self.begin(query, Mode::Whole)?.finish(&Progress::default())?;
        outcome.unless_given_up(query.method.algorithm)
    }

    /// Begins a search that records nothing.
    pub fn search(
        &self,
        start: Cell,
        goal: impl Into<Option<Cell>>,
        method: impl Into<Method>,
    ) -> Result<Search, SearchError> {
        self.begin(Query { start, goal: goal.into(), method: method.into() }, Mode::Stepped)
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
        self.begin(
            Query {
                start,
                goal,
                method: method.into().watchable(goal.is_some() && !self.has_estimates()),
            },
            Mode::Watched,
        )
    }

    /// Builds whatever tables will repay themselves over these queries. It changes no query's cost
    /// or number of moves, but for `auto` may change which of several best paths is found.
    pub fn prepare(&self, queries: &[(Cell, Cell)], algorithm: Algorithm) {
        let is_searched = |&(start, goal): &(Cell, Cell)| {
            self.is_free(start) && self.is_free(goal) && !self.are_apart(start, goal)
        };
        if algorithm == Algorithm::Auto {
            let queries: Vec<_> = queries.iter().copied().filter(is_searched).collect();
            self.prepared.prepare(&queries, &self.engine);
        }
    }

    /// Names and values, ready to show, of what the scenario has to say about one of this graph's
    /// routes beyond its cost and moves.
    pub fn route_facts(&self, route: &Route) -> Vec<(&'static str, String)> {
        self.prepared.route_facts(route)
    }

    /// The cost so far at each cell of a path that a search on this graph found.
    pub fn running_costs(&self, path: &[Cell]) -> Vec<f64> {
        let first = path.first().map(|&start| self.prepared.price(&[start]));
        let mut so_far = None;
        let later = path.windows(2).map(|last_move| {
            let last = self.prepared.price(last_move);
            *so_far.insert(so_far.map_or(last, |before| self.prepared.combine(before, last)))
        });
        first.into_iter().chain(later).collect()
    }

    pub(crate) fn check_method(&self, method: Method, has_goal: bool) -> Result<(), SearchError> {
        if let Some(reason) = self.refusal(method.algorithm) {
            return Err(SearchError::Inapplicable(method.algorithm, reason));
        }
        if let Some(reason) = self.smoothing_refusal().filter(|_| method.smooth) {
            return Err(SearchError::Smoothing(reason));
        }
        method.check(has_goal)
    }

    pub(super) fn begin(&self, mut query: Query, mode: Mode) -> Result<Search, SearchError> {
        let Query { start, goal, method } = query;
        self.check_method(method, goal.is_some())?;
        [start].into_iter().chain(goal).try_for_each(|end| self.check_end(end))?;
        if matches!(method.algorithm, Algorithm::Bidirectional | Algorithm::DstarLite) {
            memory::check(self.size, memory::TO_SEARCH_FROM_BOTH_ENDS)?;
        }
        let is_auto = method.algorithm == Algorithm::Auto;
        // No setting may make `auto` inexact.
        query.method =
            if is_auto { Algorithm::Auto.into() } else { method.without_unused_estimate() };
        let plane = method.is_any_angle().then(|| self.plane(method)).flatten().map(Arc::new);
        let (prepared, routing_plane) = (self.prepared.clone(), plane.clone());
        Ok(Search::new(
            mode,
            |observer: &mut Observer| match (goal, plane) {
                (Some(goal), None)
                    if is_auto && let Some(known) = self.trees.answer(start, goal) =>
                {
                    Box::new(known)
                }
                (Some(goal), _) if is_auto && self.are_apart(start, goal) => Box::new(Known(None)),
                (_, Some(plane)) => plane.start(query, &self.engine, observer),
                (_, None) => self.prepared.start(query, &self.engine, observer),
            },
            move |cells| match &routing_plane {
                Some(plane) => plane.route(cells),
                None => prepared.route(cells),
            },
        ))
    }

    pub(super) fn has_estimates(&self) -> bool {
        !self.engine.estimates.is_empty()
    }

    pub(super) fn are_apart(&self, a: Cell, b: Cell) -> bool {
        let regions = self.regions.get_or_init(|| self.prepared.regions());
        regions.as_ref().is_some_and(|regions| !regions.joins(a, b))
    }
}
