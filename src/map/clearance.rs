//! A map as a square unit of several cells finds it. The unit is named by its top left cell.

use super::shapes::rectangle;
use super::{Cell, Layer, Map, Size, Tile};

impl Map {
    /// The map of where a unit of `side`×`side` cells may stand. A cell is a wall unless every cell
    /// under the unit is free and on the map, and its weight is the greatest of theirs.
    pub fn for_unit(&self, side: u32) -> Self {
        if side <= 1 {
            return self.clone();
        }
        let walls = greatest_under(self.walls(), side, true);
        let weights = self.weights().map(|weights| greatest_under(weights, side, 1.0));
        self.clone().with_walls(walls).with_weights(weights)
    }

    /// One tile of [`Map::for_unit`].
    pub(crate) fn tile_for_unit(&self, cell: Cell, side: u32) -> Tile {
        let under = self.size().cells_under(cell, side);
        let overhangs = under.len() < side as usize * side as usize;
        let own = self.tile(cell);
        let tiles = under.into_iter().map(|other| self.tile(other));
        tiles.fold(Tile { wall: overhangs, ..own }, |all, tile| Tile {
            wall: all.wall || tile.wall,
            weight: all.weight.max(tile.weight),
            ..all
        })
    }
}

impl Size {
    /// The cells of the map under a unit that stands on `cell`.
    pub(crate) fn cells_under(self, cell: Cell, side: u32) -> Vec<Cell> {
        let ((x, y), reach) = (cell.into(), i64::from(side) - 1);
        rectangle(self, (x, y), (x + reach, y + reach))
    }

    /// Where a unit would stand to have `cell` under it, or within `margin` cells of it.
    pub(crate) fn cells_over(self, cell: Cell, side: u32, margin: u32) -> Vec<Cell> {
        let ((x, y), margin): ((i64, i64), i64) = (cell.into(), margin.into());
        let reach = i64::from(side) - 1 + margin;
        rectangle(self, (x - reach, y - reach), (x + margin, y + margin))
    }
}

/// The greatest value in each square, or `overhanging` where the square leaves the map. Each pass
/// doubles the cells that a value stands for, first along the rows and then down the columns.
fn greatest_under<T: Copy + PartialOrd>(layer: &Layer<T>, side: u32, overhanging: T) -> Layer<T> {
    let (size, side) = (layer.size(), side as usize);
    let (width, height) = (size.width() as usize, size.height() as usize);
    if side > width.min(height) {
        return Layer::filled(size, overhanging);
    }
    let mut values = layer.values().into_owned();
    for stride in [1, width] {
        let mut covered = 1;
        while covered < side {
            let more = covered.min(side - covered);
            for index in 0..values.len() - more * stride {
                let (own, other) = (values[index], values[index + more * stride]);
                values[index] = if other > own { other } else { own };
            }
            covered += more;
        }
    }
    values.chunks_mut(width).for_each(|row| row[width + 1 - side..].fill(overhanging));
    values[(height + 1 - side) * width..].fill(overhanging);
    Layer::new(size, values)
}
