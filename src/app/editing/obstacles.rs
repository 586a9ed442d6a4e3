//! Turns random tiles into obstacles.

use bevy::prelude::*;

use crate::app::tiles::{Obstacle, TileEditor};

/// With the seed that places them.
#[derive(Message, Clone, Copy)]
pub enum AddObstacles {
    Blocks(u64),
    /// T, L and I shapes.
    Shapes(u64),
}

pub fn add_obstacles(mut requests: MessageReader<AddObstacles>, mut tiles: TileEditor) {
    for &request in requests.read() {
        // The generators keep clear of the ends, and the commands share them.
        let mut planned = tiles.scene().clone();
        let count = (planned.map.size().area() / 400).clamp(1, 2500);
        match request {
            AddObstacles::Blocks(seed) => planned.add_blocks(count, seed),
            AddObstacles::Shapes(seed) => planned.add_shapes(count, seed),
        }
        let area = planned.map.size().area();
        for cell in planned.map.differences(&tiles.scene().map, area).into_iter().flatten() {
            if let Some(mut tile) = tiles.tile(cell) {
                tile.insert(Obstacle(true));
            }
        }
    }
}
