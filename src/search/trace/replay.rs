//! A search's state at any past step, read from its trace.

use super::log::{Action, Change, Relaxation, RelaxationId};
use super::{Phase, Trace};
use crate::map::Cell;
use crate::search::open_list::Priority;
use crate::search::{Policy, Reading};

/// Something that a search did. A step expands a cell or backs up to one, and the paths that it
/// then finds come through that cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A cell left the open list, and is settled.
    Expand(Cell),
    /// The search returned to a cell from a dead end.
    BackUp(Cell),
    /// A cell was reached for the first time, at this cost.
    Open(Cell, Reading),
    /// A cell that had a path got another.
    Improve(Cell, Reading),
    /// A settled cell got a new path, and is open again.
    Reopen(Cell, Reading),
}

/// What a search knew about a cell that it had reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellState {
    /// The cell.
    pub cell: Cell,
    /// Whether it had left the open list.
    pub settled: bool,
    /// The cost of the best path known to it.
    pub g: Reading,
    /// The estimate from it to the goal, where the search uses one.
    pub h: Option<f64>,
    /// What the open list sorts it by, where that involves `h`.
    pub f: Option<f64>,
    /// The cell before it on that path; for a jump, where the jump began.
    pub parent: Option<Cell>,
    /// Whether the path comes from the goal, in D* Lite or a search from both ends.
    pub from_goal: bool,
}

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepReport {
    /// The cell settled, or backed up to.
    pub state: CellState,
    /// Why that cell went next.
    pub policy: Policy,
    /// Whether the step returned from a dead end.
    pub backs_up: bool,
    /// How many cells it reached for the first time.
    pub opened: usize,
    /// How many other cells it gave a new path.
    pub improved: usize,
}

impl Trace {
    /// What happened in a step, in order. Step 0 opens the start.
    pub fn events(&self, step: u32) -> Vec<Event> {
        if self.phases().is_empty() || step > self.steps() {
            return Vec::new();
        }
        let phase = self.phase_at(step);
        let number = phase.own_step(step);
        let cell_at = |index: u32| phase.size.cell_at(index as usize);
        let action = phase.log.step(number).map(|step| match step.action {
            Action::BackUp => Event::BackUp(cell_at(step.cell)),
            _ => Event::Expand(cell_at(step.cell)),
        });
        let relaxations = phase.log.relaxations_of(number).iter().map(|relaxation| {
            let event = match relaxation.change {
                Change::Open => Event::Open,
                Change::Improve => Event::Improve,
                Change::Reopen => Event::Reopen,
            };
            event(cell_at(relaxation.cell), phase.space.read(relaxation.cost))
        });
        action.into_iter().chain(relaxations).collect()
    }

    /// A cell's state when `step` was done, or `None` if it had not been reached.
    pub fn state_at(&self, cell: Cell, step: u32) -> Option<CellState> {
        self.phases().first().filter(|phase| phase.size.contains(cell))?;
        let phase = self.phase_at(step);
        Some(phase.state(phase.label_at(cell, step)?, step))
    }

    /// The best path known to a cell when `step` was done, from the cell back to its end of the
    /// search. A jump is given by its two ends.
    pub fn path_back(&self, cell: Cell, step: u32) -> impl Iterator<Item = Cell> {
        let parent = move |state: &CellState| self.state_at(state.parent?, step);
        std::iter::successors(self.state_at(cell, step), parent).map(|state| state.cell)
    }

    /// The first `limit` cells that were open when `step` was done, next first.
    pub fn open_at(&self, step: u32, limit: usize) -> Vec<CellState> {
        if self.phases().is_empty() {
            return Vec::new();
        }
        let phase = self.phase_at(step);
        let open = phase.index.open_at(step).chain(phase.reopened_at(step));
        let mut labels: Vec<Label> = open.filter_map(|cell| phase.label_at(cell, step)).collect();
        labels.sort_by_cached_key(|&label| {
            let priority = phase.priority(label, step);
            (priority.key().to_bits(), label.from_goal, priority)
        });
        labels.into_iter().take(limit).map(|label| phase.state(label, step)).collect()
    }

    /// What `step` did, if it has been recorded.
    pub fn report(&self, step: u32) -> Option<StepReport> {
        let events = self.events(step);
        let (&(Event::Expand(cell) | Event::BackUp(cell)), paths) = events.split_first()? else {
            return None;
        };
        let opened = paths.iter().filter(|event| matches!(event, Event::Open(..))).count();
        Some(StepReport {
            state: self.state_at(cell, step)?,
            policy: self.phase_at(step).policy(),
            backs_up: events[0] == Event::BackUp(cell),
            opened,
            improved: paths.len() - opened,
        })
    }
}

/// The path that a cell had at some step.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    cell: Cell,
    pub cost: f64,
    parent: Option<Cell>,
    from_goal: bool,
    age: u32,
}

impl Phase {
    /// Where both sides of a search have reached the cell, it is the label of the side which settled
    /// it, or else of the side which would.
    pub(crate) fn label_at(&self, cell: Cell, step: u32) -> Option<Label> {
        let mark = self.mark(cell);
        let history = self.log.history(mark.latest, self.own_step(step));
        let mut labels = history.map(|(id, relaxation)| self.label(cell, id, relaxation));
        let latest = labels.next()?;
        if !self.is_bidirectional {
            return Some(latest);
        }
        let Some(other) = labels.find(|label| label.from_goal != latest.from_goal) else {
            return Some(latest);
        };
        let (forward, backward) = if latest.from_goal { (other, latest) } else { (latest, other) };
        let settling = mark.settled().filter(|&settled| settled <= step);
        let is_backward = match settling.and_then(|settled| self.log.step(self.own_step(settled))) {
            Some(settling) => settling.action == Action::ExpandFromGoal,
            None => backward.cost < forward.cost,
        };
        Some(if is_backward { backward } else { forward })
    }

    /// The path that one side of a search had to a cell.
    pub(super) fn side_label(&self, cell: Cell, step: u32, from_goal: bool) -> Option<Label> {
        let history = self.log.history(self.mark(cell).latest, self.own_step(step));
        let mut labels = history.map(|(id, relaxation)| self.label(cell, id, relaxation));
        labels.find(|label| label.from_goal == from_goal)
    }

    fn label(&self, cell: Cell, id: RelaxationId, relaxation: Relaxation) -> Label {
        let step = self.log.step(self.log.step_of(id));
        // Before the first step, the second cell to be opened is the goal.
        let from_goal = self.is_backward
            || step.map_or(id.get() == 2, |step| step.action == Action::ExpandFromGoal);
        let parent = self.log.named_parent(id).or(step.map(|step| step.cell));
        let parent = parent.map(|index| self.size.cell_at(index as usize));
        Label { cell, cost: relaxation.cost, parent, from_goal, age: id.get() }
    }

    fn estimate(&self, cell: Cell) -> Option<f64> {
        self.ranking.goal.map(|goal| self.space.estimate(cell, goal))
    }

    fn state(&self, Label { cell, cost, parent, from_goal, .. }: Label, step: u32) -> CellState {
        let estimate = self.estimate(cell);
        CellState {
            cell,
            settled: self.mark(cell).settled_by(step) && !self.is_reopened(cell, step),
            g: self.space.read(cost),
            h: estimate.map(|h| self.space.read(h).value),
            f: estimate.map(|h| self.space.read(self.ranking.key(cost, h)).value),
            parent,
            from_goal,
        }
    }

    /// An open cell's place in line, whatever kind of list the algorithm keeps.
    fn priority(&self, Label { cell, cost, parent, age, .. }: Label, step: u32) -> Priority {
        const MIDDLE: u32 = 1 << 31;
        let index = self.size.index(cell);
        let is_free = || {
            let before = parent.and_then(|parent| self.label_at(parent, step));
            before.is_some_and(|before| before.cost == cost)
        };
        match self.policy() {
            Policy::Queue => Priority::new(0.0, age, index),
            Policy::Stack | Policy::Walk => Priority::new(0.0, !age, index),
            Policy::ZeroOne if is_free() => Priority::new(cost, MIDDLE - age, index),
            Policy::ZeroOne => Priority::new(cost, MIDDLE + age, index),
            _ => self.ranking.priority(index, cost, self.estimate(cell).unwrap_or(0.0), age),
        }
    }
}
