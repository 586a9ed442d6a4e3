//! A file of named points: GeoJSON, GPX waypoints, or a table.

use std::path::Path;

use super::features::{Features, read_text};
use super::point_table;
use crate::Progress;
use crate::formats::FileError;
use crate::formats::error::{Fault, Result, quoted, refuse};
use crate::map::{Cell, Map};

/// What the column or the property that names a point may be called, best first.
pub(super) const NAMES: [&str; 7] = ["name", "title", "label", "site", "place", "id", "fid"];

/// A point of a file, on a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    /// Its name in the file, or else its number there, from 1.
    pub name: String,
    /// The cell that holds it.
    pub cell: Cell,
}

/// The points of a GeoJSON file, the waypoints of a GPX file, or the rows of a table. There is at
/// least one, and all are on the map.
pub fn read_points(path: &Path, map: &Map) -> Result<Vec<Point>, FileError> {
    read(path, map).map_err(|fault| fault.in_file(path))
}

fn read(path: &Path, map: &Map) -> Result<Vec<Point>> {
    let text = read_text(path, &Progress::default())?;
    let found = match Features::parse(&text).transpose()? {
        None => point_table::parse(&text, map)?,
        Some(features) => {
            let placing = features.placing(map)?;
            let cell = |point| map.size().cell_holding(placing.position(point)?);
            features.points.into_iter().map(|(name, point)| (name, cell(point))).collect()
        }
    };
    if found.is_empty() {
        refuse!("it has no points");
    }
    let point = |((name, cell), number): ((Option<String>, Option<Cell>), usize)| {
        let name = name.map(|name| name.trim().replace(char::is_control, " "));
        let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| number.to_string());
        let off =
            || Fault::new(format_args!("the point {} is off the map", quoted(name.as_bytes())));
        Ok(Point { cell: cell.filter(|&cell| map.size().contains(cell)).ok_or_else(off)?, name })
    };
    found.into_iter().zip(1..).map(point).collect()
}
