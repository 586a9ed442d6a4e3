//! Lays a search over the backdrop. The window, its 3D view, PNG and GIF all draw this one picture.
//!
//! Only the cells in view are composed, at about a texel a pixel, so the work does not grow with
//! the map.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::palette::{self, Rgba, byte, mix};
use super::reach::shade_catchments;
use super::viewport::{MapPoint, Viewport};
use super::{Backdrop, Moment, marks, roads};
use crate::map::{Cell, Layer, Size};
use crate::scenario::Scenario;
use crate::search::{ExpansionTimes, Mark, Phase};

/// A rectangle of texels, each of which covers 2^level cells a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub(super) level: u32,
    /// Texels along a side of a cell, where a draped picture is finer than the map.
    detail: u32,
    columns: Range<u32>,
    rows: Range<u32>,
    /// Whether roads and buildings are left to be drawn as shapes.
    is_bare: bool,
    /// Whether cells are large enough to be framed.
    has_frames: bool,
    /// Whether cells are so small that the frontier needs widening to be seen.
    pub(super) is_distant: bool,
}

impl Patch {
    /// Composing more than this would take too much of a frame.
    const MOST_TEXELS: usize = 1_300_000;
    /// Every GPU takes a texture this wide.
    const LONGEST_SIDE: usize = 4096;

    /// What a viewport shows, unless that is nothing. `density` is pixels to a unit of the picture.
    pub fn visible(viewport: &Viewport, density: f32) -> Option<Self> {
        let [columns, rows] = viewport.visible();
        let side = viewport.cell_side();
        let at = |level| Self {
            is_bare: side >= roads::SHAPES_FROM,
            has_frames: side >= marks::FRAMES_FROM,
            is_distant: side < 4.0,
            ..Self::covering(viewport.size, &columns, &rows, level)
        };
        let is_fine_enough = |patch: &Self| {
            side * density * (1 << patch.level) as f32 >= 0.8 || patch.size().area() == 1
        };
        let mut patches = (0..=28).map(at).filter(|_| !columns.is_empty() && !rows.is_empty());
        patches.find(|patch| patch.fits() && is_fine_enough(patch))
    }

    /// A whole map, as finely as is affordable.
    pub fn whole(size: Size) -> Self {
        let at = |level| Self::covering(size, &(0..size.width()), &(0..size.height()), level);
        (0..28).map(at).find(Self::fits).unwrap_or_else(|| at(28))
    }

    /// The same cells, with as much of a backdrop's draped picture as is affordable, and as
    /// so many pixels along a cell's side can show.
    pub fn refined(self, backdrop: &Backdrop, pixels: f32) -> Self {
        let finest = backdrop
            .drape()
            .filter(|_| self.level == 0)
            .map_or(1, |drape| drape.scale.min((pixels + 0.3) as u32));
        let mut patches = (2..=finest).rev().map(|detail| Self { detail, ..self.clone() });
        patches.find(Self::fits).unwrap_or(self)
    }

    /// Its width and height in texels.
    pub fn size(&self) -> Size {
        Size::of(self.columns.len() as u32 * self.detail, self.rows.len() as u32 * self.detail)
    }

    /// The cells along one side of a texel.
    pub fn texel_side(&self) -> f64 {
        f64::from(1 << self.level) / f64::from(self.detail)
    }

    /// Its top left corner on the map.
    pub fn origin(&self) -> MapPoint {
        [self.columns.start, self.rows.start]
            .map(|first| f64::from(first) * f64::from(1 << self.level))
    }

    /// With one more texel all round, for filtering to read.
    fn covering(size: Size, columns: &Range<u32>, rows: &Range<u32>, level: u32) -> Self {
        let texels = |cells: &Range<u32>, end: u32| {
            (cells.start >> level).saturating_sub(1)
                ..end.div_ceil(1 << level).min(cells.end.div_ceil(1 << level) + 1)
        };
        Self {
            level,
            detail: 1,
            columns: texels(columns, size.width()),
            rows: texels(rows, size.height()),
            is_bare: false,
            has_frames: false,
            is_distant: size.area() > 40_000,
        }
    }

    fn fits(&self) -> bool {
        self.size().area() <= Self::MOST_TEXELS
            && self.columns.len().max(self.rows.len()) * self.detail as usize <= Self::LONGEST_SIDE
    }

    /// The first cell of each texel, row by row.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.rows.clone().map(|row| row << self.level);
        rows.flat_map(|y| self.samples().map(move |x| Cell::new(x as u32, y)))
    }

    /// The first cell of each texel along a row.
    pub(super) fn samples(&self) -> impl Iterator<Item = usize> + use<> {
        let level = self.level;
        self.columns.clone().map(move |column| (column << level) as usize)
    }
}

/// What finished searches have coloured in one patch. It stands in for their traces.
pub struct Footprint {
    patch: Patch,
    /// Their depths are places on the ramp of colours.
    marks: Vec<Mark>,
}

impl Footprint {
    pub fn new(patch: Patch) -> Self {
        Self { marks: vec![Mark::default(); patch.size().area()], patch }
    }

    /// Lays a search's last pass over those before it.
    pub fn add(&mut self, phase: &Phase) {
        let Patch { level, columns, rows, .. } = &self.patch;
        let per_depth = per_depth(phase, *phase.steps().end());
        for (row, out) in rows.clone().zip(self.marks.chunks_exact_mut(columns.len())) {
            for (mark, out) in phase.blocks(*level, row)[columns.start as usize..].iter().zip(out) {
                if mark.opened().is_some() {
                    *out = Mark::still(mark.settled().map(|_| mark.depth() * per_depth));
                }
            }
        }
    }

    fn row(&self, row: u32) -> &[Mark] {
        &self.marks[(row - self.patch.rows.start) as usize * self.patch.columns.len()..]
    }
}

fn per_depth(phase: &Phase, step: u32) -> f32 {
    255.0 / phase.depth_at(step).max(1.0)
}

/// Fills `out` with a patch's texels, row by row. Their alpha means nothing.
/// The backdrop must be of a map the size of the moment's.
pub fn compose(backdrop: &Backdrop, moment: &Moment, patch: &Patch, out: &mut [Rgba]) {
    let Some(drape) = backdrop.drape().filter(|_| patch.detail > 1) else {
        return compose_cells(backdrop, moment, patch, out);
    };
    let (coarse, width) = (Patch { detail: 1, ..patch.clone() }, patch.columns.len());
    let mut cells = vec![[0; 4]; coarse.size().area()];
    compose_cells(backdrop, moment, &coarse, &mut cells);
    let bands = out.par_chunks_exact_mut(width * patch.detail.pow(2) as usize);
    bands.zip(cells.par_chunks_exact(width)).zip(patch.rows.clone()).for_each(
        |((out, cells), y)| {
            drape.refine(Cell::new(patch.columns.start, y), cells, patch.detail, out);
        },
    );
}

fn compose_cells(backdrop: &Backdrop, moment: &Moment, patch: &Patch, out: &mut [Rgba]) {
    let bare = backdrop.bare.as_ref().filter(|_| patch.is_bare && patch.level == 0);
    let level = bare.unwrap_or(&backdrop.levels[patch.level as usize]);
    let has_study =
        moment.corridor.is_some() || moment.reach.is_some() || moment.catchments.is_some();
    let traces = moment.traces.iter().filter(|_| !has_study);
    let phases: Vec<_> = traces.map(|&(trace, step)| (trace.phase_at(step), step)).collect();
    let still = Shading::still(moment);
    let shadings: Vec<_> =
        phases.iter().map(|&(phase, step)| still.of(phase, step, moment, patch)).collect();
    let footprint = moment.footprint.filter(|it| !has_study && it.patch == *patch);
    let times = moment.times.filter(|_| !has_study);
    let mut timed_marks = Vec::new();
    let vectors = Level::new();
    for (row, out) in patch.rows.clone().zip(out.chunks_exact_mut(patch.columns.len())) {
        let ground = &level.row(row)[patch.columns.start as usize..patch.columns.end as usize];
        out.copy_from_slice(ground);
        let y = row << patch.level;
        if let Some(footprint) = footprint {
            dispatch!(vectors, _simd => still.shade(footprint.row(row), ground, out));
        }
        if let Some((times, step)) = times {
            let (ticks, shading) = (times.row(y), still.of_times(times, step, moment, patch));
            timed_marks.clear();
            timed_marks.extend(patch.samples().map(|x| Mark::at_time(ticks[x].into())));
            dispatch!(vectors, _simd => shading.shade(&timed_marks, ground, out));
        }
        for ((phase, _), shading) in phases.iter().zip(&shadings) {
            let marks = &phase.blocks(patch.level, row)[patch.columns.start as usize..];
            dispatch!(vectors, _simd => shading.shade(marks, ground, out));
        }
        moment.reach.inspect(|reach| reach.shade(moment.catchments, patch, y, out));
        moment.catchments.inspect(|it| shade_catchments(it, moment.reach.is_none(), patch, y, out));
        moment.corridor.inspect(|&(detours, limit)| shade_corridor(detours, limit, patch, y, out));
    }
    let Some(&(phase, step)) = phases.last() else { return };
    let mut reshade = |cell: Cell, mark: Mark| {
        let Cell { x, y } = Cell::new(cell.x >> patch.level, cell.y >> patch.level);
        if patch.columns.contains(&x) && patch.rows.contains(&y) {
            let texel =
                patch.size().index(Cell::new(x - patch.columns.start, y - patch.rows.start));
            let ground = &level.row(y)[x as usize..];
            out[texel] = ground[0];
            still.shade(&[mark], ground, &mut out[texel..]);
        }
    };
    phase.reopened_at(step).for_each(|cell| reshade(cell, Mark::still(None)));
    // Earlier rounds, and the rest of this step, have left marks that do not hold now.
    let has_rounds =
        patch.level == 0 && phase.round_at(step).is_some_and(|round| round.bound.is_some());
    let reached = patch.cells().filter(|&cell| phase.mark(cell).reached_by(step));
    for cell in
        moment.pending.iter().copied().chain(has_rounds.then_some(reached).into_iter().flatten())
    {
        match moment.state(cell) {
            None => reshade(cell, Mark::default()),
            Some(state) if state.settled => {
                reshade(cell, Mark::still(Some(phase.mark(cell).depth() * per_depth(phase, step))))
            }
            Some(_) => {}
        }
    }
    if let Some(faults) = moment.faults.filter(|_| !patch.has_frames) {
        for (cell, out) in patch.cells().zip(out) {
            faults[cell].inspect(|&fault| *out = mix(*out, palette::of_fault(fault), 150));
        }
    }
}

/// How one trace colours cells at one step.
#[derive(Clone, Copy)]
struct Shading {
    step: u32,
    per_depth: f32,
    /// How much of the ground the colours cover, in 256ths.
    cover: u32,
    frontier_cover: u32,
    ramp: &'static [Rgba; 256],
    /// Cells settled within so many steps fade from the frontier's colour.
    afterglow: u32,
}

impl Shading {
    /// For [still](Mark::still) marks.
    fn still(moment: &Moment) -> Self {
        // Once there is a route, the map under it matters more than the search, except in a race.
        let is_race = !moment.scene.rivals.is_empty();
        let is_faint = moment.is_finished && !moment.routes.is_empty() && !is_race;
        let cover = match (moment.scene.scenario, is_faint) {
            (Scenario::Mountains, false) => 165,
            (Scenario::Mountains, true) => 48,
            (Scenario::Roads, false) => 130,
            (Scenario::Roads, true) => 40,
            (_, false) => 118,
            (_, true) => 92,
        };
        let frontier_cover = if moment.is_finished { 150 } else { 232 };
        let ramp = palette::explored(moment.scene.scenario);
        Self { step: 1, per_depth: 1.0, cover, ramp, frontier_cover, afterglow: 0 }
    }

    fn of(self, phase: &Phase, step: u32, moment: &Moment, patch: &Patch) -> Self {
        let afterglow = if patch.is_distant && !moment.is_finished {
            (phase.open_count(step) as u32).saturating_mul(2 << patch.level).min(step / 8)
        } else {
            0
        };
        Self { step, per_depth: per_depth(phase, step), afterglow, ..self }
    }

    /// It counts in ticks. No cell is known to be open, so the afterglow stands for the frontier.
    fn of_times(self, times: &ExpansionTimes, step: u64, moment: &Moment, patch: &Patch) -> Self {
        let now = u32::from(times.tick_of(step));
        let glowing_steps = (2 * step.isqrt() * (2 << patch.level)).min(step / 8);
        let glowing_ticks = glowing_steps.div_ceil(times.steps_per_tick()) as u32;
        let afterglow = if moment.is_finished { glowing_ticks.div_ceil(2) } else { glowing_ticks };
        Self {
            step: now,
            per_depth: 255.0 / Mark::at_time(now).depth().max(1.0),
            afterglow,
            ..self
        }
    }

    /// It has no branches, so that the compiler can colour a vector of texels at a time.
    #[inline(always)]
    fn shade(self, marks: &[Mark], ground: &[Rgba], out: &mut [Rgba]) {
        let per_age = 256.0 / self.afterglow.max(1) as f32;
        for ((&mark, &ground), out) in marks.iter().zip(ground).zip(out) {
            let freedom = u32::from_le_bytes(ground) >> 24;
            let cover =
                |ground, colour, amount: u32| mix(ground, colour, amount * (freedom + 65) / 320);
            let open = cover(ground, palette::FRONTIER, self.frontier_cover);
            let place = byte(mark.depth() * self.per_depth);
            let tint = palette::filtered(ground, self.ramp[place as usize]);
            // Dark ground would be lost under the whole tint.
            let amount = self.cover * (u32::from_le_bytes(ground) >> 8 & 0xff) / 256;
            let age = self.step.wrapping_sub(mark.settled().unwrap_or(0));
            let fading =
                select_unpredictable(age < self.afterglow, byte(age as f32 * per_age), 256);
            let colour = mix(
                open,
                cover(ground, tint, amount),
                fading * u32::from(mark.settled_by(self.step)),
            );
            let [colour, before] = [colour, *out].map(u32::from_le_bytes);
            *out = select_unpredictable(mark.reached_by(self.step), colour, before).to_le_bytes();
        }
    }
}

fn shade_corridor(detours: &Layer<f32>, limit: f32, patch: &Patch, y: u32, out: &mut [Rgba]) {
    // Rounding can put cells of the best route itself this far above it.
    let (detours, limit) = (detours.row(y), limit + 1e-4);
    for (x, out) in patch.samples().zip(out).filter(|&(x, _)| detours[x] <= limit) {
        *out = mix(*out, palette::CORRIDOR, 205 - (100.0 * detours[x] / limit) as u32);
    }
}

/// Whether a view should blend between cells, as distant terrain does, or keep their edges sharp.
pub fn is_smooth(scenario: Scenario, viewport: &Viewport) -> bool {
    viewport.cell_side() < if scenario == Scenario::Mountains { 9.0 } else { 2.0 }
}
