//! How a route compares with the best one.

use std::fmt;

use super::graph::Graph;
use crate::Progress;
use crate::map::Cell;
use crate::number::amount;
use crate::search::algorithms::Guarantee;
use crate::search::{Algorithm, Method, Route, SearchError};

/// Whether a route is a best one and, if not, by how much it missed and why.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// No route is better.
    Optimal,
    /// It runs at any angle, and no route by eight moves that cut no corner is better.
    AnyAngle {
        /// What the best of those costs.
        by_moves: f64,
        /// How much less it costs, as a percentage of that.
        saving: f64,
    },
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
            Self::AnyAngle { saving: ..0.005, .. } => {
                f.write_str("as cheap as the best 8-way route")
            }
            Self::AnyAngle { by_moves, saving } => {
                write!(
                    f,
                    "{}% cheaper than the best 8-way route, {}",
                    amount(*saving),
                    amount(*by_moves)
                )
            }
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
        let by_moves = self.for_method(method);
        let best = by_moves.journey(stops, Algorithm::Auto.into(), progress)?.whole.route;
        let passed = match &best {
            Some(best) if method.is_any_angle() => {
                let saving =
                    if best.cost > 0.0 { 100.0 * (1.0 - route.cost / best.cost) } else { 0.0 };
                Verdict::AnyAngle { by_moves: best.cost, saving }
            }
            _ => Verdict::Optimal,
        };
        let missed = best.and_then(|best| Some((self.shortfall(route, &best)?, best)));
        Ok(missed.map_or(passed, |(by, best)| Verdict::Missed {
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
