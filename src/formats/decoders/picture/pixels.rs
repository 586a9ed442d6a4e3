//! Turns a picture's rows of samples into greys or colours.

use fearless_simd::{Level, dispatch};

use crate::formats::error::{Fault, Result};
use crate::formats::raster::{ValueKind, Values};
use crate::map::Size;

/// Gathers pixels in reading order. One that is mostly transparent has no data.
pub struct Pixels {
    size: Size,
    channels: usize,
    /// One, or two with the high byte first.
    sample_bytes: usize,
    has_alpha: bool,
    /// The pixels so far, for as long as each is an opaque grey of one byte.
    bytes: Vec<u8>,
    /// From then on: greys until the first pixel that is not one, and then colours.
    values: Vec<f32>,
    is_coloured: bool,
}

impl Pixels {
    pub fn new(size: Size, channels: usize, sample_bytes: usize, has_alpha: bool) -> Self {
        let (bytes, values, is_coloured) = Default::default();
        Self { size, channels, sample_bytes, has_alpha, bytes, values, is_coloured }
    }

    pub fn append(&mut self, samples: &[u8]) {
        // With the size of a pixel known to the compiler, each loop becomes vector code.
        dispatch!(Level::new(), _ => match (self.sample_bytes, self.channels, self.has_alpha) {
            (1, 3, false) => self.append_as(samples, 1, 3, false),
            (1, 4, true) => self.append_as(samples, 1, 4, true),
            (2, 1, false) => self.append_as(samples, 2, 1, false),
            (width, channels, has_alpha) => self.append_as(samples, width, channels, has_alpha),
        });
    }

    #[inline(always)]
    fn append_as(&mut self, samples: &[u8], width: usize, channels: usize, has_alpha: bool) {
        let pixels = || samples.chunks_exact(channels * width);
        let (mut has_colour, mut has_clear) = (false, false);
        let is_clear = |pixel: &[u8]| has_alpha && pixel[(channels - 1) * width] < 128;
        for pixel in pixels() {
            has_clear |= is_clear(pixel);
            for byte in (0..2 * width).take_while(|_| channels >= 3) {
                has_colour |= pixel[byte] != pixel[byte + width];
            }
        }
        let (count, area) = (pixels().len(), self.size.area());
        if width == 1 && self.values.is_empty() && !has_colour && !has_clear {
            for (grey, pixel) in grow(&mut self.bytes, count, area).iter_mut().zip(pixels()) {
                *grey = pixel[0];
            }
            return;
        }
        self.widen(has_colour);
        let is_coloured = self.is_coloured && channels >= 3;
        for (value, pixel) in grow(&mut self.values, count, area).iter_mut().zip(pixels()) {
            let sample = |at: usize| i32::from(pixel[at]);
            let number = match width {
                _ if is_coloured => sample(0) << 16 | sample(width) << 8 | sample(2 * width),
                1 => sample(0),
                _ => sample(0) << 8 | sample(1),
            };
            *value = if is_clear(pixel) { f32::NAN } else { number as f32 };
        }
    }

    fn grey(&self) -> ValueKind {
        ValueKind::Grey { white: if self.sample_bytes == 2 { 65535.0 } else { 255.0 } }
    }

    /// Turns the pixels so far into floats, and into colours if that is asked.
    fn widen(&mut self, to_colours: bool) {
        self.values.extend(std::mem::take(&mut self.bytes).into_iter().map(f32::from));
        if to_colours && !self.is_coloured {
            let grey = self.grey();
            let colour = |level| grey.colour(level).map_or(f32::NAN, |colour| colour as f32);
            self.values.iter_mut().for_each(|value| *value = colour(*value));
            self.is_coloured = true;
        }
    }

    /// Equal red, green and blue are grey.
    pub fn finish(self) -> Result<(Values, ValueKind)> {
        let kind = if self.is_coloured { ValueKind::Colour } else { self.grey() };
        match self.bytes.len() + self.values.len() {
            found if found != self.size.area() => Err(Fault::wrong_count(self.size, found)),
            _ if self.values.is_empty() => {
                Ok((Values::indexed(self.size, self.bytes, f32::from), kind))
            }
            _ => Ok((Values::plain(self.size, self.values), kind)),
        }
    }

    pub fn into_colours(mut self) -> Result<Values> {
        self.widen(true);
        Ok(self.finish()?.0)
    }
}

/// Adds so many places to a list that will have `total`, and gives them.
fn grow<T: Clone + Default>(list: &mut Vec<T>, count: usize, total: usize) -> &mut [T] {
    let before = list.len();
    list.reserve_exact(total.saturating_sub(before));
    list.resize(before + count, T::default());
    &mut list[before..]
}

/// Pixels that index a palette, in which `None` is transparent.
pub fn of_palette(
    size: Size,
    indices: Vec<u8>,
    colour: impl Fn(u8) -> Option<[u8; 3]>,
) -> (Values, ValueKind) {
    let value = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]) as f32;
    let mut values = Values::indexed(size, indices, |index| colour(index).map_or(f32::NAN, value));
    if values.runs().any(|(colour, _)| !(colour as u32).is_multiple_of(0x01_01_01)) {
        return (values, ValueKind::Colour);
    }
    values.convert(|colour| colour % 256.0);
    (values, ValueKind::Grey { white: 255.0 })
}
