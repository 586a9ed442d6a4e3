//! GeoTIFFs of one band.

mod samples;
mod system;
mod vertical;

use geotiff_reader::{GeoTiffFile, GeoTiffOpenOptions};

use super::error::{Fault, Result, refuse};
use super::source::Source;
use super::terrain::{Frame, Terrain};
use super::{Format, Opened, ReadOptions};
use crate::map::{Layer, Size};
use vertical::Vertical;

pub(super) fn read(mut source: Source, options: &ReadOptions) -> Result<Opened> {
    let limits = GeoTiffOpenOptions {
        // Only a strip too tall for one band is wanted twice, and it may be the whole image.
        block_cache_slots: 1,
        block_cache_bytes: usize::MAX,
        decode_output_bytes: Size::MAX_CELLS as usize * size_of::<f64>(),
        ..GeoTiffOpenOptions::default()
    };
    let file = if source.on_disk {
        GeoTiffFile::open_with_options(source.path, limits)
    } else {
        GeoTiffFile::from_bytes_with_options(source.rest()?, limits)
    };
    let file = file.map_err(unreadable)?;
    let size = Size::new(file.width().into(), file.height().into())?;
    if file.band_count() != 1 {
        refuse!("it has {} bands, like a photograph; an elevation map has one", file.band_count());
    }
    let (frame, south_up) = frame(&file, size)?;
    let vertical = Vertical::of(&file);
    let mut stated = system::stated(file.geokeys())?;
    stated.metres_per_height = vertical.metres_per_unit.or(stated.metres_per_height);

    let mut heights = samples::read(&file, size, &vertical, source.progress)?;
    if south_up {
        heights.reverse();
        heights.chunks_exact_mut(size.width() as usize).for_each(<[f32]>::reverse);
    }
    Terrain { heights: Layer::new(size, heights), frame, stated }.open(Format::GeoTiff, options)
}

fn unreadable(error: impl std::fmt::Display) -> Fault {
    Fault::new(error).within("the TIFF cannot be read")
}

/// Where the raster lies once it is north up, and whether its rows must be turned over for that.
/// The reader has already moved a pixel-is-point origin to its cell's corner.
fn frame(file: &GeoTiffFile, size: Size) -> Result<(Option<Frame>, bool)> {
    let Some(grid) = file.transform() else { return Ok((None, false)) };
    let (cell_width, cell_height) = (grid.pixel_width, grid.pixel_height.abs());
    let is_placeholder = [grid.origin_x, grid.origin_y, cell_width, grid.pixel_height]
        == [0.0, 0.0, 1.0, 1.0]
        && file.epsg().is_none();
    if is_placeholder {
        return Ok((None, false));
    }
    let (columns, rows) = (f64::from(size.width()), f64::from(size.height()));
    let drift_in_cells =
        (grid.skew_x * rows / cell_width).abs().max((grid.skew_y * columns / cell_height).abs());
    if drift_in_cells > 0.01 || cell_width < 0.0 {
        refuse!("the raster is rotated or mirrored: make it north up first, with gdalwarp");
    }
    let south_up = grid.pixel_height > 0.0;
    let north = grid.origin_y + if south_up { rows * cell_height } else { 0.0 };
    Ok((Some(Frame { west: grid.origin_x, north, cell_width, cell_height }), south_up))
}
