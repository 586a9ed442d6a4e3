//! The EPSG dataset's coordinate systems, datums and units. `scripts/epsg.py` makes the table and
//! describes its lines.

use std::fmt::Display;

use super::LatLon;

static TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/epsg.tsv"));

/// A geographic or a projected system.
pub(crate) struct System {
    /// The code of the geographic system that it is, or is projected from.
    pub geographic: u16,
    /// A number of metres, or the name of an angle.
    pub unit: &'static str,
    /// Without the datum's shift. It is empty where PROJ has no name for the method.
    pub proj: &'static str,
    /// The size of the ellipsoid and the parameters, as ArcGIS gives them.
    pub esri_numbers: &'static str,
}

pub(crate) fn system(code: u16) -> Option<System> {
    let [geographic, unit, proj, esri_numbers] = records("system", code).next()?;
    Some(System { geographic: geographic.parse().ok()?, unit, proj, esri_numbers })
}

pub(crate) fn wkt(code: u16) -> Option<&'static str> {
    records("wkt", code).next().map(|[text]| text)
}

pub(crate) fn systems_named(name: &str) -> impl Iterator<Item = u16> {
    records("name", name_key(name)).filter_map(|[code]| code.parse().ok())
}

/// A geographic system on the datum that has this name or code.
pub(crate) fn system_on_datum(datum: impl Display) -> Option<u16> {
    records("datum", name_key(&datum.to_string())).find_map(|[code]| code.parse().ok())
}

/// The parameters that shift a geographic system to WGS84: the most accurate that were made for a
/// place, or else those made for the nearest area.
pub(crate) fn datum_shift(geographic: u16, place: LatLon) -> Option<&'static str> {
    let shifts = records("shift", geographic).map(|[west, south, east, north, parameters]| {
        let bounds = [west, south, east, north].map(|edge| edge.parse().unwrap_or(f64::NAN));
        (degrees_outside(bounds, place), parameters)
    });
    shifts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, parameters)| parameters)
}

fn degrees_outside([west, south, east, north]: [f64; 4], place: LatLon) -> f64 {
    let width = if east < west { east - west + 360.0 } else { east - west };
    let past_west = (place.longitude - west).rem_euclid(360.0);
    let across = (past_west - width).min(360.0 - past_west).max(0.0);
    across.hypot(place.latitude - place.latitude.max(south).min(north))
}

/// The horizontal and the vertical part of a compound system.
pub(crate) fn compound(code: u16) -> Option<(u16, u16)> {
    let [horizontal, vertical] = records("compound", code).next()?;
    horizontal.parse().ok().zip(vertical.parse().ok())
}

/// The metres up in one unit of a vertical system, which are negative for depths.
pub(crate) fn metres_up(code: u16) -> Option<f64> {
    records("vertical", code).find_map(|[metres]| metres.parse().ok())
}

/// The metres in the unit of length that has this name or code.
pub(crate) fn length(unit: impl Display) -> Option<f64> {
    records("unit", name_key(&unit.to_string())).find_map(|[metres]| metres.parse().ok())
}

/// What is left of a name however EPSG, GDAL and ArcGIS spell it.
pub(crate) fn name_key(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let letters = name.trim_prefix("d_").replace(|c: char| !c.is_ascii_alphanumeric(), "");
    letters.replace("datum", "")
}

/// The fields of each line that has a key.
fn records<const N: usize>(
    table: &str,
    key: impl Display,
) -> impl Iterator<Item = [&'static str; N]> {
    let prefix = format!("{table}\t{key}\t");
    let lines = TABLE[first_line_from(&prefix)..].lines();
    lines.map_while(move |line| line.strip_prefix(&prefix)).map(|rest| {
        let mut fields = rest.split('\t');
        std::array::from_fn(|_| fields.next().unwrap_or_default())
    })
}

/// Where the first line that does not sort before a prefix begins, by binary search.
fn first_line_from(prefix: &str) -> usize {
    let bytes = TABLE.as_bytes();
    let (mut low, mut high) = (0, bytes.len());
    while low < high {
        let middle = low.midpoint(high);
        let start = memchr::memrchr(b'\n', &bytes[..middle]).map_or(0, |at| at + 1);
        let end = memchr::memchr(b'\n', &bytes[middle..]).map_or(high, |at| middle + at + 1);
        if bytes[start..end] < *prefix.as_bytes() {
            low = end;
        } else {
            high = start;
        }
    }
    low
}
