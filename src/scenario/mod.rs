//! The four scenarios: their moves, costs and own methods, and the scene that holds one.
//!
//! Put a [`Map`](crate::map::Map) in a [`Scene`], make a [`Graph`] of it, and search that.

mod catalogue;
mod corners;
mod graph;
mod grid;
mod knight;
mod mountains;
mod recipe;
mod roads;
mod rulebook;
mod rules;
mod scene;
mod search;
mod true_cost;
mod verdict;

pub use graph::{EndError, Graph, SearchError};
pub use knight::HandMethod;
pub use mountains::{Ground, Survey};
pub use recipe::Recipe;
pub use roads::{Builder, Quote, ShortOfMoney};
pub use rulebook::{Blocked, RuleError};
pub use rules::{Corners, CostModel, Diagonal, Moves, Rules, Water, WeightRule};
pub use scene::{Overlays, Scenario, Scene};
pub use search::{Journey, Outcome, Route, Search};
pub use verdict::Verdict;

#[cfg(test)]
mod tests;
