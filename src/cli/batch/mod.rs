//! `pathscope batch`: many routes on one map.

mod matrix;
mod report;

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use crate::document::{Trial, random_queries};
use crate::formats::{
    self, FileError, Point, Query, check_writable, spare_inputs, write_atomically,
};
use crate::memory;
use crate::scenario::{Graph, Scene, SearchError};
use crate::search::Method;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::json;

use self::matrix::Matrix;
use self::report::{Format, Listing, Report, Totals};
use super::facts::Facts;
use super::failure::about;
use super::layers::LayerArgs;
use super::options::refuse_unused;
use super::reading::ReadingArgs;
use super::settings::Settings;
use super::{Failure, Result, Status, shed, write_facts, write_json};

#[derive(Args)]
pub struct Batch {
    /// A Moving AI .scen, or lines of X1 Y1 X2 Y2
    #[arg(required_unless_present_any = ["random", "between"])]
    queries: Option<PathBuf>,
    /// The map, or repeated, its tiles; a .scen names its own
    #[arg(long, value_name = "FILE", required_unless_present = "queries")]
    map: Vec<PathBuf>,
    /// Make up this many queries between free cells
    #[arg(long, value_name = "N", conflicts_with = "queries", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    random: Option<u32>,
    /// Find the cost between every pair of these points: a table, GeoJSON or GPX
    #[arg(long, value_name = "POINTS", conflicts_with_all = ["queries", "random", "seed"])]
    between: Option<PathBuf>,
    /// The seed of the made-up queries
    #[arg(long, default_value_t = 1, conflicts_with = "queries")]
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
    layers: LayerArgs,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Batch {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let listed = self.queries.as_deref().map(formats::read_queries).transpose()?;
        let named = listed.as_ref().and_then(|queries| queries.map.as_ref());
        let tiles =
            named.filter(|_| self.map.is_empty()).map_or(&self.map[..], std::slice::from_ref);
        let map = tiles.first().map(PathBuf::as_path).ok_or_else(|| {
            FileError::new(
                self.queries.clone().unwrap_or_default(),
                "it names no map; give one with --map FILE",
            )
        })?;
        let source = self.queries.as_deref().unwrap_or(map);
        let is_json = self.output.as_deref().map(names_json).transpose()?;
        let mut opened = self.reading.open_for_routing(tiles)?;
        if let Some(queries) = &listed {
            queries.check_size(opened.scene.map.size()).map_err(about(source))?;
        }
        self.settings.apply(&mut opened.scene).map_err(Failure::Usage)?;
        self.layers.add_to(&mut opened, map)?;
        opened.companions.extend(self.between.clone());
        if let Some(output) = &self.output {
            spare_inputs(opened.companions.iter().chain(tiles).chain(&self.queries), output)?;
            check_writable(output)?;
        }
        self.settings.prefer_auto(&mut opened.scene);
        let graph = Graph::new(&opened.scene).map_err(about(map))?;
        let assumed = Facts::assumed(&opened, &graph);
        let mut scene = opened.scene;
        shed(&mut scene.map);
        if let Some(points) = &self.between {
            return self.write_matrix(points, &scene, &graph, &assumed, out);
        }
        let methods: Vec<Method> = scene.methods().collect();
        let listed = listed.as_ref().map_or(&[][..], |queries| &queries.list);
        check(&graph, &methods, listed, source)?;
        let random_count = self.random.unwrap_or(0) as usize;
        let random = random_queries(&graph, random_count, self.seed);
        if random.is_none() && random_count > 0 {
            return Err(FileError::new(map, "it has no free cell").into());
        }

        let mut queries = listed.iter().copied().chain(random.into_iter().flatten());
        let solver = Solver {
            graph: &graph,
            methods: &methods,
            pool: self.thread_pool(&graph)?,
            bar: progress_bar(listed.len() + random_count),
        };
        let lists_all = self.output.is_none() && self.random.is_none() && methods.len() == 1;
        let shown = if self.json { Format::Json } else { Format::Text { lists_all } };
        let measure = scene.scenario.measure();
        let mut totals = Totals::new(&methods, assumed);
        let mut printed = Report::new(shown, measure, out);
        match self.output.as_deref().zip(is_json) {
            None => solver.answer_all(&mut queries, &mut totals, &mut [&mut printed])?,
            Some((path, is_json)) => {
                // The file is finished even if whoever reads the printed report stops.
                printed.outlasts_its_reader = true;
                write_atomically(path, |file| {
                    let format = if is_json { Format::Json } else { Format::Csv };
                    let mut written = Report::new(format, measure, file);
                    solver.answer_all(
                        &mut queries,
                        &mut totals,
                        &mut [&mut printed, &mut written],
                    )?;
                    written.finish(&totals)
                })?;
            }
        }
        printed.finish(&totals)?;
        Ok(if totals.mismatches == 0 { Status::Done } else { Status::NotFound })
    }

    fn write_matrix(
        &self,
        path: &Path,
        scene: &Scene,
        graph: &Graph,
        assumed: &Facts,
        out: &mut dyn Write,
    ) -> Result {
        refuse_unused(&[
            ("--between", true, scene.scenario.adds_costs(), "grids and mountains"),
            (
                "--algorithm",
                self.settings.names_search(),
                false,
                "routes, and a matrix has its own search",
            ),
        ])
        .map_err(Failure::Usage)?;
        let points = formats::read_points(path, &scene.map)?;
        for Point { name, cell } in &points {
            graph
                .check_end(*cell)
                .map_err(|error| FileError::new(path, format_args!("“{name}”: {error}")))?;
        }
        let (pool, bar) = (self.thread_pool(graph)?, progress_bar(points.len()));
        let matrix = Matrix { graph, points: &points, pool, bar };
        let write = |out: &mut dyn Write, is_json: bool| {
            if is_json { matrix.write_json(out, assumed) } else { matrix.write_csv(out) }
        };
        let Some(output) = &self.output else {
            write(out, self.json)?;
            let warnings =
                assumed.lines.iter().filter(|(name, _)| *name == "warning" && !self.json);
            warnings.for_each(|(_, warning)| drop(writeln!(io::stderr(), "pathscope: {warning}")));
            return Ok(Status::Done);
        };
        let is_json = names_json(output)?;
        write_atomically(output, |file| write(file, is_json))?;
        let mut facts = Facts { lines: assumed.lines.clone(), keys: assumed.keys.clone() };
        facts.add("points", points.len(), json!({ "points": points.len() }));
        if self.json { write_json(out, &facts.keys) } else { write_facts(out, &facts.lines) }?;
        Ok(Status::Done)
    }

    /// `None` for one thread, which is this one.
    fn thread_pool(&self, graph: &Graph) -> Result<Option<ThreadPool>> {
        let threads = self.thread_count(graph);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        pool.transpose().map_err(|error| Failure::Usage(error.to_string()))
    }

    /// As many as were asked for, if there is memory for a search on each.
    fn thread_count(&self, graph: &Graph) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let wanted = self.threads.map_or_else(cores, |threads| threads.get().into());
        let fits =
            |&threads: &usize| memory::check(graph.size(), threads * memory::TO_SEARCH).is_ok();
        (2..=wanted).rev().find(fits).unwrap_or(1)
    }
}

/// Refuses, before any search, what would stop the batch part of the way through.
fn check(graph: &Graph, methods: &[Method], queries: &[Query], source: &Path) -> Result<()> {
    for method in methods {
        graph.check_method(*method, true).map_err(about(source))?;
    }
    // A benchmark lists a query with a blocked end as one that has no path.
    for query in queries.iter().filter(|query| query.published != Some(0.0)) {
        let checked = graph.check_end(query.start).and_then(|()| graph.check_end(query.goal));
        checked.map_err(|error| FileError::new(source, format!("line {}: {error}", query.line)))?;
    }
    Ok(())
}

struct Solver<'a> {
    graph: &'a Graph,
    methods: &'a [Method],
    pool: Option<ThreadPool>,
    bar: Option<ProgressBar>,
}

impl Solver<'_> {
    /// Answers are reported and forgotten after so many queries, so that memory stays flat.
    const QUERIES_AT_ONCE: usize = 1 << 14;

    fn answer_all(
        &self,
        queries: &mut dyn Iterator<Item = Query>,
        totals: &mut Totals,
        reports: &mut [&mut dyn Listing],
    ) -> io::Result<()> {
        loop {
            let chunk: Vec<Query> = (&mut *queries).take(Self::QUERIES_AT_ONCE).collect();
            if chunk.is_empty() {
                self.bar.iter().for_each(ProgressBar::finish_and_clear);
                return Ok(());
            }
            let answers = self.answer(&chunk).map_err(io::Error::other)?;
            let mut list = || {
                for (query, trials) in chunk.iter().zip(&answers) {
                    totals.add(query, trials);
                    reports.iter_mut().try_for_each(|it| it.list(query, self.methods, trials))?;
                }
                reports.iter_mut().try_for_each(|report| report.flush())
            };
            match &self.bar {
                Some(bar) => bar.suspend(list)?,
                None => list()?,
            }
        }
    }

    /// For each query, each method's answer.
    fn answer(&self, queries: &[Query]) -> std::result::Result<Vec<Vec<Trial>>, SearchError> {
        Trial::prepare(self.graph, queries, self.methods);
        let answer = |query: &Query| {
            self.bar.iter().for_each(|bar| bar.inc(1));
            self.methods.iter().map(|&method| Trial::run(self.graph, query, method)).collect()
        };
        match &self.pool {
            None => queries.iter().map(answer).collect(),
            Some(pool) => pool.install(|| queries.par_iter().with_max_len(1).map(answer).collect()),
        }
    }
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
