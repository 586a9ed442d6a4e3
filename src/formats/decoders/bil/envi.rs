//! ENVI's header: `key = value`, where a value in braces may run over several lines.

use std::collections::HashMap;

use super::{Header, Keys};
use crate::formats::coordinates::{Stated, Statement, named_length};
use crate::formats::decoders::samples::{Encoding, SampleType};
use crate::formats::error::{Result, refuse};
use crate::formats::metadata::{Metadata, north_up};
use crate::formats::numbers::parse_number;
use crate::formats::prj;
use crate::map::{Crs, Unit};

pub fn parse(text: &str) -> Result<Header> {
    let keys = keys(text);
    let (encoding, bits) = match keys.count("data type")? {
        Some(1) => (Encoding::Unsigned, 8),
        Some(2) => (Encoding::Signed, 16),
        Some(3) => (Encoding::Signed, 32),
        Some(4) => (Encoding::Float, 32),
        Some(5) => (Encoding::Float, 64),
        Some(12) => (Encoding::Unsigned, 16),
        Some(13) => (Encoding::Unsigned, 32),
        Some(14) => (Encoding::Signed, 64),
        Some(15) => (Encoding::Unsigned, 64),
        _ => refuse!("it needs a data type of whole or real numbers"),
    };
    let mut metadata = keys.0.get("map info").map_or(Ok(Metadata::default()), |it| map_info(it))?;
    if let Some(system) = keys.0.get("coordinate system string") {
        metadata.stated = prj::parse(system);
    }
    metadata.no_data = keys.number("data ignore value")?;
    let bands = keys.bands("bands")?;
    if bands == 1 {
        metadata.scale = keys.number("data gain values")?;
        metadata.offset = keys.number("data offset values")?;
    }
    Ok(Header {
        extent: keys.extent("samples", "lines")?,
        bands,
        sample_type: SampleType::new(encoding, bits, keys.count("byte order")? == Some(1))?,
        interleave: keys.text("interleave").unwrap_or("bsq".into()),
        offset: keys.count("header offset")?.unwrap_or(0),
        band_row_bytes: None,
        total_row_bytes: None,
        band_gap_bytes: 0,
        metadata,
    })
}

fn keys(mut text: &str) -> Keys {
    let mut keys = HashMap::new();
    while let Some((before, after)) = text.split_once('=') {
        let key = before.rsplit(['\r', '\n']).next().unwrap_or(before);
        let (after, end) = match after.trim_start().strip_prefix('{') {
            Some(inside) => (inside, &['}'][..]),
            None => (after, &['\r', '\n'][..]),
        };
        let (value, rest) = after.split_once(end).unwrap_or((after, ""));
        keys.insert(key.trim().to_lowercase(), value.trim().to_owned());
        text = rest;
    }
    Keys(keys)
}

/// A projection's name; a point as a column and a row from 1, and as coordinates; the cell size; and
/// then what the projection needs.
fn map_info(text: &str) -> Result<Metadata> {
    let text = text.to_lowercase();
    let fields: Vec<&str> = text.split(',').map(str::trim).collect();
    let number = |text: &str| parse_number(text.as_bytes());
    let numbers: Vec<f64> = fields.iter().skip(1).take(6).map_while(|it| number(it)).collect();
    let [column, row, easting, northing, cell_width, cell_height] = numbers[..] else {
        refuse!("map info needs a projection and then six numbers");
    };
    let setting = |name| {
        let mut settings = fields.iter().filter_map(|field| field.split_once('='));
        settings.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    if setting("rotation").and_then(number).is_some_and(|degrees| degrees != 0.0) {
        refuse!("the raster is rotated: make it north up first, with gdalwarp");
    }

    let code = match (fields[0], &fields[7..]) {
        ("geographic lat/lon", ["wgs-84", ..]) => Some(4326),
        ("utm", [zone, hemisphere, "wgs-84", ..])
            if let Ok(zone @ 1..=60) = zone.parse::<u16>() =>
        {
            Some(zone + if *hemisphere == "south" { 32700 } else { 32600 })
        }
        _ => None,
    };
    let unit = match setting("units").map(named_length) {
        _ if fields[0] == "geographic lat/lon" => Statement::Understood(Unit::Degrees),
        None | Some(Statement::Absent) => Statement::Absent,
        Some(Statement::Understood(metres)) => Statement::Understood(Unit::Length(metres)),
        Some(Statement::Unknown(name)) => Statement::Unknown(name),
    };
    let known = code.and_then(Stated::from_epsg);
    let crs = (fields[0] != "arbitrary").then(|| Crs::unknown(fields[0]));
    let stated = (known.filter(|known| unit == Statement::Absent || known.unit == unit))
        .unwrap_or(Stated { unit, crs, ..Stated::default() });

    let (west, north) =
        (easting - (column - 1.0) * cell_width, northing + (row - 1.0) * cell_height);
    let transform = Some(north_up(west, north, cell_width, cell_height));
    Ok(Metadata { transform, stated, ..Metadata::default() })
}
