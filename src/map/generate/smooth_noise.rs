//! Noise whose finest features are so wide that a large map need not ask it for every cell.

use fastnoise_lite::FastNoiseLite;

use super::value_of_each_cell;
use crate::map::{Cell, Size};

/// A map has at least this many samples along its longer side.
const LEAST_SAMPLES: u32 = 1024;

pub(super) enum SmoothNoise {
    Exact(FastNoiseLite),
    /// Its values at every `spacing`th column and row, in reading order.
    Sampled {
        samples: Vec<f32>,
        columns: usize,
        spacing: u32,
    },
}

impl SmoothNoise {
    pub fn new(noise: FastNoiseLite, size: Size) -> Self {
        let spacing = size.width().max(size.height()) / LEAST_SAMPLES;
        if spacing <= 1 {
            return Self::Exact(noise);
        }
        // The last sample lies beyond the last cell.
        let lattice = Size::of(size.width() / spacing + 2, size.height() / spacing + 2);
        let samples = value_of_each_cell(lattice, |Cell { x, y }| {
            noise.get_noise_2d((x * spacing) as f32, (y * spacing) as f32)
        });
        Self::Sampled { samples, columns: lattice.width() as usize, spacing }
    }

    pub fn at(&self, Cell { x, y }: Cell) -> f32 {
        match *self {
            Self::Exact(ref noise) => noise.get_noise_2d(x as f32, y as f32),
            Self::Sampled { ref samples, columns, spacing } => {
                let between = |from: f32, to: f32, position: u32| {
                    from + (to - from) * ((position % spacing) as f32 / spacing as f32)
                };
                let along_row = |first: usize| between(samples[first], samples[first + 1], x);
                let north_west = (y / spacing) as usize * columns + (x / spacing) as usize;
                between(along_row(north_west), along_row(north_west + columns), y)
            }
        }
    }
}

#[cfg(test)]
#[test]
fn samples_stay_close_to_the_noise_up_to_the_last_cell() {
    use fastnoise_lite::FractalType;

    for size in [Size::of(2047, 3), Size::of(4110, 9), Size::of(1, 6144)] {
        let wavelength = size.width().max(size.height()) as f32 / 2.2;
        let noise = || super::noise(&mut super::seeded(1), wavelength, FractalType::FBm, 5);
        let (exact, smooth) = (noise(), SmoothNoise::new(noise(), size));
        let error =
            |cell: Cell| (smooth.at(cell) - exact.get_noise_2d(cell.x as f32, cell.y as f32)).abs();
        let worst = size.cells().map(error).fold(0.0, f32::max);
        assert!(if size.width() == 2047 { worst == 0.0 } else { worst < 1e-3 }, "{size}: {worst}");
    }
}
