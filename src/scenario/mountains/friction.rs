//! What lies over the terrain: friction, barriers and trails.

use std::sync::Arc;

use super::ground::Ground;
use crate::map::{Cell, LayerKind, is_weight};
use crate::scenario::prepared::RuleError;
use crate::search::raster::Layout;

/// Between these, a float holds the cost of any move in a search's units.
const LEAST_ROUNDED: f32 = 1e-9;
const GREATEST: f32 = 1e15;

/// Each node's friction, with the trails applied, and its range over the free cells.
#[derive(Clone, Debug)]
pub(super) struct PaddedFriction {
    pub values: Arc<Vec<f32>>,
    pub least: f32,
    /// What the units are chosen to suit. It is above 0, and is `least` unless that is 0 or nearly.
    pub least_rounded: f32,
    pub greatest: f32,
}

impl Ground {
    /// What multiplies the cost of crossing a cell. It is 1 where the cell's own friction blocks it.
    pub fn friction(&self, cell: Cell) -> f32 {
        if let Some((layout, friction)) = self.padded_friction() {
            return friction.values[layout.node(cell).index()];
        }
        let (friction, _, trails) = self.rules.uses.layers_of(&self.map);
        self.with_trail(friction.map_or(1.0, |it| it[cell]), trails.is_some_and(|it| it[cell]))
    }

    #[inline(always)]
    fn with_trail(&self, friction: f32, is_trail: bool) -> f32 {
        let friction = if is_weight(friction) { friction + 0.0 } else { 1.0 };
        if is_trail { friction * self.rules.trail_factor as f32 } else { friction }
    }
}

impl PaddedFriction {
    /// `None` where it is 1 everywhere. `heights` say which nodes are free.
    pub fn new(
        ground: &Ground,
        layout: &Layout,
        heights: &[f32],
    ) -> Result<Option<Self>, RuleError> {
        let (friction, _, trails) = ground.rules.uses.layers_of(&ground.map);
        let friction = friction.filter(|_| ground.map.has_values(LayerKind::Friction));
        let trails = trails.filter(|_| ground.map.has_values(LayerKind::Trails));
        if friction.is_none() && trails.is_none() {
            return Ok(None);
        }
        let width = layout.size.width() as usize;
        let (ones, no_trails) = (vec![1.0; width], vec![false; width]);
        let values = layout.padded(1.0, |y| {
            let friction = friction.map_or(&ones[..], |it| it.row(y));
            let trails = trails.map_or(&no_trails[..], |it| it.row(y));
            friction.iter().zip(trails).map(|(&it, &is_trail)| ground.with_trail(it, is_trail))
        });

        // Floats from 0 up order as their bits do, and those are compared in vectors.
        let (mut least, mut greatest) = (u32::MAX, 0);
        for (value, height) in values.iter().zip(heights) {
            least = least.min(if height.is_nan() { u32::MAX } else { value.to_bits() });
            greatest = greatest.max(if height.is_nan() { 0 } else { value.to_bits() });
        }
        let [least, greatest] = [least.min(greatest), greatest].map(f32::from_bits);
        if greatest > GREATEST {
            let (name, range) = ("a cell's friction", "from 0 to 1e15");
            return Err(RuleError::OutOfRange { name, value: greatest.into(), range });
        }
        let least_rounded = least.max(LEAST_ROUNDED);
        Ok(Some(Self { values: Arc::new(values), least, least_rounded, greatest }))
    }
}
