//! Tints cells with the leader's beliefs, and with where a unit cannot stand or cannot get to.

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions};
use strum::VariantArray;

use super::access::{Access, Findings};
use super::repairs::{Comparison, Repairs};
use super::{Leader, UnitSettings};
use crate::app::view::Sights;
use crate::app::workspace::Work;
use crate::map::{Cell, Map};
use crate::picture::palette::{self, faded};
use crate::plugin::Belief;

/// The most texels along a side. A distant view takes a sample of its cells.
const MOST_TEXELS: u32 = 512;

#[derive(Default)]
pub struct Painted {
    /// The texture, and the columns and rows that it is of.
    texture: Option<(TextureHandle, [Range<u32>; 2])>,
    /// The settings that it was painted with, and whether there was fog.
    choices: Option<(UnitSettings, bool)>,
}

pub fn draw(
    mut contexts: EguiContexts,
    sights: Sights,
    (work, settings): (Res<Work>, Res<UnitSettings>),
    (repairs, access): (Res<Repairs>, Res<Access>),
    belief: Option<Single<Ref<Belief>, With<Leader>>>,
    mut painted: Local<Painted>,
) -> Result {
    let (egui, map) = (contexts.ctx_mut()?, &work.scene().map);
    let fits = |size| size == map.size();
    let tints = Tints {
        map,
        settings: *settings,
        findings: access.findings.as_ref().filter(|it| fits(it.standing.size())),
        belief: belief
            .as_deref()
            .map(|it| &**it)
            .filter(|it| it.map().is_some_and(|map| fits(map.size()))),
        comparison: repairs.latest.as_ref().filter(|it| fits(it.fresh.cells.size())),
    };
    let Painted { texture: painted, choices: last_choices } = &mut *painted;
    let visible = sights.iter().next().map(|sight| sight.viewport.visible());
    let has_tints = tints.findings.is_some() || tints.belief.is_some();
    let Some(visible) = visible.filter(|it| has_tints && !it.iter().any(Range::is_empty)) else {
        *painted = None;
        return Ok(());
    };
    let choices = (*settings, belief.is_some());
    let has_changed = last_choices.replace(choices) != Some(choices)
        || repairs.is_changed()
        || access.is_changed()
        || belief.as_ref().is_some_and(|belief| belief.is_changed());
    let step =
        visible.iter().map(|range| (range.len() as u32).div_ceil(MOST_TEXELS)).fold(1, u32::max);
    painted.take_if(|(_, cells)| has_changed || *cells != visible);
    let (texture, [columns, rows]) = painted.get_or_insert_with(|| {
        (egui.load_texture("tints", tints.image(&visible, step), TextureOptions::NEAREST), visible)
    });

    // The last texels may stand for cells beyond the last.
    let used =
        egui::vec2(columns.len() as f32, rows.len() as f32) / (texture.size_vec2() * step as f32);
    for sight in sights.iter() {
        let corner =
            |x, y| sight.rect.min + sight.viewport.within(Cell::new(x, y), 0.0, 0.0).into();
        let place =
            Rect::from_min_max(corner(columns.start, rows.start), corner(columns.end, rows.end));
        let part = Rect::from_min_size(egui::Pos2::ZERO, used);
        sight.canvas(egui).0.image(texture.id(), place, part, Color32::WHITE);
    }
    Ok(())
}

struct Tints<'a> {
    map: &'a Map,
    settings: UnitSettings,
    findings: Option<&'a Findings>,
    belief: Option<&'a Belief>,
    comparison: Option<&'a Comparison>,
}

#[derive(Clone, Copy, VariantArray)]
enum Tint {
    None,
    TooTight,
    CutOff,
    Unseen,
    Repaired,
    Fresh,
    FreshUnseen,
    /// A wall that has gone since it was seen.
    Remembered,
}

impl Tint {
    fn colour(self) -> Color32 {
        let [red, green, blue, alpha] = match self {
            Self::None => [0; 4],
            Self::TooTight => faded(palette::TOO_TIGHT, 200),
            Self::CutOff => faded(palette::CUT_OFF, 200),
            Self::Unseen => faded(palette::FOG, 225),
            Self::Repaired => faded(palette::REPAIRED, 245),
            Self::Fresh => faded(palette::FRESH, 140),
            Self::FreshUnseen => faded(palette::mix(palette::FOG, palette::FRESH, 110), 240),
            Self::Remembered => palette::WALL,
        };
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

impl Tints<'_> {
    fn image(&self, [columns, rows]: &[Range<u32>; 2], step: u32) -> ColorImage {
        let colours = Vec::from_iter(Tint::VARIANTS.iter().map(|it| it.colour()));
        let [columns, rows] = [columns, rows].map(|range| range.clone().step_by(step as usize));
        let size = [columns.len(), rows.len()];
        let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        ColorImage::new(size, cells.map(|cell| colours[self.of(cell) as usize]).collect())
    }

    fn of(&self, cell: Cell) -> Tint {
        self.belief_tint(cell).or_else(|| self.access_tint(cell)).unwrap_or(Tint::None)
    }

    fn belief_tint(&self, cell: Cell) -> Option<Tint> {
        let belief = self.belief?;
        if belief.has_seen(cell) && belief.map()?.walls()[cell] {
            return Some(Tint::Remembered);
        }
        // A wall that was built out of sight is as unknown as one that was never seen.
        let is_unseen = !belief.has_seen(cell) || self.map.walls()[cell];
        match self.comparison {
            Some(it) if it.repaired.cells.contains(cell) => Some(Tint::Repaired),
            Some(it) if it.fresh.cells.contains(cell) && is_unseen => Some(Tint::FreshUnseen),
            Some(it) if it.fresh.cells.contains(cell) => Some(Tint::Fresh),
            _ => is_unseen.then_some(Tint::Unseen),
        }
    }

    fn access_tint(&self, cell: Cell) -> Option<Tint> {
        let Findings { standing, cut_off } = self.findings?;
        if !standing.contains(cell) {
            return (self.settings.shows_clearance && !self.map.walls()[cell])
                .then_some(Tint::TooTight);
        }
        (self.settings.shows_cut_off && cut_off.as_ref()?.0.contains(cell)).then_some(Tint::CutOff)
    }
}
