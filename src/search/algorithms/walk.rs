//! Methods with no open list, which walk by a rule that their scenario gives.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::pseudocode::Role::*;
use super::pseudocode::common::GOAL_TEST;
use super::pseudocode::line;
use super::{About, Guarantee};
use crate::map::Cell;
use crate::search::space::move_cost;
use crate::search::{Observer, Policy, Query, SearchSpace, Step, Stepper};

pub(super) const WALKER: About = About {
    title: "Walker",
    description: "Steps east to whichever of three cells changes height least. It guarantees nothing, not even reaching the far edge.",
    guarantee: Guarantee::Never("the walker looks only one step ahead"),
    needs_goal: false,
    uses_heuristic: false,
    only_for: Some("it walks over mountains only"),
    pseudocode: &[
        line(Start, "stand on the start", "at {n}"),
        line(Expand, "while there is a way east from n", "n = {n}, {scores}"),
        line(
            Neighbour,
            "  m ← of the three cells ahead, the one whose height differs least",
            "m = {m}",
        ),
        line(Update, "  step to m", "g({m}) = {sum} = {new}"),
        line(End, "return the path so far", "it ends at {n}"),
    ],
};

pub(super) const QUICK: About = About {
    title: "Quick path",
    description: "Heads for the goal in the fewest moves, ignoring capacities. Its flow is only a reference for the pruned search.",
    guarantee: Guarantee::Never("the quick path ignores capacities"),
    needs_goal: true,
    uses_heuristic: false,
    only_for: Some("it is a method for the knight only"),
    pseudocode: &[
        line(Start, "stand on the start", "at {n}"),
        line(Expand, "repeat, at cell n", "n = {n}, {scores}"),
        GOAL_TEST,
        line(Neighbour, "  m ← a move that is nearer the goal", "m = {m}"),
        line(Update, "  step to m", "g({m}) = {new}"),
        line(End, "there is no path", "no move leads nearer"),
    ],
};

pub(super) const PRUNED: About = About {
    title: "Pruned search",
    description: "Goes depth first by the widest move, backing up when it strays from the goal. It is never worse than the quick path, but can miss the best flow.",
    guarantee: Guarantee::Never(
        "the pruned search gives up on detours and takes the first path it finds",
    ),
    pseudocode: &[
        line(Start, "stand on the start", "at {n}"),
        line(Expand, "repeat, at cell n", "n = {n}, {scores}"),
        GOAL_TEST,
        line(Neighbour, "  m ← the widest untried move that is not pruned", "m = {m}"),
        line(Update, "  step to m", "g({m}) = {new}"),
        line(BackUp, "  if there is none, back up", "back at {n}"),
        line(End, "return the quick path, if there is one", "every move was pruned"),
    ],
    ..QUICK
};

/// What a walk does next.
pub(crate) enum Decision {
    Enter(Cell),
    /// Returns to the cell before, which the start does not have.
    BackUp,
    Finish(Option<Vec<Cell>>),
}

pub(crate) struct Walk<S, Rule> {
    space: Arc<S>,
    /// Decides from the path so far.
    rule: Rule,
    path: Vec<Cell>,
    has_backed_up: bool,
}

impl<S: SearchSpace, Rule: FnMut(&[Cell]) -> Decision> Walk<S, Rule> {
    pub fn new(space: Arc<S>, query: Query, observer: &mut Observer, rule: Rule) -> Self {
        observer.begin(&space, Policy::Walk, query);
        Self { space, rule, path: vec![query.start], has_backed_up: false }
    }
}

impl<S: SearchSpace, Rule: FnMut(&[Cell]) -> Decision + Send + Sync> Stepper for Walk<S, Rule> {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let cell = self.path[self.path.len() - 1];
        let cost = observer.recorded_cost(cell);
        if std::mem::take(&mut self.has_backed_up) {
            observer.back_up(cell);
        } else {
            observer.expand(cell, cost, false);
        }
        match (self.rule)(&self.path) {
            Decision::Enter(next) => {
                observer.relax(next, self.space.extend(cost, move_cost(&*self.space, cell, next)));
                self.path.push(next);
            }
            Decision::BackUp => {
                self.path.pop();
                self.has_backed_up = true;
            }
            Decision::Finish(path) => return Break(path),
        }
        Continue(())
    }
}
