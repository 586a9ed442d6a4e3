//! The algorithms, and the trace that lets them be rewound. Nothing here knows a scenario.
//!
//! To search a map of your own kind, implement [`SearchSpace`] and give it to a [`Solver`]. The
//! built-in scenarios are searched through a [`Graph`](crate::scenario::Graph).

pub(crate) mod algorithms;
mod backward;
mod bucket_queue;
pub(crate) mod bucketed;
mod direction;
mod engine;
mod error;
mod estimates;
mod expansion_times;
mod labels;
mod method;
mod open_list;
mod outcome;
pub(crate) mod raster;
mod scratch;
mod solver;
mod space;
mod spread;
mod stepper;
mod trace;
mod tree;

pub use algorithms::Algorithm;
pub use direction::{Direction, NeighbourOrder, OrderError};
pub use error::{Blocked, EndError, SearchError};
pub use estimates::{Estimate, HeuristicFault};
pub use method::{Heuristic, Method, Ties};
pub use open_list::Policy;
pub use outcome::{Outcome, Route, Search};
pub use solver::Solver;
pub use space::{Reading, SearchSpace};
pub use trace::{Attempt, CellState, Event, Mark, Phase, Round, StepReport, Trace};

pub(crate) use backward::Backward;
pub(crate) use bucket_queue::BucketQueue;
pub(crate) use engine::Engine;
pub(crate) use expansion_times::ExpansionTimes;
pub(crate) use labels::Labels;
pub(crate) use open_list::Ranking;
pub(crate) use scratch::{Pool, Pooled, Scratch, ScratchArray};
pub(crate) use spread::{Spread, Surfaces};
pub(crate) use stepper::{Known, Mode, Observer, Query, Step, Stepper, TwoPasses, Unwatched};
pub(crate) use trace::{Action, TracedSpace};
pub(crate) use tree::{ShortestPathTree, Trees};

#[cfg(test)]
mod tests;
