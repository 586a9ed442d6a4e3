//! Which search to run, and how it breaks ties.

use super::algorithms::{best_first, pseudocode::Line};
use super::{Algorithm, NeighbourOrder, SearchError};
use crate::choices::choices;
use crate::number::amount;

/// An algorithm with its settings. Those that the algorithm has no use for are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Method {
    /// The search itself.
    pub algorithm: Algorithm,
    /// The estimate that guides A* and greedy search.
    pub heuristic: Heuristic,
    /// What A* multiplies its estimate by. Above 1 it may miss the best path.
    pub weight: f64,
    /// Whether A* opens a settled cell again when it finds a cheaper path to it.
    pub reopen: bool,
    /// Which of several equally good open cells goes next.
    pub ties: Ties,
    /// The order in which a cell's neighbours are tried.
    pub order: NeighbourOrder,
    /// Whether to straighten the route, on a grid.
    pub smooth: bool,
}

impl Method {
    /// The same, unless it is [`Algorithm::Auto`], which has no steps to show. That becomes A* if
    /// there is a goal and a heuristic to be trusted, and otherwise Dijkstra.
    pub fn watchable(self, can_aim: bool) -> Self {
        match (self.algorithm, can_aim) {
            (Algorithm::Auto, true) => Self { smooth: self.smooth, ..Algorithm::Astar.into() },
            (Algorithm::Auto, false) => Self { smooth: self.smooth, ..Algorithm::Dijkstra.into() },
            _ => self,
        }
    }

    /// The algorithm's name, with any heuristic or weight that is not the default.
    pub fn title(self) -> String {
        let mut title = self.algorithm.title().to_string();
        if self.algorithm.uses_heuristic() && self.heuristic != Heuristic::Auto {
            title += &format!(" {}", self.heuristic);
        }
        if self.algorithm.uses_weight() && self.weight != 1.0 {
            title += &format!(" ×{}", amount(self.weight));
        }
        if self.reopens() {
            title += " reopening";
        }
        if self.smooth {
            title += " smoothed";
        }
        title
    }

    /// Whether its routes are straight lines that touch no wall. It then searches by eight moves of
    /// their true lengths that cut no corner, whatever the rules are.
    pub fn is_any_angle(self) -> bool {
        self.smooth || self.algorithm == Algorithm::Theta
    }

    /// D* Lite and Theta* keep their guarantees by using only their own estimates.
    pub(crate) fn without_unused_estimate(self) -> Self {
        match self.algorithm {
            Algorithm::DstarLite | Algorithm::Theta => {
                Self { heuristic: Heuristic::Auto, weight: 1.0, ..self }
            }
            _ => self,
        }
    }

    pub(crate) fn pseudocode(self) -> &'static [Line] {
        if self.reopens() { best_first::REOPENING } else { self.algorithm.about().pseudocode }
    }

    pub(crate) fn reopens(self) -> bool {
        self.reopen && self.algorithm == Algorithm::Astar
    }

    pub(crate) fn check(self, has_goal: bool) -> Result<(), SearchError> {
        if !(0.0..=1000.0).contains(&self.weight) {
            Err(SearchError::Weight(self.weight))
        } else if self.algorithm.needs_goal() && !has_goal {
            Err(SearchError::NeedsGoal(self.algorithm))
        } else {
            Ok(())
        }
    }
}

impl Default for Method {
    fn default() -> Self {
        Algorithm::Dijkstra.into()
    }
}

impl From<Algorithm> for Method {
    fn from(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: Heuristic::Auto,
            weight: 1.0,
            reopen: false,
            ties: Ties::LowestH,
            order: NeighbourOrder::default(),
            smooth: false,
        }
    }
}

choices! {
    /// An estimate of the cost from a cell to the goal.
    pub enum Heuristic {
        /// The closest estimate that never exceeds the true cost under the current moves and costs.
        Auto = "auto",
        /// Columns plus rows.
        Manhattan = "manhattan",
        /// Diagonal moves as far as they help, then straight ones.
        Octile = "octile",
        /// The straight line.
        Euclidean = "euclidean",
        /// The larger of columns and rows.
        Chebyshev = "chebyshev",
        /// No estimate.
        Zero = "zero",
    }
}

choices! {
    /// Which of several open cells with the same key is settled first.
    pub enum Ties {
        /// The one estimated nearest to the goal.
        LowestH = "lowest-h",
        /// The one that has waited longest.
        Oldest = "oldest",
        /// The one added last.
        Newest = "newest",
    }
}
