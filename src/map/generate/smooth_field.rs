//! A function of the cell that changes so slowly that a large map need not ask it for every cell.

use super::value_of_each_cell;
use crate::map::{Cell, Size};

pub(super) enum SmoothField<F> {
    Exact(F),
    /// Its values at every `spacing`th column and row, in reading order.
    Sampled {
        samples: Vec<f32>,
        columns: usize,
        spacing: u32,
    },
}

impl<F: Fn(Cell) -> f32 + Sync> SmoothField<F> {
    /// It takes at least `least_samples` along the map's longer side, or else every cell. The last
    /// sample lies beyond the last cell.
    pub fn new(size: Size, least_samples: u32, value: F) -> Self {
        let spacing = size.width().max(size.height()) / least_samples;
        if spacing <= 1 {
            return Self::Exact(value);
        }
        let lattice = Size::of(size.width() / spacing + 2, size.height() / spacing + 2);
        let samples =
            value_of_each_cell(lattice, |Cell { x, y }| value(Cell::new(x * spacing, y * spacing)));
        Self::Sampled { samples, columns: lattice.width() as usize, spacing }
    }

    pub fn at(&self, cell @ Cell { x, y }: Cell) -> f32 {
        match *self {
            Self::Exact(ref value) => value(cell),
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
fn samples_stay_close_to_the_function_up_to_the_last_cell() {
    use fastnoise_lite::FractalType;

    for size in [Size::of(2047, 3), Size::of(4110, 9), Size::of(1, 6144)] {
        let wavelength = size.width().max(size.height()) as f32 / 2.2;
        let noise = super::noise(&mut super::seeded(1), wavelength, FractalType::FBm, 5);
        let exact = |cell: Cell| noise.get_noise_2d(cell.x as f32, cell.y as f32);
        let smooth = SmoothField::new(size, 1024, exact);
        let worst = size.cells().map(|it| (smooth.at(it) - exact(it)).abs()).fold(0.0, f32::max);
        assert!(if size.width() == 2047 { worst == 0.0 } else { worst < 1e-3 }, "{size}: {worst}");
    }
}
