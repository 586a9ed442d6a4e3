//! A map's own colours, a texel a cell, with ever smaller copies for views from afar.

use std::ops::Range;

use rayon::prelude::*;

use super::land::{FittedDrape, FrictionCounts, Land};
use super::palette::{self, Rgba, faded, mix};
use super::relief::Relief;
use super::weights::WeightScale;
use crate::map::{Cell, Map, Place, Roads, Size};
use crate::memory::with_huge_pages;
use crate::scenario::{CostModel, Rules, Scenario, Scene, Water};

/// A picture whose alpha says how much of each texel is free to enter.
#[derive(Clone)]
pub(super) struct Level {
    pub size: Size,
    pub texels: Vec<Rgba>,
}

impl Level {
    fn new(size: Size) -> Self {
        Self { size, texels: with_huge_pages(bytemuck::zeroed_vec(size.area())) }
    }

    pub fn row(&self, y: u32) -> &[Rgba] {
        &self.texels[self.size.index(Cell::new(0, y))..][..self.size.width() as usize]
    }

    fn paint(
        &mut self,
        columns: &Range<u32>,
        rows: &Range<u32>,
        paint: impl Fn(Cell, &mut [Rgba]) + Sync,
    ) {
        let width = self.size.width() as usize;
        let band = self.texels[rows.start as usize * width..rows.end as usize * width]
            .par_chunks_mut(width);
        band.with_min_len((1 << 16) / columns.len() + 1).enumerate().for_each(|(row, texels)| {
            paint(
                Cell::new(columns.start, rows.start + row as u32),
                &mut texels[columns.start as usize..columns.end as usize],
            );
        });
    }

    /// Averages each two by two texels. Blocked ones count for more, and on a road map dark ones,
    /// so that thin walls and roads stay seen.
    fn reduce(&self, first: Cell, out: &mut [Rgba], favours_dark: bool) {
        let upper = self.row(2 * first.y);
        let lower = self.row((2 * first.y + 1).min(self.size.height() - 1));
        let weight = |texel: Rgba| {
            i32::from(texel[3]) / 5 + i32::from(texel[1]) / 2 * i32::from(favours_dark)
        };
        let pair =
            |a: Rgba, b: Rgba| mix(a, b, (128 + weight(a) - weight(b)).clamp(32, 224) as u32);
        for (x, out) in (first.x as usize..).zip(out) {
            let (left, right) = (2 * x, (2 * x + 1).min(upper.len() - 1));
            *out = pair(pair(upper[left], upper[right]), pair(lower[left], lower[right]));
        }
    }
}

/// What of a scene's rules shows on its map.
#[derive(Clone, PartialEq)]
struct Shown {
    scenario: Scenario,
    water: Water,
    sea_level: Option<f64>,
    max_slope: Option<f64>,
    cell_size: Option<f64>,
    is_classic: bool,
    land: Land,
}

fn shown(scene: &Scene) -> Shown {
    let Rules { water, sea_level, max_slope, cell_size, .. } = scene.rules;
    let is_classic = scene.rules.cost_model(&scene.map) == CostModel::Classic;
    Shown {
        scenario: scene.scenario,
        water,
        sea_level,
        max_slope,
        cell_size,
        is_classic,
        land: Land::of(scene),
    }
}

/// A scene's map as it looks before any search.
#[derive(Clone)]
pub struct Backdrop {
    map: Map,
    shown: Shown,
    relief: Option<Relief>,
    weights: WeightScale,
    is_reshaped: bool,
    pub(super) friction: FrictionCounts,
    pub(super) levels: Vec<Level>,
    /// On a road map, the ground alone, for when roads and buildings are drawn as shapes.
    pub(super) bare: Option<Level>,
}

impl Backdrop {
    /// Paints a scene's map.
    pub fn new(scene: &Scene) -> Self {
        let size = scene.map.size();
        let heights = scene.map.elevation().filter(|_| scene.scenario == Scenario::Mountains);
        let shown = shown(scene);
        let friction = shown.land.count_friction(&scene.map, size.cells());
        let mut backdrop = Self {
            map: scene.map.clone(),
            shown,
            relief: heights.map(|heights| Relief::new(scene, heights.clone())),
            weights: WeightScale::of(&scene.map),
            is_reshaped: false,
            friction,
            levels: size.halvings().map(Level::new).collect(),
            bare: (scene.scenario == Scenario::Roads).then(|| Level::new(size)),
        };
        backdrop.repaint(0..size.width(), 0..size.height());
        backdrop
    }

    /// The size of the map painted.
    pub fn size(&self) -> Size {
        self.map.size()
    }

    /// Each cell's colour, in reading order.
    pub fn into_texels(mut self) -> Vec<Rgba> {
        self.levels.swap_remove(0).texels
    }

    pub(super) fn drape(&self) -> Option<&FittedDrape> {
        self.shown.land.drape().filter(|_| self.relief.is_some())
    }

    /// The lowest and highest land, in metres, on terrain.
    pub fn land_range(&self) -> Option<(f32, f32)> {
        self.relief.as_ref().map(|relief| relief.land)
    }

    /// Whether some of the terrain has no elevation.
    pub fn has_missing_cells(&self) -> bool {
        self.relief.as_ref().is_some_and(|relief| relief.has_missing_cells)
    }

    /// The scale of a grid's weights, unless every one is 1.
    pub fn weight_scale(&self) -> Option<WeightScale> {
        (self.shown.scenario == Scenario::Grid && !self.weights.is_blank()).then_some(self.weights)
    }

    /// The height below which terrain is under the sea.
    pub fn shore(&self) -> Option<f32> {
        self.relief.as_ref().map(|relief| relief.shore)
    }

    /// Whether elevations or weights have been updated since it was new. The range of its colours, and what
    /// it shows as too steep or as water, may then be out of date.
    pub fn is_reshaped(&self) -> bool {
        self.is_reshaped
    }

    /// Repaints the cells in which a scene differs from the one painted. Returns false, having
    /// done nothing, where it differs too much and needs a new backdrop.
    pub fn update(&mut self, scene: &Scene) -> bool {
        const MOST_CELLS: usize = 1 << 20;
        let Some(changed) =
            self.map.differences(&scene.map, MOST_CELLS).filter(|_| self.shown == shown(scene))
        else {
            return false;
        };
        if scene.map.weights().or(self.map.weights()).is_some() && !changed.is_empty() {
            let mut free =
                changed.iter().map(|&cell| scene.map.tile(cell)).filter(|tile| !tile.wall);
            if !free.all(|tile| self.weights.admits(tile.weight)) {
                return false;
            }
            self.is_reshaped = true;
        }
        let count = |map| self.shown.land.count_friction(map, changed.iter().copied());
        self.friction.replace(count(&self.map), count(&scene.map));
        self.map = scene.map.clone();
        if let Some((relief, heights)) = self.relief.as_mut().zip(scene.map.elevation()) {
            self.is_reshaped |= relief.reshape(heights);
        }
        let bounds = |of: fn(&Cell) -> u32, end: u32| {
            Some(
                changed.iter().map(of).min()?.saturating_sub(1)
                    ..end.min(changed.iter().map(of).max()? + 2),
            )
        };
        if let (Some(columns), Some(rows)) = (
            bounds(|cell| cell.x, self.size().width()),
            bounds(|cell| cell.y, self.size().height()),
        ) {
            self.repaint(columns, rows);
        }
        true
    }

    fn repaint(&mut self, mut columns: Range<u32>, mut rows: Range<u32>) {
        let (map, scenario, relief) = (&self.map, self.shown.scenario, &self.relief);
        let (scale, land) = (self.weights, &self.shown.land);
        let paint = |first: Cell, out: &mut [Rgba], is_bare: bool| {
            let cells = (first.x..).map(|x| Cell::new(x, first.y));
            match relief {
                Some(relief) => {
                    relief.paint(first, out);
                    land.paint(map, first, out);
                }
                None => cells
                    .zip(&mut *out)
                    .for_each(|(cell, out)| *out = ground(map, scenario, scale, cell, is_bare)),
            }
            let wall =
                faded(if scenario == Scenario::Roads { palette::WATER } else { palette::WALL }, 0);
            let walls = &map.walls().row(first.y)[first.x as usize..];
            out.iter_mut()
                .zip(walls)
                .for_each(|(out, &is_wall)| *out = if is_wall { wall } else { *out });
        };
        self.levels[0].paint(&columns, &rows, |first, out| paint(first, out, false));
        if let Some(bare) = &mut self.bare {
            bare.paint(&columns, &rows, |first, out| paint(first, out, true));
        }
        for level in 1..self.levels.len() {
            (columns, rows) =
                (columns.start / 2..columns.end.div_ceil(2), rows.start / 2..rows.end.div_ceil(2));
            let (finer, coarser) = self.levels.split_at_mut(level);
            coarser[0].paint(&columns, &rows, |first, out| {
                finer[level - 1].reduce(first, out, scenario == Scenario::Roads)
            });
        }
    }
}

/// The colour of a free cell anywhere but on terrain.
#[inline]
fn ground(map: &Map, scenario: Scenario, scale: WeightScale, cell: Cell, is_bare: bool) -> Rgba {
    match scenario {
        Scenario::Knight => palette::SQUARES[(cell.x + cell.y) as usize % 2],
        Scenario::Roads => {
            let has = |cell: Option<Cell>, road| {
                cell.zip(map.roads()).is_some_and(|(cell, roads)| roads[cell].has(road))
            };
            let is_paved = || {
                has(Some(cell), Roads::new(true, true))
                    || has(map.size().offset(cell, -1, 0), Roads::EAST)
                    || has(map.size().offset(cell, 0, -1), Roads::SOUTH)
            };
            match map.places().and_then(|places| places[cell]) {
                Some(place) if !is_bare || matches!(place, Place::Forest | Place::Farm) => {
                    palette::of_place(place)
                }
                _ if !is_bare && is_paved() => palette::ROAD,
                _ => palette::GRASS[tuft(cell)],
            }
        }
        _ => map.weights().map_or(palette::FLOOR, |weights| scale.colour(weights[cell])),
    }
}

/// One of two shades for a cell of grass, with no pattern to see.
fn tuft(cell: Cell) -> usize {
    let mixed = cell.x.wrapping_mul(0x9e37_79b9) ^ cell.y.wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 31) as usize
}
