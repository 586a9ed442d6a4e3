//! Queues what is to be painted on the tiles: strokes, typed cells, random blocks and shapes.

use bevy::prelude::*;
use pathscope::map::{Cell, Layer};
use pathscope::scenario::{Scenario, Scene};

use super::chunks::MOST_EDITED;
use super::tiles::Edits;
use super::tools::Paint;
use crate::app::action::Action;
use crate::app::panels::Desk;
use crate::app::session::Work;

/// The cells where `add` builds walls.
fn new_walls(scene: &Scene, add: impl FnOnce(&mut Scene, usize)) -> Vec<Cell> {
    let mut walled = scene.clone();
    add(&mut walled, (scene.map.size().area() / 400).clamp(1, 2500));
    walled.map.differences(&scene.map, usize::MAX - 1).unwrap_or_default()
}

pub fn queue_strokes(
    mut actions: MessageReader<Action>,
    work: Res<Work>,
    desk: Res<Desk>,
    mut edits: ResMut<Edits>,
) {
    let scene = work.scene();
    for action in actions.read().filter(|_| desk.is_about(&work)) {
        if let Action::Paint(paint, cells) = action {
            let stops: Vec<Cell> = scene.stops().filter(|_| *paint == Paint::Wall).collect();
            edits.queued.push((
                *paint,
                cells
                    .iter()
                    .copied()
                    .filter(|cell| scene.map.size().contains(*cell) && !stops.contains(cell))
                    .collect(),
            ));
        }
    }
}

pub fn queue_random_blocks(
    mut actions: MessageReader<Action>,
    work: Res<Work>,
    mut edits: ResMut<Edits>,
) {
    for action in actions.read() {
        if let &Action::AddBlocks(seed) = action {
            edits.queued.push((
                Paint::Wall,
                new_walls(work.scene(), |scene, count| scene.add_blocks(count, seed)),
            ));
        }
    }
}

pub fn queue_random_shapes(
    mut actions: MessageReader<Action>,
    work: Res<Work>,
    mut edits: ResMut<Edits>,
) {
    for action in actions.read() {
        if let &Action::AddShapes(seed) = action {
            edits.queued.push((
                Paint::Wall,
                new_walls(work.scene(), |scene, count| scene.add_shapes(count, seed)),
            ));
        }
    }
}

/// Edits that cover much of a large map go straight to it: no entities are made just for them.
pub fn paint_in_bulk(
    mut actions: MessageReader<Action>,
    mut work: ResMut<Work>,
    mut edits: ResMut<Edits>,
) {
    if edits.queued.iter().map(|(_, cells)| cells.len()).sum::<usize>() > MOST_EDITED {
        for (paint, cells) in edits.queued.drain(..) {
            let apply = |scene: &mut Scene| {
                cells
                    .into_iter()
                    .for_each(|cell| scene.map.set_tile(cell, paint.apply(scene.map.tile(cell))))
            };
            work.document_mut().edit(paint.label(), apply);
        }
    }
    for _ in actions.read().filter(|action| matches!(action, Action::Clear)) {
        work.document_mut().edit("clearing", |scene| {
            let size = scene.map.size();
            let roads = (scene.scenario == Scenario::Roads)
                .then(|| Layer::filled(size, Default::default()));
            scene.map = scene
                .map
                .clone()
                .with_walls(Layer::filled(size, false))
                .with_weights(None)
                .with_roads(roads);
        });
    }
}
