//! What a tile entity holds.
//!
//! With a summary tick, Bevy knows at once that none of a million components has changed.

use crate::document::Slot;
use crate::map::{Cell, Roads, Tile, is_weight};
use bevy::ecs::bundle::NoBundleEffect;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

/// Which open map a tile belongs to, and where.
#[derive(Component, Clone, Copy)]
#[component(immutable)]
pub struct TilePosition {
    pub slot: Slot,
    pub cell: Cell,
}

/// Metres above sea level, or NaN for no data.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(summary_tick)]
pub struct Elevation(pub f32);

/// Whether the tile is a wall. It is a value and not a marker, so that a stroke moves no entity
/// between tables.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(summary_tick)]
pub struct Obstacle(pub bool);

/// The roads that leave eastward and southward.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(summary_tick)]
pub struct Road(pub Roads);

/// How many times dearer than open ground the tile is, on a grid: any finite number from 0 up.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(summary_tick)]
pub struct Weight(pub f32);

/// What multiplies the cost of crossing the tile, on mountains, or NaN if it cannot be crossed.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(summary_tick)]
pub struct Friction(pub f32);

/// The tile's capacity, on a knight's board.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(summary_tick)]
pub struct Capacity(pub u32);

pub fn tile_bundle(slot: Slot, cell: Cell, tile: Tile) -> impl Bundle<Effect: NoBundleEffect> {
    (
        TilePosition { slot, cell },
        Elevation(tile.elevation),
        Obstacle(tile.wall),
        Road(tile.roads),
        Weight(tile.weight),
        Friction(tile.friction),
        Capacity(tile.capacity),
    )
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct TileData {
    elevation: &'static mut Elevation,
    obstacle: &'static mut Obstacle,
    road: &'static mut Road,
    weight: &'static mut Weight,
    friction: &'static mut Friction,
    capacity: &'static mut Capacity,
}

impl TileDataReadOnlyItem<'_, '_> {
    /// The tile as a map can hold it. What has no component comes from `rest`.
    pub fn read(&self, rest: Tile) -> Tile {
        let Elevation(elevation) = *self.elevation;
        let Weight(weight) = *self.weight;
        Tile {
            elevation: if elevation.is_infinite() { f32::NAN } else { elevation },
            wall: self.obstacle.0,
            roads: self.road.0,
            weight: if is_weight(weight) { weight } else { rest.weight },
            friction: if is_weight(self.friction.0) { self.friction.0 } else { f32::NAN },
            capacity: self.capacity.0.min(Tile::MAX_CAPACITY),
            ..rest
        }
    }
}

impl TileDataItem<'_, '_> {
    pub fn write(&mut self, tile: Tile) {
        self.elevation.set_if_neq(Elevation(tile.elevation));
        self.obstacle.set_if_neq(Obstacle(tile.wall));
        self.road.set_if_neq(Road(tile.roads));
        self.weight.set_if_neq(Weight(tile.weight));
        self.friction.set_if_neq(Friction(tile.friction));
        self.capacity.set_if_neq(Capacity(tile.capacity));
    }
}
