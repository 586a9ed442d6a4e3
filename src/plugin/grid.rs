//! The map that units walk on, and the graphs that follow its edits.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Vec2, Vec3};
use bevy_transform::components::Transform;

use super::damage::Damage;
use super::obstacle::Obstacles;
use crate::map::{Cell, Map, Tile};
use crate::scenario::{Graph, Moves, RuleError, Rules, Scenario, Scene};

/// A map of walls and weights. Its edits take effect when the plugin's systems next run.
#[derive(Component)]
pub struct NavGrid {
    /// No two grids share it, so that a unit notices when another takes this one's place.
    pub(super) id: u64,
    /// The map without its obstacles.
    terrain: Map,
    map: Map,
    pub(super) obstacles: Obstacles,
    rules: Rules,
    world_from_grid: Affine3A,
    /// The map that the graphs are of.
    pub(super) prepared_map: Map,
    /// By the size of the units that use them.
    graphs: BTreeMap<u32, Prepared>,
    /// Whether the map changed in this frame.
    pub(super) was_edited: bool,
}

pub(super) struct Prepared {
    pub graph: Result<Graph, RuleError>,
    /// What this frame's edits did.
    pub damage: Option<Damage>,
}

impl NavGrid {
    /// A grid with eight moves that cut no corner. Each cell is 1 wide, the top left corner is at
    /// the origin, and the rows run down the y axis.
    pub fn new(map: Map) -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self {
            id: ISSUED.fetch_add(1, Relaxed),
            terrain: map.clone(),
            prepared_map: map.clone(),
            map,
            obstacles: Obstacles::default(),
            rules: Rules { moves: Moves::Eight, ..Rules::new(Scenario::Grid) },
            world_from_grid: Affine3A::IDENTITY,
            graphs: BTreeMap::new(),
            was_edited: false,
        }
    }

    /// The same with other rules. Each unit's own [`UnitSize`](super::UnitSize) replaces theirs.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, world_from_grid: self.world_from_grid, ..Self::new(self.terrain) }
    }

    /// The same placed in the world. The translation is the top left corner and the scale is a
    /// cell's size. A quarter turn back about x lays it on a 3D game's ground.
    pub fn with_transform(self, mut transform: Transform) -> Self {
        // The z axis is then the map's unit normal.
        transform.scale.z = 1.0;
        Self { world_from_grid: transform.compute_affine(), ..self }
    }

    /// The map, on which obstacles are walls.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Builds or removes a wall. A cell off the map is ignored.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        self.edit(cell, |tile| Tile { wall, ..tile });
    }

    /// Changes what it costs to cross a cell. A cell off the map is ignored.
    pub fn set_weight(&mut self, cell: Cell, weight: f32) {
        self.edit(cell, |tile| Tile { weight, ..tile });
    }

    /// Replaces the map under the obstacles. Only the cells that differ count as edits.
    pub fn set_map(&mut self, map: Map) {
        if map.size() != self.map.size() || map.georeference != self.map.georeference {
            let Self { rules, world_from_grid, .. } = *self;
            *self = Self { rules, world_from_grid, ..Self::new(map) };
            return;
        }
        self.map = map.clone();
        self.terrain = map;
        self.obstacles.covered().for_each(|cell| self.map.set_wall(cell, true));
    }

    /// The cell at a point of the world, if that is over the map.
    pub fn cell_at(&self, world: Vec3) -> Option<Cell> {
        let place = self.world_from_grid.inverse().transform_point3(world);
        let [x, y] = [place.x, -place.y].map(f32::floor);
        self.map.size().cell(x as i64, y as i64).filter(|_| place.is_finite())
    }

    /// The middle of a cell in the world.
    pub fn centre_of(&self, cell: Cell) -> Vec3 {
        self.world_from_grid.transform_point3(Vec3::new(
            cell.x as f32 + 0.5,
            -(cell.y as f32) - 0.5,
            0.0,
        ))
    }

    /// Moves a point of the world, parallel to the map, to so many columns and rows from its corner.
    pub(super) fn moved_to(&self, world: Vec3, place: Vec2) -> Vec3 {
        let normal = Vec3::from(self.world_from_grid.z_axis);
        let on_map = self.world_from_grid.transform_point3(Vec3::new(place.x, -place.y, 0.0));
        on_map + normal * (world - on_map).dot(normal)
    }

    pub(super) fn scene(&self, map: Map, unit_size: u32) -> Scene {
        Scene { rules: Rules { unit_size, ..self.rules }, ..Scene::new(Scenario::Grid, map) }
    }

    /// The graph for units of one size, which is made when it is first wanted.
    pub(super) fn prepared(&mut self, unit_size: u32) -> &Prepared {
        if !self.graphs.contains_key(&unit_size) {
            let graph = Graph::new(&self.scene(self.prepared_map.clone(), unit_size));
            self.graphs.insert(unit_size, Prepared { graph, damage: None });
        }
        &self.graphs[&unit_size]
    }

    /// Works out a cell again from its terrain and its obstacles.
    pub(super) fn refresh(&mut self, cell: Cell) {
        let tile = self.terrain.tile(cell);
        self.map.set_tile(cell, Tile { wall: tile.wall || self.obstacles.covers(cell), ..tile });
    }

    fn edit(&mut self, cell: Cell, change: impl FnOnce(Tile) -> Tile) {
        if self.map.size().contains(cell) {
            self.terrain.set_tile(cell, change(self.terrain.tile(cell)));
            self.refresh(cell);
        }
    }

    fn take_edits(&mut self) {
        let before = std::mem::replace(&mut self.prepared_map, self.map.clone());
        self.was_edited = before != self.map;
        for (unit_size, Prepared { mut graph, .. }) in std::mem::take(&mut self.graphs) {
            let mut damage = None;
            if self.was_edited {
                damage = Some(Damage::between(&before, &self.map, unit_size));
                graph = match graph {
                    Ok(mut graph) => graph.update(&before, &self.map).map(|()| graph),
                    Err(_) => Graph::new(&self.scene(self.map.clone(), unit_size)),
                };
            }
            self.graphs.insert(unit_size, Prepared { graph, damage });
        }
    }
}

pub(super) fn take_edits(grids: Query<&mut NavGrid>) {
    for mut grid in grids {
        grid.bypass_change_detection().take_edits();
    }
}

/// Which [`NavGrid`] a unit, an obstacle or a flow's goal is on. It is needed only where there are
/// several.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnGrid(pub Entity);

#[derive(SystemParam)]
pub(super) struct Grids<'w, 's>(pub Query<'w, 's, (Entity, &'static mut NavGrid)>);

impl Grids<'_, '_> {
    /// The grid that is named, or else the only one.
    pub fn get(&mut self, on: Option<&OnGrid>) -> Option<Mut<'_, NavGrid>> {
        let (_, grid) = match on {
            Some(on) => self.0.get_mut(on.0).ok()?,
            None => self.0.single_mut().ok()?,
        };
        Some(grid)
    }
}
