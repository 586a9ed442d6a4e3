//! Tile entities: what people edit. The flat map stays the truth, and edits are committed to it.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use pathscope::map::{Cell, Place, Roads, Tile};

use super::chunks::Mirrors;
use super::tools::Paint;
use crate::app::session::Work;

#[derive(Component)]
pub struct Elevation(pub f32);

/// Whether the tile is a wall. A value, not a marker: a stroke then moves no entity between tables,
/// and despawning a chunk cannot be taken for an edit.
#[derive(Component)]
pub struct Obstacle(pub bool);

#[derive(Component)]
pub struct Road(pub Roads);

#[derive(Component)]
pub struct Weight(pub u8);

#[derive(Component)]
pub struct Capacity(pub u32);

#[derive(Component)]
pub struct Site(pub Option<Place>);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct TileParts {
    elevation: &'static mut Elevation,
    obstacle: &'static mut Obstacle,
    road: &'static mut Road,
    weight: Option<&'static mut Weight>,
    capacity: Option<&'static mut Capacity>,
    site: Option<&'static mut Site>,
}

impl TilePartsItem<'_, '_> {
    /// The tile, taking what this scenario's entities lack from `rest`.
    pub fn read(&self, rest: Tile) -> Tile {
        Tile {
            elevation: self.elevation.0,
            wall: self.obstacle.0,
            roads: self.road.0,
            weight: self.weight.as_ref().map_or(rest.weight, |weight| weight.0),
            capacity: self.capacity.as_ref().map_or(rest.capacity, |capacity| capacity.0),
            place: self.site.as_ref().map_or(rest.place, |site| site.0),
        }
    }

    pub fn write(&mut self, tile: Tile) {
        (self.elevation.0, self.obstacle.0, self.road.0) = (tile.elevation, tile.wall, tile.roads);
        self.weight.iter_mut().for_each(|weight| weight.0 = tile.weight);
        self.capacity.iter_mut().for_each(|capacity| capacity.0 = tile.capacity);
        self.site.iter_mut().for_each(|site| site.0 = tile.place);
    }
}

/// This frame's edits of the open map.
#[derive(Resource, Default)]
pub struct Edits {
    pub queued: Vec<(Paint, Vec<Cell>)>,
    touched: Vec<(Cell, Entity)>,
    label: &'static str,
}

pub fn paint(
    mut edits: ResMut<Edits>,
    work: Res<Work>,
    mirrors: Res<Mirrors>,
    mut tiles: Query<TileParts>,
) {
    for (paint, cells) in std::mem::take(&mut edits.queued) {
        edits.label = paint.label();
        for (cell, entity) in
            cells.into_iter().filter_map(|cell| Some((cell, mirrors[work.active()].entity(cell)?)))
        {
            if let Ok(mut parts) = tiles.get_mut(entity) {
                parts.write(paint.apply(parts.read(Tile::default())));
                edits.touched.push((cell, entity));
            }
        }
    }
}

/// Carries the touched tiles into the map. The new version records undo and restarts the search.
pub fn commit(
    mut edits: ResMut<Edits>,
    mut work: ResMut<Work>,
    mut mirrors: ResMut<Mirrors>,
    mut tiles: Query<TileParts>,
) {
    if edits.touched.is_empty() {
        return;
    }
    work.document_mut().edit(edits.label, |scene| {
        for (cell, entity) in edits.touched.drain(..) {
            if let Ok(parts) = tiles.get_mut(entity) {
                scene.map.set_tile(cell, parts.read(scene.map.tile(cell)));
            }
        }
    });
    mirrors[work.active()].committed(work.document());
}
