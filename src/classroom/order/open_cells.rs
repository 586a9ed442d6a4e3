//! One pass of a search in which somebody else chooses the cell to expand.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::map::Cell;
use crate::search::{Action, Phase, Policy, Ranking, TracedSpace};

/// What the pass knows about a cell that it has reached.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub cell: Cell,
    pub cost: f64,
    pub estimate: f64,
    /// Open cells go lowest first, and those with the same key are tied.
    pub key: f64,
    pub parent: Option<Cell>,
    pub from_goal: bool,
    /// The step that gave it this path.
    pub opened: u32,
    /// The step that expanded it, unless it is open.
    pub expanded: Option<u32>,
}

impl Label {
    fn place_in_line(&self) -> PlaceInLine {
        PlaceInLine { key_bits: self.key.to_bits(), from_goal: self.from_goal, cell: self.cell }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PlaceInLine {
    /// The bits of a float that is not negative rise with its value.
    key_bits: u64,
    from_goal: bool,
    cell: Cell,
}

pub(super) struct OpenCells {
    pub space: Arc<dyn TracedSpace>,
    pub ranking: Ranking,
    pub goal: Option<Cell>,
    reopens: bool,
    /// By cell, and by whether the path comes from the goal.
    labels: FxHashMap<(Cell, bool), Label>,
    /// The open cells of the search from the start, and of any from the goal.
    lines: [BTreeSet<PlaceInLine>; 2],
    is_bidirectional: bool,
    /// The cost of the best path on which the two sides have met.
    best_meeting: f64,
    has_stepped: bool,
}

impl OpenCells {
    /// Opens the start, in a `record` that has had no step yet.
    pub fn new(record: &mut Phase, start: Cell, goal: Option<Cell>, reopens: bool) -> Self {
        let mut open = Self {
            space: record.space.clone(),
            ranking: record.ranking,
            goal,
            reopens,
            labels: FxHashMap::default(),
            lines: Default::default(),
            is_bidirectional: record.is_bidirectional,
            best_meeting: f64::INFINITY,
            has_stepped: false,
        };
        open.open(record, start, false, 0.0, None);
        if let Some(goal) = goal.filter(|_| open.is_bidirectional) {
            open.open(record, goal, true, 0.0, None);
        }
        open
    }

    /// Of a cell that both sides have reached, the label that is nearer to being expanded.
    pub fn label(&self, cell: Cell) -> Option<Label> {
        let labels = [false, true].into_iter().filter_map(|side| self.labels.get(&(cell, side)));
        labels.min_by_key(|label| (label.expanded.is_none(), label.place_in_line())).copied()
    }

    /// The open cells whose keys are lowest, to within a part of the key that is only `noise`.
    pub fn lowest(&self, noise: f64) -> impl Iterator<Item = Label> {
        let limit = self.limit(noise);
        let sides = self.lines.iter().map(|line| line.iter().map(|place| self.label_at(place)));
        sides.flat_map(move |labels| labels.take_while(move |label| label.key <= limit))
    }

    /// The highest key that may go next.
    pub fn limit(&self, noise: f64) -> f64 {
        let [forward, backward] = self.lowest_keys();
        let has_scores = !matches!(self.ranking.policy, Policy::Queue | Policy::Stack);
        forward.min(backward) * if has_scores { 1.0 + noise } else { 1.0 }
    }

    pub fn has_reached_goal(&self) -> bool {
        let expanded = |goal| self.labels.get(&(goal, false))?.expanded;
        self.goal.and_then(expanded).is_some()
    }

    pub fn has_ended(&self) -> bool {
        let [forward, backward] = self.lowest_keys();
        if self.is_bidirectional {
            self.has_stepped && self.best_meeting <= self.space.add(forward, backward)
        } else {
            self.lines[0].is_empty() || self.has_reached_goal()
        }
    }

    /// Expands any cell of the map, whether or not it is that cell's turn.
    pub fn expand(&mut self, record: &mut Phase, cell: Cell) {
        let label = match self.label(cell) {
            Some(label) => label,
            // A cell that no move has reached has no cost.
            None => self.open(record, cell, false, f64::NAN, None),
        };
        if label.expanded.is_some() {
            return record.record_step(cell, Action::BackUp, 0.0);
        }
        let Label { cost, parent, from_goal, .. } = label;
        let action = if from_goal { Action::ExpandFromGoal } else { Action::Expand };
        record.record_step(cell, action, cost);
        self.has_stepped = true;
        self.lines[usize::from(from_goal)].remove(&label.place_in_line());
        let expanded = Some(*record.steps().end());
        self.labels.insert((cell, from_goal), Label { expanded, ..label });

        if Some(cell) == self.goal && !self.is_bidirectional {
            return;
        }
        let mut moves = match from_goal {
            true => self.space.moves_into(cell),
            false => self.space.moves_from(cell, parent),
        };
        if self.ranking.policy == Policy::Stack {
            // The first to be tried is shown on top.
            moves.reverse();
        }
        for (next, move_cost) in moves {
            let next_cost = self.space.add(cost, move_cost);
            if self.takes_path(self.labels.get(&(next, from_goal)), next_cost) {
                self.open(record, next, from_goal, next_cost, Some(cell));
            }
        }
    }

    /// Whether a cell gives up the path that it has for a new one.
    fn takes_path(&self, old: Option<&Label>, cost: f64) -> bool {
        let Some(old) = old else { return true };
        match self.ranking.policy {
            Policy::Queue | Policy::Estimate => false,
            Policy::Stack => old.expanded.is_none(),
            _ => cost < old.cost && (old.expanded.is_none() || self.reopens),
        }
    }

    fn open(
        &mut self,
        record: &mut Phase,
        cell: Cell,
        from_goal: bool,
        cost: f64,
        parent: Option<Cell>,
    ) -> Label {
        record.record_relaxation(cell, cost);
        let opened = *record.steps().end();
        let estimate = self.ranking.goal.map_or(0.0, |goal| self.space.estimate(cell, goal));
        // A cell's neighbours may be tried in any order, so those of one step are tied.
        let key = match self.ranking.policy {
            Policy::Queue => opened.into(),
            Policy::Stack => (u32::MAX - opened).into(),
            _ => self.ranking.key(cost, estimate),
        };
        let label = Label { cell, cost, estimate, key, parent, from_goal, opened, expanded: None };
        let line = &mut self.lines[usize::from(from_goal)];
        if let Some(old) = self.labels.insert((cell, from_goal), label) {
            line.remove(&old.place_in_line());
        }
        line.insert(label.place_in_line());
        if let Some(other) = self.labels.get(&(cell, !from_goal)) {
            self.best_meeting = self.best_meeting.min(self.space.add(cost, other.cost));
        }
        label
    }

    fn lowest_keys(&self) -> [f64; 2] {
        let key = |place: &PlaceInLine| f64::from_bits(place.key_bits);
        self.lines.each_ref().map(|line| line.first().map_or(f64::INFINITY, key))
    }

    fn label_at(&self, place: &PlaceInLine) -> Label {
        self.labels[&(place.cell, place.from_goal)]
    }
}
