//! `pathscope batch`: many routes on one map.

mod report;

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use pathscope::document::{Trial, random_queries};
use pathscope::formats::{self, FileError, Query, check_writable, spare_inputs, write_atomically};
use pathscope::memory;
use pathscope::scenario::{Graph, Scene, SearchError};
use pathscope::search::Method;
use rayon::prelude::*;

use self::report::Report;
use super::facts::Facts;
use super::failure::about;
use super::options::Reading;
use super::settings::Settings;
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
        let is_json = self.output.as_deref().map(names_json).transpose()?;
        let mut opened = self.reading.open_for_routing(map)?;
        if let Some(queries) = &listed {
            queries.check_size(opened.scene.map.size()).map_err(about(source))?;
        }
        if let Some(output) = &self.output {
            spare_inputs(opened.companions.iter().chain(&[map.into(), source.into()]), output)?;
            check_writable(output)?;
        }
        self.settings.apply(&mut opened.scene).map_err(Failure::Usage)?;
        self.settings.prefer_auto(&mut opened.scene);
        let graph = Graph::new(&opened.scene).map_err(about(map))?;
        let assumed = Facts::assumed(&opened, &graph);
        let mut scene = opened.scene;
        shed(&mut scene.map);
        let random = self
            .random
            .map(|count| {
                random_queries(&graph, count as usize, self.seed)
                    .ok_or("it has no free cell")
                    .map_err(about(map))
            })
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
            assumed,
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

    /// As many as were asked for, if there is memory for a search on each.
    fn thread_count(&self, graph: &Graph) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let wanted = self.threads.map_or_else(cores, |threads| threads.get().into());
        let fits =
            |&threads: &usize| memory::check(graph.size(), threads * memory::TO_SEARCH).is_ok();
        (2..=wanted).rev().find(fits).unwrap_or(1)
    }

    /// For each query, each method's answer.
    fn answer_all(
        &self,
        scene: &Scene,
        graph: &Graph,
        queries: &[Query],
        source: &Path,
    ) -> Result<Vec<Vec<Trial>>> {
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
        Trial::prepare(graph, queries, &methods);

        let bar = progress_bar(queries.len());
        let answer = |query: &Query| {
            bar.iter().for_each(|bar| bar.inc(1));
            methods
                .iter()
                .map(|&method| Trial::run(graph, query, method))
                .collect::<std::result::Result<Vec<_>, _>>()
        };
        let answers: std::result::Result<Vec<_>, _> = match self.thread_count(graph) {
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
