//! A batch's results as text, JSON or CSV.

use std::io::{self, Write};
use std::time::Duration;

use pathscope::formats::Query;
use pathscope::number::{amount, count, elapsed, grouped};
use pathscope::scenario::Scenario;
use pathscope::search::{Algorithm, Method};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

/// One method's answer to one query.
#[derive(Clone, Copy, Default)]
pub struct Answer {
    /// The cost or flow, and the moves.
    pub route: Option<(f64, usize)>,
    pub expanded: usize,
    pub time: Duration,
    /// The percentage by which it missed the best, if it did.
    pub excess: Option<f64>,
}

impl Answer {
    fn cost(&self) -> Option<f64> {
        self.route.map(|(cost, _)| cost)
    }

    fn moves(&self) -> Option<usize> {
        self.route.map(|(_, moves)| moves)
    }
}

/// An answer, and the key that its value goes under.
struct Keyed(&'static str, Answer);

impl Serialize for Keyed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (Self(measure, answer), mut map) = (self, out.serialize_map(None)?);
        map.serialize_entry("found", &answer.route.is_some())?;
        map.serialize_entry(measure, &answer.cost())?;
        map.serialize_entry("moves", &answer.moves())?;
        map.serialize_entry("expanded", &answer.expanded)?;
        map.end()
    }
}

/// One method over every query.
#[derive(Serialize)]
struct Summary {
    algorithm: Algorithm,
    found: usize,
    expanded: usize,
    search_ms: f64,
    not_optimal: usize,
    mean_excess_percent: f64,
    worst_excess_percent: f64,
}

pub struct Report<'a> {
    pub scenario: Scenario,
    pub methods: Vec<Method>,
    pub queries: &'a [Query],
    /// For each query, each method's answer.
    pub answers: Vec<Vec<Answer>>,
}

impl Report<'_> {
    /// How many answers differ from a published length.
    pub fn mismatches(&self) -> usize {
        self.rows().filter(|(query, _, answer)| !query.matches(answer.cost())).count()
    }

    fn rows(&self) -> impl Iterator<Item = (&Query, &Method, &Answer)> {
        let queries = self.queries.iter().zip(&self.answers);
        queries.flat_map(|(query, answers)| {
            self.methods.iter().zip(answers).map(move |(method, answer)| (query, method, answer))
        })
    }

    fn summary(&self, method: usize) -> Summary {
        let answers = || self.answers.iter().map(|answers| answers[method]);
        let (found, excesses) = (answers().filter(|answer| answer.route.is_some()).count(), || {
            answers().filter_map(|answer| answer.excess)
        });
        Summary {
            algorithm: self.methods[method].algorithm,
            found,
            expanded: answers().map(|answer| answer.expanded).sum(),
            search_ms: answers().map(|answer| answer.time).sum::<Duration>().as_secs_f64() * 1e3,
            not_optimal: excesses().count(),
            mean_excess_percent: excesses().fold(0.0, |sum, excess| sum + excess)
                / found.max(1) as f64,
            worst_excess_percent: excesses().fold(0.0, f64::max),
        }
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Whole {
            results: Vec<Keyed>,
            mismatches: usize,
            algorithms: Vec<Summary>,
        }
        let results =
            self.answers.iter().map(|answers| Keyed(self.scenario.measure(), answers[0])).collect();
        let algorithms = (0..self.methods.len()).map(|method| self.summary(method)).collect();
        crate::cli::write_json(out, &Whole { results, mismatches: self.mismatches(), algorithms })
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        let results = [
            "found",
            self.scenario.measure(),
            "moves",
            "expanded",
            "search_ms",
            "excess_percent",
            "published",
        ];
        table.write_record(["x1", "y1", "x2", "y2", "algorithm"].into_iter().chain(results))?;
        for (query, method, answer) in self.rows() {
            let found = (answer.route.is_some(), answer.cost(), answer.moves(), answer.expanded);
            let excess = answer.route.map(|_| answer.excess.unwrap_or(0.0));
            table.serialize((
                query.start,
                query.goal,
                method.algorithm,
                found,
                answer.time.as_nanos() as f64 / 1e6,
                excess,
                query.published,
            ))?;
        }
        table.flush()
    }

    /// The summary, after every answer or only those that differ from a published length.
    pub fn write_text(&self, out: &mut dyn Write, lists_all: bool) -> io::Result<()> {
        let listed: Vec<_> = self
            .rows()
            .filter(|(query, _, answer)| lists_all || !query.matches(answer.cost()))
            .collect();
        if !listed.is_empty() {
            writeln!(
                out,
                "{:>11}  {:>11}  {:>14}  {:>8}",
                "from",
                "to",
                self.scenario.measure(),
                "moves"
            )?;
            for (query, method, answer) in listed {
                let (cost, moves) = (
                    answer.cost().map_or("no path".into(), amount),
                    answer.moves().map_or("–".into(), count),
                );
                write!(
                    out,
                    "{:>11}  {:>11}  {cost:>14}  {moves:>8}",
                    query.start.to_string(),
                    query.goal.to_string()
                )?;
                match query.published.filter(|_| !query.matches(answer.cost())) {
                    Some(published) => {
                        writeln!(out, "  {}, but {published} is published", method.algorithm)?
                    }
                    None => writeln!(out)?,
                }
            }
            writeln!(out)?;
        }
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
        for (index, method) in self.methods.iter().enumerate() {
            let (summary, percent) = (self.summary(index), |value| grouped(value, 2) + "%");
            let time = elapsed(Duration::from_secs_f64(summary.search_ms / 1e3));
            let (mean, worst) =
                (percent(summary.mean_excess_percent), percent(summary.worst_excess_percent));
            row([
                &method.title(),
                &count(summary.found),
                &count(summary.expanded),
                &time,
                &count(summary.not_optimal),
                &mean,
                &worst,
            ])?;
        }
        let published = self.queries.iter().any(|query| query.published.is_some());
        let matching = if published {
            format!(", {} answers differ from the published length", count(self.mismatches()))
        } else {
            String::new()
        };
        writeln!(out, "{} queries{matching}", count(self.queries.len()))
    }
}
