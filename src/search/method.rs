//! Which search to run, and how it breaks ties.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// An algorithm with its settings. Those that the algorithm has no use for are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Method {
    /// The search itself.
    pub algorithm: Algorithm,
    /// The estimate that guides A* and greedy search.
    pub heuristic: Heuristic,
    /// What A* multiplies its estimate by. Above 1 it may miss the best path.
    pub weight: f64,
    /// Which of several equally good open cells goes next.
    pub ties: Ties,
    /// The order in which a cell's neighbours are tried.
    pub order: NeighbourOrder,
}

impl Method {
    /// The same, unless it is [`Algorithm::Auto`], which has no steps to show. That becomes A*, or
    /// Dijkstra where there is no goal.
    pub fn watchable(self, has_goal: bool) -> Self {
        match self.algorithm {
            Algorithm::Auto => if has_goal { Algorithm::Astar } else { Algorithm::Dijkstra }.into(),
            _ => self,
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
            ties: Ties::LowestH,
            order: NeighbourOrder::default(),
        }
    }
}

/// A way to search.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Algorithm {
    /// The fastest exact method for the map.
    Auto,
    /// The plain one-way search with no heuristic.
    Dijkstra,
    /// A*.
    Astar,
    /// Dijkstra from both ends.
    Bidirectional,
    /// Greedy best-first search.
    Greedy,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search.
    Dfs,
    /// Jump point search.
    Jps,
    /// The greedy walk east over mountains.
    Walker,
    /// The knight's quick path.
    Quick,
    /// The knight's pruned search.
    PrunedDfs,
    /// 0-1 breadth-first search on roads.
    ZeroOne,
}

/// An estimate of the cost from a cell to the goal.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Heuristic {
    /// The closest estimate that never exceeds the true cost under the current moves and costs.
    Auto,
    /// Columns plus rows.
    Manhattan,
    /// Diagonal moves as far as they help, then straight ones.
    Octile,
    /// The straight line.
    Euclidean,
    /// The larger of columns and rows.
    Chebyshev,
    /// No estimate.
    Zero,
}

/// Which of several open cells with the same key is settled first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ties {
    /// The one estimated nearest to the goal.
    LowestH,
    /// The one that has waited longest.
    Oldest,
    /// The one added last.
    Newest,
}

/// A compass direction on the map, where north is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs, clippy::upper_case_acronyms)]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// Columns east and rows south.
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }
}

/// All eight directions, in the order tried. Written as `N,S,W,E`; any left out follow clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct NeighbourOrder([Direction; 8]);

/// A word in a neighbour order that is not a direction, or repeats one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "“{0}” does not fit a neighbour order: list N, NE, E, SE, S, SW, W and NW at most once each"
)]
pub struct OrderError(String);

impl NeighbourOrder {
    /// The directions, first tried first.
    pub const fn directions(self) -> [Direction; 8] {
        self.0
    }
}

/// Clockwise from north.
impl Default for NeighbourOrder {
    fn default() -> Self {
        Self(std::array::from_fn(|i| Direction::VARIANTS[i]))
    }
}

impl FromStr for NeighbourOrder {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let mut order = Self::default().0;
        for (placed, word) in text.split([',', ' ']).filter(|word| !word.is_empty()).enumerate() {
            let unplaced = &mut order[placed..];
            let found = unplaced.iter().position(|&direction| word.parse() == Ok(direction));
            unplaced[..=found.ok_or_else(|| OrderError(word.into()))?].rotate_right(1);
        }
        Ok(Self(order))
    }
}

impl fmt::Display for NeighbourOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.map(|direction| direction.to_string()).join(","))
    }
}

impl TryFrom<String> for NeighbourOrder {
    type Error = OrderError;

    fn try_from(text: String) -> Result<Self, OrderError> {
        text.parse()
    }
}

impl From<NeighbourOrder> for String {
    fn from(order: NeighbourOrder) -> Self {
        order.to_string()
    }
}
