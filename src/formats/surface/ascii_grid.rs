//! Writes one value for each cell as an ArcGIS ASCII grid that lies over its map.

use std::io::{self, Write};
use std::path::Path;

use crate::Progress;
use crate::formats::decoders::ascii_grid::DEFAULT_NO_DATA;
use crate::formats::outputs::{PrjChange, prj_change};
use crate::formats::{FileError, write_atomically, write_unless_cancelled};
use crate::map::{Georeference, Layer, Map};

pub(super) fn save(
    path: &Path,
    map: &Map,
    values: &Layer<f32>,
    progress: &Progress,
) -> Result<(), FileError> {
    let change = prj_change(path, map)?;
    write_unless_cancelled(path, progress, |out| {
        write_grid(out, map.georeference.as_ref(), values)
    })?;
    match change {
        PrjChange::Keep => Ok(()),
        PrjChange::Write(prj, text) => write_atomically(&prj, |out| writeln!(out, "{text}")),
        PrjChange::Remove(prj) => std::fs::remove_file(&prj).map_err(|error| {
            FileError::new(&prj, format_args!("would misplace the grid, and stays: {error}"))
        }),
    }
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
