//! Terrain lit from the north-west and tinted by height.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use super::palette::{self, Rgba, byte, faded, mix};
use crate::map::{Cell, Layer};
use crate::scenario::{Blocked, Ground, Scene};

#[derive(Clone)]
pub(super) struct Relief {
    heights: Layer<f32>,
    hazards: Option<Layer<Option<Blocked>>>,
    sea_level: f32,
    /// What lies below this is under the sea, and is left out of the shading.
    pub shore: f32,
    /// The lowest and highest land.
    pub land: (f32, f32),
    pub has_missing_cells: bool,
    deepest: f32,
    /// What turns a difference across two cells into a slope to light, east and south.
    gains: (f32, f32),
}

impl Relief {
    pub fn new(scene: &Scene, heights: Layer<f32>) -> Self {
        let ground = Ground::new(&scene.map, scene.rules);
        let (sea_level, hazards) =
            (ground.sea_level().unwrap_or(f32::NEG_INFINITY), ground.hazards());
        let size = heights.size();
        let is_sea = |cell: Cell| {
            heights[cell] < sea_level
                || hazards.as_ref().is_some_and(|all| all[cell] == Some(Blocked::Sea))
        };
        let (mut land, mut deepest) = ((f32::INFINITY, f32::NEG_INFINITY), f32::INFINITY);
        let (mut roughness, mut samples) = (0.0, 0_u32);
        let mut has_missing_cells = false;
        // A sample is enough to set the colours by. The stride is prime, to fall on every column.
        let stride = if size.area() > 1 << 21 { 61 } else { 1 };
        for cell in (0..size.area()).step_by(stride).map(|index| size.cell_at(index)) {
            let height = heights[cell];
            if !height.is_finite() {
                has_missing_cells = true;
                continue;
            } else if is_sea(cell) {
                deepest = deepest.min(height);
                continue;
            }
            land = (land.0.min(height), land.1.max(height));
            let next = size.offset(cell, 2, 0).filter(|&next| !is_sea(next)).map(|it| heights[it]);
            if let Some(next) = next.filter(|&next| next.is_finite() && next != height) {
                roughness += f64::from((next - height).abs());
                samples += 1;
            }
        }
        // Plains and alps alike are shaded as if their usual slope were this.
        const USUAL_SLOPE: f64 = 0.42;
        let gain = if roughness > 0.0 { USUAL_SLOPE * f64::from(samples) / roughness } else { 0.0 };
        let spacing = ground.cell_size();
        let surface = ground.sea_level().unwrap_or(0.0);
        let land = if land.0 <= land.1 { land } else { (surface, surface) };
        Self {
            heights,
            hazards,
            sea_level,
            shore: if deepest.is_finite() { surface.min(land.0) } else { sea_level },
            land,
            has_missing_cells,
            deepest,
            gains: (gain as f32, (gain * spacing.east / spacing.south) as f32),
        }
    }

    /// Takes other heights, and keeps the colours' scale and the hazards. Returns whether they are others.
    pub fn reshape(&mut self, heights: &Layer<f32>) -> bool {
        !std::mem::replace(&mut self.heights, heights.clone()).shares(heights)
    }

    fn sea(&self, surface: f32, bed: f32) -> Rgba {
        let depth = ((surface - bed) / (surface - self.deepest).max(200.0)).min(1.0);
        faded(mix(palette::WATER, palette::DEEP_WATER, (depth.sqrt() * 256.0) as u32), 0)
    }

    pub fn paint(&self, first: Cell, out: &mut [Rgba]) {
        dispatch!(Level::new(), _simd => self.paint_land(first, out));
        let heights = self.heights.row(first.y);
        let hazards = self.hazards.as_ref().map(|hazards| hazards.row(first.y));
        for (x, out) in (first.x as usize..).zip(out) {
            let height = heights[x];
            *out = match hazards.and_then(|hazards| hazards[x]) {
                _ if !height.is_finite() => faded(palette::NO_DATA, 0),
                _ if height < self.sea_level => self.sea(self.sea_level, height),
                Some(Blocked::Sea) => self.sea(0.0, height),
                Some(Blocked::Steep) => faded(mix(*out, palette::STEEP, 150), 0),
                Some(_) => faded(palette::WATER, 0),
                None => continue,
            };
        }
    }

    /// Paints every cell as if it were land.
    #[inline(always)]
    fn paint_land(&self, first: Cell, out: &mut [Rgba]) {
        let last_row = self.heights.size().height() - 1;
        let [above, row, below] = [first.y.saturating_sub(1), first.y, last_row.min(first.y + 1)]
            .map(|y| self.heights.row(y));
        let (left, count) = (first.x as usize, out.len());
        // With a cell more at each end, which at the map's edge is the last one again.
        let ends = [row[left.saturating_sub(1)], row[(left + count).min(row.len() - 1)]];
        let widened = [&ends[..1], &row[left..][..count], &ends[1..]].concat();
        let (above, below) = (&above[left..][..count], &below[left..][..count]);
        let (west, here, east) = (&widened[..count], &widened[1..=count], &widened[2..][..count]);
        for x in 0..count {
            out[x] = self.lit(here[x], [west[x], east[x]], [above[x], below[x]]);
        }
    }

    /// It has no branches, so that the compiler can colour a vector of cells at a time.
    #[inline(always)]
    fn lit(&self, height: f32, [west, east]: [f32; 2], [north, south]: [f32; 2]) -> Rgba {
        const GLARE: Rgba = [255, 252, 238, 255];
        const SHADOW: Rgba = [38, 44, 66, 255];
        // NaN becomes this cell's height too.
        let near = |other: f32| select_unpredictable(other >= self.shore, other, height);
        let eastward = (near(east) - near(west)) * self.gains.0;
        let southward = (near(south) - near(north)) * self.gains.1;
        let steepness = eastward * eastward + southward * southward;
        let light = (1.0 + 0.62 * (eastward + southward)) / (1.0 + steepness).sqrt();

        let per_metre = 255.0 / (self.land.1 - self.land.0).max(1e-6);
        let tint = palette::RELIEF[byte(((height - self.land.0) * per_metre).max(0.0)) as usize];
        let glare = byte(((light - 1.0) * 420.0).max(0.0)).min(200);
        let shadow = byte(((1.0 - light) * 150.0).max(0.0)).min(190);
        mix(mix(tint, GLARE, glare), SHADOW, shadow)
    }
}
