//! The padded heights that searches read, and what their range allows.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::Ground;
use crate::scenario::Blocked;
use crate::search::Layout;

pub(super) struct Heights {
    /// Where a node is blocked, a NaN that [`why_blocked`] can read.
    pub padded: Arc<Vec<f32>>,
    pub lowest: f32,
    pub highest: f32,
    pub are_whole: bool,
    pub any_blocked: bool,
    pub water_cells: usize,
}

/// Values are folded in this many independent lanes, so that the compiler can use vectors.
const WIDTH: usize = 16;

const fn blocked_by(why: Blocked) -> f32 {
    f32::from_bits(f32::NAN.to_bits() | why as u32)
}

pub(super) fn why_blocked(height: f32) -> Option<Blocked> {
    Blocked::from_repr(height.to_bits() as u8).filter(|_| height.is_nan())
}

impl Heights {
    pub fn new(layout: &Layout, ground: &Ground) -> Self {
        let sea_level = ground.sea_level().unwrap_or(f32::NEG_INFINITY);
        let mut padded = layout.padded(f32::NAN, |y| {
            ground.row(y).iter().zip(ground.map.walls().row(y)).map(|(&height, &wall)| match height
            {
                _ if !height.is_finite() => blocked_by(Blocked::NoData),
                _ if wall => blocked_by(Blocked::Wall),
                _ if height < sea_level => blocked_by(Blocked::Sea),
                _ => height,
            })
        });
        ground.each_hazard(|y, columns, why| {
            let heights = &mut padded[layout.row(y)][columns.start as usize..columns.end as usize];
            for height in heights.iter_mut().filter(|height| !height.is_nan()) {
                *height = blocked_by(why);
            }
        });
        dispatch!(Level::new(), _simd => Self::measured(padded, layout.size.area()))
    }

    #[inline(always)]
    fn measured(mut padded: Vec<f32>, area: usize) -> Self {
        let len = padded.len();
        // The nodes left out are padding, but a short map's last cells could be among them.
        let tail: [f32; WIDTH] = std::array::from_fn(|lane| {
            padded.get(len / WIDTH * WIDTH + lane).copied().unwrap_or(f32::NAN)
        });
        let (mut lowest, mut highest) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        let (mut free, mut whole) = ([0_u32; WIDTH], [0_u32; WIDTH]);
        let mut fold = |chunk: &[f32; WIDTH]| {
            for (lane, &height) in chunk.iter().enumerate() {
                lowest[lane] = if height < lowest[lane] { height } else { lowest[lane] };
                highest[lane] = if height > highest[lane] { height } else { highest[lane] };
                free[lane] += u32::from(!height.is_nan());
                whole[lane] += u32::from(height.trunc() == height);
            }
        };
        padded.as_chunks_mut().0.iter().for_each(&mut fold);
        fold(&tail);
        let (lowest, highest) = (
            lowest.into_iter().fold(f32::INFINITY, f32::min),
            highest.into_iter().fold(f32::NEG_INFINITY, f32::max),
        );
        let free_count = free.iter().sum::<u32>() as usize;
        let (lowest, highest) = if free_count == 0 { (0.0, 0.0) } else { (lowest, highest) };
        let any_blocked = free_count < area;
        let water = [Blocked::Water, Blocked::Sea].map(|why| blocked_by(why).to_bits());
        let is_water =
            |height: &&f32| (height.to_bits() == water[0]) | (height.to_bits() == water[1]);
        Self {
            water_cells: if any_blocked { padded.iter().filter(is_water).count() } else { 0 },
            padded: Arc::new(padded),
            lowest,
            highest,
            are_whole: free == whole,
            any_blocked,
        }
    }

    /// The greatest difference in height between two adjacent free cells.
    pub fn greatest_rise(&self, layout: &Layout) -> f32 {
        let onward = layout.offsets.iter().filter(|&&offset| offset as i32 > 0);
        let rises =
            onward.flat_map(|&offset| self.padded.iter().zip(&self.padded[offset as usize..]));
        // Positive floats order as their bits do, and integer maxima need no care over NaN.
        let bits =
            |(a, b): (&f32, &f32)| if (a - b).is_nan() { 0 } else { (a - b).abs().to_bits() };
        f32::from_bits(rises.map(bits).fold(0, u32::max))
    }
}
