//! The padded heights that searches read, and their range.
//!
//! A blocked node has a NaN, whose spare bits say why. A wall has a bit of its own, so that what is
//! under it is known when it is taken away.

use fearless_simd::{Level, dispatch};

use super::ground::Ground;
use crate::map::{Size, is_weight};
use crate::search::Blocked;
use crate::search::raster::Layout;

const WALL: u32 = 1 << 8;
const BARE_WALL: f32 = f32::from_bits(f32::NAN.to_bits() | WALL);

const fn blocked_by(why: Blocked) -> f32 {
    f32::from_bits(f32::NAN.to_bits() | why as u32)
}

pub(super) fn why_blocked(height: f32) -> Option<Blocked> {
    let under = Blocked::from_repr(height.to_bits() as u8).filter(|_| height.is_nan())?;
    let has_wall = height.to_bits() & WALL != 0;
    Some(if has_wall && under != Blocked::NoData { Blocked::Wall } else { under })
}

#[inline(always)]
pub(super) fn is_water(height: f32) -> bool {
    let [lake, sea] = [Blocked::Water, Blocked::Sea].map(|why| blocked_by(why).to_bits());
    (height.to_bits() == lake) | (height.to_bits() == sea)
}

/// A node's value once it has a wall, or has none. `elevation` is the map's own.
#[inline(always)]
pub(super) fn with_wall(height: f32, wall: bool, elevation: f32) -> f32 {
    match (wall, height.is_nan()) {
        (true, true) => f32::from_bits(height.to_bits() | WALL),
        (true, false) => BARE_WALL,
        (false, true) if height.to_bits() == BARE_WALL.to_bits() => elevation,
        (false, true) => f32::from_bits(height.to_bits() & !WALL),
        (false, false) => height,
    }
}

pub(super) fn padded(layout: &Layout, ground: &Ground) -> Vec<f32> {
    let sea_level = ground.sea_level().unwrap_or(f32::NEG_INFINITY);
    let mut padded = layout.padded(f32::NAN, |y| {
        ground.row(y).iter().map(move |&height| match height {
            _ if !height.is_finite() => blocked_by(Blocked::NoData),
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
    let (friction, barriers, trails) = ground.rules.uses.layers_of(&ground.map);
    for y in 0..layout.size.height() {
        let heights = &mut padded[layout.row(y)];
        if let Some(barriers) = barriers {
            block(heights, barriers.row(y).iter().copied(), Blocked::Barrier);
        }
        if let Some(friction) = friction {
            block(heights, friction.row(y).iter().map(|&it| !is_weight(it)), Blocked::Friction);
        }
        let Some(trails) = trails else { continue };
        for ((height, &own), &is_trail) in heights.iter_mut().zip(ground.row(y)).zip(trails.row(y))
        {
            *height = if is_trail && own.is_finite() { own } else { *height };
        }
    }
    if ground.map.walls().differs_from(false) {
        for (walls, y) in ground.map.walls().rows().zip(0..) {
            for (height, _) in
                padded[layout.row(y)].iter_mut().zip(walls).filter(|(_, wall)| **wall)
            {
                *height = with_wall(*height, true, *height);
            }
        }
    }
    padded
}

/// Blocks some of a row's free cells.
fn block(heights: &mut [f32], which: impl Iterator<Item = bool>, why: Blocked) {
    for (height, is_blocked) in heights.iter_mut().zip(which) {
        *height = if is_blocked && !height.is_nan() { blocked_by(why) } else { *height };
    }
}

/// What the free cells' heights have in common.
#[derive(Clone)]
pub(super) struct HeightRange {
    pub lowest: f32,
    pub highest: f32,
    pub are_whole: bool,
    pub any_blocked: bool,
    pub water_cells: usize,
}

impl HeightRange {
    pub fn of(padded: &[f32], size: Size) -> Self {
        dispatch!(Level::new(), _simd => Self::measure(padded, size))
    }

    pub fn admits(&self, height: f32) -> bool {
        (self.lowest..=self.highest).contains(&height) && (height.fract() == 0.0 || !self.are_whole)
    }

    /// Values are folded in many independent lanes, so that the compiler can use vectors.
    #[inline(always)]
    fn measure(padded: &[f32], size: Size) -> Self {
        const LANES: usize = 16;
        let (chunks, rest) = padded.as_chunks::<LANES>();
        let last = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(f32::NAN));
        let (mut lowest, mut highest) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        let (mut free, mut whole) = ([0_u32; LANES], [0_u32; LANES]);
        let mut fold = |chunk: &[f32; LANES]| {
            for (lane, &height) in chunk.iter().enumerate() {
                lowest[lane] = if height < lowest[lane] { height } else { lowest[lane] };
                highest[lane] = if height > highest[lane] { height } else { highest[lane] };
                free[lane] += u32::from(!height.is_nan());
                whole[lane] += u32::from(height.trunc() == height);
            }
        };
        chunks.iter().for_each(&mut fold);
        fold(&last);

        let free_cells = free.iter().sum::<u32>() as usize;
        let of_all = |lanes: [f32; LANES], pick| {
            lanes.into_iter().reduce(pick).filter(|_| free_cells > 0).unwrap_or(0.0)
        };
        let any_blocked = free_cells < size.area();
        let count_water = || padded.iter().filter(|&&height| is_water(height)).count();
        Self {
            lowest: of_all(lowest, f32::min as fn(f32, f32) -> f32),
            highest: of_all(highest, f32::max),
            are_whole: free == whole,
            any_blocked,
            water_cells: if any_blocked { count_water() } else { 0 },
        }
    }
}

/// The greatest difference in height between two adjacent free cells.
pub(super) fn greatest_rise(padded: &[f32], layout: &Layout) -> f32 {
    let onward = layout.offsets.iter().filter(|&&offset| offset as i32 > 0);
    let pairs = onward.flat_map(|&offset| padded.iter().zip(&padded[offset as usize..]));
    // Positive floats order as their bits do, and integer maxima need no care over NaN.
    let bits = |(a, b): (&f32, &f32)| if (a - b).is_nan() { 0 } else { (a - b).abs().to_bits() };
    f32::from_bits(pairs.map(bits).fold(0, u32::max))
}
