//! Exercises for a class: marking a student's answer, and printing a worksheet. No Bevy.

mod exercise;
mod misreading;
mod order;
mod path;
mod sheet;
mod student;
mod variants;

pub use exercise::ExerciseError;
pub use order::{OrderMarker, mark_order};
pub use path::PathMarker;
pub use sheet::{Worksheet, WorksheetFormat, rules_in_words};
pub use student::{Activity, StudentWork};
pub use variants::{MOST_VARIANTS, variants};

#[cfg(test)]
mod tests;
