//! PNG files: grey levels as metres, or dark pixels as walls.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Limits, Transformations};

use super::error::{Fault, Result, refuse};
use super::metadata::Metadata;
use super::source::Source;
use super::{Format, Opened, ReadOptions, sidecars, terrain};
use crate::map::{Layer, Map, Size};
use crate::scenario::{Scenario, Scene};
use crate::{Progress, memory};

/// Deflate cannot shrink data further than this.
const BEST_COMPRESSION: u64 = 1032;

/// A picture without its colours.
struct Picture {
    size: Size,
    /// Each pixel's lightness from 0 to `white`, or NaN where it is mostly transparent.
    levels: Vec<f32>,
    white: f32,
    /// What the decoder has multiplied greys of under eight bits by, to make their white 255.
    stretch: f32,
    /// Whether the file's colour type is grey.
    stored_grey: bool,
    /// Whether any pixel is not a grey.
    coloured: bool,
}

pub(super) fn read(mut source: Source, options: &ReadOptions) -> Result<Opened> {
    let Picture { size, mut levels, white, stretch, stored_grey, coloured } =
        decode(&source.rest()?, source.progress)?;
    let as_mountains = match options.scenario {
        Some(scenario) => scenario == Scenario::Mountains && !coloured,
        None => stored_grey && has_three_levels(&levels),
    };
    let mut opened = if as_mountains {
        let metadata = sidecars::complete(Metadata::default(), &source)?;
        let decode = metadata.decoder();
        levels.iter_mut().for_each(|level| *level = decode((*level / stretch).into()));
        terrain::open(Layer::new(size, levels), metadata, Format::Png, options)?
    } else {
        let walls = Layer::new(size, levels.iter().map(|&level| level < white / 2.0).collect());
        Opened::new(Format::Png, Scene::new(Scenario::Grid, Map::new(size).with_walls(walls)))
    };
    if !coloured {
        opened.opens_as = vec![Scenario::Grid, Scenario::Mountains];
    }
    Ok(opened)
}

fn has_three_levels(levels: &[f32]) -> bool {
    let mut seen = levels.iter().filter(|level| !level.is_nan());
    let first = seen.next();
    let second = seen.find(|&level| Some(level) != first);
    seen.any(|level| Some(level) != first && Some(level) != second)
}

fn decode(bytes: &[u8], progress: &Progress) -> Result<Picture> {
    let damaged =
        |error: DecodingError| Fault::new(error).within("the PNG is damaged or cut short");
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 1 << 31 });
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = Size::new(header.width.into(), header.height.into())?;
    let stored_grey = matches!(header.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha);
    if size.area() as u64 * header.bits_per_pixel() as u64 / 8
        > bytes.len() as u64 * BEST_COMPRESSION
    {
        refuse!("the header claims {size} pixels, which {} bytes cannot hold", bytes.len());
    }

    memory::check(size, memory::TO_LOAD)?;
    let bits = if stored_grey { (header.bit_depth as u8).min(8) } else { 8 };
    let stretch = 255.0 / f32::from(u8::MAX >> (8 - bits));

    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour_type, depth) = reader.output_color_type();
    let (sample_bytes, white) = if depth == BitDepth::Sixteen { (2, 65535.0) } else { (1, 255.0) };
    let mut picture =
        Picture { size, levels: Vec::new(), white, stretch, stored_grey, coloured: false };
    picture.levels.reserve_exact(size.area());
    let mut add = |pixels: &[u8]| {
        picture.add(pixels, colour_type.samples(), sample_bytes);
        progress.report(picture.levels.len() as f32 / size.area() as f32)
    };
    if reader.info().interlaced {
        let mut whole = vec![0; size.area() * colour_type.samples() * sample_bytes];
        let frame = reader.next_frame(&mut whole).map_err(damaged)?;
        add(&whole[..frame.buffer_size()])?;
    } else {
        while let Some(row) = reader.next_row().map_err(damaged)? {
            add(row.data())?;
        }
    }
    match picture.levels.len() {
        count if count == size.area() => Ok(picture),
        count => Err(Fault::wrong_count(size, count)),
    }
}

impl Picture {
    fn add(&mut self, pixels: &[u8], channels: usize, sample_bytes: usize) {
        self.levels.extend(pixels.chunks_exact(channels * sample_bytes).map(|pixel| {
            let sample = |channel: usize| match sample_bytes {
                1 => f32::from(pixel[channel]),
                _ => f32::from(u16::from_be_bytes([pixel[2 * channel], pixel[2 * channel + 1]])),
            };
            let has_alpha = channels.is_multiple_of(2);
            if has_alpha && sample(channels - 1) < self.white / 2.0 {
                f32::NAN
            } else if channels < 3 || (sample(0) == sample(1) && sample(1) == sample(2)) {
                sample(0)
            } else {
                self.coloured = true;
                0.299 * sample(0) + 0.587 * sample(1) + 0.114 * sample(2)
            }
        }));
    }
}
