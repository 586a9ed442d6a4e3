//! Paints walls, weights, friction, capacities and roads on tiles.

use crate::document::forget_lesson;
use crate::map::{Cell, Layer, Roads};
use crate::number::{amount, count};
use crate::scenario::{Scenario, Scene};
use bevy::prelude::*;

use super::pointer::Stroke;
use super::{Material, Tool, Toolbox, roads};
use crate::app::tiles::{Paint, TileEditor};
use crate::app::ui::Notices;
use crate::app::workspace::Work;

/// Paints cells that were typed, or chosen with the keys.
#[derive(Message)]
pub struct PaintCells(pub Paint, pub Vec<Cell>);

/// Removes every wall, weight, road and estimate.
#[derive(Message)]
pub struct ClearMap;

pub fn paint_strokes(
    mut strokes: MessageReader<Stroke>,
    mut tiles: TileEditor,
    mut notices: ResMut<Notices>,
    toolbox: Res<Toolbox>,
) {
    for stroke in strokes.read().filter(|stroke| !toolbox.sculpts(stroke.tool)) {
        let cells = stroke.cells(&toolbox, tiles.scene());
        if stroke.tool == Tool::Fill {
            describe_fill(&cells, tiles.scene(), &mut notices);
        }
        if toolbox.material == Material::Friction && !tiles.scene().rules.uses.friction {
            notices.tell("Friction is switched off. Tick it on the Layers page to see this paint.");
        }
        let erases = stroke.is_reversed || stroke.tool == Tool::Eraser;
        let paint = match toolbox.material {
            Material::Friction if erases => {
                // The land cover's own price comes back.
                let cover = tiles.scene().cover.clone();
                let price =
                    |cell| cover.as_ref().map_or(Some(1.0), |it| it.class_at(cell)?.friction);
                tiles.paint(&cells, |cell| Some(Paint::Friction(price(cell).unwrap_or(f32::NAN))));
                continue;
            }
            Material::Friction => Paint::Friction(toolbox.weight),
            Material::Road => {
                roads::draw(&mut tiles, stroke.tool, &cells, erases);
                continue;
            }
            Material::Weight => Paint::Weight(if erases { 1.0 } else { toolbox.weight }),
            Material::Capacity if !erases => Paint::Capacity(toolbox.capacity),
            _ => Paint::Wall(!erases),
        };
        paint_around_ends(&mut tiles, paint, &cells);
    }
}

pub fn paint_cells(mut requests: MessageReader<PaintCells>, mut tiles: TileEditor) {
    for PaintCells(paint, cells) in requests.read() {
        paint_around_ends(&mut tiles, *paint, cells);
    }
}

/// No wall is built on an end.
fn paint_around_ends(tiles: &mut TileEditor, paint: Paint, cells: &[Cell]) {
    let spared: Vec<Cell> = tiles
        .scene()
        .stops()
        .chain(tiles.scene().starts())
        .filter(|_| paint == Paint::Wall(true))
        .collect();
    tiles.paint(cells, |cell| (!spared.contains(&cell)).then_some(paint));
}

/// On rough ground a fill can be too small to see.
fn describe_fill(cells: &[Cell], scene: &Scene, notices: &mut Notices) {
    if let Some((&cell, heights)) = cells.first().zip(scene.map.elevation())
        && heights[cell].is_finite()
    {
        let (filled, height) = (count(cells.len()), amount(heights[cell].into()));
        let noun = if cells.len() == 1 { "cell" } else { "cells" };
        notices.tell(format!("The flat at {height} m has {filled} {noun}."));
    }
}

/// It replaces whole layers, and the tiles follow.
pub fn clear_map(mut requests: MessageReader<ClearMap>, mut work: ResMut<Work>) {
    for ClearMap in requests.read() {
        work.document_mut().edit("clearing", |scene| {
            let size = scene.map.size();
            let roads =
                (scene.scenario == Scenario::Roads).then(|| Layer::filled(size, Roads::NONE));
            let walls = Layer::filled(size, false);
            scene.map = scene.map.clone().with_walls(walls).with_weights(None).with_roads(roads);
            scene.estimates.clear();
            forget_lesson(scene);
        });
    }
}
