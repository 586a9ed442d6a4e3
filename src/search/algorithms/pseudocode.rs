//! An algorithm as a textbook prints it.
//!
//! A line's `values` may name `{n}`, the cell of the step, with its `{g}` and `{scores}`; `{m}`, the
//! neighbour being tried, with the `{sum}` that gives its `{new}` cost, its `{old}` one and its `{f}`;
//! the `{round}` and its `{bound}`; and a test's `{answer}`. Code and values alike may use `{lowest}`,
//! `{<}` and `{g + cost}`, which read differently where the widest path is the best.

/// When a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Once, before the first step.
    Start,
    /// At the first step of each round.
    Round,
    /// At each step that expands a cell.
    Expand,
    /// After that, asking whether the search has ended.
    GoalTest,
    /// At each step that returns from a dead end.
    BackUp,
    /// For each neighbour that is tried.
    Neighbour,
    /// After that, asking whether to give it this path.
    Compare,
    /// If the answer is yes.
    Update,
    /// If the answer is no.
    Otherwise,
    /// After the last step, if no goal test has ended the search.
    End,
    /// It only gives the code its shape.
    Never,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub role: Role,
    /// Indented by two spaces a level.
    pub code: &'static str,
    pub values: &'static str,
}

pub(crate) const fn line(role: Role, code: &'static str, values: &'static str) -> Line {
    Line { role, code, values }
}

/// The lines that most algorithms share.
pub(crate) mod common {
    use super::Role::*;
    use super::{Line, line};

    pub const START: Line = line(Start, "open the start", "g({n}) = {g}");
    pub const WHILE_OPEN: Line = line(Never, "while some cell is open", "");
    pub const GOAL_TEST: Line =
        line(GoalTest, "  if n is the goal, return its path", "is {n} the goal? {answer}");
    pub const NEIGHBOURS: Line = line(Neighbour, "  for each neighbour m of n", "m = {m}");
    pub const IF_BETTER: Line =
        line(Compare, "    if {g + cost} {<} g(m)", "{sum} {<} {old}? {answer}");
    pub const IF_NEW: Line = line(Compare, "    if m has not been reached", "is {m} new? {answer}");
    pub const UPDATE: Line = line(
        Update,
        "      g(m) ← {g + cost}, parent(m) ← n, open m",
        "g({m}) = {new}, parent({m}) = {n}",
    );
    pub const NO_PATH: Line = line(End, "there is no path", "no cell is left to try");
}
