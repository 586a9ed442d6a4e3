//! The readers and writers, through the public interface.

mod altered;
mod exports;
mod grids;
mod queries;
mod rasters;
mod saving;
mod scenes;
mod sidecars;
mod systems;
mod tables;

use std::path::{Path, PathBuf};

use super::*;
use crate::Progress;
use crate::map::{Cell, Georeference, LatLon, Map, Projection};
use crate::scenario::Scenario;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn open_path(path: &Path) -> Opened {
    read(path, &ReadOptions::default(), &Progress::default()).unwrap()
}

fn try_open(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<Opened, FileError> {
    read_bytes(name.as_ref(), bytes.as_ref(), options, &Progress::default())
}

#[track_caller]
fn open(bytes: impl AsRef<[u8]>) -> Opened {
    try_open("map", bytes, &ReadOptions::default()).unwrap()
}

fn as_scenario(scenario: Scenario) -> ReadOptions {
    ReadOptions { scenario: Some(scenario), ..ReadOptions::default() }
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, mentions: &str) {
    let message = try_open("bad", bytes, &ReadOptions::default()).unwrap_err().to_string();
    assert!(message.starts_with("bad: ") && message.contains(mentions), "{message}");
}

/// The elevations as text such as `1 2 / 3 NaN`.
fn heights(opened: &Opened) -> String {
    let row = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join(" ");
    opened.scene.map.elevation().unwrap().rows().map(row).collect::<Vec<_>>().join(" / ")
}

/// The walls as text such as `.# / ..`.
fn walls(opened: &Opened) -> String {
    let row = |row: &[bool]| row.iter().map(|&wall| if wall { '#' } else { '.' }).collect();
    opened.scene.map.walls().rows().map(row).collect::<Vec<String>>().join(" / ")
}

fn place(opened: &Opened) -> &Georeference {
    opened.scene.map.georeference.as_ref().unwrap()
}

/// Asserts that the top left cell's centre is within `degrees` of a place, and is found from it.
#[track_caller]
fn assert_corner_at(map: &Map, latitude: f64, longitude: f64, degrees: f64) {
    let projection = Projection::new(map).unwrap();
    let found = projection.lat_lon(Cell::new(0, 0)).unwrap();
    let error = (found.latitude - latitude).abs().max((found.longitude - longitude).abs());
    assert!(error < degrees, "{found:?}");
    assert_eq!(projection.cell_at(LatLon { latitude, longitude }), Some(Cell::new(0, 0)));
}
