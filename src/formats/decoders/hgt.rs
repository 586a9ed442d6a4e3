//! SRTM tiles: a square of big-endian 16-bit heights over one degree, placed by the file's name.

use super::raw::{Layout, square_of_16_bits};
use super::samples::{Encoding, SampleType};
use crate::formats::coordinates::Stated;
use crate::formats::error::{Result, refuse};
use crate::formats::metadata::{Metadata, north_up};
use crate::formats::raster::{Dataset, Description, Extent, ValueKind};
use crate::formats::source::Source;
use crate::formats::{Format, Reading};

const VOID: i16 = i16::MIN;

pub fn decode(source: Source) -> Result<Dataset> {
    let name = source.path.file_name().unwrap_or_default().as_encoded_bytes().to_ascii_uppercase();
    let Some((south, west)) = name.windows(7).find_map(south_west_corner) else {
        refuse!("an SRTM tile takes its place from its name, which must be like N44W072.hgt");
    };
    let extent = tile_extent(source.length())?;
    // The outer samples lie on the degree lines, so their cells overhang by half.
    let [cell_width, cell_height] = [extent.width, extent.height].map(|n| 1.0 / f64::from(n - 1));
    let (west, north) = (west - cell_width / 2.0, south + 1.0 + cell_height / 2.0);
    let metadata = Metadata {
        transform: Some(north_up(west, north, cell_width, cell_height)),
        stated: Stated::from_epsg(4326).unwrap_or_default(),
        no_data: Some(VOID.into()),
        ..Metadata::default()
    };
    let description = Description::new(Format::Hgt, ValueKind::Number).meaning(Reading::Heights);
    let layout = Layout::of_one_band(extent, SampleType::new(Encoding::Signed, 16, true)?);
    layout.dataset(source, description, metadata)
}

fn tile_extent(bytes: u64) -> Result<Extent> {
    match square_of_16_bits(bytes) {
        Some(square) => Ok(square),
        // Beyond 50° some one-second tiles keep every other column.
        None if bytes == 1801 * 3601 * 2 => Ok(Extent { width: 1801, height: 3601 }),
        None => refuse!(
            "expected 2884802 bytes for an SRTM tile of 1201×1201 or 25934402 for 3601×3601, \
             found {bytes}"
        ),
    }
}

/// The latitude and longitude in a name such as `N44W072`.
fn south_west_corner(name: &[u8]) -> Option<(f64, f64)> {
    let degrees = |text: &[u8], positive, negative| {
        let size = f64::from(str::from_utf8(&text[1..]).ok()?.parse::<u8>().ok()?);
        (text[0] == positive).then_some(size).or((text[0] == negative).then_some(-size))
    };
    let (south, west) = (degrees(&name[..3], b'N', b'S')?, degrees(&name[3..], b'E', b'W')?);
    ((-90.0..90.0).contains(&south) && (-180.0..=180.0).contains(&west)).then_some((south, west))
}
