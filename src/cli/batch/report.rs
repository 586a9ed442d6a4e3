//! A batch's results as text, JSON or CSV.

use std::io::{self, Write};

use pathscope::document::{Summary, Trial};
use pathscope::formats::Query;
use pathscope::number::{amount, count, elapsed, grouped};
use pathscope::scenario::Scenario;
use pathscope::search::Method;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::cli::facts::Facts;
use crate::cli::{write_facts, write_json};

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

pub struct Report<'a> {
    pub scenario: Scenario,
    pub methods: Vec<Method>,
    pub queries: &'a [Query],
    /// For each query, each method's answer.
    pub answers: Vec<Vec<Trial>>,
    pub assumed: Facts,
}

impl Report<'_> {
    /// How many answers differ from a published length.
    pub fn mismatches(&self) -> usize {
        self.rows().filter(|(query, _, answer)| !query.matches(answer.cost)).count()
    }

    fn rows(&self) -> impl Iterator<Item = (&Query, &Method, &Trial)> {
        let queries = self.queries.iter().zip(&self.answers);
        queries.flat_map(|(query, answers)| {
            self.methods.iter().zip(answers).map(move |(method, answer)| (query, method, answer))
        })
    }

    fn summary(&self, method: usize) -> Summary {
        Summary::of(self.methods[method], self.answers.iter().map(|answers| answers[method]))
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Whole<'a> {
            results: Vec<Keyed>,
            mismatches: usize,
            algorithms: Vec<Summary>,
            #[serde(flatten)]
            assumed: &'a serde_json::Map<String, serde_json::Value>,
        }
        let results =
            self.answers.iter().map(|answers| Keyed(self.scenario.measure(), answers[0])).collect();
        let algorithms = (0..self.methods.len()).map(|method| self.summary(method)).collect();
        write_json(
            out,
            &Whole {
                results,
                mismatches: self.mismatches(),
                algorithms,
                assumed: &self.assumed.keys,
            },
        )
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
            let found = (answer.cost.is_some(), answer.cost, answer.moves, answer.expanded);
            let excess = answer.cost.map(|_| answer.excess.unwrap_or(0.0));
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

    /// The summary, after every answer or only the first few that differ from a published length.
    pub fn write_text(&self, out: &mut dyn Write, lists_all: bool) -> io::Result<()> {
        const MOST_MISMATCHES: usize = 10;
        let listed: Vec<_> = self
            .rows()
            .filter(|(query, _, answer)| lists_all || !query.matches(answer.cost))
            .take(if lists_all { usize::MAX } else { MOST_MISMATCHES })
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
                    answer.cost.map_or("no path".into(), amount),
                    answer.moves.map_or("–".into(), count),
                );
                write!(
                    out,
                    "{:>11}  {:>11}  {cost:>14}  {moves:>8}",
                    query.start.to_string(),
                    query.goal.to_string()
                )?;
                match query.published.filter(|_| !query.matches(answer.cost)) {
                    Some(published) => {
                        writeln!(out, "  {}, but {published} is published", method.algorithm)?
                    }
                    None => writeln!(out)?,
                }
            }
            writeln!(out)?;
        }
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
        for (index, method) in self.methods.iter().enumerate() {
            let (summary, percent) = (self.summary(index), |value| grouped(value, 2) + "%");
            let time = elapsed(summary.time());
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
        let mismatches = self.mismatches();
        let published = self.queries.iter().any(|query| query.published.is_some());
        let matching = if published {
            format!(", {} answers differ from the published length", count(mismatches))
        } else {
            String::new()
        };
        writeln!(out, "{} queries{matching}", count(self.queries.len()))?;
        if mismatches > 0 {
            writeln!(
                out,
                "A published length is that of a best path with --moves 8 --corners strict --diagonal sqrt2."
            )?;
        }
        Ok(())
    }
}
