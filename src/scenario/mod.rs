//! The four scenarios: their moves, costs and own methods, and the scene that holds one.

mod rules;
mod scene;

pub use rules::{Corners, CostModel, Diagonal, Moves, Rules, WeightRule};
pub use scene::{Overlays, Scenario, Scene};
