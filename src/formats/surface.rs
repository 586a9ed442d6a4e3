//! Writes one value for each cell as an ArcGIS ASCII grid that lies over its map.

use std::io::{self, Write};
use std::path::Path;

use super::ascii_grid::DEFAULT_NO_DATA;
use super::{FileError, prj, write_atomically};
use crate::map::{Crs, Georeference, Layer, Map};

/// Writes `values` as an ASCII grid, with no data where they are not finite.
///
/// The `.prj` beside it is replaced with the map's system, or removed where that is unknown.
///
/// # Panics
/// If `values` is not the map's size.
pub fn save_surface(path: &Path, map: &Map, values: &Layer<f32>) -> Result<(), FileError> {
    assert_eq!(values.size(), map.size(), "a surface has one value for each cell of its map");
    let place = map.georeference.as_ref();
    write_atomically(path, |out| write_grid(out, place, values))?;

    let prj_paths = prj::paths_beside(path);
    if let Some(wkt) = place.and_then(Georeference::known_crs).as_ref().and_then(Crs::wkt) {
        return write_atomically(&prj_paths[0], |out| writeln!(out, "{wkt}"));
    }
    prj_paths.iter().filter(|stale| stale.exists()).try_for_each(|stale| {
        std::fs::remove_file(stale).map_err(|error| {
            FileError::new(stale, format_args!("would misplace the grid, and stays: {error}"))
        })
    })
}

fn write_grid(
    out: &mut dyn Write,
    place: Option<&Georeference>,
    values: &Layer<f32>,
) -> io::Result<()> {
    let (columns, rows) = (values.size().width(), values.size().height());
    let (west, south, dx, dy) = place.map_or((0.0, 0.0, 1.0, 1.0), |place| {
        let south = place.north - f64::from(rows) * place.cell_height;
        (place.west, south, place.cell_width, place.cell_height)
    });
    writeln!(out, "ncols {columns}\nnrows {rows}\nxllcorner {west}\nyllcorner {south}")?;
    // ArcGIS reads only square cells, so sides that differ by rounding alone are written as one.
    if (dx - dy).abs() * f64::from(rows) < dy * 1e-6 {
        writeln!(out, "cellsize {dx}")?;
    } else {
        writeln!(out, "dx {dx}\ndy {dy}")?;
    }
    // The decimal point makes GDAL read floats: whole costs can pass the range of its integers.
    let no_data = format!("{DEFAULT_NO_DATA:.1}");
    writeln!(out, "NODATA_value {no_data}")?;
    let mut line = Vec::new();
    for row in values.rows() {
        line.clear();
        for value in row {
            if value.is_finite() {
                // serde_json prints the shortest exact digits several times faster than `write!`.
                serde_json::to_writer(&mut line, value)?;
            } else {
                line.extend(no_data.bytes());
            }
            line.push(b' ');
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
