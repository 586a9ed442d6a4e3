//! The resumable kernels, their frontiers and the trace. Nothing here knows a scenario.
//!
//! Searches are started from a [`Graph`](crate::scenario::Graph).

mod depth_first;
mod districts;
mod engine;
mod flood;
mod frontier;
mod kernel;
mod layout;
mod method;
mod network;
mod ordered;
mod overview;
mod plan;
mod replay;
mod ring;
mod ruler;
mod scratch;
mod space;
mod tariff;
mod tournament;
mod trace;
mod walk;
mod wheel;

pub use method::{Algorithm, Direction, Heuristic, Method, NeighbourOrder, OrderError, Ties};
pub use plan::Policy;
pub use replay::{CellState, StepReport};
pub use space::Reading;
pub use trace::{Mark, Phase, Trace};

pub(crate) use engine::Engine;
pub(crate) use flood::DEAREST_MOVE;
pub(crate) use kernel::{AnyKernel, AtOnce, Ending, Ends, Kernel, TwoPass};
pub(crate) use layout::{LANES, Lane, Layout, Node, lane_of, lanes_in, lanes_where, prefetch};
pub(crate) use network::{Junction, Link, Network};
pub(crate) use ordered::Ordered;
pub(crate) use ruler::Ruler;
pub(crate) use space::{Cost, FloodSpace, Lanes, Moves, Space, Target};
pub(crate) use tariff::Tariff;
pub(crate) use tournament::Tournament;
pub(crate) use walk::{Stride, Walk};
