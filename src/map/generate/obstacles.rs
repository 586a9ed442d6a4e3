//! Random walls.

use rand::RngExt;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::{Random, mazes, random_cell};
use crate::map::shapes::{Stamp, rectangle};
use crate::map::{Cell, Layer, Size};

/// A kind of random walls.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Obstacles {
    /// No walls.
    #[default]
    None,
    /// Squares of side 1 to 6.
    Blocks,
    /// T, L and I shapes, apart from each other.
    Shapes,
    /// Single cells, one in four.
    Scatter,
    /// A maze of long winding passages.
    Maze,
    /// A maze of chambers, by recursive division.
    Chambers,
}

impl Obstacles {
    /// Adds these walls to a layer, never on the cells to `keep` free.
    pub(crate) fn add(self, walls: &mut Layer<bool>, keep: &[Cell], rng: &mut Random) {
        let size = walls.size();
        let mut added = match self {
            Self::None => return,
            Self::Shapes => {
                return place_shapes(
                    walls,
                    keep,
                    size.area().div_ceil(longest_shape(size).pow(2) as usize),
                    rng,
                );
            }
            Self::Blocks => {
                let mut added = Layer::filled(size, false);
                let cells = added.values_mut();
                (0..size.area().div_ceil(70))
                    .flat_map(|_| random_block(size, rng))
                    .for_each(|cell| cells[size.index(cell)] = true);
                added
            }
            Self::Scatter => Layer::from_fn(size, |_| rng.random_ratio(1, 4)),
            Self::Maze => mazes::winding(size, keep, rng),
            Self::Chambers => mazes::chambers(size, keep, rng),
        };
        keep.iter().for_each(|&cell| added.set(cell, false));
        walls.values_mut().iter_mut().zip(added.iter()).for_each(|(wall, added)| *wall |= added);
    }
}

/// A square of side 1 to 6, with its top left corner on a random cell.
pub(crate) fn random_block(size: Size, rng: &mut Random) -> Vec<Cell> {
    let ((x, y), side) = (random_cell(rng, size).into(), rng.random_range(1..=6_i64));
    rectangle(size, (x, y), (x + side - 1, y + side - 1))
}

fn longest_shape(size: Size) -> u32 {
    (size.width().min(size.height()) / 7).clamp(5, 15)
}

/// Adds up to so many shapes, of a size that suits the map.
pub(crate) fn place_shapes(walls: &mut Layer<bool>, keep: &[Cell], count: usize, rng: &mut Random) {
    for _ in 0..count {
        place_shape(walls, keep, longest_shape(walls.size()), rng);
    }
}

/// Tries a few places for one shape, and says whether it found one. A shape touches no wall and no
/// edge, even at a corner, so it can always be walked round and encloses nothing.
pub(crate) fn place_shape(
    walls: &mut Layer<bool>,
    keep: &[Cell],
    longest: u32,
    rng: &mut Random,
) -> bool {
    let size = walls.size();
    (0..8).any(|_| {
        let (stamp, centre) = (Stamp::random(rng, longest), random_cell(rng, size).into());
        let is_clear = |(x, y): (i64, i64)| {
            (0..9).all(|near| {
                size.cell(x + near % 3 - 1, y + near / 3 - 1).is_some_and(|cell| !walls[cell])
            })
        };
        let cells = stamp.cells(size, centre);
        let fits =
            stamp.points(centre).all(is_clear) && !cells.iter().any(|cell| keep.contains(cell));
        if fits {
            cells.into_iter().for_each(|cell| walls.set(cell, true));
        }
        fits
    })
}
