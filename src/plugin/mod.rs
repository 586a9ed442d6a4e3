//! A Bevy plugin that finds routes on grids and walks entities along them. It draws nothing.
//!
//! Spawn a [`NavGrid`]. Give an entity a [`Destination`], and it receives a [`Plan`]; give it a
//! [`WalkSpeed`] too, and it walks there. An [`Obstacle`] blocks the cells that it covers. With
//! [`Vision`] a unit knows only what it has seen, and a crowd [`Follows`] one [`FlowGoal`].

mod crowd;
mod damage;
mod flow;
mod grid;
mod obstacle;
mod planning;
mod review;
mod unit;
mod vision;
mod walking;

#[cfg(test)]
mod tests;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;

pub use self::crowd::Follows;
pub use self::flow::{Flow, FlowGoal};
pub use self::grid::{NavGrid, OnGrid};
pub use self::obstacle::Obstacle;
pub use self::planning::SearchBudget;
pub use self::unit::{Destination, GridPosition, NoPath, Plan, RouteProgress, UnitSize, WalkSpeed};
pub use self::vision::{Belief, Vision};
pub use crate::map::{Cell, Map, Size};

/// Adds the [`PathscopeSystems`]. It needs Bevy's `Time`, which `MinimalPlugins` has.
pub struct PathscopePlugin;

/// The plugin's systems, which run in `Update`. Edit before them, and read their results after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PathscopeSystems;

impl Plugin for PathscopePlugin {
    fn build(&self, app: &mut App) {
        let edit = (obstacle::place, grid::take_edits).chain();
        let plan = (vision::look, review::review, planning::plan, flow::refresh).chain();
        let walk = (walking::walk, crowd::advance, walking::place_in_world).chain();
        app.init_resource::<SearchBudget>()
            .init_resource::<planning::Queue>()
            .add_observer(unit::forget_plan)
            .add_systems(Update, (edit, plan, walk).chain().in_set(PathscopeSystems));
    }
}
