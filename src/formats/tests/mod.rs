//! The readers and writers, through the public interface.

mod altered;
mod binary;
mod exports;
mod grids;
mod layers;
mod levels;
mod mosaics;
mod pictures;
mod queries;
mod rasters;
mod readings;
mod saving;
mod scenes;
mod sidecars;
mod surfaces;
mod systems;
mod tables;
mod text;

use std::path::{Path, PathBuf};

use super::*;
use crate::Progress;
use crate::map::{Cell, Georeference, LatLon, Map, Projection, Tile};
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

fn reading(reading: impl Into<Reading>) -> ReadOptions {
    ReadOptions { reading: Some(reading.into()), ..ReadOptions::default() }
}

#[track_caller]
fn open_as(bytes: impl AsRef<[u8]>, meaning: impl Into<Reading>) -> Opened {
    try_open("map", bytes, &reading(meaning)).unwrap()
}

fn corners(first: &str, second: &str) -> Option<[String; 2]> {
    Some([first.into(), second.into()])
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

/// The weights and walls as text such as `2.5 # / 1 1`.
fn weights(opened: &Opened) -> String {
    let (map, size) = (&opened.scene.map, opened.scene.map.size());
    let name = |tile: Tile| if tile.wall { "#".into() } else { tile.weight.to_string() };
    let names = Vec::from_iter(size.cells().map(|cell| name(map.tile(cell))));
    Vec::from_iter(names.chunks(size.width() as usize).map(|row| row.join(" "))).join(" / ")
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
