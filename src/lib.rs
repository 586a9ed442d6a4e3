//! Exact, resumable pathfinding on grids, terrain, knight boards and road maps.

pub mod map;

pub mod search;

pub mod scenario;

pub mod number;

pub mod formats;

mod progress;
pub use progress::{Cancelled, Progress};
