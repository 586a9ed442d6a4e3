//! Which algorithms each scenario offers, and what to tell people about them.

use super::Scenario;
use crate::search::Algorithm::{self, *};
use crate::search::{Heuristic, Method};

impl Scenario {
    /// The algorithms that can be watched in this scenario. [`Algorithm::Auto`] works in all.
    pub fn algorithms(self) -> &'static [Algorithm] {
        match self {
            Self::Grid => &[Dijkstra, Astar, Bidirectional, Greedy, Bfs, Dfs, Jps],
            Self::Mountains => &[Dijkstra, Astar, Bidirectional, Greedy, Bfs, Dfs, Walker],
            Self::Knight => &[Dijkstra, Astar, Bidirectional, Greedy, Bfs, Dfs, Quick, PrunedDfs],
            Self::Roads => &[Dijkstra, ZeroOne, Astar, Bidirectional, Greedy, Bfs, Dfs],
        }
    }

    /// Whether costs add up to one number, which stops on the way and cost surfaces need.
    pub fn adds_costs(self) -> bool {
        matches!(self, Self::Grid | Self::Mountains)
    }

    /// The name with a capital.
    pub fn title(self) -> &'static str {
        match self {
            Self::Grid => "Grid",
            Self::Mountains => "Mountains",
            Self::Knight => "Knight",
            Self::Roads => "Roads",
        }
    }

    /// What a route's value is called.
    pub fn measure(self) -> &'static str {
        if self == Self::Knight { "flow" } else { "cost" }
    }
}

/// Why a scenario does not offer an algorithm.
pub(super) fn out_of_place(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Jps => "it needs a grid, where every move of one length costs the same",
        Walker => "it walks over mountains only",
        ZeroOne => "it needs a road map, where a move costs 0 or 1",
        _ => "it is a method for the knight only",
    }
}

impl Method {
    /// The algorithm's name, with any heuristic or weight that is not the default.
    pub fn title(self) -> String {
        let mut title = self.algorithm.title().to_string();
        if self.algorithm.uses_heuristic() && self.heuristic != Heuristic::Auto {
            title += &format!(" {}", self.heuristic);
        }
        if matches!(self.algorithm, Astar | Jps) && self.weight != 1.0 {
            title += &format!(" ×{}", crate::number::amount(self.weight));
        }
        title
    }
}

impl Algorithm {
    /// The name that people know it by.
    pub fn title(self) -> &'static str {
        match self {
            Auto => "Fastest exact",
            Dijkstra => "Dijkstra",
            Astar => "A*",
            Bidirectional => "Bidirectional",
            Greedy => "Greedy",
            Bfs => "Breadth-first",
            Dfs => "Depth-first",
            Jps => "Jump points",
            Walker => "Walker",
            Quick => "Quick path",
            PrunedDfs => "Pruned search",
            ZeroOne => "0-1 BFS",
        }
    }

    /// Two sentences: how it works, and what it guarantees.
    pub fn description(self) -> &'static str {
        match self {
            Auto => "Picks the fastest method for the map. It always finds a best path.",
            Dijkstra => {
                "Always settles the open cell that is cheapest to reach. It always finds a best path."
            }
            Astar => {
                "Settles the cell with the lowest cost so far plus estimate to the goal. It finds a best path if the estimate is never too high."
            }
            Bidirectional => {
                "Runs Dijkstra from both ends until the two meet. It always finds a best path."
            }
            Greedy => {
                "Settles the cell that looks nearest to the goal, whatever it cost to reach. It finds a path if there is one, but often not the best."
            }
            Bfs => {
                "Settles cells in the order it met them, ring by ring. It finds the fewest moves, which is best only if all moves cost the same."
            }
            Dfs => {
                "Follows one line as far as it can before trying another. It finds a path if there is one, usually a poor one."
            }
            Jps => {
                "Runs A* but leaps along open rows and diagonals, stopping only at corners. It finds a best path on a grid without weights."
            }
            Walker => {
                "Steps east to whichever of three cells changes height least. It guarantees nothing, not even reaching the far edge."
            }
            Quick => {
                "Heads for the sink in the fewest moves, ignoring capacities. Its flow is only a reference for the pruned search."
            }
            PrunedDfs => {
                "Goes depth first by the widest move, backing up when it strays from the sink. It is never worse than the quick path, but can miss the best flow."
            }
            ZeroOne => {
                "Takes only moves that approach the goal, with existing roads at the front of its queue. It always finds the cheapest shortest path."
            }
        }
    }

    /// The same in one scenario's terms. The knight's searches seek a flow and not a cost.
    pub fn description_in(self, scenario: Scenario) -> &'static str {
        match (self, scenario) {
            (Dijkstra, Scenario::Knight) => {
                "Settles the open cell with the greatest flow, then searches again for the fewest moves that keep it. It always finds a best path."
            }
            (Astar, Scenario::Knight) => {
                "Finds the greatest flow, then the fewest moves that keep it, trying cells nearer the sink first. It finds a best path if the weight is not above 1."
            }
            (Bidirectional, Scenario::Knight) => {
                "Searches from both ends for the greatest flow, then for the fewest moves that keep it. It always finds a best path."
            }
            (Greedy, Scenario::Knight) => {
                "Settles the cell that looks nearest to the sink, whatever its flow. It finds a path if there is one, but often not the widest."
            }
            (Bfs, Scenario::Knight) => {
                "Settles cells in the order it met them, ring by ring. It finds the fewest moves, whatever their flow."
            }
            _ => self.description(),
        }
    }

    /// Whether it needs a goal.
    pub fn needs_goal(self) -> bool {
        !matches!(self, Auto | Dijkstra | Bfs | Dfs | Walker)
    }

    /// Whether it uses [`Method::heuristic`](crate::search::Method::heuristic).
    pub fn uses_heuristic(self) -> bool {
        matches!(self, Astar | Greedy | Jps)
    }
}
