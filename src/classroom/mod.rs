//! Exercises for a class: marking a student's answer, and printing a worksheet. No Bevy.

mod exercise;
mod misreading;
mod order;
mod path;
mod sheet;
mod variants;

pub use exercise::ExerciseError;
pub use order::{OrderMark, OrderMarker, mark_order};
pub use path::{PathMark, mark_path};
pub use sheet::{Worksheet, WorksheetFormat};
pub use variants::{MOST_VARIANTS, variants};

#[cfg(test)]
mod tests;
