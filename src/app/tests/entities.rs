//! Systems that are not ours edit the scene through its entities.

use crate::document::Slot;
use crate::map::{Cell, Layer, Roads};
use crate::scenario::{CostModel, Scenario, Scene};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::rig::{Rig, blank};
use crate::app::editing::{AddObstacles, ClearMap};
use crate::app::ends::{End, OnCell};
use crate::app::tiles::{Elevation, Obstacle, Road, TileEditor, TilePosition};
use crate::app::workspace::{History, Show};

/// Adds a system to `Update` for one frame. Gives the route's cost before its edit and after it,
/// having checked that the edit is one step of the history.
fn costs_around<Marker>(scene: Scene, system: impl IntoSystem<(), (), Marker>) -> [f64; 2] {
    let mut rig = Rig::showing(scene.clone());
    let before = rig.finish().unwrap().cost;
    rig.app.add_systems(Update, system.run_if(run_once));
    rig.settle();
    let (after, edited) = (rig.finish().unwrap().cost, rig.scene().clone());

    rig.act(History::Undo);
    assert_eq!((rig.finish().unwrap().cost, rig.scene()), (before, &scene));
    assert_eq!(rig.check_tiles(), scene.map.size().area());
    rig.act(History::Redo);
    assert_eq!((rig.finish().unwrap().cost, rig.scene()), (after, &edited));
    rig.check_tiles();
    [before, after]
}

#[test]
fn an_obstacle_set_by_any_system_is_searched_around_and_undone() {
    fn wall(mut tiles: Query<(&TilePosition, &mut Obstacle)>) {
        for (TilePosition { slot, cell }, mut obstacle) in &mut tiles {
            if *slot == Slot::Grid && cell.x == 2 && cell.y < 3 {
                obstacle.0 = true;
            }
        }
    }
    let scene = Scene { goal: Some(Cell::new(4, 0)), ..blank(Scenario::Grid, 5, 5) };
    assert_eq!(costs_around(scene, wall), [4.0, 4.0 + 2.0 * 3.0]);
}

#[test]
fn an_elevation_set_by_any_system_is_climbed_and_undone() {
    fn ridge(mut tiles: Query<(&TilePosition, &mut Elevation)>) {
        for (TilePosition { slot, cell }, mut elevation) in &mut tiles {
            if *slot == Slot::Mountains && cell.x == 2 {
                elevation.0 += 7.0;
            }
        }
    }
    let mut scene = blank(Scenario::Mountains, 5, 1);
    scene.map = scene.map.clone().with_elevation(Layer::filled(scene.map.size(), 100.0));
    scene.rules.cost = Some(CostModel::Classic);
    let [level, over_the_ridge] = costs_around(scene, ridge);
    assert_eq!(over_the_ridge - level, 20.0 * (7.0 + 7.0));
}

#[test]
fn a_road_inserted_by_any_system_is_reused_and_undone() {
    fn pave(mut commands: Commands, tiles: Query<(Entity, &TilePosition)>) {
        for (entity, TilePosition { slot, cell }) in &tiles {
            if *slot == Slot::SmallRoads && cell.y == 0 && cell.x < 3 {
                commands.entity(entity).insert(Road(Roads::EAST));
            }
        }
    }
    assert_eq!(costs_around(blank(Scenario::Roads, 6, 4), pave), [8.0, 5.0]);
}

#[test]
fn an_end_moved_or_spawned_by_any_system_is_routed_to_and_undone() {
    fn detour(mut commands: Commands, mut ends: Query<(&End, &mut OnCell)>) {
        commands.spawn((End::Via(0), OnCell(Cell::new(0, 4))));
        for (_, mut cell) in ends.iter_mut().filter(|(end, _)| **end == End::Goal) {
            cell.0 = Cell::new(2, 0);
        }
    }
    assert_eq!(costs_around(blank(Scenario::Grid, 5, 5), detour), [8.0, 4.0 + 6.0]);
}

#[test]
fn a_tile_of_a_map_that_is_not_shown_edits_that_map() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 4, 4));
    rig.act(Show::Slot(Slot::Knight));
    let wall = |mut tiles: Query<(&TilePosition, &mut Obstacle)>| {
        for (TilePosition { slot, cell }, mut obstacle) in &mut tiles {
            obstacle.0 |= *slot == Slot::Grid && *cell == Cell::new(1, 2);
        }
    };
    rig.app.world_mut().run_system_once(wall).unwrap();
    rig.settle();
    assert_eq!(rig.walls(), []);
    rig.act(Show::Slot(Slot::Grid));
    assert_eq!(rig.walls(), [Cell::new(1, 2)]);
}

#[test]
fn a_map_too_large_for_all_its_tiles_spawns_those_that_are_edited() {
    let mut rig =
        Rig::showing(Scene { goal: Some(Cell::new(2, 0)), ..blank(Scenario::Grid, 1100, 1000) });
    let wall =
        |mut tiles: TileEditor| _ = tiles.tile(Cell::new(1, 0)).unwrap().insert(Obstacle(true));
    rig.app.world_mut().run_system_once(wall).unwrap();
    assert_eq!((rig.finish().unwrap().cost, rig.check_tiles()), (4.0, 1));
}

#[test]
fn tiles_edited_in_the_frame_that_clears_the_map_stay_equal_to_it() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 30, 30));
    rig.act(AddObstacles::Blocks(1));
    let cleared = rig.walls();
    rig.send(AddObstacles::Shapes(2));
    rig.act(ClearMap);
    assert!(!cleared.is_empty() && cleared.iter().all(|cell| !rig.walls().contains(cell)));
    assert_eq!(rig.check_tiles(), 900);
}
