//! Seeded property tests of the engine against independent answers.

mod exact;
mod generated;
mod oracle;
mod own_methods;
mod random;
mod stepping;
mod terrain;
mod water;
