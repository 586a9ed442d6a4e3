//! The table of a search's expansions.

use std::io::{self, Write};
use std::path::Path;

use super::{Detail, Run, Solution};
use crate::Progress;
use crate::formats::{FileError, write_unless_cancelled};
use crate::map::typed::cell_name;
use crate::map::{Cell, Layer};
use crate::memory;
use crate::scenario::{Graph, Scenario, Scene};
use crate::search::{CellState, StepReport};

/// Writes it as CSV: a row for each step of each of a scene's methods.
pub fn save_expansions(
    path: &Path,
    scene: &Scene,
    graph: &Graph,
    progress: &Progress,
) -> Result<(), FileError> {
    write_unless_cancelled(path, progress, |out| {
        memory::check(graph.size(), memory::TO_WATCH).map_err(io::Error::other)?;
        let solution = Solution::new(scene.clone(), Ok(graph.clone()), Detail::Answers, progress)
            .map_err(io::Error::other)?;
        let mut table = Table { out: csv::Writer::from_writer(out), graph };
        table.write_header()?;
        solution.runs.iter().try_for_each(|run| table.write_run(run, progress))?;
        table.out.flush()
    })
}

struct Table<'a> {
    out: csv::Writer<&'a mut dyn Write>,
    graph: &'a Graph,
}

impl Table<'_> {
    fn is_lettered(&self) -> bool {
        self.graph.size().is_lettered()
    }

    fn has_prices(&self) -> bool {
        self.graph.scenario() == Scenario::Roads
    }

    fn write_header(&mut self) -> io::Result<()> {
        let [cell, parent]: [&[&str]; 2] = match self.is_lettered() {
            true => [&["cell"], &["parent"]],
            false => [&["x", "y"], &["parent_x", "parent_y"]],
        };
        let scores: &[&str] =
            if self.has_prices() { &["g", "h", "f", "price"] } else { &["g", "h", "f"] };
        let names =
            [&["algorithm", "step", "action"], cell, scores, parent, &["opened", "improved"]];
        Ok(self.out.write_record(names.concat())?)
    }

    fn write_run(&mut self, run: &Run, progress: &Progress) -> io::Result<()> {
        let (name, mut step) = (run.method.title(), 0_u64);
        for mut search in (0..).map_while(|leg| run.watch_leg(leg, self.graph)) {
            while search.advance(1 << 14).is_none() {
                progress.check().map_err(io::Error::other)?;
            }
            let trace = search.trace();
            // The true cost of each settled cell, from the start and from the goal.
            let mut costs = [(); 2].map(|()| Layer::filled(self.graph.size(), 0.0));
            for mut report in (1..=trace.steps()).filter_map(|step| trace.report(step)) {
                step += 1;
                progress.report(step as f32 / run.steps() as f32).map_err(io::Error::other)?;
                if self.graph.rounds_costs() && !trace.is_any_angle {
                    let costs = &mut costs[usize::from(report.state.from_goal)];
                    let cost = report.state.parent.map_or(0.0, |parent| {
                        costs[parent]
                            + self
                                .graph
                                .cost_back(&[report.state.cell, parent], report.state.from_goal)
                    });
                    costs.set(report.state.cell, cost);
                    report.state = report.state.with_cost(cost);
                }
                self.write_row(&name, step, report)?;
            }
        }
        Ok(())
    }

    fn write_row(&mut self, name: &str, step: u64, report: StepReport) -> io::Result<()> {
        let CellState { cell, g, h, f, parent, .. } = report.state;
        let action = if report.backs_up { "back up" } else { "settle" };
        // Six decimals would leave little of a cost over tiny weights.
        let rounded = |score: f64| if score < 0.1 { score } else { (score * 1e6).round() / 1e6 };
        let scores = [Some(g.value), h, f].map(|score| score.map(rounded));
        let price = Vec::from_iter(self.has_prices().then_some(g.price));
        let [cell, parent] = [Some(cell), parent].map(|cell| self.fields_of(cell));
        let row = (name, step, action, cell, scores, price, parent, report.opened, report.improved);
        Ok(self.out.serialize(row)?)
    }

    /// As the board's axes name it.
    fn fields_of(&self, cell: Option<Cell>) -> Vec<String> {
        match self.is_lettered() {
            true => vec![cell.map_or_default(|cell| cell_name(cell, self.graph.size()))],
            false => cell.map_or_default(|cell| [cell.x, cell.y].map(|it| it.to_string())).into(),
        }
    }
}
