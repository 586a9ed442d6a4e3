//! What a step of a search did, and why, in a sentence or two.

use super::pseudocode::cost_text;
use crate::map::typed::cell_name;
use crate::map::{Cell, cell_names};
use crate::number::{amount, count};
use crate::scenario::Graph;
use crate::search::{CellState, Event, Policy, StepReport, Ties, Trace};

/// To put more open cells in order would hold up the window.
const MOST_OPEN_FOR_TIES: usize = 5000;

/// One step of one of a graph's searches.
pub struct Narration<'a> {
    /// The graph that was searched.
    pub graph: &'a Graph,
    /// The leg that the step belongs to.
    pub trace: &'a Trace,
    /// The leg's own step.
    pub step: u32,
    /// Whether to look for a tie, which nobody could read while the search plays.
    pub names_ties: bool,
    /// Whether some of the step's lines have still to run, so that its effect is not told yet.
    pub is_partway: bool,
}

impl Narration<'_> {
    /// Why the step's cell went next, how any tie was broken, and what came of it.
    pub fn text(&self) -> String {
        let Some(report) = self.trace.report(self.step) else {
            let is_backward = self.trace.phase_at(self.step).is_backward;
            return format!(
                "The search is about to begin at the {}.",
                if is_backward { "goal" } else { "start" }
            );
        };
        let sentences = [
            self.round(),
            Some(self.choice(report)),
            self.tie(report),
            self.effect(report).filter(|_| !self.is_partway),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    fn name(&self, cell: Cell) -> String {
        cell_name(cell, self.graph.size())
    }

    fn names(&self, cells: &[Cell]) -> String {
        cell_names(cells, self.graph.size(), 3, "and")
    }

    fn round(&self) -> Option<String> {
        let phase = self.trace.phase_at(self.step);
        let round = phase.round_at(self.step)?;
        let bound = round.bound.map_or_default(|bound| match phase.policy() {
            Policy::CostBound => format!(", f up to {}", amount(bound)),
            _ => format!(", depth up to {}", amount(bound)),
        });
        Some(format!("Round {}{bound}.", round.number))
    }

    fn choice(&self, report: StepReport) -> String {
        let state = self.graph.unrounded(report.state, self.trace, self.step);
        let (name, g) = (self.name(state.cell), cost_text(state.g));
        let [h, f] = [state.h, state.f].map(|score| score.map_or_default(amount));
        let measure = self.trace.phase_at(self.step).measure();
        let side = if state.from_goal { " from the goal" } else { "" };
        let why = match report.policy {
            _ if report.backs_up => return format!("Backed up to {name}."),
            Policy::Walk => return format!("Moved to {name}; the {measure} so far is {g}."),
            Policy::CostBound => return format!("Visited {name}, where f is {f} (g {g}, h {h})."),
            Policy::DepthBound => {
                return format!("Visited {name}, at depth {}.", self.depth(state));
            }
            Policy::Sweep => return format!("Swept {name}, whose {measure} so far is {g}."),
            Policy::Cost if self.trace.phase_at(self.step).seeks_widest() => {
                format!("it had the greatest flow, {g}")
            }
            Policy::Cost if measure == "moves" => format!("it took the fewest moves, {g}"),
            Policy::Cost => format!("it had the lowest {measure}, {g}{side}"),
            Policy::Estimate => format!("it had the lowest h, {h}"),
            Policy::Queue => format!("it had waited longest, at depth {}", self.depth(state)),
            Policy::Stack => "it was added last".into(),
            Policy::ZeroOne => format!("it was first in the queue, at ${g}"),
            Policy::CostAndEstimate => format!("it had the lowest f, {f} (g {g}, h {h})"),
        };
        format!("Settled {name}: {why}.")
    }

    fn depth(&self, state: CellState) -> String {
        count(self.trace.path_back(state.cell, self.step).count() - 1)
    }

    fn tie(&self, StepReport { state, policy, .. }: StepReport) -> Option<String> {
        let (phase, before) = (self.trace.phase_at(self.step), self.step - 1);
        let is_ranked = matches!(policy, Policy::Cost | Policy::CostAndEstimate | Policy::Estimate);
        if !(self.names_ties && is_ranked && phase.steps().contains(&before))
            || phase.open_count(before) > MOST_OPEN_FOR_TIES
        {
            return None;
        }
        let mut tied = self.trace.open_at(before, usize::MAX);
        tied.retain(|other| {
            other.cell != state.cell
                && other.f == state.f
                && (state.f.is_some() || other.g == state.g)
        });
        let runner_up = tied.first()?;
        let rule = match (phase.ties(), policy) {
            _ if runner_up.from_goal != state.from_goal => "the start’s side goes first",
            (Ties::LowestH, Policy::CostAndEstimate) if state.h < runner_up.h => "its h is lower",
            (Ties::LowestH, Policy::CostAndEstimate) => {
                "of those with the lowest h, it is first in reading order"
            }
            (Ties::LowestH, Policy::Cost) => "it is first in reading order",
            (Ties::LowestH | Ties::Oldest, _) => "it had waited longest",
            (Ties::Newest, _) => "it was added last",
        };
        let cells = Vec::from_iter(tied.iter().map(|other| other.cell));
        Some(format!("It tied with {}, but {rule}.", self.names(&cells)))
    }

    fn effect(&self, report: StepReport) -> Option<String> {
        let phase = self.trace.phase_at(self.step);
        let stops_at_goal = report.policy != Policy::Sweep && !phase.is_bidirectional;
        if stops_at_goal && phase.ranking.end == Some(report.state.cell) {
            return Some(format!(
                "That is the {}.",
                if phase.is_backward { "start" } else { "goal" }
            ));
        }
        let (mut opened, mut improved, mut reopened) = (Vec::new(), Vec::new(), Vec::new());
        for event in self.trace.events(self.step) {
            match event {
                Event::Open(cell, _) => opened.push(cell),
                Event::Reopen(cell, _) if report.policy != Policy::Sweep => reopened.push(cell),
                Event::Improve(cell, _) | Event::Reopen(cell, _) => improved.push(cell),
                Event::Expand(_) | Event::BackUp(_) => {}
            }
        }
        let attempts = self.trace.attempts(self.step);
        let cells_where = |is_wanted: fn(&crate::search::Attempt) -> bool| {
            Vec::from_iter(attempts.iter().filter(|it| is_wanted(it)).map(|it| it.cell))
        };
        let mut deeds = match report.policy {
            Policy::Walk => return None,
            Policy::CostBound | Policy::DepthBound => vec![
                ("cut off", cells_where(|it| !it.is_taken)),
                ("went on to", cells_where(|it| it.is_taken)),
            ],
            Policy::Sweep => vec![("reached", opened), ("improved", improved)],
            Policy::Stack => vec![("stacked", [opened, improved].concat())],
            _ => vec![("opened", opened), ("improved", improved), ("reopened", reopened)],
        };
        if report.policy == Policy::CostAndEstimate {
            deeds.push(("found a better path too late to", cells_where(|it| it.is_too_late)));
        }
        deeds.retain(|(_, cells)| !cells.is_empty());
        let deeds = deeds.iter().map(|(verb, cells)| format!("{verb} {}", self.names(cells)));
        let deeds = Vec::from_iter(deeds).join("; ");
        Some(match deeds.is_empty() {
            true if report.policy.follows_one_path() => "No move from it is left.".into(),
            true => "It changed no neighbour.".into(),
            false => format!("It {deeds}."),
        })
    }
}
