//! The real systems in a headless `App`, driven by egui's own events.

mod classroom;
mod closing;
mod editing;
mod entities;
mod files;
mod importing;
mod input;
mod layers;
mod lessons;
mod reports;
mod rig;
mod rough;
mod scenarios;
mod structure;
mod terrain;
mod units;
mod watching;
