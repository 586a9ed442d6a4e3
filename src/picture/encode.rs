//! Pictures written as PNG and as animated GIF.

use std::io::{self, Write};

use color_quant::NeuQuant;

use crate::Progress;
use crate::picture::Raster;
use crate::picture::palette::{self, Rgba};

/// Writes one picture.
pub fn write_png(
    out: &mut dyn Write,
    [width, height]: [u32; 2],
    pixels: &[Rgba],
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let channels: Vec<u8> =
        pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&channels)?;
    Ok(writer.finish()?)
}

/// Writes frames that loop, with a pause on the last. All have one size.
pub fn write_gif(
    out: &mut dyn Write,
    count: usize,
    mut frame: impl FnMut(usize) -> io::Result<Raster>,
    progress: &Progress,
) -> io::Result<()> {
    const UNCHANGED: u8 = 255;
    let samples = [frame(0)?, frame(count / 2)?, frame(count - 1)?];
    let mut colours = Colours::new(&samples);
    let [width, height] = samples[0].dimensions().map(|side| side as u16);
    let mut encoder = gif::Encoder::new(out, width, height, colours.table.as_flattened())
        .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = vec![UNCHANGED; samples[0].pixels().len()];
    for index in 0..count {
        progress.report(index as f32 / count as f32).map_err(io::Error::other)?;
        let picture = frame(index)?;
        let changes = picture.pixels().iter().zip(&mut shown).map(|(&pixel, shown)| {
            let nearest = colours.nearest(pixel);
            if std::mem::replace(shown, nearest) == nearest { UNCHANGED } else { nearest }
        });
        let mut image = gif::Frame::from_indexed_pixels(
            width,
            height,
            changes.collect::<Vec<_>>(),
            Some(UNCHANGED),
        );
        image.dispose = gif::DisposalMethod::Keep;
        image.delay = if index + 1 == count { 300 } else { (500 / count as u16).clamp(8, 50) };
        encoder.write_frame(&image).map_err(io::Error::other)?;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// One palette for every frame, so that what does not change does not flicker.
struct Colours {
    table: Vec<[u8; 3]>,
    /// The nearest entry to each colour of six bits a channel, once it has been looked for.
    nearest: Vec<Option<u8>>,
}

impl Colours {
    /// Thin lines cover too few pixels to win a place by themselves.
    const RESERVED: [Rgba; 9] = {
        use palette::*;
        [ROUTE, CASING, START, GOAL, FRONTIER, COMPARISON, TRAIL, BOTTLENECK, INK]
    };

    fn new(samples: &[Raster]) -> Self {
        let pixels: Vec<u8> =
            samples.iter().flat_map(|sample| sample.pixels().as_flattened()).copied().collect();
        let learnt = NeuQuant::new(10, 255 - Self::RESERVED.len(), &pixels).color_map_rgb();
        let reserved = Self::RESERVED.map(|[red, green, blue, _]| [red, green, blue]);
        Self { table: [&reserved[..], learnt.as_chunks().0].concat(), nearest: vec![None; 1 << 18] }
    }

    fn nearest(&mut self, pixel: Rgba) -> u8 {
        let key = pixel[..3].iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        let distance = |entry: &[u8; 3]| {
            (0..3)
                .map(|channel| u32::from(entry[channel].abs_diff(pixel[channel])).pow(2))
                .sum::<u32>()
        };
        *self.nearest[key].get_or_insert_with(|| {
            (0..self.table.len()).min_by_key(|&index| distance(&self.table[index])).unwrap_or(0)
                as u8
        })
    }
}
