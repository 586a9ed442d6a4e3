//! Seeded property tests of the engine against independent answers.

mod edits;
mod exact;
mod game;
mod generated;
mod oracle;
mod own_methods;
mod random;
mod stepping;
#[cfg(feature = "formats")]
mod surfaces;
mod terrain;
mod water;
mod weights;
