//! `pathscope batch`: many routes on one map.

mod report;

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use pathscope::document::spare_input;
use pathscope::formats::{self, FileError, Query, write_atomically};
use pathscope::map::generate::{random_cell, seeded};
use pathscope::scenario::{Graph, Route, Scenario, Scene, SearchError};
use pathscope::search::{Algorithm, Method};
use rayon::prelude::*;

use self::report::{Answer, Report};
use super::failure::about;
use super::options::{Reading, Settings};
use super::{Failure, Result, Status, shed};

#[derive(Args)]
pub struct Batch {
    /// A Moving AI .scen, or lines of X1 Y1 X2 Y2
    #[arg(required_unless_present = "random")]
    queries: Option<PathBuf>,
    /// The map; a .scen names its own
    #[arg(long, value_name = "FILE", required_unless_present = "queries")]
    map: Option<PathBuf>,
    /// Make up this many queries between free cells
    #[arg(long, value_name = "N", conflicts_with = "queries", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    random: Option<u32>,
    /// The seed of those queries
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many to run at once [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Write every result to a .csv or a .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reading: Reading,
}

impl Batch {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let listed = self.queries.as_deref().map(formats::read_queries).transpose()?;
        let map =
            self.map.as_deref().or(listed.as_ref().and_then(|queries| queries.map.as_deref()));
        let map = map.ok_or_else(|| {
            FileError::new(
                self.queries.clone().unwrap_or_default(),
                "it names no map; give one with --map FILE",
            )
        })?;
        let source = self.queries.as_deref().unwrap_or(map);
        let is_json = self
            .output
            .as_deref()
            .map(|path| spare_input(map, path).and(spare_input(source, path)).and(names_json(path)))
            .transpose()?;

        let mut scene = self.reading.open_for_routing(map)?;
        self.settings.apply(&mut scene);
        self.settings.prefer_auto(&mut scene);
        let graph = Graph::new(&scene).map_err(about(map))?;
        shed(&mut scene.map);
        let random = self
            .random
            .map(|count| random_queries(&graph, count, self.seed).map_err(about(map)))
            .transpose()?;
        let queries = random
            .as_deref()
            .or(listed.as_ref().map(|queries| &queries.list[..]))
            .unwrap_or_default();

        let answers = self.answer_all(&scene, &graph, queries, source)?;
        let report = Report {
            scenario: scene.scenario,
            methods: scene.methods().collect(),
            queries,
            answers,
        };
        if let Some((path, is_json)) = self.output.as_deref().zip(is_json) {
            write_atomically(path, |file| {
                if is_json { report.write_json(file) } else { report.write_csv(file) }
            })?;
        }
        match self.json {
            true => report.write_json(out)?,
            false => report.write_text(
                out,
                self.output.is_none() && self.random.is_none() && scene.rivals.is_empty(),
            )?,
        }
        Ok(if report.mismatches() == 0 { Status::Done } else { Status::NotFound })
    }

    /// For each query, each method's answer.
    fn answer_all(
        &self,
        scene: &Scene,
        graph: &Graph,
        queries: &[Query],
        source: &Path,
    ) -> Result<Vec<Vec<Answer>>> {
        let methods: Vec<Method> = scene.methods().collect();
        if let Some(refused) = methods.iter().find_map(|method| {
            Some(SearchError::Inapplicable(method.algorithm, graph.refusal(method.algorithm)?))
        }) {
            return Err(FileError::new(source, refused).into());
        }
        // A benchmark lists a query with a blocked end as one that has no path.
        for query in queries.iter().filter(|query| query.published != Some(0.0)) {
            let checked = graph.check_end(query.start).and_then(|()| graph.check_end(query.goal));
            checked
                .map_err(|error| FileError::new(source, format!("line {}: {error}", query.line)))?;
        }
        let ends: Vec<_> = queries.iter().map(|query| (query.start, query.goal)).collect();
        for &method in &methods {
            // An inexact method's routes are judged against `auto`'s.
            graph.prepare(
                &ends,
                if graph.is_exact(method) { method.algorithm } else { Algorithm::Auto },
            );
        }

        let bar = progress_bar(queries.len());
        let answer = |query: &Query| {
            bar.iter().for_each(|bar| bar.inc(1));
            methods
                .iter()
                .map(|&method| answer(graph, query, method))
                .collect::<std::result::Result<Vec<_>, _>>()
        };
        let answers: std::result::Result<Vec<_>, _> =
            match self.threads.map_or(0, |threads| threads.get().into()) {
                1 => queries.iter().map(answer).collect(),
                threads => {
                    let pool = rayon::ThreadPoolBuilder::new()
                        .num_threads(threads)
                        .build()
                        .map_err(|error| Failure::Usage(error.to_string()))?;
                    pool.install(|| queries.par_iter().with_max_len(1).map(answer).collect())
                }
            };
        bar.iter().for_each(ProgressBar::finish_and_clear);
        Ok(answers.map_err(about(source))?)
    }
}

fn answer(
    graph: &Graph,
    query: &Query,
    method: Method,
) -> std::result::Result<Answer, SearchError> {
    let outcome = match graph.solve(query.start, query.goal, method) {
        Err(SearchError::End(_)) => return Ok(Answer::default()),
        outcome => outcome?,
    };
    let excess = match &outcome.route {
        Some(route) if !graph.is_exact(method) => {
            let best = graph.solve(query.start, route.cells[route.moves()], Algorithm::Auto)?.route;
            best.filter(|best| graph.shortfall(route, best).is_some())
                .map(|best| excess(graph.scenario(), route, &best))
        }
        _ => None,
    };
    let route = outcome.route.map(|route| (route.cost, route.moves()));
    Ok(Answer { route, expanded: outcome.expanded, time: outcome.time, excess })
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

fn random_queries(
    graph: &Graph,
    count: u32,
    seed: u64,
) -> std::result::Result<Vec<Query>, &'static str> {
    let mut rng = seeded(seed);
    let any_free =
        graph.nearest_free(random_cell(&mut rng, graph.size())).ok_or("it has no free cell")?;
    let mut end = || {
        (0..10_000)
            .map(|_| random_cell(&mut rng, graph.size()))
            .find(|&cell| graph.blocked(cell).is_none())
            .unwrap_or(any_free)
    };
    Ok((1..=count as usize)
        .map(|line| Query { start: end(), goal: end(), published: None, line })
        .collect())
}

fn names_json(path: &Path) -> std::result::Result<bool, FileError> {
    let is =
        |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    (is("json") || is("csv"))
        .then(|| is("json"))
        .ok_or_else(|| FileError::new(path, "the name must end in .csv or .json"))
}

fn progress_bar(queries: usize) -> Option<ProgressBar> {
    let style = || {
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left")
            .expect("a valid template")
    };
    std::io::stderr().is_terminal().then(|| ProgressBar::new(queries as u64).with_style(style()))
}
