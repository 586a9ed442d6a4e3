//! How a route compares with the best one.

use std::fmt;

use super::graph::Graph;
use crate::Progress;
use crate::map::Cell;
use crate::search::algorithms::Guarantee;
use crate::search::{Algorithm, Method, Route, SearchError};

/// Whether a route is a best one and, if not, by how much it missed and why.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// No route is better.
    Optimal,
    /// A better route exists.
    Missed {
        /// A best route between the same ends.
        best: Route,
        /// The shortfall in words, such as "4 (12.5%) dearer than the best, 32".
        by: String,
        /// What about the method allowed it.
        why: &'static str,
    },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::Missed { by, why, .. } => write!(f, "{by}, because {why}"),
        }
    }
}

impl Graph {
    /// Judges a route that `method` found through `stops` against the exact answer.
    /// The walker is judged against the best way to wherever it stopped.
    pub fn verdict(
        &self,
        stops: &[Cell],
        method: Method,
        route: &Route,
        progress: &Progress,
    ) -> Result<Verdict, SearchError> {
        let walked = [route.cells[0], route.cells[route.moves()]];
        let stops = if method.algorithm == Algorithm::Walker { &walked } else { stops };
        let best = self.journey(stops, Algorithm::Auto.into(), progress)?.whole.route;
        let missed = best.and_then(|best| Some((self.shortfall(route, &best)?, best)));
        Ok(missed.map_or(Verdict::Optimal, |(by, best)| Verdict::Missed {
            best,
            by,
            why: self.cause_of_miss(method),
        }))
    }

    /// How much worse a route is than a best one, in words, if it is worse at all.
    pub fn shortfall(&self, route: &Route, best: &Route) -> Option<String> {
        self.prepared.shortfall(route, best)
    }

    fn cause_of_miss(&self, method: Method) -> &'static str {
        let guarantee = method.algorithm.about().guarantee;
        match (guarantee, self.overestimates(method.heuristic), method.weight > 1.0) {
            (Guarantee::Never(why), ..) => why,
            (Guarantee::IfAdmissible, true, true) => {
                "the heuristic overestimates and the weight is above 1"
            }
            (Guarantee::IfAdmissible, true, false) => "the heuristic overestimates",
            (Guarantee::IfAdmissible, false, true) => "the weight is above 1",
            (Guarantee::IfAdmissible, ..) if self.has_estimates() => {
                if method.algorithm == Algorithm::Astar && !method.reopen {
                    "an estimate set by hand is too high, or is inconsistent and settled cells are not reopened"
                } else {
                    "an estimate set by hand is too high"
                }
            }
            _ => "costs are rounded while searching",
        }
    }
}
