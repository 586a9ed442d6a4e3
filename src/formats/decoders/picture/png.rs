//! PNG files, a row at a time, with greys of under eight bits as they are stored.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Limits, Reader, Transformations};

use super::pixels::{Pixels, of_palette};
use super::size_of_claim;
use crate::Progress;
use crate::formats::error::{Fault, Result};
use crate::formats::raster::{ValueKind, Values};

/// Deflate cannot shrink data further than this.
const BEST_COMPRESSION: usize = 1032;

pub fn decode(bytes: &[u8], progress: &Progress) -> Result<(Values, ValueKind)> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 1 << 31 });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let most_pixels = bytes.len() * BEST_COMPRESSION * 8 / header.bits_per_pixel();
    let size = size_of_claim(header.size(), most_pixels, bytes)?;
    let (bits, is_indexed) = (header.bit_depth as usize, header.color_type == ColorType::Indexed);

    if header.bits_per_pixel() > 8 {
        decoder.set_transformations(Transformations::EXPAND);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (colour_type, depth) = reader.output_color_type();
        let (channels, width) =
            (colour_type.samples(), if depth == BitDepth::Sixteen { 2 } else { 1 });
        let mut pixels = Pixels::new(size, channels, width, channels.is_multiple_of(2));
        for_each_row(&mut reader, progress, |row| pixels.append(row))?;
        return pixels.finish();
    }

    let mut reader = decoder.read_info().map_err(damaged)?;
    let (mut indices, greatest) = (Vec::with_capacity(size.area()), u8::MAX >> (8 - bits));
    for_each_row(&mut reader, progress, |row| match bits {
        8 => indices.extend_from_slice(row),
        _ => indices.extend(
            (0..size.width() as usize)
                .map(|x| row[x * bits / 8] >> (8 - bits - x * bits % 8) & greatest),
        ),
    })?;
    if indices.len() != size.area() {
        return Err(Fault::wrong_count(size, indices.len()));
    }
    let transparency = reader.info().trns.as_deref().unwrap_or_default();
    if is_indexed {
        let palette = reader.info().palette.as_deref().unwrap_or_default().as_chunks().0;
        return Ok(of_palette(size, indices, |index| {
            let is_clear = transparency.get(usize::from(index)).is_some_and(|&alpha| alpha < 128);
            palette.get(usize::from(index)).copied().filter(|_| !is_clear)
        }));
    }
    let level = |grey| if transparency.last() == Some(&grey) { f32::NAN } else { grey.into() };
    Ok((Values::indexed(size, indices, level), ValueKind::Grey { white: greatest.into() }))
}

fn for_each_row(
    reader: &mut Reader<Cursor<&[u8]>>,
    progress: &Progress,
    mut take: impl FnMut(&[u8]),
) -> Result<()> {
    if reader.info().interlaced {
        let mut whole = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut whole).map_err(damaged)?;
        whole[..frame.buffer_size()].chunks_exact(frame.line_size).for_each(take);
        return Ok(());
    }
    let height = reader.info().height;
    for y in 0..height {
        progress.report(y as f32 / height as f32)?;
        reader.next_row().map_err(damaged)?.inspect(|row| take(row.data()));
    }
    Ok(())
}

fn damaged(error: DecodingError) -> Fault {
    Fault::new(error).within("the PNG is damaged or cut short")
}
