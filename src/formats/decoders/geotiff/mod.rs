//! TIFFs, with or without a place.

mod blocks;
mod image;
mod mask;
mod system;
mod unpack;
mod vertical;

use geotiff_reader::GeoTiffFile;
use geotiff_reader::transform::GeoTransform;
use tiff_reader::{Ifd, OpenOptions, TiffFile};

use self::image::Image;
use self::mask::Mask;
use crate::formats::error::{Fault, Result};
use crate::formats::metadata::Metadata;
use crate::formats::raster::{Dataset, Description, Parts, ValueKind};
use crate::formats::source::Source;
use crate::formats::{Format, sidecars};
use crate::map::Size;

enum File {
    Placed(Box<GeoTiffFile>),
    Plain(TiffFile),
}

pub fn decode(mut source: Source, band: Option<u32>) -> Result<Dataset> {
    let file = File::open(&mut source)?;
    let ifd = file.image()?;
    let image = Image::of(file.tiff(), ifd)?;
    let usual = if image.is_colour { vec![0, 1, 2] } else { Vec::new() };
    let bands = Parts::bands(image.data_bands(), band, usual)?;
    let band = bands.only().ok();
    let kind = if band.is_some() { ValueKind::Number } else { ValueKind::Colour };

    // GDAL's own tags win over the GeoTIFF keys, as they do in GDAL.
    let own = vertical::from_tags(ifd, band.unwrap_or(0))?.or(file.keys()?);
    let mut metadata = sidecars::complete(own, &source, band.unwrap_or(0))?;
    let mask = Mask::find(file.tiff(), &source)?;
    metadata.sidecars.extend(mask.as_ref().and_then(Mask::path));

    let description = Description {
        parts: vec![bands],
        colour_table: colour_table(ifd),
        ..Description::new(Format::GeoTiff, kind)
    };
    let (scaling, extent, progress) = (metadata.scaling(), image.extent, source.progress);
    let dataset = Dataset::deferred(extent, description, move |window| {
        let mut values =
            image.read(file.tiff(), file.image()?, window, band, &scaling, &progress)?;
        if let Some(mask) = mask {
            mask.apply(file.tiff(), extent, window, &mut values)?;
        }
        Ok(values)
    });
    Ok(dataset.with(metadata))
}

impl File {
    fn open(source: &mut Source) -> Result<Self> {
        let bytes = if source.can_reopen { None } else { Some(source.rest()?) };
        let placed = match bytes.clone() {
            Some(bytes) => GeoTiffFile::from_bytes_with_options(bytes, decoding()),
            None => GeoTiffFile::open_with_options(&source.path, decoding()),
        };
        let plain = match (placed, bytes) {
            (Err(geotiff_reader::Error::NotGeoTiff), Some(bytes)) => {
                TiffFile::from_bytes_with_options(bytes, decoding())
            }
            (Err(geotiff_reader::Error::NotGeoTiff), None) => {
                TiffFile::open_with_options(&source.path, decoding())
            }
            (placed, _) => return Ok(Self::Placed(Box::new(placed.map_err(unreadable)?))),
        };
        Ok(Self::Plain(plain.map_err(unreadable)?))
    }

    fn tiff(&self) -> &TiffFile {
        match self {
            Self::Placed(file) => file.tiff(),
            Self::Plain(tiff) => tiff,
        }
    }

    /// The image at full size, rather than an overview or a mask.
    fn image(&self) -> Result<&Ifd> {
        let index = if let Self::Placed(file) = self { file.base_ifd_index() } else { 0 };
        self.tiff().ifd(index).map_err(unreadable)
    }

    fn keys(&self) -> Result<Metadata> {
        let Self::Placed(file) = self else { return Ok(Metadata::default()) };
        let place = Metadata {
            transform: transform(file),
            stated: system::stated(file.geokeys())?,
            ..Metadata::default()
        };
        Ok(vertical::from_keys(file).or(place))
    }
}

fn decoding() -> OpenOptions {
    OpenOptions {
        // Only a strip too tall for one pass is wanted twice, and it may be the whole image.
        block_cache_slots: 1,
        block_cache_bytes: usize::MAX,
        decode_output_bytes: Size::MAX_CELLS as usize * size_of::<f64>(),
        ..OpenOptions::default()
    }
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

fn colour_table(ifd: &Ifd) -> Vec<u32> {
    let Ok(Some(table)) = ifd.color_map() else { return Vec::new() };
    let high = |channel: &[u16], index: usize| channel[index].to_be_bytes()[0];
    let colour = |at| [0, high(table.red(), at), high(table.green(), at), high(table.blue(), at)];
    (0..table.len()).map(colour).map(u32::from_be_bytes).collect()
}
