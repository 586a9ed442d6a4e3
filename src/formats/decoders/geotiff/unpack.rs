//! Reads what `tiff-reader` will not: LZMA, and 16-bit floats, whose feature there needs an older
//! `half` than Bevy does.

use std::io::Read;
use std::ops::Range;

use lzma_rust2::XzReader;
use rayon::prelude::*;
use tiff_reader::filters::{decompress, fix_endianness_and_predict};
use tiff_reader::{Ifd, TiffFile};

use super::image::Image;
use super::unreadable;
use crate::formats::decoders::samples::Encoding;
use crate::formats::error::{Result, refuse};

pub const LZMA: u16 = 34925;

pub fn is_needed(image: &Image, ifd: &Ifd) -> bool {
    let is_half = (image.sample_type.encoding, image.sample_type.bytes) == (Encoding::Float, 2);
    is_half || ifd.compression() == LZMA
}

/// Every band in turn for each cell.
pub fn read_rows(
    image: &Image,
    tiff: &TiffFile,
    ifd: &Ifd,
    rows: Range<usize>,
    columns: Range<usize>,
) -> Result<Vec<u8>> {
    let (blocks, cell_bytes) = (&image.blocks, image.bands * image.sample_type.bytes);
    let planes = if image.has_planes { image.bands } else { 1 };
    let part_bytes = cell_bytes / planes;
    let mut bytes = Vec::new();
    for plane in 0..planes {
        let wanted = Vec::from_iter(blocks.within(rows.clone(), columns.clone(), plane));
        let decoded = wanted.into_par_iter().filter_map(|block| {
            let (stored, height) = (blocks.stored(block.index)?, block.rows.end - block.top);
            Some(read_block(image, tiff, ifd, stored, height, part_bytes).map(|data| (block, data)))
        });
        for (block, data) in decoded.collect::<Result<Vec<_>>>()? {
            // Room is made only once a block has shown that the file holds something.
            bytes.resize(rows.len() * columns.len() * cell_bytes, 0);
            for y in block.rows {
                let from = (y - block.top) * blocks.width + block.columns.start - block.left;
                let to = (y - rows.start) * columns.len() + block.columns.start - columns.start;
                let from = &data[from * part_bytes..][..block.columns.len() * part_bytes];
                let to = &mut bytes[to * cell_bytes + plane * part_bytes..];
                if planes == 1 {
                    to[..from.len()].copy_from_slice(from);
                } else {
                    let cells = to.chunks_mut(cell_bytes).zip(from.chunks_exact(part_bytes));
                    cells.for_each(|(cell, part)| cell[..part_bytes].copy_from_slice(part));
                }
            }
        }
    }
    bytes.resize(rows.len() * columns.len() * cell_bytes, 0);
    Ok(bytes)
}

/// At least the first so many rows of a block, which has `cell_bytes` for each cell.
fn read_block(
    image: &Image,
    tiff: &TiffFile,
    ifd: &Ifd,
    stored: Range<u64>,
    rows: usize,
    cell_bytes: usize,
) -> Result<Vec<u8>> {
    let bits = image.sample_type.bytes as u16 * 8;
    if ifd.bits_per_sample().is_ok_and(|all| all.iter().any(|&own| own != bits)) {
        refuse!("LZMA is supported only for samples of 8, 16, 32 or 64 bits");
    }
    let row_bytes = image.blocks.width * cell_bytes;
    let length = (stored.end - stored.start) as usize;
    let packed = tiff.source().read_exact_at(stored.start, length).map_err(unreadable)?;
    let mut data = Vec::new();
    if ifd.compression() == LZMA {
        /// Twice what the strongest preset needs.
        const MOST_KILOBYTES: u32 = 128 << 10;
        let reader = XzReader::new_mem_limit(&packed[..], false, MOST_KILOBYTES);
        reader.take((rows * row_bytes) as u64).read_to_end(&mut data).map_err(unreadable)?;
    } else {
        let most = image.blocks.rows * row_bytes;
        data = decompress(ifd.compression(), &packed, 0, None, most).map_err(unreadable)?;
    }
    if data.len() < rows * row_bytes {
        refuse!("a block is cut short: expected {} bytes, found {}", rows * row_bytes, data.len());
    }
    let samples = (cell_bytes / image.sample_type.bytes) as u16;
    for row in data.chunks_exact_mut(row_bytes) {
        fix_endianness_and_predict(row, bits, samples, tiff.byte_order(), ifd.predictor())
            .map_err(unreadable)?;
    }
    Ok(data)
}
