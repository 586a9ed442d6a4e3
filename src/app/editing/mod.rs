//! The tools. Each is a system that changes the components of tiles.

mod obstacles;
mod painting;
mod picks;
mod pointer;
mod preview;
mod roads;
mod terrain;
mod tools;

use bevy::prelude::*;

pub use obstacles::AddObstacles;
pub use painting::{ClearMap, PaintCells};
pub use picks::PickCell;
pub use roads::BuildRoad;
pub use tools::{Material, Tool, Toolbox};

use crate::app::ends::EndSystems;
use crate::app::schedule::AppSystems;

pub fn plugin(app: &mut App) {
    let edits = (
        painting::paint_strokes,
        terrain::sculpt,
        painting::paint_cells,
        obstacles::add_obstacles,
        painting::clear_map,
        roads::build_road,
        picks::set_estimates,
        picks::run_to_cell,
    );
    app.add_plugins((tools::plugin, pointer::plugin, preview::plugin))
        .add_message::<PaintCells>()
        .add_message::<PickCell>()
        .add_message::<ClearMap>()
        .add_message::<AddObstacles>()
        .add_message::<BuildRoad>()
        .add_systems(Update, edits.chain().in_set(AppSystems::Edit).after(EndSystems));
}
