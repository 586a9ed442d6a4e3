//! ESRI's header: a key and its value on each line.

use super::{Header, Keys};
use crate::formats::decoders::samples::{Encoding, SampleType};
use crate::formats::error::{Result, quoted, refuse};
use crate::formats::metadata::{Metadata, north_up};

pub fn parse(text: &str, extension: &str) -> Result<Header> {
    let pairs = text.split(['\r', '\n']).filter_map(|line| {
        let mut words = line.split_whitespace();
        Some((words.next()?.to_lowercase(), words.next()?.to_owned()))
    });
    let keys = Keys(pairs.collect());
    let extent = keys.extent("ncols", "nrows")?;
    let no_data = keys.number("nodata")?.or(keys.number("nodata_value")?);

    let is_float = extension == "flt";
    let bits = keys.count("nbits")?.unwrap_or(if is_float { 32 } else { 8 });
    let encoding = match keys.text("pixeltype").as_deref() {
        Some("signedint") => Encoding::Signed,
        Some("unsignedint") => Encoding::Unsigned,
        Some("float") => Encoding::Float,
        Some(other) => refuse!("pixeltype is {}, which is not known", quoted(other.as_bytes())),
        None if is_float => Encoding::Float,
        // Older headers, such as GTOPO30's, have no such key.
        None if no_data.is_some_and(|value| value < 0.0) => Encoding::Signed,
        None => Encoding::Unsigned,
    };
    let is_big_endian = match keys.text("byteorder").and_then(|order| order.chars().next()) {
        Some('m') => true,
        Some('i' | 'l') => false,
        _ if bits == 8 => false,
        _ => refuse!("it needs a byteorder: I for little-endian, or M for big-endian"),
    };

    let square = keys.number("cellsize")?;
    let cell_size = keys.number("xdim")?.or(square).zip(keys.number("ydim")?.or(square));
    let (cell_width, cell_height) = cell_size.unwrap_or((1.0, 1.0));
    let height = f64::from(extent.height) * cell_height;
    let shifted = |key, by: f64| keys.number(key).map(|edge| edge.map(|edge| edge + by));
    let west = (shifted("ulxmap", -cell_width / 2.0)?)
        .or(shifted("xllcenter", -cell_width / 2.0)?)
        .or(keys.number("xllcorner")?);
    let north = (shifted("ulymap", cell_height / 2.0)?)
        .or(shifted("yllcenter", height - cell_height / 2.0)?)
        .or(shifted("yllcorner", height)?);
    let transform = cell_size
        .map(|_| north_up(west.unwrap_or(0.0), north.unwrap_or(height), cell_width, cell_height));

    let usual_layout = if matches!(extension, "bip" | "bsq") { extension } else { "bil" };
    Ok(Header {
        extent,
        bands: keys.bands("nbands")?,
        sample_type: SampleType::new(encoding, bits, is_big_endian)?,
        interleave: keys.text("layout").unwrap_or(usual_layout.into()),
        offset: keys.count("skipbytes")?.unwrap_or(0),
        band_row_bytes: keys.count("bandrowbytes")?,
        total_row_bytes: keys.count("totalrowbytes")?,
        band_gap_bytes: keys.count("bandgapbytes")?.unwrap_or(0),
        metadata: Metadata { transform, no_data, ..Metadata::default() },
    })
}
