//! The algorithms that people watch, each written once over a [`SearchSpace`].

mod about;
mod bellman_ford;
pub(crate) mod best_first;
mod bidirectional;
pub(crate) mod breadth_first;
mod deepening;
mod depth_first;
pub(crate) mod dstar_lite;
pub(crate) mod pseudocode;
pub(crate) mod theta;
pub(crate) mod walk;
pub(crate) mod zero_one;

use std::ops::ControlFlow::Break;
use std::sync::Arc;

pub(crate) use self::about::{About, Guarantee};
use self::bellman_ford::BellmanFord;
use self::best_first::BestFirst;
use self::bidirectional::Bidirectional;
use self::breadth_first::BreadthFirst;
use self::deepening::Deepening;
use self::depth_first::DepthFirst;
use self::dstar_lite::FirstSearch;
use super::{Observer, Query, Scratch, SearchSpace, Step, Stepper};
use crate::choices::choices;

choices! {
    /// A way to search.
    pub enum Algorithm {
        /// The fastest exact method for the map.
        Auto = "auto",
        /// The plain one-way search with no heuristic.
        Dijkstra = "dijkstra",
        /// A*.
        Astar = "astar",
        /// Dijkstra from both ends.
        Bidirectional = "bidirectional",
        /// Greedy best-first search.
        Greedy = "greedy",
        /// Breadth-first search.
        Bfs = "bfs",
        /// Depth-first search.
        Dfs = "dfs",
        /// Iterative deepening A*.
        Ida = "ida",
        /// Iterative deepening depth-first search.
        Iddfs = "iddfs",
        /// Bellman-Ford.
        BellmanFord = "bellman-ford",
        /// D* Lite, which a [`Replanner`](crate::scenario::Replanner) repairs after edits.
        DstarLite = "dstar-lite",
        /// Jump point search.
        Jps = "jps",
        /// Theta*, whose routes run at any angle.
        Theta = "theta",
        /// The greedy walk east over mountains.
        Walker = "walker",
        /// The knight's quick path.
        Quick = "quick",
        /// The knight's pruned search.
        PrunedDfs = "pruned-dfs",
        /// 0-1 breadth-first search on roads.
        ZeroOne = "zero-one",
    }
}

impl Algorithm {
    pub(crate) fn about(self) -> &'static About {
        match self {
            Self::Auto => &about::AUTO,
            Self::Dijkstra => &best_first::DIJKSTRA,
            Self::Astar => &best_first::ASTAR,
            Self::Bidirectional => &bidirectional::ABOUT,
            Self::Greedy => &best_first::GREEDY,
            Self::Bfs => &breadth_first::ABOUT,
            Self::Dfs => &depth_first::ABOUT,
            Self::Ida => &deepening::IDA,
            Self::Iddfs => &deepening::IDDFS,
            Self::BellmanFord => &bellman_ford::ABOUT,
            Self::DstarLite => &dstar_lite::ABOUT,
            Self::Theta => &theta::ABOUT,
            Self::Jps => &best_first::JUMP_POINTS,
            Self::Walker => &walk::WALKER,
            Self::Quick => &walk::QUICK,
            Self::PrunedDfs => &walk::PRUNED,
            Self::ZeroOne => &zero_one::ABOUT,
        }
    }
}

/// Starts one of the algorithms that apply to any space.
pub(crate) fn start<S: SearchSpace>(
    space: Arc<S>,
    query: Query,
    scratch: &Scratch,
    observer: &mut Observer,
) -> Box<dyn Stepper> {
    match query.method.algorithm {
        Algorithm::Bidirectional => Box::new(Bidirectional::new(space, query, scratch, observer)),
        Algorithm::Bfs => Box::new(BreadthFirst::new(space, query, scratch, observer)),
        Algorithm::Dfs => Box::new(DepthFirst::new(space, query, scratch, observer)),
        Algorithm::Ida | Algorithm::Iddfs => Box::new(Deepening::new(space, query, observer)),
        Algorithm::BellmanFord => Box::new(BellmanFord::new(space, query, scratch, observer)),
        Algorithm::DstarLite => Box::new(FirstSearch::new(space, query, observer)),
        _ => Box::new(BestFirst::new(space, query, scratch, observer)),
    }
}

/// Ends a search that repeats itself too often. It has not failed if there is no path to find.
fn give_up<S: SearchSpace>(space: &Arc<S>, query: Query, observer: &mut Observer) -> Step {
    let unwatched = &mut Observer::default();
    let mut any_path = BreadthFirst::new(space.clone(), query, &Scratch::default(), unwatched);
    observer.gave_up = query.goal.is_none() || any_path.finish().is_some();
    Break(None)
}
