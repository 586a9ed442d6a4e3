//! The resumable kernels, their frontiers and the trace. Nothing here knows a scenario.

mod method;

pub use method::{Algorithm, Direction, Heuristic, Method, NeighbourOrder, OrderError, Ties};
