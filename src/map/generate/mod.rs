//! Random maps. The same seed gives the same map on every platform.

mod mazes;
mod obstacles;
mod smooth_field;
mod terrain;
mod towns;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
#[cfg(feature = "cli")]
use rayon::prelude::*;

pub use obstacles::Obstacles;
pub(crate) use obstacles::{place_shape, place_shapes, random_block};
pub(crate) use terrain::terrain;
pub(crate) use towns::towns;

use super::{Cell, Size};
use crate::memory::with_huge_pages;

/// The generator behind everything random. `StdRng` may differ between platforms and versions.
pub type Random = Pcg64Mcg;

/// A generator that gives the same numbers for the same seed everywhere.
pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// Any cell of a map.
pub fn random_cell(rng: &mut Random, size: Size) -> Cell {
    Cell::new(rng.random_range(0..size.width()), rng.random_range(0..size.height()))
}

/// Smooth noise from about -1 to 1, whose largest features are `wavelength` cells across.
fn noise(rng: &mut Random, wavelength: f32, fractal: FractalType, octaves: i32) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(rng.random_range(0..1 << 30));
    noise.set_noise_type(Some(NoiseType::OpenSimplex2));
    noise.set_frequency(Some(wavelength.recip()));
    noise.set_fractal_type(Some(fractal));
    noise.set_fractal_octaves(Some(octaves));
    noise
}

/// In reading order. The program works them out on every core.
fn value_of_each_cell(size: Size, value: impl Fn(Cell) -> f32 + Sync) -> Vec<f32> {
    let mut values = with_huge_pages(vec![0.0; size.area()]);
    let rows = cfg_select! {
        feature = "cli" => values.par_chunks_mut(size.width() as usize),
        _ => values.chunks_mut(size.width() as usize),
    };
    rows.enumerate().for_each(|(y, row)| {
        for (x, place) in (0..).zip(row) {
            *place = value(Cell::new(x, y as u32));
        }
    });
    values
}
