//! Exact, resumable pathfinding on grids, terrain, knight boards, road maps and maps of your own.
//!
//! Put a [`map::Map`] in a [`scenario::Scene`], make a [`scenario::Graph`] of it, and search that.
//! For your own moves and costs, implement [`search::SearchSpace`].
//!
//! ```
//! use pathscope::scenario::{CostModel, Graph, Recipe, Scenario};
//! use pathscope::search::Algorithm;
//!
//! let mut scene = Recipe::new(Scenario::Mountains).scene();
//! scene.rules.cost = Some(CostModel::Hiking);
//! let graph = Graph::new(&scene)?;
//!
//! let outcome = graph.solve(scene.start.ok_or("no start")?, scene.goal, Algorithm::Auto)?;
//! let route = outcome.route.ok_or("no path")?;
//! let survey = graph.survey(&route.cells).ok_or("not on mountains")?;
//! assert!(survey.distance > 20_000.0 && survey.walking_time > 4.0 * 3600.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each feature includes the one before it: `serde`; `formats`, for files and coordinate systems;
//! `cli`, for the commands; and `gui`, the default, for the window. The feature `bevy` needs none of
//! them, and adds `plugin`, which finds routes for a game's entities.

#![warn(missing_docs)]
// Some of what the shared modules hold serves only the window. The full build finds what nothing uses.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "formats")]
pub mod formats;
pub mod map;
#[cfg(feature = "bevy")]
pub mod plugin;
pub mod scenario;
pub mod search;

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "cli")]
mod classroom;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod document;
#[cfg(feature = "cli")]
mod picture;

mod choices;
mod memory;
mod number;
mod progress;

#[cfg(feature = "cli")]
pub use cli::run;
pub use memory::OutOfMemory;
pub use progress::{Cancelled, Progress};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(all(doctest, feature = "gui"))]
#[doc = include_str!("../docs/games.md")]
struct GamesPage;

#[cfg(test)]
mod tests;
