//! A batch's results as text, JSON or CSV, written as they come.

use std::io::{self, Write};

use crate::document::{Summary, Trial};
use crate::formats::Query;
use crate::number::{amount, count, elapsed, grouped};
use crate::search::Method;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::cli::facts::Facts;
use crate::cli::write_facts;

/// An answer, and the key that its value goes under.
struct Keyed(&'static str, Trial);

impl Serialize for Keyed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (Self(measure, answer), mut map) = (self, out.serialize_map(None)?);
        map.serialize_entry("found", &answer.cost.is_some())?;
        map.serialize_entry(measure, &answer.cost)?;
        map.serialize_entry("moves", &answer.moves)?;
        map.serialize_entry("expanded", &answer.expanded)?;
        map.end()
    }
}

/// What is said after the answers.
#[derive(Serialize)]
pub struct Totals {
    /// How many answers differ from a published length.
    pub mismatches: usize,
    algorithms: Vec<Summary>,
    #[serde(flatten, serialize_with = "keys_of")]
    assumed: Facts,
    #[serde(skip)]
    titles: Vec<String>,
    #[serde(skip)]
    queries: usize,
    #[serde(skip)]
    has_published: bool,
}

fn keys_of<S: Serializer>(facts: &Facts, out: S) -> Result<S::Ok, S::Error> {
    facts.keys.serialize(out)
}

impl Totals {
    pub fn new(methods: &[Method], assumed: Facts) -> Self {
        let algorithms = methods.iter().copied().map(Summary::new).collect();
        let titles = methods.iter().map(|method| method.title()).collect();
        Self { mismatches: 0, algorithms, assumed, titles, queries: 0, has_published: false }
    }

    pub fn add(&mut self, query: &Query, trials: &[Trial]) {
        self.queries += 1;
        self.has_published |= query.published.is_some();
        for (summary, trial) in self.algorithms.iter_mut().zip(trials) {
            summary.add(trial);
            self.mismatches += usize::from(!query.matches(trial.cost));
        }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_facts(out, &self.assumed.lines)?;
        writeln!(out)?;
        let mut row = |[name, found, explored, time, missed, mean, worst]: [&str; 7]| {
            writeln!(
                out,
                "{name:<18}{found:>8}{explored:>16}{time:>12}{missed:>13}{mean:>13}{worst:>14}"
            )
        };
        row([
            "algorithm",
            "found",
            "cells explored",
            "time",
            "not optimal",
            "mean excess",
            "worst excess",
        ])?;
        let percent = |value| grouped(value, 2) + "%";
        for (title, summary) in self.titles.iter().zip(&self.algorithms) {
            row([
                title,
                &count(summary.found),
                &count(summary.expanded),
                &elapsed(summary.time()),
                &count(summary.not_optimal),
                &percent(summary.mean_excess_percent),
                &percent(summary.worst_excess_percent),
            ])?;
        }
        write!(out, "{} queries", count(self.queries))?;
        if self.has_published {
            write!(out, ", {} answers differ from the published length", count(self.mismatches))?;
        }
        writeln!(out)?;
        if self.mismatches > 0 {
            let rules = "--moves 8 --corners strict --diagonal sqrt2";
            writeln!(out, "A published length is that of a best path with {rules}.")?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Csv,
    /// Every answer, or only the first few that differ from a published length.
    Text {
        lists_all: bool,
    },
}

/// Takes each query's answers in turn.
pub trait Listing {
    fn list(&mut self, query: &Query, methods: &[Method], trials: &[Trial]) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}

pub struct Report<'a> {
    format: Format,
    measure: &'static str,
    out: &'a mut dyn Write,
    /// The rows since the last flush.
    pending: Vec<u8>,
    rows: usize,
    pub outlasts_its_reader: bool,
}

impl<'a> Report<'a> {
    pub fn new(format: Format, measure: &'static str, out: &'a mut dyn Write) -> Self {
        Self { format, measure, out, pending: Vec::new(), rows: 0, outlasts_its_reader: false }
    }

    pub fn finish(self, totals: &Totals) -> io::Result<()> {
        match self.format {
            Format::Csv => Ok(()),
            // The totals' keys go on in the object that the results began.
            Format::Json => writeln!(self.out, "],{}", &serde_json::to_string(totals)?[1..]),
            Format::Text { .. } => {
                if self.rows > 0 {
                    writeln!(self.out)?;
                }
                totals.write_text(self.out)
            }
        }
    }

    fn json_row(&mut self, trial: Trial) -> io::Result<()> {
        self.pending.extend(if self.rows == 0 { &br#"{"results":["#[..] } else { b"," });
        Ok(serde_json::to_writer(&mut self.pending, &Keyed(self.measure, trial))?)
    }

    fn csv_row(&mut self, query: &Query, method: &Method, trial: &Trial) -> io::Result<()> {
        let out = &mut self.pending;
        if self.rows == 0 {
            let results = "moves,expanded,search_ms,excess_percent,published";
            writeln!(out, "x1,y1,x2,y2,algorithm,found,{},{results}", self.measure)?;
        }
        let found = (trial.cost.is_some(), trial.cost, trial.moves, trial.expanded);
        let milliseconds = trial.time.as_nanos() as f64 / 1e6;
        let excess = trial.cost.map(|_| trial.excess.unwrap_or(0.0));
        let ends = (query.start, query.goal);
        let mut table = csv::WriterBuilder::new().buffer_capacity(256).from_writer(out);
        table.serialize((ends, method.algorithm, found, milliseconds, excess, query.published))?;
        table.flush()
    }

    fn text_row(&mut self, query: &Query, method: &Method, trial: &Trial) -> io::Result<()> {
        let out = &mut self.pending;
        if self.rows == 0 {
            writeln!(out, "{:>11}  {:>11}  {:>14}  {:>8}", "from", "to", self.measure, "moves")?;
        }
        let [start, goal] = [query.start, query.goal].map(|cell| cell.to_string());
        let cost = trial.cost.map_or("no path".into(), amount);
        let moves = trial.moves.map_or("–".into(), count);
        write!(out, "{start:>11}  {goal:>11}  {cost:>14}  {moves:>8}")?;
        if let Some(published) = query.published.filter(|_| !query.matches(trial.cost)) {
            write!(out, "  {}, but {published} is published", method.algorithm)?;
        }
        writeln!(out)
    }
}

impl Listing for Report<'_> {
    fn list(&mut self, query: &Query, methods: &[Method], trials: &[Trial]) -> io::Result<()> {
        const MOST_MISMATCHES: usize = 10;
        for (index, (method, trial)) in methods.iter().zip(trials).enumerate() {
            let is_shown_mismatch = !query.matches(trial.cost) && self.rows < MOST_MISMATCHES;
            match self.format {
                Format::Json if index == 0 => self.json_row(*trial)?,
                Format::Csv => self.csv_row(query, method, trial)?,
                Format::Text { lists_all } if lists_all || is_shown_mismatch => {
                    self.text_row(query, method, trial)?;
                }
                _ => continue,
            }
            self.rows += 1;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.out.write_all(&self.pending).and_then(|()| self.out.flush());
        self.pending.clear();
        if self.outlasts_its_reader { Ok(()) } else { written }
    }
}
