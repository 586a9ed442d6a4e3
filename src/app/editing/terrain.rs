//! The terrain brush, which raises, lowers and levels the tiles' elevations.
//!
//! A stroke works from the ground as it was at the press, so its result does not depend on the
//! pointer's speed or on the frame rate.

use std::f32::consts::PI;

use crate::map::shapes::Point;
use crate::map::{Cell, Map};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::pointer::Stroke;
use super::{Material, Toolbox};
use crate::app::tiles::{Paint, TileEditor};
use crate::app::workspace::EditInProgress;

/// One gesture's work.
pub struct Sculpting {
    before: Map,
    /// The elevation where it began, which levelling spreads.
    level: f32,
    /// How strongly the brush has touched each cell so far.
    strengths: HashMap<Cell, f32>,
}

impl Sculpting {
    fn new(map: &Map, (x, y): Point) -> Self {
        let level = map.size().cell(x, y).map_or(f32::NAN, |cell| map.tile(cell).elevation);
        Self { before: map.clone(), level, strengths: default() }
    }

    /// A cell's new elevation, unless the brush has already done as much to it.
    fn elevation(&mut self, cell: Cell, stroke: &Stroke, toolbox: &Toolbox) -> Option<f32> {
        let mut strength = 1.0;
        if stroke.tool.has_width() {
            strength = falloff(cell, stroke, toolbox.terrain_width);
            let greatest = self.strengths.entry(cell).or_default();
            *greatest = Some(strength).filter(|strength| strength > greatest)?;
        }
        let before = self.before.tile(cell).elevation;
        let after = match (toolbox.material, stroke.is_reversed) {
            // Its middle is quite flat, and only its rim blends.
            (Material::Level, _) => {
                let part = (2.0 * strength).min(1.0);
                before * (1.0 - part) + self.level * part
            }
            (Material::Raise, false) | (Material::Lower, true) => {
                before + toolbox.height * strength
            }
            _ => before - toolbox.height * strength,
        };
        // A cell with no data stays so, and cannot be the level of others.
        after.is_finite().then_some(after)
    }
}

/// 1 along the middle of a stroke, falling smoothly to 0 at its edge.
fn falloff(cell: Cell, stroke: &Stroke, width: u32) -> f32 {
    let from_cell =
        |(x, y): Point| vec2((x - i64::from(cell.x)) as f32, (y - i64::from(cell.y)) as f32);
    let middle = Segment2d::new(from_cell(stroke.from), from_cell(stroke.to));
    let distance = middle.closest_point(Vec2::ZERO).length();
    let radius = (width as f32 / 2.0).max(1.0);
    0.5 + 0.5 * (PI * (distance / radius).min(1.0)).cos()
}

pub fn sculpt(
    mut strokes: MessageReader<Stroke>,
    mut tiles: TileEditor,
    mut sculpting: Local<Option<Sculpting>>,
    toolbox: Res<Toolbox>,
    edit: Res<EditInProgress>,
) {
    for stroke in strokes.read().filter(|stroke| toolbox.sculpts(stroke.tool)) {
        let sculpting =
            sculpting.get_or_insert_with(|| Sculpting::new(&tiles.scene().map, stroke.from));
        let cells = stroke.cells(&toolbox, tiles.scene());
        tiles.paint(&cells, |cell| {
            sculpting.elevation(cell, stroke, &toolbox).map(Paint::Elevation)
        });
    }
    if edit.is_none() {
        *sculpting = None;
    }
}
