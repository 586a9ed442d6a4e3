//! A unit of several cells is searched for as a point, on the map of where it may stand.

use super::prepared::Edit;
use super::rules::Rules;
use crate::map::{Bits, Cell, Layer, Map, Regions};

#[derive(Clone)]
pub(super) struct LargeUnit {
    side: u32,
    /// Where it may stand.
    pub map: Map,
    /// The true walls.
    pub walls: Layer<bool>,
}

impl LargeUnit {
    pub fn new(map: &Map, side: u32) -> Self {
        Self { side, map: map.for_unit(side), walls: map.walls().clone() }
    }

    /// Whether a unit of one cell would have a path, where this one has none.
    pub fn is_stopped_by_size(&self, start: Cell, goal: Cell, rules: &Rules) -> bool {
        Regions::new(Bits::of(&self.walls, |wall| !wall), rules.touching()).joins(start, goal)
    }

    /// Follows the cells that have changed in the true map, and gives the edits to its own. `None`
    /// if to begin again would be quicker.
    pub fn follow(&mut self, after: &Map, changed: &[Cell]) -> Option<Vec<Edit>> {
        let reads = changed.len() as u64 * u64::from(self.side).pow(4);
        if reads > after.size().area().max(1 << 16) as u64 {
            return None;
        }
        let before = self.map.clone();
        for &cell in changed {
            for standing in after.size().cells_over(cell, self.side, 0) {
                self.map.set_tile(standing, after.tile_for_unit(standing, self.side));
            }
        }
        self.walls = after.walls().clone();
        Some(Edit::of(&before, &self.map, before.differences(&self.map, usize::MAX)?))
    }
}
