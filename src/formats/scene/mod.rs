//! Scene files: one JSON object that holds a whole [`Scene`](crate::scenario::Scene).

mod check;
mod glyphs;
mod number_layer;
mod packing;
mod read;
mod weight_layer;
mod write;

pub(super) use read::read;
pub use write::{save_scene, write_scene};

/// Raised only when an older Pathscope would misread a new file. New keys do not need that.
const VERSION: u64 = 1;
