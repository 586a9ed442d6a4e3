//! SRTM tiles: a square of big-endian 16-bit heights over one degree, placed by the file's name.

use std::path::Path;

use super::coordinates::Stated;
use super::error::{Result, refuse};
use super::metadata::{Metadata, north_up};
use super::source::Source;
use super::{Format, Opened, ReadOptions, terrain};
use crate::map::{Layer, Size};
use crate::memory;

const VOID: i16 = i16::MIN;

pub(super) fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hgt"))
}

pub(super) fn read(mut source: Source, options: &ReadOptions) -> Result<Opened> {
    let name = source.path.file_name().unwrap_or_default().as_encoded_bytes().to_ascii_uppercase();
    let Some((south, west)) = name.windows(7).find_map(south_west_corner) else {
        refuse!("an SRTM tile takes its place from its name, which must be like N44W072.hgt");
    };
    // Sized before it is read, so that a file over the limit takes no memory.
    memory::check(tile_size(source.length())?, memory::TO_LOAD)?;
    let bytes = source.rest()?;
    let size = tile_size(bytes.len() as u64)?;
    let heights = bytes.as_chunks().0.iter().map(|&pair| match i16::from_be_bytes(pair) {
        VOID => f32::NAN,
        metres => f32::from(metres),
    });
    // The outer samples lie on the degree lines, so their cells overhang by half.
    let [cell_width, cell_height] = [size.width(), size.height()].map(|n| 1.0 / f64::from(n - 1));
    let (west, north) = (west - cell_width / 2.0, south + 1.0 + cell_height / 2.0);
    let metadata = Metadata {
        transform: Some(north_up(west, north, cell_width, cell_height)),
        stated: Stated::from_epsg(4326).unwrap_or_default(),
        ..Metadata::default()
    };
    terrain::open(Layer::new(size, heights.collect()), metadata, Format::Hgt, options)
}

fn tile_size(bytes: u64) -> Result<Size> {
    let side = (bytes / 2).isqrt();
    if side >= 2 && side * side * 2 == bytes {
        Ok(Size::new(side, side)?)
    } else if bytes == 1801 * 3601 * 2 {
        // Beyond 50° some one-second tiles keep every other column.
        Ok(Size::of(1801, 3601))
    } else {
        refuse!(
            "expected 2884802 bytes for an SRTM tile of 1201×1201 or 25934402 for 3601×3601, \
             found {bytes}"
        )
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
