//! Exact, resumable pathfinding on grids, terrain, knight boards and road maps.
//!
//! Put a [`map::Map`] in a [`scenario::Scene`], make a [`scenario::Graph`] of it, and search that.
//! With `default-features = false` nothing here needs Bevy.
//!
//! ```
//! use pathscope::map::Cell;
//! use pathscope::scenario::{CostModel, Graph};
//! use pathscope::search::Algorithm;
//!
//! let mut scene = pathscope::formats::default_terrain();
//! scene.rules.cost = Some(CostModel::Hiking);
//! let graph = Graph::new(&scene)?;
//!
//! let outcome = graph.solve(Cell::new(60, 205), Cell::new(362, 96), Algorithm::Auto)?;
//! let route = outcome.route.ok_or("no path")?;
//! let survey = graph.survey(&route.cells).ok_or("not on mountains")?;
//! assert!(survey.distance > 24_000.0 && survey.walking_time > 4.0 * 3600.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`map`], [`scenario`], [`search`] and [`formats`] are the library. The modules that these docs
//! leave out serve the window and the commands, and may change in any release.

#![warn(missing_docs)]

pub mod formats;
pub mod map;
pub mod scenario;
pub mod search;

#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod picture;

mod progress;
pub use memory::OutOfMemory;
pub use progress::{Cancelled, Progress};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
