//! The four scenarios: their moves, costs and own methods, and the scene that holds one.
//!
//! Put a [`Map`](crate::map::Map) in a [`Scene`], make a [`Graph`] of it, and search that.

// Each group of modules imports only the groups before it.
mod rules;

mod neighbourhood;
mod prepared;
mod zones;

mod declaration;
mod large_unit;

mod grid;
mod knight;
mod mountains;
mod roads;

mod scenarios;

mod drape;
mod land_cover;
mod track;

mod scene;

mod graph;

mod connectivity;
mod flow_field;
mod journey;
mod own_answers;
mod recipe;
mod replanner;
mod surfaces;
mod track_price;
mod trees;
mod true_cost;
mod verdict;

pub use connectivity::{Connectivity, Region};
pub use drape::Drape;
pub use flow_field::FlowField;
pub use graph::Graph;
pub use journey::Journey;
pub use knight::HandMethod;
pub use land_cover::{Class, LandCover};
pub use mountains::{Ground, Survey};
pub use prepared::RuleError;
pub use recipe::Recipe;
pub use replanner::Replanner;
pub use roads::{Builder, Quote, ShortOfMoney};
pub use rules::{Corners, CostModel, Diagonal, LengthUnit, Moves, Rules, Uses, Water, WeightRule};
pub use scenarios::Scenario;
pub use scene::{Overlays, Scene};
pub use surfaces::Catchments;
pub use track::Track;
pub use track_price::TrackPrice;
pub use verdict::Verdict;

pub use crate::search::{Blocked, EndError, Outcome, Route, Search, SearchError};

#[cfg(test)]
mod tests;
