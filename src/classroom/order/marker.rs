//! Follows a student's search, a cell at a time.

use super::open_cells::OpenCells;
use super::reasons::Reasons;
use crate::Progress;
use crate::classroom::exercise::{ExerciseError, ends_of, expansions, method_of, watch};
use crate::classroom::path::why_no_entry;
use crate::map::{Cell, Size, cell_name};
use crate::scenario::{CostModel, Graph, Moves, Scenario, Scene};
use crate::search::{Algorithm, Event, Heuristic, Method, Phase, Search, Trace};

/// A search whose cells a student chooses. Each choice is judged by the state that their own
/// earlier choices have led to, so every way of breaking a tie is right.
pub struct OrderMarker {
    graph: Graph,
    method: Method,
    ends: (Cell, Option<Cell>),
    noise: f64,
    /// The method's own run, which gives the space and the policy of each pass.
    model: Search,
    /// Each step of that run which expands a cell, with the cell.
    model_order: Vec<(u32, Cell)>,
    /// `None` in a pass with no open list, whose order has no ties and must be the model's.
    open: Option<OpenCells>,
    /// In such a pass, the place in that order of the next cell.
    next_in_model: usize,
    trace: Trace,
    taken: usize,
}

impl OrderMarker {
    /// Sets a scene's first method as the exercise.
    pub fn new(scene: &Scene, graph: &Graph, progress: &Progress) -> Result<Self, ExerciseError> {
        let method = method_of(scene);

        let mut model = watch(scene, graph)?;
        while model.advance(1 << 14).is_none() {
            progress.check()?;
        }
        let mut marker = Self {
            graph: graph.clone(),
            method,
            ends: ends_of(scene)?,
            noise: rounding_noise(scene, graph, method),
            model_order: expansions(model.trace()).collect(),
            model,
            open: None,
            next_in_model: 0,
            trace: Trace::default(),
            taken: 0,
        };
        marker.begin_pass();
        Ok(marker)
    }

    /// Forgets every choice.
    pub fn restart(&mut self) {
        (self.trace, self.taken) = (Trace::default(), 0);
        self.begin_pass();
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn size(&self) -> Size {
        self.graph.size()
    }

    /// How many cells have been chosen.
    pub fn taken(&self) -> usize {
        self.taken
    }

    /// The cell that the method's own tie-break would take after so many.
    pub fn model_choice(&self, taken: usize) -> Option<Cell> {
        self.model_order.get(taken).map(|&(_, cell)| cell)
    }

    /// The search so far, and its latest step.
    pub fn trace(&self) -> (&Trace, u32) {
        if self.open.is_some() {
            return (&self.trace, self.trace.steps());
        }
        // Any steps that back up are shown as soon as they are due.
        let next = self.model_order.get(self.next_in_model);
        (self.model.trace(), next.map_or(self.model.trace().steps(), |(step, _)| step - 1))
    }

    pub fn has_ended(&self) -> bool {
        self.open
            .as_ref()
            .map_or(self.next_in_model >= self.model_order.len(), OpenCells::has_ended)
    }

    /// Whether nothing is left but to take the goal, which many textbooks do not count as an expansion.
    pub fn lacks_only_the_goal(&self) -> bool {
        let Some(goal) = self.ends.1.filter(|_| !self.has_ended()) else { return false };
        let is_last_pass = self.open.is_none() || self.next_model_pass().is_none();
        let is_found = match (self.method.algorithm, &self.open) {
            (Algorithm::Bidirectional | Algorithm::BellmanFord, _) => false,
            // It may stop as soon as it sees the goal.
            (Algorithm::Bfs, Some(open)) => open.label(goal).is_some(),
            _ => self.objection(goal).is_none(),
        };
        is_last_pass && is_found
    }

    /// The cells that may go next.
    pub fn allowed(&self) -> Vec<Cell> {
        match &self.open {
            _ if self.has_ended() => Vec::new(),
            Some(open) => open.lowest(self.noise).map(|label| label.cell).collect(),
            None => Vec::from_iter(self.model_choice(self.next_in_model)),
        }
    }

    /// Why a cell may not go next, if it may not. It does not give away which one may.
    pub fn objection(&self, cell: Cell) -> Option<String> {
        if self.has_ended() {
            return Some(format!("the search ended at step {}", self.taken));
        }
        let name = || cell_name(cell, self.graph.size());
        why_no_entry(&self.graph, cell).or_else(|| match &self.open {
            _ if self.taken == 0 && !self.allowed().contains(&cell) => {
                Some(format!("{} is not where the search begins", name()))
            }
            Some(open) => {
                let pass = self.trace.phase_at(u32::MAX);
                Reasons { open, method: self.method, pass }.against(cell, self.noise)
            }
            None => (self.model_choice(self.next_in_model) != Some(cell))
                .then(|| format!("it is not {}’s turn. {}", name(), self.fixed_rule())),
        })
    }

    /// Of the cells that may go next, the one that the method's own tie-break takes.
    pub fn next_by_tie_break(&self) -> Option<Cell> {
        let ((trace, step), allowed) = (self.trace(), self.allowed());
        let first_in_line = trace.open_at(step, 1).first().map(|state| state.cell);
        first_in_line.filter(|cell| allowed.contains(cell)).or(allowed.first().copied())
    }

    /// The path that the search has found to the goal, if it has.
    pub fn route(&self) -> Vec<Cell> {
        let ((trace, step), (start, goal)) = (self.trace(), self.ends);
        let mut own = goal.map_or_default(|goal| Vec::from_iter(trace.path_back(goal, step)));
        own.reverse();
        let models = || Some(self.model.outcome()?.route.as_ref()?.cells.clone());
        // From both ends, or with no open list, a trace has no one line of parents to follow.
        if self.open.is_some() && own.first() == Some(&start) {
            own
        } else {
            models().unwrap_or_default()
        }
    }

    /// Expands a cell, in its turn or not. False where the method cannot be followed out of turn.
    pub fn take(&mut self, cell: Cell) -> bool {
        match (&mut self.open, self.trace.phases.last_mut()) {
            (Some(open), Some(record)) if self.graph.size().contains(cell) => {
                open.expand(record, cell);
                if open.has_ended() {
                    self.begin_pass();
                }
            }
            (None, _)
                if self.model_order.get(self.next_in_model).is_some_and(|it| it.1 == cell) =>
            {
                self.next_in_model += 1;
            }
            _ => return false,
        }
        self.taken += 1;
        true
    }

    fn fixed_rule(&self) -> String {
        let how = self.method.algorithm.working_in(self.graph.scenario());
        let rule = format!("{}: {}", self.method.title(), how.trim_suffix('.'));
        match self.method.algorithm {
            Algorithm::Ida | Algorithm::Iddfs => {
                format!("{rule}. Neighbours are tried in the order {}", self.method.order)
            }
            _ => rule,
        }
    }

    fn next_model_pass(&self) -> Option<&Phase> {
        self.model.trace().phases().get(self.trace.phases().len())
    }

    /// Begins the next pass, if there is one. What a pass searches depends on no tie of the one before.
    fn begin_pass(&mut self) {
        let Some(pass) = self.next_model_pass() else { return };
        if !pass.policy().has_open_list() {
            let first = *pass.steps().start();
            self.next_in_model = self.model_order.partition_point(|&(step, _)| step < first);
            self.open = None;
            return;
        }
        let (start, goal) = self.ends;
        let first_events = self.model.trace().events(*pass.steps().start());
        let (start, goal) = match first_events.first() {
            Some(&Event::Expand(first)) if first != start => (first, Some(start)),
            _ => (start, goal),
        };
        let mut record = Phase::over(
            pass.space.clone(),
            self.size(),
            pass.measure(),
            pass.ranking,
            self.trace.steps(),
        );
        record.is_bidirectional = pass.is_bidirectional;
        self.open = Some(OpenCells::new(&mut record, start, goal, self.method.reopens()));
        self.trace.phases.push(record);
    }
}

/// The part of a score by which two that are truly equal can differ, through the search's rounding.
fn rounding_noise(scene: &Scene, graph: &Graph, method: Method) -> f64 {
    let is_classic = scene.scenario == Scenario::Mountains
        && scene.rules.cost_model(&scene.map) == CostModel::Classic;
    let has_estimates = method.algorithm.uses_heuristic();
    if graph.rounds_costs() && !is_classic {
        // Estimates are kept a little under the costs that are rounded.
        if has_estimates { 2.5e-4 } else { 3e-5 }
    } else if scene.rules.moves == Moves::Sixteen {
        2e-6
    } else if scene.scenario == Scenario::Grid && has_estimates {
        let is_rounded = method.heuristic == Heuristic::Euclidean || !scene.estimates.is_empty();
        if is_rounded { 2e-6 } else { 1e-11 }
    } else if scene.scenario == Scenario::Grid {
        1e-11
    } else {
        0.0
    }
}
