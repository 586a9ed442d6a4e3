//! Methods compared over many queries on one map.

use std::time::Duration;

use serde::Serialize;

use crate::Progress;
use crate::formats::Query;
use crate::map::generate::{random_cell, seeded};
use crate::scenario::{Graph, Route, Scenario, SearchError};
use crate::search::{Algorithm, Method};

/// One method's answer to one query.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    /// The cost or flow, if there is a path.
    pub cost: Option<f64>,
    /// The path's moves.
    pub moves: Option<usize>,
    /// How many cells were settled.
    pub expanded: usize,
    /// The time spent searching.
    pub time: Duration,
    /// The percentage by which it missed the best, if it did.
    pub excess: Option<f64>,
}

impl Trial {
    /// Builds the tables that will repay themselves over these trials.
    pub fn prepare(graph: &Graph, queries: &[Query], methods: &[Method]) {
        let ends: Vec<_> = queries.iter().map(|query| (query.start, query.goal)).collect();
        // An inexact method's routes are judged against `auto`'s.
        if methods.iter().any(|&it| it.algorithm == Algorithm::Auto || !graph.is_exact(it)) {
            graph.prepare(&ends, Algorithm::Auto);
        }
    }

    /// A query with a blocked end has no path.
    pub fn run(graph: &Graph, query: &Query, method: Method) -> Result<Self, SearchError> {
        let outcome = match graph.solve(query.start, query.goal, method) {
            Err(SearchError::End(_)) => return Ok(Self::default()),
            outcome => outcome?,
        };
        let route = outcome.route.as_ref();
        let excess = match route {
            Some(route) if !graph.is_exact(method) => {
                let best = graph
                    .for_method(method)
                    .solve(query.start, route.cells[route.moves()], Algorithm::Auto)?
                    .route;
                best.filter(|best| graph.shortfall(route, best).is_some())
                    .map(|best| excess(graph.scenario(), route, &best))
            }
            _ => None,
        };
        let (cost, moves) = route.map(|route| (route.cost, route.moves())).unzip();
        Ok(Self { cost, moves, expanded: outcome.expanded, time: outcome.time, excess })
    }
}

/// By what percentage a route is worse, in the first of the scenario's aims that it misses.
fn excess(scenario: Scenario, route: &Route, best: &Route) -> f64 {
    let by_moves = match scenario {
        Scenario::Roads => route.moves() != best.moves(),
        Scenario::Knight => route.cost == best.cost,
        _ => false,
    };
    let (found, best) = if by_moves {
        (route.moves() as f64, best.moves() as f64)
    } else {
        (route.cost, best.cost)
    };
    // A best road can be free.
    100.0 * (found - best).abs() / if best > 0.0 { best } else { 1.0 }
}

/// One method's totals.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// Whose they are.
    pub algorithm: Algorithm,
    /// How many queries had a path.
    pub found: usize,
    /// The cells settled in all.
    pub expanded: usize,
    /// The time spent searching.
    pub search_ms: f64,
    /// How many paths were worse than the best.
    pub not_optimal: usize,
    /// Over all the paths found.
    pub mean_excess_percent: f64,
    /// Of any one path.
    pub worst_excess_percent: f64,
}

impl Summary {
    /// The totals of no trials.
    pub fn new(method: Method) -> Self {
        Self {
            algorithm: method.algorithm,
            found: 0,
            expanded: 0,
            search_ms: 0.0,
            not_optimal: 0,
            mean_excess_percent: 0.0,
            worst_excess_percent: 0.0,
        }
    }

    pub fn add(&mut self, trial: &Trial) {
        self.expanded += trial.expanded;
        self.search_ms += trial.time.as_secs_f64() * 1e3;
        if trial.cost.is_some() {
            let excess = trial.excess.unwrap_or(0.0);
            self.found += 1;
            self.not_optimal += usize::from(trial.excess.is_some());
            self.mean_excess_percent += (excess - self.mean_excess_percent) / self.found as f64;
            self.worst_excess_percent = self.worst_excess_percent.max(excess);
        }
    }

    /// Runs each method over every query, on this thread.
    pub fn of_each(
        graph: &Graph,
        queries: &[Query],
        methods: &[Method],
        progress: &Progress,
    ) -> Result<Vec<Self>, SearchError> {
        Trial::prepare(graph, queries, methods);
        let mut summaries = Vec::from_iter(methods.iter().copied().map(Self::new));
        for (done, query) in queries.iter().enumerate() {
            for (summary, &method) in summaries.iter_mut().zip(methods) {
                progress.report(done as f32 / queries.len() as f32)?;
                summary.add(&Trial::run(graph, query, method)?);
            }
        }
        Ok(summaries)
    }

    /// The time spent searching.
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.search_ms / 1e3)
    }
}

/// Queries between free cells, unless the map has none.
pub fn random_queries(
    graph: &Graph,
    count: usize,
    seed: u64,
) -> Option<impl Iterator<Item = Query>> {
    let mut rng = seeded(seed);
    let any_free = graph.nearest_free(random_cell(&mut rng, graph.size()))?;
    let mut end = move || {
        let mut tries = (0..10_000).map(|_| random_cell(&mut rng, graph.size()));
        tries.find(|&cell| graph.blocked(cell).is_none()).unwrap_or(any_free)
    };
    Some((1..=count).map(move |line| Query { start: end(), goal: end(), published: None, line }))
}
