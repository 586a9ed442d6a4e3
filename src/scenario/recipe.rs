//! New scenes from a seed.

use super::graph::Graph;
use super::scenarios::Scenario;
use super::scene::Scene;
use crate::map::generate::{Obstacles, place_shape, place_shapes, random_block, seeded};
use crate::map::shapes::rectangle;
use crate::map::{Cell, Layer, Map, Size};
use crate::search::Algorithm;

/// All that decides a generated scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// What kind of map.
    pub scenario: Scenario,
    /// How large.
    pub size: Size,
    /// Where its random choices come from.
    pub seed: u64,
    /// The walls to add.
    pub obstacles: Obstacles,
}

impl Recipe {
    /// A scenario's usual size, with no walls added.
    pub fn new(scenario: Scenario) -> Self {
        let size = scenario.declaration().usual_size;
        Self { scenario, size, seed: 1, obstacles: Obstacles::None }
    }

    /// The scene, whose ends are connected.
    pub fn scene(self) -> Scene {
        let size = self.size;
        let map = (self.scenario.declaration().generate)(size, &mut seeded(self.seed));
        let mut scene = Scene { seed: self.seed, ..Scene::new(self.scenario, map) };
        if !scene.choose_ends() {
            // A map of a few cells can come out all water.
            let land = scene.map.elevation().map(|_| Layer::filled(size, 1.0));
            scene.map = scene.map.with_walls(Layer::filled(size, false)).with_elevation(land);
            scene.choose_ends();
        }
        scene.add_obstacles(self.obstacles, self.seed);
        scene
    }
}

impl Scene {
    /// The 8×8 board: 4-way A*, and one random T, L or I that encloses no free cell.
    pub fn board(seed: u64) -> Self {
        let (start, goal, mut rng) = (Cell::new(0, 0), Cell::new(7, 7), seeded(seed));
        let mut walls = Layer::filled(Size::of(8, 8), false);
        while !place_shape(&mut walls, &[start, goal], 5, &mut rng) {}
        let map = Map::new(walls.size()).with_walls(walls);
        Self {
            start: Some(start),
            goal: Some(goal),
            method: Algorithm::Astar.into(),
            seed,
            ..Self::new(Scenario::Grid, map)
        }
    }

    /// Sets the ends to two connected cells far apart. False if the map has no free cell.
    pub fn choose_ends(&mut self) -> bool {
        let size = self.map.size();
        let tenths = |x: u64, y: u64| {
            Cell::new(
                (u64::from(size.width()) * x / 10) as u32,
                (u64::from(size.height()) * y / 10) as u32,
            )
        };
        let (near_start, near_goal) = (tenths(1, 2), tenths(8, 7));
        let Ok(graph) = Graph::new(self) else { return false };
        let regions = graph.prepared.regions();
        let mainland = regions.as_ref().map(|regions| (regions, regions.largest()));
        let is_usable = |cell| {
            graph.blocked(cell).is_none()
                && mainland.is_none_or(|(regions, largest)| regions.of(cell) == largest)
        };
        self.start = size.nearest(near_start, is_usable);
        self.goal = self.start.zip(size.nearest(near_goal, is_usable)).and_then(|(start, goal)| {
            // Regions do not settle it for a knight, who can miss cells of an open board.
            let outcome = || graph.solve(start, goal, Algorithm::Auto).ok();
            let is_reached = self.scenario != Scenario::Knight || outcome()?.route.is_some();
            if is_reached { Some(goal) } else { graph.closest_reachable(start, near_goal) }
        });
        self.start.is_some()
    }

    /// Adds random walls that neither cover the stops nor cut them off from each other.
    pub fn add_obstacles(&mut self, obstacles: Obstacles, seed: u64) {
        if obstacles != Obstacles::None {
            let (mut walls, stops) = (self.map.walls().clone(), self.stops_on_map());
            obstacles.add(&mut walls, &stops, &mut seeded(seed));
            self.build_walls_leaving_a_way(walls);
        }
    }

    /// Adds so many random blocks, which never cover the stops.
    pub fn add_blocks(&mut self, count: usize, seed: u64) {
        let (stops, mut rng, size) = (self.stops_on_map(), seeded(seed), self.map.size());
        let cells = (0..count).flat_map(|_| random_block(size, &mut rng));
        cells.filter(|cell| !stops.contains(cell)).for_each(|cell| self.map.set_wall(cell, true));
    }

    /// Adds up to so many random T, L and I shapes, as [`Scene::add_obstacles`] does.
    pub fn add_shapes(&mut self, count: usize, seed: u64) {
        let (mut walls, stops) = (self.map.walls().clone(), self.stops_on_map());
        place_shapes(&mut walls, &stops, count, &mut seeded(seed));
        self.build_walls_leaving_a_way(walls);
    }

    fn stops_on_map(&self) -> Vec<Cell> {
        self.stops().filter(|&stop| self.map.size().contains(stop)).collect()
    }

    fn build_walls_leaving_a_way(&mut self, walls: Layer<bool>) {
        let way_through = |scene: &Self| {
            let stops: Vec<Cell> = scene.stops().collect();
            Graph::new(scene)
                .ok()?
                .journey(&stops, Algorithm::Auto.into(), &Default::default())
                .ok()?
                .whole
                .route
        };
        let before = self.clone();
        self.map = self.map.clone().with_walls(walls);
        if self.goal.is_some()
            && way_through(self).is_none()
            && let Some(way) = way_through(&before)
        {
            for pair in way.cells.windows(2) {
                // A move may need the cells beside it too.
                for cell in rectangle(self.map.size(), pair[0].into(), pair[1].into()) {
                    self.map.set_wall(cell, before.map.walls()[cell]);
                }
            }
        }
    }
}
