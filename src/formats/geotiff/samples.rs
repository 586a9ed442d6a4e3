//! Decodes a TIFF in bands of rows, so that only the finished layer is ever whole in memory.

use tiff_reader::{Ifd, TiffFile};

use super::blocks::Blocks;
use super::unreadable;
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::metadata::Metadata;
use crate::map::{Layer, Size};
use crate::{Progress, memory};

// The values of TIFF's SampleFormat and PhotometricInterpretation tags.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;
const PALETTE: u16 = 3;

pub(super) fn read(
    tiff: &TiffFile,
    ifd: &Ifd,
    metadata: &mut Metadata,
    progress: &Progress,
) -> Result<Layer<f32>> {
    let size = Size::new(ifd.width().into(), ifd.height().into())?;
    if ifd.samples_per_pixel() != 1 {
        refuse!(
            "it has {} bands, like a photograph; an elevation map has one",
            ifd.samples_per_pixel()
        );
    }
    if ifd.photometric_interpretation() == Some(PALETTE) {
        refuse!("it is a picture with a colour palette, not an elevation map");
    }
    let layout = ifd.raster_layout().map_err(unreadable)?;
    let blocks = Blocks::of(ifd, size);
    blocks.check(tiff.source().len(), layout.bits_per_sample, ifd.compression())?;

    let (width, rows) = (size.width() as usize, size.height() as usize);
    memory::check(size, memory::TO_LOAD)?;
    if (layout.sample_format, layout.bytes_per_sample) == (FLOAT, 4) {
        // The tag's decimals match a sample only once rounded as the sample was.
        metadata.no_data = metadata.no_data.map(|value| f64::from(value as f32));
    }
    let (band_rows, decode) = (blocks.band_rows(), metadata.decoder());
    let mut heights = Vec::new();
    for top in (0..rows).step_by(band_rows) {
        progress.report(top as f32 / rows as f32)?;
        let band = tiff.read_window_bytes_from_ifd(ifd, top, 0, band_rows.min(rows - top), width);
        let band = band.map_err(unreadable)?;
        heights.try_reserve_exact(size.area() - heights.len()).map_err(Fault::new)?;
        macro_rules! append {
            ($sample:ty) => {{
                let samples =
                    band.as_chunks().0.iter().map(|&bytes| <$sample>::from_ne_bytes(bytes));
                heights.extend(samples.map(|sample| decode(sample as f64)))
            }};
        }
        match (layout.sample_format, layout.bytes_per_sample) {
            (UNSIGNED, 1) => append!(u8),
            (UNSIGNED, 2) => append!(u16),
            (UNSIGNED, 4) => append!(u32),
            (UNSIGNED, 8) => append!(u64),
            (SIGNED, 1) => append!(i8),
            (SIGNED, 2) => append!(i16),
            (SIGNED, 4) => append!(i32),
            (SIGNED, 8) => append!(i64),
            (FLOAT, 4) => append!(f32),
            (FLOAT, 8) => append!(f64),
            (format, bytes) => {
                refuse!("samples of format {format} and {} bits are not supported", bytes * 8)
            }
        }
    }
    if heights.len() != size.area() {
        return Err(Fault::wrong_count(size, heights.len()));
    }
    if metadata.no_data.is_some() {
        blocks.clear_absent(&mut heights);
    }
    Ok(Layer::new(size, heights))
}
