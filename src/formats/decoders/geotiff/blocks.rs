//! The strips or tiles that a TIFF is stored in.

use std::ops::Range;

use tiff_reader::Ifd;

use super::unpack::LZMA;
use crate::formats::error::{Result, refuse};
use crate::formats::raster::{Extent, Values, Window};
use crate::map::Size;

const SAMPLES_A_PASS: usize = 1 << 20;

pub struct Blocks {
    image: Extent,
    pub width: usize,
    pub rows: usize,
    offsets: Vec<u64>,
    /// In bytes. A sparse file leaves a block out by giving it none.
    lengths: Vec<u64>,
}

/// One block, and the part of it that is wanted, in the image's rows and columns.
pub struct Block {
    pub index: usize,
    pub top: usize,
    pub left: usize,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Blocks {
    pub fn of(ifd: &Ifd, image: Extent) -> Self {
        let (width, rows, offsets, lengths) = match ifd.tile_width().zip(ifd.tile_height()) {
            Some((width, rows)) => (width, rows, ifd.tile_offsets(), ifd.tile_byte_counts()),
            None => {
                let rows = ifd.rows_per_strip().min(image.height);
                (image.width, rows, ifd.strip_offsets(), ifd.strip_byte_counts())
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

    fn across(&self) -> usize {
        (self.image.width as usize).div_ceil(self.width)
    }

    fn in_a_plane(&self) -> usize {
        self.across() * (self.image.height as usize).div_ceil(self.rows)
    }

    /// Refuses a file that cannot hold what its header claims, before memory is taken for that.
    pub fn check(&self, file_length: u64, bits_a_cell: u64, compression: u16) -> Result<()> {
        let ends = self.offsets.iter().zip(&self.lengths).map(|(at, n)| at.saturating_add(*n));
        if let Some(end) = ends.max().filter(|&end| end > file_length) {
            refuse!("the file is cut short: expected {end} bytes, found {file_length}");
        }
        let cells = self.width as u64 * self.rows as u64;
        if cells > Size::MAX_CELLS {
            refuse!(
                "its blocks of {}×{} are over the limit on a map's cells",
                self.width,
                self.rows
            );
        }
        let found = self.offsets.len().min(self.lengths.len());
        if found < self.in_a_plane() {
            let Extent { width, height } = self.image;
            refuse!(
                "the header claims {width}×{height} cells, which its {found} blocks cannot hold"
            );
        }
        let best_ratio = match compression {
            1 => 1,
            // LZW, deflate and PackBits. Zstandard and LERC can shrink a flat block to nothing.
            5 | 8 | 32773 | 32946 => 4096,
            LZMA => 8192,
            _ => return Ok(()),
        };
        // Only a last strip may be short, so the first block shows what each must hold.
        let bytes = cells * bits_a_cell / 8;
        match self.lengths.first() {
            Some(&length) if length > 0 && length.saturating_mul(best_ratio) < bytes => {
                refuse!("the header claims blocks of {bytes} bytes, which {length} cannot hold")
            }
            _ => Ok(()),
        }
    }

    /// The rows to decode at once: whole blocks, unless one strip is too tall for that.
    pub fn passes(
        &self,
        window: Window,
        samples_a_cell: usize,
        can_split_strips: bool,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let wanted = (SAMPLES_A_PASS / window.columns().len() / samples_a_cell).max(1);
        let splits = can_split_strips && wanted < self.rows && self.across() == 1;
        let step = if splits { wanted } else { wanted.next_multiple_of(self.rows) };
        parts(window.rows(), step).map(|(_, rows)| rows)
    }

    /// The blocks of a plane that a rectangle touches.
    pub fn within(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
        plane: usize,
    ) -> impl Iterator<Item = Block> {
        parts(rows, self.rows).flat_map(move |(down, rows)| {
            parts(columns.clone(), self.width).map(move |(along, columns)| Block {
                index: plane * self.in_a_plane() + down * self.across() + along,
                top: down * self.rows,
                left: along * self.width,
                rows: rows.clone(),
                columns,
            })
        })
    }

    /// Where a block's bytes are in the file, unless it was left out.
    pub fn stored(&self, index: usize) -> Option<Range<u64>> {
        let (&offset, &length) = self.offsets.get(index).zip(self.lengths.get(index))?;
        (length > 0).then_some(offset..offset + length)
    }

    /// Marks the blocks that were left out, which the decoder fills with zeros, as no data.
    pub fn clear_absent(&self, values: &mut Values, window: Window, plane: Option<usize>) {
        let (rows, columns) = (window.rows(), window.columns());
        let blocks = self.within(rows.clone(), columns.clone(), plane.unwrap_or(0));
        for block in blocks.filter(|block| self.stored(block.index).is_none()) {
            for y in block.rows {
                let first = (y - rows.start) * columns.len() + block.columns.start - columns.start;
                values.values_mut()[first..][..block.columns.len()].fill(f32::NAN);
            }
        }
    }
}

/// Cuts a range at each multiple of `step`, and says which multiple each part follows.
fn parts(range: Range<usize>, step: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    (range.start / step..range.end.div_ceil(step))
        .map(move |at| (at, (at * step).max(range.start)..((at + 1) * step).min(range.end)))
}
