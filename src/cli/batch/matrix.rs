//! The cost between every pair of some points.

use std::borrow::Cow;
use std::io::{self, Write};

use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;
use serde_json::json;

use crate::Progress;
use crate::cli::facts::Facts;
use crate::formats::Point;
use crate::scenario::Graph;

pub struct Matrix<'a> {
    pub graph: &'a Graph,
    pub points: &'a [Point],
    pub pool: Option<ThreadPool>,
    pub bar: Option<ProgressBar>,
}

impl Matrix<'_> {
    /// Rows are written and forgotten after so many, so that memory grows only with the points.
    const ROWS_AT_ONCE: usize = 256;

    /// A row is the way from one point, and has nothing where there is no path.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        let names = self.points.iter().map(|point| as_text(&point.name).into_owned());
        table.write_record(["from".into()].into_iter().chain(names)).map_err(unwrapped)?;
        self.each_row(|index, costs| {
            let name = as_text(&self.points[index].name).into_owned();
            let costs =
                costs.iter().map(|it| if it.is_finite() { it.to_string() } else { String::new() });
            table.write_record([name].into_iter().chain(costs)).map_err(unwrapped)
        })?;
        table.flush()
    }

    pub fn write_json(&self, out: &mut dyn Write, assumed: &Facts) -> io::Result<()> {
        let names = Vec::from_iter(self.points.iter().map(|point| &point.name));
        write!(out, "{{\"names\":{}", json!(names))?;
        for (key, value) in &assumed.keys {
            write!(out, ",\"{key}\":{value}")?;
        }
        write!(out, ",\"costs\":[")?;
        self.each_row(|index, costs| {
            write!(out, "{}", if index > 0 { "," } else { "" })?;
            Ok(serde_json::to_writer(&mut *out, costs)?)
        })?;
        writeln!(out, "]}}")
    }

    fn each_row(&self, mut write: impl FnMut(usize, &[f32]) -> io::Result<()>) -> io::Result<()> {
        let cells = Vec::from_iter(self.points.iter().map(|point| point.cell));
        let row = |&start| {
            let costs = self.graph.costs_between(start, &cells, &Progress::default());
            self.bar.iter().for_each(|bar| bar.inc(1));
            costs.map_err(io::Error::other)
        };
        for (starts, first) in
            cells.chunks(Self::ROWS_AT_ONCE).zip((0..).step_by(Self::ROWS_AT_ONCE))
        {
            let rows: io::Result<Vec<_>> = match &self.pool {
                None => starts.iter().map(row).collect(),
                Some(pool) => pool.install(|| starts.par_iter().with_max_len(1).map(row).collect()),
            };
            let list =
                || rows?.iter().zip(first..).try_for_each(|(costs, index)| write(index, costs));
            match &self.bar {
                Some(bar) => bar.suspend(list)?,
                None => list()?,
            }
        }
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        Ok(())
    }
}

/// A spreadsheet would run a name that begins like a formula.
fn as_text(name: &str) -> Cow<'_, str> {
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}").into() } else { name.into() }
}

/// The writer's own error, which says whether its reader has only left.
fn unwrapped(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
