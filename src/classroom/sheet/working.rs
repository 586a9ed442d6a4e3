//! A search worked out as a student should write it down.

use crate::classroom::exercise::{ExerciseError, expansions, watch};
use crate::map::{Cell, cell_name};
use crate::number::{brief, grouped};
use crate::scenario::{Graph, Route, Scene};
use crate::search::{CellState, Event, Phase, Policy, Search, Trace};

/// Nobody works more by hand.
const MOST_ROWS: usize = 2000;

/// A column of the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Step,
    Cell,
    G,
    H,
    F,
    Parent,
    /// The cells that the step gives a new path.
    Reached,
}

pub enum Row {
    /// Where a pass or a round begins.
    Heading(String),
    /// The number that a student gives a step, and the one that the trace does.
    Step { number: usize, traced: u32, cell: Cell },
}

pub struct Working {
    pub graph: Graph,
    search: Search,
    pub rows: Vec<Row>,
    /// Whether the rows go on to the end of the search.
    pub is_whole: bool,
}

impl Working {
    pub fn new(scene: &Scene, last_step: Option<usize>) -> Result<Self, ExerciseError> {
        let graph = Graph::new(scene)?;
        let mut search = watch(scene, &graph)?;
        // Steps that back up have no row, and are at most as many as those that do.
        let has_ended = search.advance(2 * MOST_ROWS + 2).is_some();
        let steps = Vec::from_iter(expansions(search.trace()));
        let shown = last_step.map_or(steps.len(), |last| last.min(steps.len()));
        if shown > MOST_ROWS {
            return Err(ExerciseError::TooLarge(format!(
                "a worksheet has at most {MOST_ROWS} steps, and this search takes more; stop it at an earlier step"
            )));
        }
        let mut rows = Vec::new();
        for (&(traced, cell), number) in steps[..shown].iter().zip(1..) {
            rows.extend(heading_at(search.trace(), traced).map(Row::Heading));
            rows.push(Row::Step { number, traced, cell });
        }
        Ok(Self { graph, search, rows, is_whole: has_ended && shown == steps.len() })
    }

    pub fn passes(&self) -> &[Phase] {
        self.search.trace().phases()
    }

    /// The path that the rows lead to, if they go that far.
    pub fn route(&self) -> Option<&Route> {
        self.search.outcome().filter(|_| self.is_whole)?.route.as_ref()
    }

    /// A cell's h, in the pass that uses one.
    pub fn estimate(&self, cell: Cell) -> Option<f64> {
        let pass = self.passes().last()?;
        Some(pass.space.read(pass.space.estimate(cell, pass.ranking.goal?)).value)
    }

    pub fn fields(&self) -> Vec<Field> {
        let any = |test: fn(Policy) -> bool| self.passes().iter().any(|pass| test(pass.policy()));
        let has_estimates = self.passes().iter().any(|pass| pass.ranking.goal.is_some());
        let fields = [
            (Field::Step, true),
            (Field::Cell, true),
            (Field::G, true),
            (Field::H, has_estimates),
            (Field::F, has_estimates && !any(|policy| policy == Policy::Estimate)),
            (Field::Parent, true),
            (Field::Reached, any(|policy| !policy.follows_one_path())),
        ];
        fields.into_iter().filter_map(|(field, is_used)| is_used.then_some(field)).collect()
    }

    pub fn title_of(&self, field: Field) -> String {
        let (fields, policy) = (self.fields(), self.passes()[0].policy());
        let score = match policy {
            Policy::Queue | Policy::Stack if self.passes().len() == 1 => "",
            Policy::Estimate => ", with their h",
            _ if fields.contains(&Field::F) && self.passes().len() == 1 => ", with their f",
            _ if self.passes().len() == 1 => ", with their g",
            _ => ", with their scores",
        };
        match field {
            Field::Step => "Step".into(),
            Field::Cell => "Cell".into(),
            Field::G => "g".into(),
            Field::H => "h".into(),
            Field::F => "f".into(),
            Field::Parent => "Parent".into(),
            Field::Reached => format!("Cells given a new path{score}"),
        }
    }

    /// What the key has in one box of the table.
    pub fn answer(&self, field: Field, traced: u32, cell: Cell) -> String {
        let Some(state) = self.state(cell, traced) else { return String::new() };
        match field {
            Field::Step => String::new(),
            Field::Cell => self.name(cell),
            Field::G => cost_text(&state),
            Field::H => state.h.map_or_default(score_text),
            Field::F => state.f.map_or_default(score_text),
            Field::Parent => state.parent.map_or("–".into(), |parent| self.name(parent)),
            Field::Reached => self.reached_at(traced).join(",  "),
        }
    }

    fn name(&self, cell: Cell) -> String {
        cell_name(cell, self.graph.size())
    }

    fn state(&self, cell: Cell, traced: u32) -> Option<CellState> {
        let trace = self.search.trace();
        Some(self.graph.unrounded(trace.state_at(cell, traced)?, trace, traced))
    }

    fn reached_at(&self, traced: u32) -> Vec<String> {
        let trace = self.search.trace();
        let has_scores = !matches!(trace.phase_at(traced).policy(), Policy::Queue | Policy::Stack);
        let entry = |event| match event {
            Event::Open(cell, _) | Event::Improve(cell, _) | Event::Reopen(cell, _) => {
                let state = self.state(cell, traced).filter(|_| has_scores);
                let score = state.map(|it| it.f.map_or_else(|| cost_text(&it), score_text));
                Some(self.name(cell) + &score.map_or_default(|score| format!(" ({score})")))
            }
            _ => None,
        };
        trace.events(traced).into_iter().filter_map(entry).collect()
    }
}

fn heading_at(trace: &Trace, step: u32) -> Option<String> {
    let pass = trace.phase_at(step);
    if let Some(round) = pass.round_at(step).filter(|round| round.first_step == step) {
        let bound = round.bound.map_or_default(|bound| format!(", up to {}", score_text(bound)));
        return Some(format!("Round {}{bound}", round.number));
    }
    let is_one_of_two = trace.phases().len() > 1 && *pass.steps().start() == step;
    let ordinal = if step == 1 { "First" } else { "Second" };
    is_one_of_two.then(|| format!("{ordinal} pass: g is the {}", pass.measure()))
}

pub fn score_text(score: f64) -> String {
    match score {
        0.1..1000.0 => grouped(score, 2),
        1000.0..1e7 => grouped(score, 0),
        _ => brief(score),
    }
}

fn cost_text(state: &CellState) -> String {
    score_text(state.g.value) + &state.g.price.map_or_default(|price| format!(" ${price}"))
}
