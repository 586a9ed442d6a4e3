//! Spawns tile entities a few chunks a frame, and keeps them in step with the map.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;
use pathscope::document::{Document, Version};
use pathscope::map::{Cell, Map, Tile};
use pathscope::scenario::{Scenario, Scene};

use super::tiles::{Capacity, Edits, Elevation, Obstacle, Road, Site, TileParts, Weight};
use crate::app::searches::Searches;
use crate::app::session::{PerSlot, Work};
use crate::app::{Egui, Pace};

const SIDE: u32 = 32;
/// Enough for 1024×1024. A larger map has entities only where it was last edited.
const MOST_CHUNKS: usize = 1024;
const CHUNKS_A_FRAME: usize = 16;
/// An edit of more cells goes straight to the map, and the entities follow it.
pub const MOST_EDITED: usize = 100_000;

/// A chunk's column and row.
type Chunk = (u32, u32);

/// One slot's entities.
#[derive(Default)]
pub struct Mirror {
    chunks: HashMap<Chunk, Vec<Entity>>,
    oldest_first: VecDeque<Chunk>,
    unspawned: Vec<Chunk>,
    /// The map as the entities have it.
    mirrored: Option<(Version, Map)>,
}

pub type Mirrors = PerSlot<Mirror>;

/// Entities of no map any more, which are despawned a few chunks a frame.
#[derive(Resource, Default)]
pub struct Retired(Vec<Vec<Entity>>);

fn chunk_of(cell: Cell) -> Chunk {
    (cell.x / SIDE, cell.y / SIDE)
}

impl Mirror {
    pub fn entity(&self, cell: Cell) -> Option<Entity> {
        let width = (self.mirrored.as_ref()?.1.size().width() - cell.x / SIDE * SIDE).min(SIDE);
        self.chunks
            .get(&chunk_of(cell))?
            .get((cell.y % SIDE * width + cell.x % SIDE) as usize)
            .copied()
    }

    /// Notes that the entities and the document agree.
    pub fn committed(&mut self, document: &Document) {
        self.mirrored = Some((document.version(), document.scene().map.clone()));
    }
}

/// After an undo, a load or any other change that did not come through the tiles.
pub fn follow_map(
    work: Res<Work>,
    mut mirrors: ResMut<Mirrors>,
    mut retired: ResMut<Retired>,
    mut tiles: Query<TileParts>,
) {
    let (mirror, map) = (&mut mirrors[work.active()], &work.scene().map);
    if mirror.mirrored.as_ref().is_some_and(|(version, _)| *version == work.document().version()) {
        return;
    }
    if let Some(cells) =
        mirror.mirrored.as_ref().and_then(|(_, before)| before.differences(map, MOST_EDITED))
    {
        for (cell, entity) in
            cells.into_iter().filter_map(|cell| Some((cell, mirror.entity(cell)?)))
        {
            tiles.get_mut(entity).into_iter().for_each(|mut parts| parts.write(map.tile(cell)));
        }
    } else {
        retired.0.extend(std::mem::take(mirror).chunks.into_values());
        let (columns, rows) =
            (map.size().width().div_ceil(SIDE), map.size().height().div_ceil(SIDE));
        if columns as usize * rows as usize <= MOST_CHUNKS {
            mirror.unspawned =
                (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))).collect();
        }
    }
    mirror.committed(work.document());
}

pub fn spawn_where_edited(world: &mut World) {
    let mut chunks: Vec<Chunk> = world
        .resource::<Edits>()
        .queued
        .iter()
        .flat_map(|(_, cells)| cells)
        .map(|&cell| chunk_of(cell))
        .collect();
    chunks.dedup();
    spawn(world, chunks);
}

/// A large map waits until nothing moves: each time Bevy's tables grow, it takes most of a frame.
pub fn spawn_a_few(world: &mut World) {
    let slot = world.resource::<Work>().active();
    let is_still = !world.resource::<Searches>()[slot].is_busy()
        && !world.resource::<Egui>().input(|input| input.pointer.any_down());
    let is_small = world.resource::<Mirrors>()[slot].unspawned.len() <= CHUNKS_A_FRAME;
    let count = if is_still || is_small { CHUNKS_A_FRAME } else { 0 };
    let (next, surplus) = {
        let mirror = &mut world.resource_mut::<Mirrors>().into_inner()[slot];
        let oldest = mirror.oldest_first.drain(..mirror.chunks.len().saturating_sub(MOST_CHUNKS));
        let surplus: Vec<_> = oldest.filter_map(|chunk| mirror.chunks.remove(&chunk)).collect();
        (mirror.unspawned.split_off(mirror.unspawned.len().saturating_sub(count)), surplus)
    };
    let retired = &mut world.resource_mut::<Retired>().into_inner().0;
    retired.extend(surplus);
    // No fewer go than come, so that replacing maps again and again piles nothing up.
    let count = if is_still { CHUNKS_A_FRAME } else { next.len().max(2) };
    let leaving = retired.split_off(retired.len().saturating_sub(count.max(retired.len() / 512)));
    world.resource_mut::<Pace>().at_least(Pace::Animating, !next.is_empty() || !leaving.is_empty());
    for entity in leaving.into_iter().flatten() {
        world.despawn(entity);
    }
    spawn(world, next);
}

fn spawn(world: &mut World, chunks: Vec<Chunk>) {
    world.resource_scope(|world, work: Mut<Work>| {
        for chunk in chunks {
            if !world.resource::<Mirrors>()[work.active()].chunks.contains_key(&chunk) {
                let entities = spawn_chunk(world, work.scene(), chunk);
                let mirror = &mut world.resource_mut::<Mirrors>().into_inner()[work.active()];
                mirror.chunks.insert(chunk, entities);
                mirror.oldest_first.push_back(chunk);
            }
        }
    });
}

fn spawn_chunk(world: &mut World, scene: &Scene, (column, row): Chunk) -> Vec<Entity> {
    fn spawn_with<Own: Bundle<Effect: bevy::ecs::bundle::NoBundleEffect>>(
        world: &mut World,
        tiles: Vec<Tile>,
        own: fn(Tile) -> Own,
    ) -> Vec<Entity> {
        world
            .spawn_batch(tiles.into_iter().map(|tile| {
                (Elevation(tile.elevation), Obstacle(tile.wall), Road(tile.roads), own(tile))
            }))
            .collect()
    }
    let (left, top, last) = (i64::from(column * SIDE), i64::from(row * SIDE), i64::from(SIDE) - 1);
    let cells =
        pathscope::map::shapes::rectangle(scene.map.size(), (left, top), (left + last, top + last));
    let tiles = cells.into_iter().map(|cell| scene.map.tile(cell)).collect();
    match scene.scenario {
        Scenario::Grid => spawn_with(world, tiles, |tile| Weight(tile.weight)),
        Scenario::Mountains => spawn_with(world, tiles, |_| ()),
        Scenario::Knight => spawn_with(world, tiles, |tile| Capacity(tile.capacity)),
        Scenario::Roads => spawn_with(world, tiles, |tile| Site(tile.place)),
    }
}
