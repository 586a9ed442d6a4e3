//! Decodes a TIFF in bands of rows, so that only the finished layer is ever whole in memory.

use geotiff_reader::GeoTiffFile;

use super::{Vertical, unreadable};
use crate::Progress;
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::numbers::parse_number;
use crate::formats::terrain::height;
use crate::map::Size;

const BAND_CELLS: usize = 1 << 20;

// The values of TIFF's SampleFormat and PhotometricInterpretation tags.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;
const PALETTE: u16 = 3;

pub(super) fn read(
    file: &GeoTiffFile,
    size: Size,
    vertical: &Vertical,
    progress: &Progress,
) -> Result<Vec<f32>> {
    let ifd = file.tiff().ifd(file.base_ifd_index()).map_err(unreadable)?;
    let layout = ifd.raster_layout().map_err(unreadable)?;
    if ifd.photometric_interpretation() == Some(PALETTE) {
        refuse!("it is a picture with a colour palette, not an elevation map");
    }
    let (width, rows) = (size.width() as usize, size.height() as usize);
    let (block_width, block_rows, offsets, lengths) = match ifd.tile_width().zip(ifd.tile_height())
    {
        Some((across, down)) => (across, down, ifd.tile_offsets(), ifd.tile_byte_counts()),
        None => {
            let down = ifd.rows_per_strip().min(size.height());
            (size.width(), down, ifd.strip_offsets(), ifd.strip_byte_counts())
        }
    };
    let block_cells = u64::from(block_width) * u64::from(block_rows);
    let block_bytes = block_cells.saturating_mul(layout.bits_per_sample.into()) / 8;
    let blocks =
        Blocks { offsets: offsets.unwrap_or_default(), lengths: lengths.unwrap_or_default() };
    blocks.check(file.tiff().source().len(), block_bytes, ifd.compression())?;

    let block_rows = block_rows.max(1) as usize;
    let band_rows = match (BAND_CELLS / width).max(1) {
        wanted if wanted < block_rows && block_width >= size.width() => wanted,
        wanted => wanted.next_multiple_of(block_rows),
    };
    let no_data = file.nodata().and_then(|text| parse_number(text.trim().as_bytes()));
    let mut heights = Vec::new();
    for top in (0..rows).step_by(band_rows) {
        progress.report(top as f32 / rows as f32)?;
        let band =
            file.tiff().read_window_bytes_from_ifd(ifd, top, 0, band_rows.min(rows - top), width);
        let band = band.map_err(unreadable)?;
        heights.try_reserve_exact(size.area() - heights.len()).map_err(Fault::new)?;
        macro_rules! append {
            ($sample:ty, $no_data:expr) => {{
                let no_data = $no_data.unwrap_or(f64::NAN);
                heights.extend(band.as_chunks().0.iter().map(|&bytes| {
                    let sample = <$sample>::from_ne_bytes(bytes) as f64;
                    if sample == no_data { f32::NAN } else { height(vertical.apply(sample)) }
                }))
            }};
        }
        match (layout.sample_format, layout.bytes_per_sample) {
            (UNSIGNED, 1) => append!(u8, no_data),
            (UNSIGNED, 2) => append!(u16, no_data),
            (UNSIGNED, 4) => append!(u32, no_data),
            (UNSIGNED, 8) => append!(u64, no_data),
            (SIGNED, 1) => append!(i8, no_data),
            (SIGNED, 2) => append!(i16, no_data),
            (SIGNED, 4) => append!(i32, no_data),
            (SIGNED, 8) => append!(i64, no_data),
            // The tag's decimals match a sample only once rounded as the sample was.
            (FLOAT, 4) => append!(f32, no_data.map(|value| f64::from(value as f32))),
            (FLOAT, 8) => append!(f64, no_data),
            (format, bytes) => {
                refuse!("samples of format {format} and {} bits are not supported", bytes * 8)
            }
        }
    }
    match heights.len() {
        count if count == size.area() => Ok(heights),
        count => Err(Fault::wrong_count(size, count)),
    }
}

/// Where the strips or tiles lie in the file.
struct Blocks {
    offsets: Vec<u64>,
    lengths: Vec<u64>,
}

impl Blocks {
    /// Refuses a file that cannot hold what its header claims, before memory is taken for that.
    fn check(&self, file_length: u64, block_bytes: u64, compression: u16) -> Result<()> {
        let ends =
            self.offsets.iter().zip(&self.lengths).map(|(at, length)| at.saturating_add(*length));
        if let Some(end) = ends.max().filter(|&end| end > file_length) {
            refuse!("the file is cut short: expected {end} bytes, found {file_length}");
        }
        let best_ratio = match compression {
            1 => 1,
            // LZW, deflate and PackBits. Zstandard and LERC can shrink a flat block to nothing.
            5 | 8 | 32773 | 32946 => 4096,
            _ => return Ok(()),
        };
        // The first block is a full one, unless a length of 0 marks it as left out.
        match self.lengths.first() {
            Some(&length) if length > 0 && length.saturating_mul(best_ratio) < block_bytes => {
                refuse!(
                    "the header claims blocks of {block_bytes} bytes, which {length} cannot hold"
                )
            }
            _ => Ok(()),
        }
    }
}
