//! Lets a system change the tiles of the open map by their cells.

use crate::map::{Cell, Roads, Tile};
use crate::scenario::Scene;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::components::{Capacity, Elevation, Friction, Obstacle, Road, Weight, tile_bundle};
use super::index::TileIndexes;
use super::{MOST_EDITED, UNDO_LABEL};
use crate::app::workspace::Work;

/// A change to one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Builds or removes the wall.
    Wall(bool),
    Elevation(f32),
    Weight(f32),
    Friction(f32),
    Capacity(u32),
    /// Lays or removes some of the roads that start here.
    Road(Roads, bool),
}

impl Paint {
    fn on_entity(self, mut tile: EntityCommands) {
        match self {
            Self::Wall(is_wall) => _ = tile.insert(Obstacle(is_wall)),
            Self::Elevation(metres) => _ = tile.insert(Elevation(metres)),
            Self::Weight(weight) => _ = tile.insert((Weight(weight), Obstacle(false))),
            Self::Friction(friction) => _ = tile.insert(Friction(friction)),
            Self::Capacity(capacity) => _ = tile.insert((Capacity(capacity), Obstacle(false))),
            Self::Road(roads, is_laid) => {
                tile.entry::<Road>().and_modify(move |mut own| own.0 = own.0.with(roads, is_laid));
            }
        }
    }

    fn on_value(self, tile: Tile) -> Tile {
        match self {
            Self::Wall(wall) => Tile { wall, ..tile },
            Self::Elevation(elevation) => Tile { elevation, ..tile },
            Self::Weight(weight) => Tile { wall: false, weight, ..tile },
            Self::Friction(friction) => Tile { friction, ..tile },
            Self::Capacity(capacity) => Tile { wall: false, capacity, ..tile },
            Self::Road(roads, is_laid) => Tile { roads: tile.roads.with(roads, is_laid), ..tile },
        }
    }
}

#[derive(SystemParam)]
pub struct TileEditor<'w, 's> {
    commands: Commands<'w, 's>,
    indexes: ResMut<'w, TileIndexes>,
    work: ResMut<'w, Work>,
}

impl TileEditor<'_, '_> {
    /// The open scene. It has this frame's edits only once they are committed.
    pub fn scene(&self) -> &Scene {
        self.work.scene()
    }

    /// The entity of a cell on the map. One that has not been spawned yet is spawned now.
    pub fn tile(&mut self, cell: Cell) -> Option<EntityCommands<'_>> {
        let slot = self.work.active();
        let index = self.indexes[slot].as_mut().filter(|index| index.map.size().contains(cell))?;
        let spawn = || self.commands.spawn(tile_bundle(slot, cell, index.map.tile(cell))).id();
        let entity = *index.entities.entry(cell).or_insert_with(spawn);
        Some(self.commands.entity(entity))
    }

    /// Gives each of some cells its paint, if it has one.
    pub fn paint(&mut self, cells: &[Cell], mut paint_of: impl FnMut(Cell) -> Option<Paint>) {
        let size = self.scene().map.size();
        let on_map = cells.iter().filter(|&&cell| size.contains(cell));
        let paints = on_map.filter_map(|&cell| Some((cell, paint_of(cell)?)));
        if cells.len() > MOST_EDITED {
            return self.work.document_mut().edit(UNDO_LABEL, |Scene { map, .. }| {
                paints.for_each(|(cell, paint)| map.set_tile(cell, paint.on_value(map.tile(cell))));
            });
        }
        for (cell, paint) in paints {
            if let Some(tile) = self.tile(cell) {
                paint.on_entity(tile);
            }
        }
    }
}
