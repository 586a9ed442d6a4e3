//! A map that a command writes: a scene, or a grid as text or CSV, by the ending of its name.

use std::path::Path;

use crate::formats::{FileError, GridTable, check_scene_path, check_writable, save_scene};
use crate::scenario::Scene;

/// Refuses, before any work is done, a file that could not be written or would harm another.
pub fn check(path: &Path) -> Result<(), FileError> {
    match GridTable::of(path) {
        Some(table) => table.check_path(path)?,
        None => check_scene_path(path)?,
    }
    check_writable(path)
}

pub fn save(path: &Path, scene: &Scene) -> Result<(), FileError> {
    match GridTable::of(path) {
        Some(table) => table.save(path, scene),
        None => save_scene(path, scene),
    }
}
