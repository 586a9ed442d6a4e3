//! The strips or tiles that a TIFF is stored in.

use tiff_reader::Ifd;

use crate::formats::error::{Result, refuse};
use crate::map::Size;

const BAND_CELLS: usize = 1 << 20;

pub(super) struct Blocks {
    image: Size,
    width: usize,
    rows: usize,
    offsets: Vec<u64>,
    /// In bytes. A sparse file leaves a block out by giving it none.
    lengths: Vec<u64>,
}

impl Blocks {
    pub fn of(ifd: &Ifd, image: Size) -> Self {
        let (width, rows, offsets, lengths) = match ifd.tile_width().zip(ifd.tile_height()) {
            Some((width, rows)) => (width, rows, ifd.tile_offsets(), ifd.tile_byte_counts()),
            None => {
                let rows = ifd.rows_per_strip().min(image.height());
                (image.width(), rows, ifd.strip_offsets(), ifd.strip_byte_counts())
            }
        };
        Self {
            image,
            width: width.max(1) as usize,
            rows: rows.max(1) as usize,
            offsets: offsets.unwrap_or_default(),
            lengths: lengths.unwrap_or_default(),
        }
    }

    /// Refuses a file that cannot hold what its header claims, before memory is taken for that.
    pub fn check(&self, file_length: u64, bits_per_sample: u16, compression: u16) -> Result<()> {
        let ends = self.offsets.iter().zip(&self.lengths).map(|(at, n)| at.saturating_add(*n));
        if let Some(end) = ends.max().filter(|&end| end > file_length) {
            refuse!("the file is cut short: expected {end} bytes, found {file_length}");
        }
        let cells = self.width as u64 * self.rows as u64;
        if cells > Size::MAX_CELLS {
            refuse!("its tiles of {}×{} are larger than any map", self.width, self.rows);
        }
        let best_ratio = match compression {
            1 => 1,
            // LZW, deflate and PackBits. Zstandard and LERC can shrink a flat block to nothing.
            5 | 8 | 32773 | 32946 => 4096,
            _ => return Ok(()),
        };
        // Only a last strip may be short, so the first block shows what each must hold.
        let bytes = cells * u64::from(bits_per_sample) / 8;
        match self.lengths.first() {
            Some(&length) if length > 0 && length.saturating_mul(best_ratio) < bytes => {
                refuse!("the header claims blocks of {bytes} bytes, which {length} cannot hold")
            }
            _ => Ok(()),
        }
    }

    /// How many rows to decode at once: whole blocks, unless one strip is too tall for that.
    pub fn band_rows(&self) -> usize {
        let width = self.image.width() as usize;
        match (BAND_CELLS / width).max(1) {
            wanted if wanted < self.rows && self.width >= width => wanted,
            wanted => wanted.next_multiple_of(self.rows),
        }
    }

    /// Marks the blocks that were left out, which the decoder fills with zeros, as no data.
    pub fn clear_absent(&self, heights: &mut [f32]) {
        let width = self.image.width() as usize;
        let rows_of_blocks = self.lengths.chunks(width.div_ceil(self.width));
        for (band, lengths) in heights.chunks_mut(width * self.rows).zip(rows_of_blocks) {
            for row in band.chunks_mut(width) {
                let parts = row.chunks_mut(self.width).zip(lengths);
                parts.filter(|(_, length)| **length == 0).for_each(|(part, _)| part.fill(f32::NAN));
            }
        }
    }
}
