//! Best-first search: Dijkstra, A* and greedy search, which differ only in which open cell is best.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::{About, Algorithm, Guarantee};
use crate::map::Cell;
use crate::search::open_list::OpenList;
use crate::search::{
    Labels, Observer, Policy, Pooled, Query, Ranking, Scratch, SearchSpace, Step, Stepper,
};

pub(super) const DIJKSTRA: About = About {
    title: "Dijkstra",
    description: "Always settles the open cell that is cheapest to reach. It always finds a best path.",
    guarantee: Guarantee::Always,
    needs_goal: false,
    uses_heuristic: false,
    only_for: None,
};

pub(super) const ASTAR: About = About {
    title: "A*",
    description: "Settles the cell with the lowest cost so far plus estimate to the goal. It finds a best path if the estimate is never too high.",
    guarantee: Guarantee::IfAdmissible,
    needs_goal: true,
    uses_heuristic: true,
    only_for: None,
};

pub(super) const GREEDY: About = About {
    title: "Greedy",
    description: "Settles the cell that looks nearest to the goal, whatever it cost to reach. It finds a path if there is one, but often not the best.",
    guarantee: Guarantee::Never("greedy search ignores the cost so far"),
    ..ASTAR
};

/// A* over a space whose moves are jumps.
pub(super) const JUMP_POINTS: About = About {
    title: "Jump points",
    description: "Runs A* but leaps along open rows and diagonals, stopping only at corners. It finds a best path on a grid without weights.",
    only_for: Some("it needs a grid, where every move of one length costs the same"),
    ..ASTAR
};

pub(crate) struct BestFirst<S> {
    space: Arc<S>,
    goal: Option<Cell>,
    ranking: Ranking,
    reopens: bool,
    pub labels: Labels,
    open: Pooled<OpenList>,
    /// How many paths have joined the open list.
    age: u32,
}

impl<S: SearchSpace> BestFirst<S> {
    pub fn new(space: Arc<S>, query: Query, scratch: &Scratch, observer: &mut Observer) -> Self {
        let policy = match query.method.algorithm {
            Algorithm::Auto | Algorithm::Astar | Algorithm::Jps => Policy::CostAndEstimate,
            Algorithm::Greedy => Policy::Estimate,
            _ => Policy::Cost,
        };
        let ranking = Ranking::new(policy, query);
        observer.begin(&space, ranking, &[query.start]);

        let labels = Labels::new(space.size(), query.start, scratch);
        let mut open = scratch.open_lists.take();
        open.reset(space.least_cost());
        open.push(ranking.priority(space.size().index(query.start), 0.0, 0.0, 0));
        let reopens = query.method.reopens();
        Self { space, goal: query.goal, ranking, reopens, labels, open, age: 0 }
    }

    /// Takes the best cell off the open list.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Cell> {
        let best = self.open.pop(|index| !self.labels.is_closed_at(index))?;
        Some(self.space.size().cell_at(best.index()))
    }

    /// Relaxes the moves out of a closed cell, and tells `relaxed` of each new path.
    #[inline(always)]
    pub fn relax_neighbours(
        &mut self,
        cell: Cell,
        parent: Option<Cell>,
        mut relaxed: impl FnMut(Cell, f64),
    ) {
        let (space, ranking) = (&*self.space, self.ranking);
        let cost_here = self.labels.cost(cell);
        for (next, move_cost) in space.pruned_neighbours(cell, parent) {
            let cost = space.extend(cost_here, move_cost);
            if cost >= self.labels.cost(next) {
                continue;
            }
            // Greedy search keeps the first path that it finds to a cell.
            let is_final = match ranking.policy {
                Policy::Estimate => self.labels.is_reached(next),
                _ => self.labels.is_closed(next) && !self.reopens,
            };
            if is_final {
                continue;
            }
            let estimate = ranking.goal.map_or(0.0, |goal| space.heuristic(next, goal));
            self.age += 1;
            self.labels.open(next, cost, cell);
            self.open.push(ranking.priority(space.size().index(next), cost, estimate, self.age));
            relaxed(next, cost);
        }
    }
}

impl<S: SearchSpace> Stepper for BestFirst<S> {
    #[inline(always)]
    fn step(&mut self, observer: &mut Observer) -> Step {
        let Some(cell) = self.pop() else { return Break(None) };
        let cost = self.labels.close(cell);
        observer.expand(cell, cost, false);
        if Some(cell) == self.goal {
            return Break(Some(self.labels.path_to(cell)));
        }
        let parent = self.labels.parent(cell);
        self.relax_neighbours(cell, parent, |next, cost| observer.relax(next, cost));
        Continue(())
    }
}
