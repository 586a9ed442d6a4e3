//! Tiles are entities, and their components are the way to edit a map.
//!
//! Any system may change a tile's [`Elevation`], [`Obstacle`], [`Road`], [`Weight`], [`Friction`]
//! or [`Capacity`]. [`commit`] carries the change into the flat `Map` that the searches read, as a
//! step that can be undone, and [`follow`] carries every other change of the map back.

mod commit;
mod components;
mod editor;
mod follow;
mod index;

use bevy::prelude::*;

pub use commit::CommitTiles;
pub use components::Obstacle;
pub use editor::{Paint, TileEditor};
pub use follow::FollowTiles;

#[cfg(test)]
pub use {
    components::{Elevation, Road, TileData, TilePosition},
    index::TileIndexes,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<index::TileIndexes>().add_plugins((commit::plugin, follow::plugin));
}

/// What undo calls an edit of tiles.
const UNDO_LABEL: &str = "drawing";
/// An edit of more cells goes straight to the map, and the entities follow it.
const MOST_EDITED: usize = 100_000;
