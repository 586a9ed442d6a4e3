//! Best-first search: Dijkstra, A* and greedy search, which differ only in which open cell is best.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::pseudocode::Role::*;
use super::pseudocode::common::*;
use super::pseudocode::{Line, line};
use super::{About, Algorithm, Guarantee};
use crate::map::Cell;
use crate::search::open_list::OpenList;
use crate::search::{
    Labels, Observer, Policy, Query, Ranking, Scratch, SearchSpace, Step, Stepper,
};

pub(super) const DIJKSTRA: About = About {
    title: "Dijkstra",
    description: "Always settles the open cell that is cheapest to reach. It always finds a best path.",
    guarantee: Guarantee::Always,
    needs_goal: false,
    uses_heuristic: false,
    only_for: None,
    pseudocode: &[
        START,
        WHILE_OPEN,
        line(Expand, "  n ← settle the one with the {lowest} g", "n = {n}, {scores}"),
        GOAL_TEST,
        NEIGHBOURS,
        IF_BETTER,
        UPDATE,
        NO_PATH,
    ],
};

const LOWEST_F: Line = line(Expand, "  n ← settle the one with the lowest f", "n = {n}, {scores}");
const IF_BETTER_AND_OPEN: Line =
    Line { code: "    if m is not settled, and {g + cost} {<} g(m)", ..IF_BETTER };

pub(super) const ASTAR: About = About {
    title: "A*",
    description: "Settles the cell with the lowest cost so far plus estimate to the goal. It finds a best path if the estimate is never too high.",
    guarantee: Guarantee::IfAdmissible,
    needs_goal: true,
    uses_heuristic: true,
    only_for: None,
    pseudocode: &[
        START,
        WHILE_OPEN,
        LOWEST_F,
        GOAL_TEST,
        NEIGHBOURS,
        IF_BETTER_AND_OPEN,
        UPDATE,
        NO_PATH,
    ],
};

/// A* that reopens cells differs in one test.
pub(crate) const REOPENING: &[Line] =
    &[START, WHILE_OPEN, LOWEST_F, GOAL_TEST, NEIGHBOURS, IF_BETTER, UPDATE, NO_PATH];

pub(super) const GREEDY: About = About {
    title: "Greedy",
    description: "Settles the cell that looks nearest to the goal, whatever it cost to reach. It finds a path if there is one, but often not the best.",
    guarantee: Guarantee::Never("greedy search ignores the cost so far"),
    pseudocode: &[
        START,
        WHILE_OPEN,
        line(Expand, "  n ← settle the one with the lowest h", "n = {n}, {scores}"),
        GOAL_TEST,
        NEIGHBOURS,
        IF_NEW,
        UPDATE,
        NO_PATH,
    ],
    ..ASTAR
};

/// A* over a space whose moves are jumps.
pub(super) const JUMP_POINTS: About = About {
    title: "Jump points",
    description: "Runs A* but leaps along open rows and diagonals, stopping only at corners. It finds a best path on a grid without weights.",
    only_for: Some("it needs a grid, where every move of one length costs the same"),
    pseudocode: &[
        START,
        WHILE_OPEN,
        LOWEST_F,
        GOAL_TEST,
        line(Neighbour, "  for each corner m that a scan from n finds", "m = {m}"),
        IF_BETTER_AND_OPEN,
        UPDATE,
        NO_PATH,
    ],
    ..ASTAR
};

pub(crate) struct BestFirst<S> {
    space: Arc<S>,
    goal: Option<Cell>,
    pub frontier: Frontier,
}

impl<S: SearchSpace> BestFirst<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        let policy = match query.method.algorithm {
            Algorithm::Auto | Algorithm::Astar | Algorithm::Jps => Policy::CostAndEstimate,
            Algorithm::Greedy => Policy::Estimate,
            _ => Policy::Cost,
        };
        observer.begin(&space, policy, query);
        Self { frontier: Frontier::new(&*space, policy, query, scratch), space, goal: query.goal }
    }
}

impl<S: SearchSpace> Stepper for BestFirst<S> {
    #[inline(always)]
    fn step(&mut self, observer: &mut Observer) -> Step {
        let (space, frontier) = (&*self.space, &mut self.frontier);
        let Some(cell) = frontier.pop() else { return Break(None) };
        let cost_here = frontier.labels.close(cell);
        observer.expand(cell, cost_here, false);
        if Some(cell) == self.goal {
            return Break(Some(frontier.labels.path_to(cell)));
        }
        for (next, move_cost) in space.pruned_neighbours(cell, frontier.labels.parent(cell)) {
            let cost = space.extend(cost_here, move_cost);
            if frontier.relax(space, next, cost, cell) {
                observer.relax(next, cost);
            }
        }
        Continue(())
    }
}

/// The labels of a best-first search, with its open cells in order.
pub(crate) struct Frontier {
    pub labels: Labels,
    open: OpenList,
    ranking: Ranking,
    reopens: bool,
    /// How many paths have joined the open list.
    age: u32,
}

impl Frontier {
    pub fn new(space: &impl SearchSpace, policy: Policy, query: Query, scratch: &Scratch) -> Self {
        let ranking = Ranking::new(policy, query);
        let mut open = OpenList::new(space.least_cost());
        open.push(ranking.priority(space.size().index(query.start), 0.0, 0.0, 0));
        let labels = Labels::new(space.size(), query.start, scratch);
        Self { labels, open, ranking, reopens: query.method.reopens(), age: 0 }
    }

    /// Takes the best cell off the open list.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Cell> {
        let best = self.open.pop(|index| !self.labels.is_closed(index))?;
        Some(self.labels.size.cell_at(best.index()))
    }

    /// Gives a cell a path through a parent if that is better than its own, and says whether it is.
    #[inline(always)]
    pub fn relax(&mut self, space: &impl SearchSpace, cell: Cell, cost: f64, parent: Cell) -> bool {
        let index = self.labels.size.index(cell);
        // Greedy search keeps the first path that it finds to a cell.
        let is_final = |labels: &Labels| match self.ranking.policy {
            Policy::Estimate => labels.is_reached(cell),
            _ => labels.is_closed(index) && !self.reopens,
        };
        if cost >= self.labels.cost(cell) || is_final(&self.labels) {
            return false;
        }
        let estimate = self.ranking.goal.map_or(0.0, |goal| space.heuristic(cell, goal));
        self.age += 1;
        self.labels.open(cell, cost, parent);
        self.open.push(self.ranking.priority(index, cost, estimate, self.age));
        true
    }
}
