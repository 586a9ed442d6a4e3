//! GeoTIFFs of one band.

mod blocks;
mod samples;
mod system;
mod vertical;

use geotiff_reader::GeoTiffFile;
use tiff_reader::{OpenOptions, TiffFile};

use super::error::{Fault, Result, refuse};
use super::source::Source;
use super::terrain::{Frame, Terrain};
use super::{Format, Opened, ReadOptions};
use crate::Progress;
use crate::map::Size;
use vertical::Vertical;

fn decoding() -> OpenOptions {
    OpenOptions {
        // Only a strip too tall for one band is wanted twice, and it may be the whole image.
        block_cache_slots: 1,
        block_cache_bytes: usize::MAX,
        decode_output_bytes: Size::MAX_CELLS as usize * size_of::<f64>(),
        ..OpenOptions::default()
    }
}

pub(super) fn read(mut source: Source, options: &ReadOptions) -> Result<Opened> {
    let bytes = if source.on_disk { None } else { Some(source.rest()?) };
    let file = match bytes.clone() {
        Some(bytes) => GeoTiffFile::from_bytes_with_options(bytes, decoding()),
        None => GeoTiffFile::open_with_options(source.path, decoding()),
    };
    let terrain = if let Err(geotiff_reader::Error::NotGeoTiff) = file {
        let plain = match bytes {
            Some(bytes) => TiffFile::from_bytes_with_options(bytes, decoding()),
            None => TiffFile::open_with_options(source.path, decoding()),
        };
        let plain = plain.map_err(unreadable)?;
        Terrain::unplaced(samples::read(&plain, 0, &Vertical::default(), source.progress)?)
    } else {
        placed(&file.map_err(unreadable)?, source.progress)?
    };
    terrain.open(Format::GeoTiff, options)
}

fn placed(file: &GeoTiffFile, progress: &Progress) -> Result<Terrain> {
    let (frame, south_up) = frame(file)?;
    let vertical = Vertical::of(file);
    let mut stated = system::stated(file.geokeys())?;
    stated.metres_per_height = vertical.metres_per_unit.or(stated.metres_per_height);

    let mut heights = samples::read(file.tiff(), file.base_ifd_index(), &vertical, progress)?;
    if south_up {
        heights.values_mut().reverse();
        heights.values_mut().chunks_exact_mut(file.width() as usize).for_each(<[f32]>::reverse);
    }
    Ok(Terrain { heights, frame, stated })
}

fn unreadable(error: impl std::fmt::Display) -> Fault {
    Fault::new(error).within("the TIFF cannot be read")
}

/// Where the raster lies once it is north up, and whether its rows must be turned over for that.
/// The reader has already moved a pixel-is-point origin to its cell's corner.
fn frame(file: &GeoTiffFile) -> Result<(Option<Frame>, bool)> {
    let Some(grid) = file.transform() else { return Ok((None, false)) };
    let (cell_width, cell_height) = (grid.pixel_width, grid.pixel_height.abs());
    let is_placeholder = [grid.origin_x, grid.origin_y, cell_width, grid.pixel_height]
        == [0.0, 0.0, 1.0, 1.0]
        && file.epsg().is_none();
    if is_placeholder {
        return Ok((None, false));
    }
    let (columns, rows) = (f64::from(file.width()), f64::from(file.height()));
    let drift_in_cells =
        (grid.skew_x * rows / cell_width).abs().max((grid.skew_y * columns / cell_height).abs());
    if drift_in_cells > 0.01 || cell_width < 0.0 {
        refuse!("the raster is rotated or mirrored: make it north up first, with gdalwarp");
    }
    let south_up = grid.pixel_height > 0.0;
    let north = grid.origin_y + if south_up { rows * cell_height } else { 0.0 };
    Ok((Some(Frame { west: grid.origin_x, north, cell_width, cell_height }), south_up))
}
