//! Lists of X Y Z points, and how to tell one from a map that is three cells wide.

use super::lattice::Lattice;
use super::rows::Table;
use super::separator;
use crate::formats::coordinates::{Stated, Statement};
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::identify::extension_of;
use crate::formats::metadata::{Metadata, north_up};
use crate::formats::raster::{Dataset, Description, ValueKind, Values, to_value};
use crate::formats::source::Source;
use crate::formats::{Format, prj};
use crate::map::{Cell, Size, Unit};
use crate::memory;

const EASTINGS: [&str; 6] = ["x", "lon", "long", "lng", "longitude", "easting"];
const NORTHINGS: [&str; 4] = ["y", "lat", "latitude", "northing"];

/// Whether the first lines are short enough for three coordinates and an index.
pub fn could_be(head: &[u8]) -> bool {
    let is_gap = |byte: &u8| *byte <= b' ' || b",;".contains(byte);
    let fields = |line: &[u8]| line.split(is_gap).filter(|field| !field.is_empty()).count();
    // A decimal comma counts as a gap here.
    matches!(separator::first_lines(head).take(8).map(fields).max(), Some(3..=7))
}

/// The columns of the two coordinates, where a header names them.
fn named_axes(names: &[String]) -> Option<[usize; 2]> {
    let column = |known: &[&str]| names.iter().position(|name| known.contains(&name.as_str()));
    Some([column(&EASTINGS)?, column(&NORTHINGS)?])
}

pub fn refuse_extra_columns(names: &[String]) -> Result<()> {
    /// Columns that are lettered from A also have an X and a Y.
    const LETTERS_TO_Y: usize = 25;
    if names.len() != 3 && names.len() < LETTERS_TO_Y && named_axes(names).is_some() {
        refuse!("a list of X Y Z points needs three columns, and this has {}", names.len());
    }
    Ok(())
}

/// `None` if the table is one of cells after all.
pub fn decode(table: &Table<f64>, source: &Source) -> Result<Option<Dataset>> {
    refuse_extra_columns(&table.column_names)?;
    let numbers = table.cells.values();
    let (points, axes) = (numbers.as_chunks::<3>().0, named_axes(&table.column_names));
    let is_named = axes.is_some() || extension_of(&source.path) == "xyz";
    let is_level = numbers.iter().all(|&number| number == 0.0 || number == 1.0);
    if table.cells.size().width() != 3 || !is_named && (table.has_size_header || is_level) {
        return Ok(None);
    }
    let is_evident = is_named
        || points.len() >= 4
            && (is_scan(points, 0, 1) || is_scan(points, 1, 0) || has_map_coordinates(points));
    let [x, y] = axes.unwrap_or([0, 1]);
    // Points that are evidently such may leave out the cells that have no data.
    let most_cells = points.len() as u64 * if is_evident { 20 } else { 1 };
    let lattices = [x, y].map(|axis| Lattice::of(points.iter().map(|point| point[axis])));
    let values = match lattices {
        [Some(across), Some(up)] if across.lines.saturating_mul(up.lines) <= most_cells => {
            fill(points, [x, y], [across, up]).map(|values| (values, across, up))
        }
        _ => Err(Fault::new(
            "its X Y Z points are not on a regular grid: make a grid of them first, with gdal_grid",
        )),
    };
    let (values, across, up) = match values {
        Err(_) if !is_evident => return Ok(None),
        values => values?,
    };

    let north = up.first + (up.lines as f64 - 0.5) * up.step;
    let transform = Some(north_up(across.first - across.step / 2.0, north, across.step, up.step));
    let mut metadata = Metadata { transform, ..prj::read_beside(&source.path, &source.folder)? };
    if axes.is_some() && table.column_names[y].starts_with("lat") {
        let degrees = Stated { unit: Statement::Understood(Unit::Degrees), ..Stated::default() };
        metadata.stated = metadata.stated.or(degrees);
    }
    let description = Description::new(Format::Points, ValueKind::Number);
    Ok(Some(Dataset::decoded(values, description).with(metadata)))
}

fn fill(points: &[[f64; 3]], [x, y]: [usize; 2], [across, up]: [Lattice; 2]) -> Result<Values> {
    /// What GDAL writes for the cells of a raster that have no data.
    const NO_DATA: [f32; 2] = [-9999.0, -32768.0];
    let size = Size::new(across.lines, up.lines)?;
    memory::check(size, memory::TO_LOAD)?;
    let (mut values, mut is_filled) = (vec![f32::NAN; size.area()], vec![false; size.area()]);
    for point in points {
        let cell = Cell::new(across.line_of(point[x]), size.height() - 1 - up.line_of(point[y]));
        let value = to_value(point[3 - x - y]);
        let (index, value) =
            (size.index(cell), if NO_DATA.contains(&value) { f32::NAN } else { value });
        if std::mem::replace(&mut is_filled[index], true) {
            refuse!("the point {}, {} is given twice", point[x], point[y]);
        }
        values[index] = value;
    }
    Ok(Values::plain(size, values))
}

/// Whether the points go line by line: column `across` holds still while `along` advances, and
/// then moves on while `along` starts again.
fn is_scan(points: &[[f64; 3]], along: usize, across: usize) -> bool {
    let lines: Vec<_> = points.chunk_by(|a, b| a[across] == b[across]).collect();
    let rises = |line: &&[[f64; 3]]| line.is_sorted_by(|a, b| a[along] < b[along]);
    let falls = |line: &&[[f64; 3]]| line.is_sorted_by(|a, b| a[along] > b[along]);
    let revisits =
        |pair: &[&[[f64; 3]]]| pair[1].iter().any(|point| point[along] == pair[0][0][along]);
    (2..=points.len() / 2).contains(&lines.len())
        && (lines.iter().all(rises) || lines.iter().all(falls))
        && (lines.is_sorted_by_key(|line| line[0][across])
            || lines.is_sorted_by_key(|line| -line[0][across]))
        && lines.windows(2).any(revisits)
}

/// Whether scattered points have first columns that no terrain has: both far higher than the
/// third and than any mountain, or each a tight cluster of fractional degrees of its own.
fn has_map_coordinates(points: &[[f64; 3]]) -> bool {
    let [x, y, z] = [0, 1, 2].map(|column| {
        let values = points.iter().map(|point| point[column]);
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
    });
    let projected = x.0.min(y.0) > 20_000.0 && z.1 < 9_000.0;
    let clustered = |(low, high): (f64, f64)| low >= -180.0 && high <= 360.0 && high - low < 1.0;
    let fractional =
        |column: usize| points.iter().any(|point| (point[column] * 4.0).fract() != 0.0);
    projected
        || (clustered(x) && clustered(y) && !clustered(z) && (x.0 - y.0).abs() > 1.0)
            && (fractional(0) && fractional(1))
}
