//! Carries changed components into the map.

use crate::document::Slot;
use crate::map::{Cell, Tile};
use bevy::ecs::change_detection::{ContiguousRef, Tick};
use bevy::prelude::*;
use strum::VariantArray;

use super::UNDO_LABEL;
use super::components::{
    Capacity, Elevation, Friction, Obstacle, Road, TileDataReadOnly, TilePosition, Weight,
};
use super::index::TileIndexes;
use crate::app::schedule::AppSystems;
use crate::app::workspace::{PerSlot, Work};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        changed_tiles.pipe(commit).in_set(CommitTiles).in_set(AppSystems::Commit),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CommitTiles;

type Columns<'a> = (
    Entity,
    Ref<'a, Elevation>,
    Ref<'a, Obstacle>,
    Ref<'a, Road>,
    Ref<'a, Weight>,
    Ref<'a, Friction>,
    Ref<'a, Capacity>,
);

/// The same as a `Changed` filter, which would look at every tile in every frame.
fn changed_tiles(tiles: Query<Columns<'static>>) -> Vec<Entity> {
    let mut changed = Vec::new();
    let tables = tiles.contiguous_iter().expect("tiles are stored in tables");
    for (entities, elevations, obstacles, roads, weights, frictions, capacities) in tables {
        let mut rows = [
            changed_rows(elevations),
            changed_rows(obstacles),
            changed_rows(roads),
            changed_rows(weights),
            changed_rows(frictions),
            changed_rows(capacities),
        ]
        .concat();
        rows.sort();
        rows.dedup();
        changed.extend(rows.into_iter().map(|row| entities[row]));
    }
    changed
}

fn changed_rows<T>(column: ContiguousRef<T>) -> Vec<usize> {
    const CHUNK: usize = 256;
    let (last_run, this_run) = (column.last_run_tick(), column.this_run_tick());
    let is_changed = |tick: &Tick| tick.is_newer_than(last_run, this_run);
    let ticks = column.changed_ticks_slice();
    let (_, summary) = ContiguousRef::split(column);
    if summary.summary_tick_is_changed() == Some(false) {
        return Vec::new();
    }
    let mut rows = Vec::new();
    for (chunk, first) in ticks.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
        // With no early exit, the compiler checks a vector of ticks at a time.
        if chunk.iter().fold(false, |any, tick| any | is_changed(tick)) {
            rows.extend((first..first + chunk.len()).filter(|&row| is_changed(&ticks[row])));
        }
    }
    rows
}

/// The document's new version records the undo step, and starts the search afresh.
fn commit(
    In(changed): In<Vec<Entity>>,
    tiles: Query<(&TilePosition, TileDataReadOnly)>,
    mut indexes: ResMut<TileIndexes>,
    mut work: ResMut<Work>,
) {
    let mut edits = PerSlot::<Vec<(Cell, Tile)>>::default();
    for entity in changed {
        let Ok((&TilePosition { slot, cell }, data)) = tiles.get(entity) else { continue };
        // The tiles of a replaced map last a few frames more, and are in no index.
        if let Some(index) = &indexes[slot]
            && index.entities.get(&cell) == Some(&entity)
        {
            let before = index.map.tile(cell);
            let after = data.read(before);
            if after != before {
                edits[slot].push((cell, after));
            }
        }
    }
    for &slot in Slot::VARIANTS.iter().filter(|&&slot| !edits[slot].is_empty()) {
        let document = work.document_in_mut(slot);
        let Some(index) = &mut indexes[slot] else { continue };
        let was_current = index.version == document.version();
        document.edit(UNDO_LABEL, |scene| {
            edits[slot].iter().for_each(|&(cell, tile)| scene.map.set_tile(cell, tile));
        });
        if was_current {
            index.map = document.scene().map.clone();
            index.version = document.version();
        } else {
            edits[slot].iter().for_each(|&(cell, tile)| index.map.set_tile(cell, tile));
        }
    }
}
