//! How a route compares with the best one.

use std::fmt;

use super::{Graph, Route, Scenario, SearchError};
use crate::Progress;
use crate::map::Cell;
use crate::number::amount;
use crate::search::{Algorithm, Method};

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
        let extra_moves = (route.moves() > best.moves()).then(|| {
            format!(
                "{} moves where {} would do",
                amount(route.moves() as f64),
                amount(best.moves() as f64)
            )
        });
        let (gap, best_cost) = ((route.cost - best.cost).abs(), amount(best.cost));
        // Fractional costs are searched in fixed point, so exact methods can differ this little.
        let is_whole = route.cost.fract() == 0.0 && best.cost.fract() == 0.0;
        let noise = if self.scenario() == Scenario::Mountains && !is_whole { 2e-5 } else { 1e-12 };
        let is_dearer = route.cost > best.cost * (1.0 + noise);
        match self.scenario() {
            Scenario::Knight if route.cost < best.cost => {
                Some(format!("{} less flow than the best, {best_cost}", amount(gap)))
            }
            Scenario::Knight => extra_moves,
            Scenario::Roads => extra_moves
                .or(is_dearer
                    .then(|| format!("${} dearer than the best, ${best_cost}", amount(gap)))),
            _ => is_dearer.then(|| {
                format!(
                    "{} ({}%) dearer than the best, {best_cost}",
                    amount(gap),
                    amount(100.0 * gap / best.cost)
                )
            }),
        }
    }

    fn cause_of_miss(&self, method: Method) -> &'static str {
        match method.algorithm {
            Algorithm::Astar | Algorithm::Jps => {
                match (self.overestimates(method.heuristic), method.weight > 1.0) {
                    (true, true) => "the heuristic overestimates and the weight is above 1",
                    (true, false) => "the heuristic overestimates",
                    (false, true) => "the weight is above 1",
                    (false, false) => "costs are rounded while searching",
                }
            }
            Algorithm::Greedy => "greedy search ignores the cost so far",
            Algorithm::Bfs => "breadth-first search counts moves and ignores costs",
            Algorithm::Dfs => "depth-first search ignores costs and takes the first path it finds",
            Algorithm::Walker => "the walker looks only one step ahead",
            Algorithm::Quick => "the quick path ignores capacities",
            Algorithm::PrunedDfs => {
                "the pruned search gives up on detours and takes the first path it finds"
            }
            _ => "costs are rounded while searching",
        }
    }
}
