//! GeoTIFFs of one band.

mod blocks;
mod mask;
mod samples;
mod system;
mod vertical;

use geotiff_reader::GeoTiffFile;
use geotiff_reader::transform::GeoTransform;
use tiff_reader::{OpenOptions, TiffFile};

use super::error::{Fault, Result};
use super::metadata::Metadata;
use super::source::Source;
use super::{Format, Opened, ReadOptions, sidecars, terrain};
use crate::map::Size;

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
    if let Err(geotiff_reader::Error::NotGeoTiff) = file {
        let plain = match bytes {
            Some(bytes) => TiffFile::from_bytes_with_options(bytes, decoding()),
            None => TiffFile::open_with_options(source.path, decoding()),
        };
        return read_image(&plain.map_err(unreadable)?, 0, Metadata::default(), &source, options);
    }
    let file = file.map_err(unreadable)?;
    let place = Metadata {
        transform: transform(&file),
        stated: system::stated(file.geokeys())?,
        ..Metadata::default()
    };
    let keys = vertical::from_keys(&file).or(place);
    read_image(file.tiff(), file.base_ifd_index(), keys, &source, options)
}

/// GDAL's own tags win over the GeoTIFF keys, as they do in GDAL.
fn read_image(
    tiff: &TiffFile,
    image: usize,
    keys: Metadata,
    source: &Source,
    options: &ReadOptions,
) -> Result<Opened> {
    let ifd = tiff.ifd(image).map_err(unreadable)?;
    let mut metadata = sidecars::complete(vertical::from_tags(ifd)?.or(keys), source)?;
    let mut heights = samples::read(tiff, ifd, &mut metadata, source.progress)?;
    if let Some(mask) = mask::within(tiff) {
        mask::apply(tiff, mask, &mut heights)?;
    } else if source.on_disk {
        metadata.sidecars.extend(mask::apply_beside(source.path, &mut heights)?);
    }
    terrain::open(heights, metadata, Format::GeoTiff, options)
}

fn unreadable(error: impl std::fmt::Display) -> Fault {
    Fault::new(error).within("the TIFF cannot be read")
}

/// The reader has already moved a pixel-is-point origin to its cell's corner.
fn transform(file: &GeoTiffFile) -> Option<GeoTransform> {
    let grid = *file.transform()?;
    let is_placeholder =
        [grid.origin_x, grid.origin_y, grid.pixel_width, grid.pixel_height] == [0.0, 0.0, 1.0, 1.0];
    (!is_placeholder || file.epsg().is_some()).then_some(grid)
}
