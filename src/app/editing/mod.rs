//! Edits: from the pointer and from panels, through the tile entities, into the map.

mod amendments;
mod chunks;
mod pointer;
mod tiles;
mod tools;
mod walls;

use bevy::prelude::*;

pub use pointer::Gesture;
pub use tools::{Material, Paint, Tool, Toolbox};

#[cfg(test)]
pub use {chunks::Mirrors, tiles::TileParts};

use super::{Frame, Stage};

pub fn plugin(app: &mut App) {
    let queue = (
        walls::queue_strokes,
        walls::queue_random_blocks,
        walls::queue_random_shapes,
        walls::paint_in_bulk,
    );
    let tiles = (
        queue.chain(),
        chunks::follow_map,
        chunks::spawn_where_edited,
        tiles::paint,
        tiles::commit,
        amendments::end_gesture,
        chunks::spawn_a_few,
    );
    app.init_resource::<Toolbox>()
        .init_resource::<Gesture>()
        .init_resource::<chunks::Mirrors>()
        .init_resource::<chunks::Retired>()
        .init_resource::<tiles::Edits>()
        .add_systems(Frame, pointer::read_pointer.in_set(Stage::Pointer))
        .add_systems(Frame, amendments::amend.in_set(Stage::Documents))
        .add_systems(Frame, tiles.chain().in_set(Stage::Tiles));
}
