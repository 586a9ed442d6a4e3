//! The real systems in a headless `App`, driven by egui's own events.

mod editing;
mod files;
mod rig;
mod rough;
mod scenarios;
mod watching;
