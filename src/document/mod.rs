//! Open scenes with their undo history, runs and verdicts, and the state kept between launches.

mod examples;
mod expansions;
mod export;
mod film;
mod history;
mod input;
mod job;
mod land_layers;
mod narration;
mod open;
mod origin;
mod playback;
mod pseudocode;
mod scenery;
mod simulation;
mod solution;
mod store;
mod studies;
mod surfaces;
mod trials;
mod workspace;

pub use examples::{EXAMPLES, forget_lesson, is_lesson};
pub use expansions::save_expansions;
pub use export::Export;
pub use film::Film;
pub use input::{Input, Stamp};
pub use job::Job;
pub use land_layers::LandLayer;
pub use narration::Narration;
pub use open::{Document, Version};
pub use origin::Origin;
pub use playback::{Playback, Speed};
pub use pseudocode::Listing;
pub use scenery::Scenery;
pub use simulation::{Appearance, Editing, Simulation};
pub use solution::{Detail, Run, Solution, describe};
pub use store::{CrashMarker, Snapshot, Store};
pub use studies::Studies;
pub use surfaces::parse_isochrones;
pub use trials::{Summary, Trial, random_queries};
pub use workspace::{Slot, Workspace};

use open::State;

#[cfg(test)]
mod tests;
