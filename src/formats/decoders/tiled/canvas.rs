//! Lays the layers of a level over one another, and keeps one tile for each cell.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::level::{Layer, Level};
use crate::formats::error::{Result, refuse};
use crate::formats::raster::Values;
use crate::map::Size;
use crate::memory;

/// The tile of a cell that an object covers.
const OBJECT: u32 = 1;

pub struct Canvas<'a> {
    level: &'a Level,
    solid: &'a FxHashSet<u32>,
    /// The column and row of the first cell, which are not 0 in an infinite level.
    corner: [i64; 2],
    size: Size,
    tiles: Vec<u32>,
}

impl<'a> Canvas<'a> {
    /// One that is as large as all the layers of tiles together, whichever are drawn on it.
    pub fn new(level: &'a Level, solid: &'a FxHashSet<u32>) -> Result<Self> {
        let (mut near, mut far, mut most_tiles) = ([i64::MAX; 2], [i64::MIN; 2], 0);
        for layer in &level.layers {
            for chunk in &layer.chunks {
                chunk.check(layer).map_err(|it| it.within(format_args!("layer {}", layer.name)))?;
                most_tiles += chunk.size()?.area();
                for axis in 0..2 {
                    let first = i64::from(chunk.corner[axis]);
                    near[axis] = near[axis].min(first);
                    far[axis] = far[axis].max(first + chunk.sides[axis] as i64);
                }
            }
        }
        if most_tiles == 0 {
            refuse!("it has no layer of tiles");
        }
        let size = Size::new((far[0] - near[0]) as u64, (far[1] - near[1]) as u64)?;
        memory::check(size, memory::TO_LOAD)?;
        Ok(Self { level, solid, corner: near, size, tiles: vec![0; size.area()] })
    }

    /// A tile hides those below it, unless they are solid.
    pub fn draw(&mut self, layer: &Layer) -> Result<()> {
        let width = self.size.width() as usize;
        for chunk in &layer.chunks {
            let [left, top] = [0, 1].map(|axis| i64::from(chunk.corner[axis]) - self.corner[axis]);
            let rows = self.tiles.chunks_exact_mut(width).skip(top as usize);
            for (row, new) in rows.zip(chunk.decode(layer)?.chunks_exact(chunk.sides[0] as usize)) {
                for (old, &new) in row[left as usize..].iter_mut().zip(new) {
                    if new != 0 && (*old == 0 || !self.solid.contains(old)) {
                        *old = new;
                    }
                }
            }
        }
        for object in &layer.objects {
            if !object.is_upright_rectangle || self.level.orientation == "isometric" {
                let (x, y) = (object.left, object.top);
                refuse!("its object at {x},{y} is not an upright rectangle on a square grid");
            }
            let columns = self.cells_under(0, object.left, object.width, self.size.width());
            for y in self.cells_under(1, object.top, object.height, self.size.height()) {
                self.tiles[y * width..][columns.clone()].fill(OBJECT);
            }
        }
        Ok(())
    }

    /// Objects are drawn by hand, so one does not count in a cell that it only strays into.
    fn cells_under(&self, axis: usize, first: f64, length: f64, side: u32) -> Range<usize> {
        let in_cells = |pixels: f64| pixels / self.level.tile_size[axis];
        let stray = (in_cells(length) / 4.0).min(0.1);
        let near = in_cells(first) - self.corner[axis] as f64;
        let [low, high] = [(near + stray).floor(), (near + in_cells(length) - stray).ceil()];
        let [low, high] = [low, high].map(|edge| (edge as usize).min(side as usize));
        low..if length > 0.0 { high.max(low) } else { low }
    }

    pub fn into_values(self) -> Values {
        Values::plain(self.size, self.tiles.into_iter().map(|id| id as f32).collect())
    }
}
