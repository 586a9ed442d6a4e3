//! Writes a value for each cell of a map, as a raster that lies over it or as isochrones.

mod ascii_grid;
mod geotiff;
mod isochrones;
mod rings;

use std::path::Path;

pub use isochrones::write_isochrones;

use super::identify::extension_of;
use super::{FileError, write_unless_cancelled};
use crate::Progress;
use crate::map::{Layer, Map};

/// Writes `values` as a GeoTIFF if the name ends in `.tif` or `.tiff`, and else as an ASCII grid.
/// It has no data where they are not finite.
///
/// The `.prj` beside an ASCII grid gets the map's system, or is removed where the map has none. If
/// that `.prj` is another file's too, nothing is written.
///
/// # Panics
/// If `values` is not the map's size.
pub fn save_surface(path: &Path, map: &Map, values: &Layer<f32>) -> Result<(), FileError> {
    save_surface_unless_cancelled(path, map, values, &Progress::default())
}

pub(crate) fn save_surface_unless_cancelled(
    path: &Path,
    map: &Map,
    values: &Layer<f32>,
    progress: &Progress,
) -> Result<(), FileError> {
    assert_eq!(values.size(), map.size(), "a surface has one value for each cell of its map");
    if names_geotiff(path) {
        write_unless_cancelled(path, progress, |out| {
            geotiff::write(out, map.georeference.as_ref(), values)
        })
    } else {
        ascii_grid::save(path, map, values, progress)
    }
}

pub(super) fn names_geotiff(path: &Path) -> bool {
    matches!(&*extension_of(path), "tif" | "tiff")
}
