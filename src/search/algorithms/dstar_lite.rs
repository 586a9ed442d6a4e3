//! D* Lite (Koenig and Likhachev, 2002): A* from the goal, whose costs can be repaired after an edit.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use bytemuck::Zeroable;

use super::pseudocode::Role::*;
use super::pseudocode::common::*;
use super::pseudocode::line;
use super::{About, Guarantee};
use crate::map::{Cell, Size};
use crate::search::open_list::{OpenList, Priority};

use crate::search::{Backward, Observer, Policy, Query, Ranking, SearchSpace, Step, Stepper};

pub(super) const ABOUT: About = About {
    title: "D* Lite",
    description: "Runs A* back from the goal and keeps its costs, so that a walking unit repairs only those that an edit changes. It always finds a best path.",
    guarantee: Guarantee::Always,
    needs_goal: true,
    uses_heuristic: false,
    only_for: None,
    pseudocode: &[
        line(Start, "rhs(goal) ← 0; a cell is open while g ≠ rhs", "rhs({n}) = {g}"),
        WHILE_OPEN,
        line(Expand, "  n ← the one with the lowest min(g, rhs) + h", "n = {n}, {scores}"),
        line(Never, "  g(n) ← rhs(n), or ∞ if an edit raised rhs(n)", ""),
        line(Neighbour, "  for each m with a move to n", "m = {m}"),
        line(Compare, "    if {g + cost} {<} rhs(m)", "{sum} {<} {old}? {answer}"),
        line(Update, "      rhs(m) ← {g + cost}, next(m) ← n", "rhs({m}) = {new}, next({m}) = {n}"),
        line(GoalTest, "  if n is the start, return its path", "is {n} the start? {answer}"),
        NO_PATH,
    ],
};

/// A cost stored so that zeroed memory, which is free until it is touched, is infinite.
#[derive(Clone, Copy, PartialEq, Zeroable)]
struct StoredCost(u64);

impl StoredCost {
    fn new(cost: f64) -> Self {
        Self(cost.to_bits() ^ f64::INFINITY.to_bits())
    }

    fn get(self) -> f64 {
        f64::from_bits(self.0 ^ f64::INFINITY.to_bits())
    }
}

/// A cell is open while its two costs to the goal differ.
#[derive(Clone, Copy, Zeroable)]
struct Label {
    /// The cost when the cell was last expanded.
    g: StoredCost,
    /// The least that any neighbour's g gives it.
    rhs: StoredCost,
    /// That neighbour, in reading order.
    next: u32,
}

impl Label {
    fn is_open(self) -> bool {
        self.g != self.rhs
    }
}

/// It is given the space at each call, so that it holds no copy of a map that is being edited.
pub(crate) struct DstarLite {
    size: Size,
    labels: Vec<Label>,
    open: OpenList,
    ranking: Ranking,
    pub start: Cell,
    pub goal: Cell,
    /// How far the start has moved. Adding it to new keys saves lowering all the old ones.
    key_modifier: f64,
    age: u32,
}

impl DstarLite {
    /// Nothing is open until the goal is [revised](Self::revise).
    pub fn new<S: SearchSpace>(space: &Backward<S>, query: Query) -> Self {
        let (size, backward) = (space.size(), reversed(query));
        Self {
            size,
            labels: bytemuck::zeroed_vec(size.area()),
            open: OpenList::new(space.least_cost()),
            ranking: Ranking::new(Policy::CostAndEstimate, backward),
            start: query.start,
            goal: backward.start,
            key_modifier: 0.0,
            age: 0,
        }
    }

    pub fn move_start<S: SearchSpace>(&mut self, space: &Backward<S>, start: Cell) {
        self.key_modifier += space.heuristic(start, self.start);
        self.start = start;
    }

    /// Works out a free cell's rhs again, because its moves or its neighbours' costs have changed.
    pub fn revise<S: SearchSpace>(&mut self, space: &Backward<S>, cell: Cell) {
        let through = |(next, cost)| (space.extend(self.label(next).g.get(), cost), next);
        let best =
            space.predecessors(cell).into_iter().map(through).min_by(|a, b| a.0.total_cmp(&b.0));
        match best {
            _ if cell == self.goal => self.set_rhs(space, cell, 0.0, cell),
            Some((rhs, next)) => self.set_rhs(space, cell, rhs, next),
            None => self.set_rhs(space, cell, f64::INFINITY, cell),
        }
    }

    /// Forgets a cell that no move leads to any more. Its neighbours must then be revised.
    pub fn block(&mut self, cell: Cell) {
        self.labels[self.size.index(cell)] = Label::zeroed();
    }

    /// Takes the next cell to expand, or ends with the answer if no open cell could change that.
    pub fn pop<S: SearchSpace>(
        &mut self,
        space: &Backward<S>,
    ) -> ControlFlow<Option<Vec<Cell>>, Cell> {
        while let Some(entry) = self.open.pop(|index| self.labels[index].is_open()) {
            if entry.key() >= self.label(self.start).g.get() + self.key_modifier
                && let Some(path) = self.path()
            {
                self.open.push(entry);
                return Break(Some(path));
            }
            let cell = self.size.cell_at(entry.index());
            let current = self.priority(space, cell);
            if current.key() <= entry.key() {
                return Continue(cell);
            }
            self.open.push(current);
        }
        Break(self.path())
    }

    pub fn expand<S: SearchSpace>(
        &mut self,
        space: &Backward<S>,
        cell: Cell,
        observer: &mut Observer,
    ) {
        let (index, Label { g, rhs, .. }) = (self.size.index(cell), self.label(cell));
        observer.expand(cell, rhs.get(), false);
        if rhs.get() < g.get() {
            self.labels[index].g = rhs;
            for (before, move_cost) in space.neighbours(cell) {
                let cost = space.extend(rhs.get(), move_cost);
                if cost < self.label(before).rhs.get() {
                    self.set_rhs(space, before, cost, cell);
                    observer.relax(before, cost);
                }
            }
        } else {
            self.labels[index].g = StoredCost::new(f64::INFINITY);
            self.enqueue(space, cell);
            for (before, _) in space.neighbours(cell) {
                if self.label(before).next as usize == index {
                    self.revise(space, before);
                }
            }
        }
    }

    fn label(&self, cell: Cell) -> Label {
        self.labels[self.size.index(cell)]
    }

    #[inline(always)]
    fn set_rhs(&mut self, space: &impl SearchSpace, cell: Cell, rhs: f64, next: Cell) {
        let label = &mut self.labels[self.size.index(cell)];
        label.rhs = StoredCost::new(rhs);
        label.next = self.size.index(next) as u32;
        self.enqueue(space, cell);
    }

    #[inline(always)]
    fn enqueue(&mut self, space: &impl SearchSpace, cell: Cell) {
        if self.label(cell).is_open() {
            self.age = self.age.wrapping_add(1);
            self.open.push(self.priority(space, cell));
        }
    }

    /// A cost that must rise goes before all others of its key. The rest may then break their ties
    /// as A* does, where the textbook's second key would expand every cell of every best path.
    #[inline(always)]
    fn priority(&self, space: &impl SearchSpace, cell: Cell) -> Priority {
        let (index, label) = (self.size.index(cell), self.label(cell));
        let (g, rhs) = (label.g.get(), label.rhs.get());
        let (cost, estimate) = (g.min(rhs) + self.key_modifier, space.heuristic(cell, self.start));
        if g < rhs {
            Priority::new((cost + estimate).next_down(), 0, index)
        } else {
            self.ranking.priority(index, cost, estimate, self.age)
        }
    }

    /// The way from the start to the goal, if there is one and none of its cells is open.
    fn path(&self) -> Option<Vec<Cell>> {
        let (mut path, mut cell) = (Vec::new(), self.start);
        loop {
            let label = self.label(cell);
            if label.is_open() || label.g.get().is_infinite() {
                return None;
            }
            path.push(cell);
            if cell == self.goal {
                return Some(path);
            }
            cell = self.size.cell_at(label.next as usize);
        }
    }
}

fn reversed(query: Query) -> Query {
    Query { start: query.goal.unwrap_or(query.start), goal: Some(query.start), ..query }
}

/// The first search, on a map that does not change.
pub(super) struct FirstSearch<S> {
    space: Arc<Backward<S>>,
    search: DstarLite,
}

impl<S: SearchSpace> FirstSearch<S> {
    pub fn new(space: Arc<S>, query: Query, observer: &mut Observer) -> Self {
        let space = Arc::new(Backward(space));
        observer.begin(&space, Policy::CostAndEstimate, reversed(query));
        if let Some(phase) = observer.trace.phases.last_mut() {
            phase.is_backward = true;
        }
        let mut search = DstarLite::new(&space, query);
        search.revise(&space, search.goal);
        Self { search, space }
    }
}

impl<S: SearchSpace> Stepper for FirstSearch<S> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let cell = self.search.pop(&self.space)?;
        self.search.expand(&self.space, cell, observer);
        Continue(())
    }
}
