//! What lies over terrain: a draped picture, land cover and friction, barriers and trails.

use super::palette::{self, Rgba, faded, mix, rgb};
use crate::map::{Cell, Layer, Map, is_weight};
use crate::scenario::{Class, Drape, LandCover, Scene, Uses};

/// How much of the shaded ground a draped picture covers, in 256ths.
const DRAPE_COVER: u32 = 216;
/// The same for a class of land cover.
pub(super) const CLASS_COVER: u32 = 100;

/// All that decides their look, but for the map's own layers.
#[derive(Clone, PartialEq)]
pub(super) struct Land {
    uses: Uses,
    cover: Option<LandCover>,
    drape: Option<FittedDrape>,
}

/// How many cells have each kind of friction that a legend must explain.
#[derive(Clone, Copy, Default)]
pub(super) struct FrictionCounts {
    pub impassable: usize,
    /// Those that are coloured by their friction, and not by a class of land cover.
    pub tinted: usize,
}

impl FrictionCounts {
    /// Follows an edit, given the counts of the cells that it changed.
    pub fn replace(&mut self, before: Self, after: Self) {
        self.impassable = (self.impassable + after.impassable).saturating_sub(before.impassable);
        self.tinted = (self.tinted + after.tinted).saturating_sub(before.tinted);
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct FittedDrape {
    colours: Layer<u32>,
    corner: Cell,
    /// Its colours along each side of a cell.
    pub scale: u32,
}

impl Land {
    pub fn of(scene: &Scene) -> Self {
        let drape =
            scene.drape.clone().filter(|it| scene.overlays.drape && it.fits(scene.map.size()));
        let drape =
            drape.map(|Drape { colours, corner, scale }| FittedDrape { colours, corner, scale });
        Self { uses: scene.rules.uses, cover: scene.cover.clone(), drape }
    }

    pub fn drape(&self) -> Option<&FittedDrape> {
        self.drape.as_ref()
    }

    /// Paints over the ground of some cells of a row.
    pub fn paint(&self, map: &Map, first: Cell, out: &mut [Rgba]) {
        let (friction, barriers, trails) = self.uses.layers_of(map);
        let cells = || (first.x..).map(|x| Cell::new(x, first.y));
        if let Some(drape) = &self.drape {
            for (cell, out) in cells().zip(&mut *out) {
                drape
                    .mean(cell, 1, [0, 0])
                    .inspect(|&colour| *out = tinted(*out, colour, DRAPE_COVER));
            }
        }
        if let Some(friction) = friction {
            for (cell, out) in cells().zip(&mut *out) {
                *out = self.with_friction(*out, cell, friction[cell]);
            }
        }
        for (layer, colour) in [(barriers, palette::BARRIER), (trails, palette::FOOTPATH)] {
            let marks = layer.map_or(&[][..], |layer| &layer.row(first.y)[first.x as usize..]);
            for (out, _) in out.iter_mut().zip(marks).filter(|(_, is_marked)| **is_marked) {
                // With no alpha, a thin line stays seen from afar and under a search.
                *out = faded(mix(*out, colour, 215), 0);
            }
        }
    }

    /// The land cover, if a cell's friction is the price of its class there.
    fn cover_of(&self, cell: Cell, friction: f32) -> Option<&LandCover> {
        let is_own = |class: &Class| class.friction == Some(friction);
        self.cover.as_ref().filter(|cover| cover.class_at(cell).is_some_and(is_own))
    }

    pub fn count_friction(&self, map: &Map, cells: impl Iterator<Item = Cell>) -> FrictionCounts {
        let mut counts = FrictionCounts::default();
        let (Some(friction), ..) = self.uses.layers_of(map) else { return counts };
        for cell in cells {
            let is_passable = is_weight(friction[cell]);
            let is_plain = self.cover.is_none() && friction[cell] == 1.0;
            let has_class = self.cover_of(cell, friction[cell]).is_some();
            counts.impassable += usize::from(!is_passable);
            counts.tinted += usize::from(is_passable && !is_plain && !has_class);
        }
        counts
    }

    /// A cell has the colour of its class, unless it has been painted.
    fn with_friction(&self, ground: Rgba, cell: Cell, friction: f32) -> Rgba {
        let is_draped = || self.drape.as_ref().is_some_and(|it| it.mean(cell, 1, [0, 0]).is_some());
        match self.cover_of(cell, friction) {
            _ if !is_weight(friction) => faded(mix(ground, palette::IMPASSABLE, 200), 0),
            // The picture shows the land better.
            Some(_) if is_draped() => ground,
            Some(cover) => {
                tinted(ground, class_colour(cover, cover.cells[cell].into()), CLASS_COVER)
            }
            None => with_friction(ground, friction),
        }
    }
}

/// Ground is tinted more, the farther its friction is from 1.
pub(super) fn with_friction(ground: Rgba, friction: f32) -> Rgba {
    let doublings = friction.max(1e-6).log2().abs();
    let colour = palette::FRICTION[usize::from(friction > 1.0)];
    tinted(ground, colour, (230.0 * doublings / (doublings + 1.5)) as u32)
}

/// The colour of one class of a land cover.
pub fn class_colour(cover: &LandCover, index: usize) -> Rgba {
    cover.classes[index].colour.map_or(palette::of_class(index), rgb)
}

/// It keeps the ground's alpha.
fn tinted(ground: Rgba, colour: Rgba, amount: u32) -> Rgba {
    faded(mix(ground, colour, amount), ground[3])
}

impl FittedDrape {
    /// The colour of one of the parts of a cell that is cut into so many along each side. `None` if
    /// any of that is clear.
    fn mean(&self, cell: Cell, parts: u32, [across, down]: [u32; 2]) -> Option<Rgba> {
        let cell =
            Cell::new(cell.x.checked_sub(self.corner.x)?, cell.y.checked_sub(self.corner.y)?);
        let size = self.colours.size();
        if cell.x >= size.width() / self.scale || cell.y >= size.height() / self.scale {
            return None;
        }
        let span = |at: u32, part: u32| {
            let first = at * self.scale;
            first + part * self.scale / parts..first + (part + 1) * self.scale / parts
        };
        let (columns, rows, mut sums) = (span(cell.x, across), span(cell.y, down), [0; 4]);
        let count = (columns.len() * rows.len()) as u64;
        for y in rows {
            for &colour in &self.colours.row(y)[columns.start as usize..columns.end as usize] {
                if colour >= Drape::CLEAR {
                    return None;
                }
                sums.iter_mut().zip(rgb(colour)).for_each(|(sum, it)| *sum += u64::from(it));
            }
        }
        Some(sums.map(|sum| (sum / count) as u8))
    }

    /// Makes `detail` by `detail` texels of each of a row of cells, by adding to its colour what each
    /// part of the picture has that the whole cell has not.
    pub fn refine(&self, first: Cell, cells: &[Rgba], detail: u32, out: &mut [Rgba]) {
        let width = cells.len() * detail as usize;
        for (index, &colour) in cells.iter().enumerate() {
            let cell = Cell::new(first.x + index as u32, first.y);
            let whole = self.mean(cell, 1, [0, 0]);
            for (down, out) in (0..detail).zip(out.chunks_exact_mut(width)) {
                for (across, out) in (0..detail).zip(&mut out[index * detail as usize..]) {
                    let both = self.mean(cell, detail, [across, down]).zip(whole);
                    *out =
                        both.map_or(colour, |(part, whole)| with_difference(colour, part, whole));
                }
            }
        }
    }
}

fn with_difference(colour: Rgba, fine: Rgba, mean: Rgba) -> Rgba {
    std::array::from_fn(|channel| {
        let difference = i32::from(fine[channel]) - i32::from(mean[channel]);
        (i32::from(colour[channel]) + difference * DRAPE_COVER as i32 / 256).clamp(0, 255) as u8
    })
}
