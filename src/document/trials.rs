//! Methods compared over many queries on one map.

use std::collections::HashSet;
use std::time::{Duration, Instant};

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
        let run = |&method: &Method| {
            if graph.is_exact(method) { method.algorithm } else { Algorithm::Auto }
        };
        for algorithm in methods.iter().map(run).collect::<HashSet<_>>() {
            graph.prepare(&ends, algorithm);
        }
    }

    /// A query with a blocked end has no path.
    pub fn run(graph: &Graph, query: &Query, method: Method) -> Result<Self, SearchError> {
        let began = Instant::now();
        if method == Algorithm::Auto.into()
            && let Some(measure) = graph.measure(query.start, query.goal)
        {
            let ((cost, moves), expanded) = (measure.cost_and_moves.unzip(), measure.expanded);
            return Ok(Self { cost, moves, expanded, time: began.elapsed(), excess: None });
        }
        let outcome = match graph.solve(query.start, query.goal, method) {
            Err(SearchError::End(_)) => return Ok(Self::default()),
            outcome => outcome?,
        };
        let route = outcome.route.as_ref();
        let excess = match route {
            Some(route) if !graph.is_exact(method) => {
                let best =
                    graph.solve(query.start, route.cells[route.moves()], Algorithm::Auto)?.route;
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
    /// Adds up a method's trials.
    pub fn of(method: Method, trials: impl Iterator<Item = Trial> + Clone) -> Self {
        let found = trials.clone().filter(|trial| trial.cost.is_some()).count();
        let excesses = trials.clone().filter_map(|trial| trial.excess);
        Self {
            algorithm: method.algorithm,
            found,
            expanded: trials.clone().map(|trial| trial.expanded).sum(),
            search_ms: trials.map(|trial| trial.time).sum::<Duration>().as_secs_f64() * 1e3,
            not_optimal: excesses.clone().count(),
            mean_excess_percent: excesses.clone().fold(0.0, |sum, excess| sum + excess)
                / found.max(1) as f64,
            worst_excess_percent: excesses.fold(0.0, f64::max),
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
        let mut trials = vec![Vec::new(); methods.len()];
        for (done, query) in queries.iter().enumerate() {
            for (trials, &method) in trials.iter_mut().zip(methods) {
                progress.report(done as f32 / queries.len() as f32)?;
                trials.push(Trial::run(graph, query, method)?);
            }
        }
        Ok(methods
            .iter()
            .zip(trials)
            .map(|(&method, trials)| Self::of(method, trials.into_iter()))
            .collect())
    }

    /// The time spent searching.
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.search_ms / 1e3)
    }
}

/// Queries between free cells, unless the map has none.
pub fn random_queries(graph: &Graph, count: usize, seed: u64) -> Option<Vec<Query>> {
    let mut rng = seeded(seed);
    let any_free = graph.nearest_free(random_cell(&mut rng, graph.size()))?;
    let mut end = || {
        (0..10_000)
            .map(|_| random_cell(&mut rng, graph.size()))
            .find(|&cell| graph.blocked(cell).is_none())
            .unwrap_or(any_free)
    };
    Some(
        (1..=count)
            .map(|line| Query { start: end(), goal: end(), published: None, line })
            .collect(),
    )
}
