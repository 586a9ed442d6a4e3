//! Spawns and despawns tiles a few at a time, and keeps them in step with the map.

use crate::document::Slot;
use crate::map::Cell;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use strum::VariantArray;

use super::MOST_EDITED;
use super::components::{TileData, tile_bundle};
use super::index::{TileIndex, TileIndexes};
use crate::app::schedule::{AppSystems, Pace};
use crate::app::search::Searches;
use crate::app::workspace::{EditInProgress, Work};

/// A larger map has entities only where it has been edited.
const MOST_TILES: usize = 1024 * 1024;
const TILES_A_FRAME: usize = 16 * 1024;

pub fn plugin(app: &mut App) {
    app.init_resource::<Retired>().add_systems(
        Update,
        (follow_maps, despawn_retired, spawn_some)
            .chain()
            .in_set(FollowTiles)
            .in_set(AppSystems::Follow),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FollowTiles;

/// Tiles of no map any more.
#[derive(Resource, Default)]
struct Retired(Vec<Entity>);

/// After an undo, a load or any other change that did not come through the tiles.
fn follow_maps(
    work: Res<Work>,
    mut indexes: ResMut<TileIndexes>,
    mut retired: ResMut<Retired>,
    mut tiles: Query<TileData>,
) {
    for &slot in Slot::VARIANTS {
        let document = work.document_in(slot);
        let (map, version) = (&document.scene().map, document.version());
        match &mut indexes[slot] {
            None if slot != work.active() => {}
            Some(index) if index.version == version && index.entities.len() <= MOST_TILES => {}
            Some(index)
                if index.entities.len() <= MOST_TILES
                    && let Some(cells) = index.map.differences(map, MOST_EDITED) =>
            {
                for cell in cells {
                    if let Some(&entity) = index.entities.get(&cell)
                        && let Ok(mut data) = tiles.get_mut(entity)
                    {
                        data.write(map.tile(cell));
                    }
                }
                index.map = map.clone();
                index.version = version;
            }
            outdated => {
                let new =
                    TileIndex { entities: HashMap::new(), map: map.clone(), version, spawned: 0 };
                if let Some(old) = outdated.replace(new) {
                    retired.0.extend(old.entities.into_values());
                }
            }
        }
    }
}

/// They go at least as fast as others come, so that replacing maps again and again piles nothing up.
fn despawn_retired(world: &mut World) {
    let retired = &mut world.resource_mut::<Retired>().into_inner().0;
    let leaving = retired.split_off(retired.len().saturating_sub(TILES_A_FRAME));
    if !leaving.is_empty() {
        world.resource_mut::<Pace>().at_least(Pace::Animating);
    }
    for entity in leaving {
        world.despawn(entity);
    }
}

/// A large map waits until nothing moves, because Bevy's tables take most of a frame to grow.
fn spawn_some(world: &mut World) {
    let slot = world.resource::<Work>().active();
    let is_moving = world.resource::<Searches>()[slot].is_busy()
        || world.resource::<EditInProgress>().is_some();
    world.resource_scope(|world, mut indexes: Mut<TileIndexes>| {
        let Some(index) = &mut indexes[slot] else { return };
        let size = index.map.size();
        let waits = size.area() > TILES_A_FRAME && is_moving;
        if index.spawned == size.area() || size.area() > MOST_TILES || waits {
            return;
        }
        let end = size.area().min(index.spawned + TILES_A_FRAME);
        let cells: Vec<Cell> = (index.spawned..end)
            .map(|place| size.cell_at(place))
            .filter(|cell| !index.entities.contains_key(cell))
            .collect();
        let bundles = cells.iter().map(|&cell| tile_bundle(slot, cell, index.map.tile(cell)));
        index.entities.reserve(size.area() - index.entities.len());
        index.entities.extend(cells.iter().copied().zip(world.spawn_batch(bundles)));
        index.spawned = end;
        world.resource_mut::<Pace>().at_least(Pace::Animating);
    });
}
