//! Pictures: PNG, Netpbm, BMP, JPEG and WebP.

mod pixels;
mod png;

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::codecs::pnm::PnmDecoder;
use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};
use memchr::memmem::rfind;

pub use pixels::Pixels;

use crate::formats::error::{Fault, Result, refuse};
use crate::formats::metadata::Metadata;
use crate::formats::raster::{Dataset, Description, ValueKind, Values};
use crate::formats::source::Source;
use crate::formats::{Format, sidecars};
use crate::map::Size;
use crate::memory;

pub fn decode(mut source: Source, format: Format) -> Result<Dataset> {
    let (mut values, mut kind) = decode_pixels(&mut source, format)?;
    let metadata = sidecars::complete(Metadata::default(), &source, 0)?;
    if kind != ValueKind::Colour && metadata.changes_samples() {
        let decode = metadata.decoder();
        values.convert(|grey| decode(grey.into()));
    }
    if kind != ValueKind::Colour && metadata.scale.or(metadata.offset).is_some() {
        kind = ValueKind::Number;
    }
    Ok(Dataset::decoded(values, Description::new(format, kind)).with(metadata))
}

pub fn decode_pixels(source: &mut Source, format: Format) -> Result<(Values, ValueKind)> {
    let bytes = source.rest()?;
    let reader = Cursor::new(&bytes[..]);
    match format {
        Format::Png => png::decode(&bytes, &source.progress),
        Format::Netpbm => {
            let decoder = PnmDecoder::new(reader).map_err(damaged)?;
            let white = decoder.header().maximal_sample() as f32;
            let size = size_of_claim(decoder.dimensions(), bytes.len() * 8, &bytes)?;
            let (mut values, kind) = decode_whole(decoder, size)?;
            match kind {
                // The decoder has stretched the greys, and heights must be as they were stored.
                ValueKind::Grey { white: stretched } if stretched != white => {
                    values.convert(|grey| (grey / stretched * white).round());
                    Ok((values, ValueKind::Grey { white }))
                }
                _ => Ok((values, kind)),
            }
        }
        Format::Bmp => {
            let mut decoder = BmpDecoder::new(reader).map_err(damaged)?;
            // Two bytes can stand for a run of 255 pixels.
            let size = size_of_claim(decoder.dimensions(), bytes.len() * 128, &bytes)?;
            // The decoder panics if it is asked for indices of under eight bits.
            let has_plain_bytes = bytes[14] >= 40 && bytes.get(28..31) == Some(&[8, 0, 0]);
            let palette = decoder.get_palette().filter(|_| has_plain_bytes);
            let Some(palette) = palette.map(<[_]>::to_vec) else {
                return decode_whole(decoder, size);
            };
            decoder.set_indexed_color(true);
            let indices = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_bytes();
            Ok(pixels::of_palette(size, indices, |index| palette.get(usize::from(index)).copied()))
        }
        Format::Jpeg => {
            // The decoder would fill in what is missing with grey.
            if rfind(&bytes, &[0xff, 0xd9]) < rfind(&bytes, &[0xff, 0xda]) {
                refuse!("the JPEG is cut short");
            }
            let decoder = JpegDecoder::new(reader).map_err(damaged)?;
            // Each block of 64 pixels takes a bit at least.
            let size = size_of_claim(decoder.dimensions(), bytes.len() * 512, &bytes)?;
            decode_whole(decoder, size)
        }
        _ => {
            let decoder = WebPDecoder::new(reader).map_err(damaged)?;
            let size = size_of_claim(decoder.dimensions(), usize::MAX, &bytes)?;
            decode_whole(decoder, size)
        }
    }
}

/// The size that a header claims, if its file and the memory there is can hold that.
fn size_of_claim((width, height): (u32, u32), most_pixels: usize, bytes: &[u8]) -> Result<Size> {
    let size = Size::new(width.into(), height.into())?;
    if size.area() > most_pixels {
        refuse!("the header claims {size} pixels, which {} bytes cannot hold", bytes.len());
    }
    memory::check(size, memory::TO_LOAD)?;
    Ok(size)
}

fn decode_whole(mut decoder: impl ImageDecoder, stored: Size) -> Result<(Values, ValueKind)> {
    let (colour, orientation) = (decoder.color_type(), decoder.orientation().map_err(damaged)?);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    // A camera stores its picture as it was held.
    image.apply_orientation(orientation);
    let is_turned = image.width() != stored.width();
    let size = if is_turned { Size::of(stored.height(), stored.width()) } else { stored };

    let channels = usize::from(colour.channel_count());
    let width = usize::from(colour.bytes_per_pixel()) / channels;
    let mut bytes = image.into_bytes();
    if (channels, width) == (1, 1) {
        return Ok((Values::indexed(size, bytes, f32::from), ValueKind::Grey { white: 255.0 }));
    } else if width == 2 {
        let samples = bytes.as_chunks_mut().0.iter_mut();
        samples.for_each(|sample| *sample = u16::from_ne_bytes(*sample).to_be_bytes());
    }
    let mut pixels = Pixels::new(size, channels, width, colour.has_alpha());
    bytes.chunks(size.width() as usize * channels * width).for_each(|row| pixels.append(row));
    pixels.finish()
}

fn damaged(error: ImageError) -> Fault {
    Fault::new(error).within("the picture is damaged or cut short")
}
