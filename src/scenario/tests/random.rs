//! Small random scenes under random rules.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use strum::VariantArray;

use crate::map::generate::{Random, random_cell, seeded};
use crate::map::{Cell, Georeference, Layer, Map, Roads, Size, Unit};
use crate::scenario::*;
use crate::search::*;

pub struct Case {
    pub scene: Scene,
    pub graph: Graph,
    pub start: Cell,
    pub goal: Cell,
    pub rng: Random,
    pub seed: u64,
}

impl Case {
    /// With random ends, unless no cell is free.
    fn new(scene: Scene, mut rng: Random, seed: u64) -> Option<Self> {
        let graph = Graph::new(&scene).unwrap();
        let [start, goal] =
            [(); 2].map(|()| graph.nearest_free(random_cell(&mut rng, scene.map.size())));
        Some(Self { start: start?, goal: goal?, scene, graph, rng, seed })
    }

    /// Every algorithm that applies and can be watched, but those that would repeat themselves for long.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        let most_cells = |algorithm| match algorithm {
            Algorithm::Ida | Algorithm::Iddfs => 9,
            Algorithm::BellmanFord => 150,
            _ => usize::MAX,
        };
        self.scene
            .scenario
            .algorithms()
            .iter()
            .copied()
            .filter(|&algorithm| self.graph.refusal(algorithm).is_none())
            .filter(|&algorithm| self.graph.size().area() <= most_cells(algorithm))
            .collect()
    }

    /// The algorithm with any heuristic, weight, tie rule and neighbour order.
    pub fn any_method(&mut self, algorithm: Algorithm) -> Method {
        let rng = &mut self.rng;
        let mut order = Direction::VARIANTS.to_vec();
        order.shuffle(rng);
        let order = order
            .iter()
            .map(|direction| format!("{direction},"))
            .collect::<String>()
            .parse()
            .unwrap();
        Method {
            algorithm,
            heuristic: any(rng),
            weight: *[1.0, 1.0, 0.5, 2.5].choose(rng).unwrap(),
            reopen: rng.random(),
            ties: any(rng),
            order,
            smooth: false,
        }
    }
}

fn any<T: VariantArray + Copy>(rng: &mut Random) -> T {
    *T::VARIANTS.choose(rng).unwrap()
}

/// So many cases of each scenario, on maps up to so many cells a side.
pub fn cases(count: u64, longest_side: u32) -> impl Iterator<Item = Case> {
    (0..4 * count).filter_map(move |seed| {
        let mut rng = seeded(seed);
        let scene = scene(Scenario::VARIANTS[seed as usize % 4], longest_side, &mut rng);
        Case::new(scene, rng, seed)
    })
}

/// So many grids with real weights or a cell size, up to so many cells a side.
pub fn cost_rasters(count: u64, longest_side: u32) -> impl Iterator<Item = Case> {
    (0..count).filter_map(move |seed| {
        let mut rng = seeded(seed);
        let mut scene = scene(Scenario::Grid, longest_side, &mut rng);
        if rng.random_bool(0.85) {
            let weights = Layer::from_fn(scene.map.size(), |_| real_weight(seed, &mut rng));
            scene.map = scene.map.with_weights(weights);
        }
        match rng.random_range(0..4) {
            0 => scene.rules.cell_size = Some(rng.random_range(0.01..90.0)),
            1 | 2 => {
                scene.map.georeference = Some(georeference(&mut rng));
                scene.rules.diagonal = Diagonal::Sqrt2;
            }
            _ => {}
        }
        Case::new(scene, rng, seed)
    })
}

/// The seed decides what kind of raster it is for.
pub fn real_weight(seed: u64, rng: &mut Random) -> f32 {
    match seed % 9 {
        0 => rng.random_range(0.05..3.0),
        1 => rng.random_range(1.0..1000.0),
        2 => *[0.0, 0.0, 0.5, 2.0].choose(rng).unwrap(),
        3 => *[0.001, 0.0013, 1e6, 1e9].choose(rng).unwrap(),
        4 => rng.random_range(1e-12..1e-11),
        5 => rng.random_range(1e20..1e21),
        6 => f32::from_bits(rng.random_range(0..=f32::MAX.to_bits())),
        7 => *[0.0, 1e-44, 3e-44].choose(rng).unwrap(),
        // Many paths are then within 1e-4 of the best, and few within 1e-5.
        _ => rng.random_range(1.0..1.0005),
    }
}

fn scene(scenario: Scenario, longest_side: u32, rng: &mut Random) -> Scene {
    let size = Size::of(rng.random_range(1..=longest_side), rng.random_range(1..=longest_side));
    let density = *[0.0, 0.02, 0.15, 0.3, 0.4].choose(rng).unwrap();
    let mut map = Map::new(size).with_walls(Layer::from_fn(size, |_| rng.random_bool(density)));
    let mut rules = Rules {
        moves: any(rng),
        corners: any(rng),
        diagonal: any(rng),
        weights: any(rng),
        ..Rules::new(scenario)
    };
    match scenario {
        Scenario::Grid if rng.random_bool(0.6) => {}
        Scenario::Grid => {
            map = map.with_weights(Layer::from_fn(size, |_| rng.random_range(1..=9_u8).into()))
        }
        Scenario::Mountains => map = terrain(map, &mut rules, rng),
        Scenario::Knight => {
            let most = *[1, 14, 1_000_000_000].choose(rng).unwrap();
            map = map.with_capacity(Layer::from_fn(size, |_| rng.random_range(0..=most)));
        }
        Scenario::Roads => {
            map = map.with_roads(Layer::from_fn(size, |_| {
                Roads::new(rng.random_bool(0.3), rng.random_bool(0.3))
            }))
        }
    }
    if rules.moves == Moves::Sixteen {
        rules.diagonal = Diagonal::Sqrt2;
        rules.cost =
            rules.cost.map(|it| if it == CostModel::Classic { CostModel::Ground } else { it });
    }
    Scene { rules, ..Scene::new(scenario, map) }
}

fn terrain(mut map: Map, rules: &mut Rules, rng: &mut Random) -> Map {
    let (relief, is_whole) =
        (*[3.0_f32, 60.0, 4000.0, 900_000.0].choose(rng).unwrap(), rng.random());
    let heights =
        Layer::from_fn(map.size(), |_| match rng.random_range(-0.03..1.0) * relief + 1.0 {
            _ if rng.random_ratio(1, 50) => f32::NAN,
            // Never exactly sea level, since water has tests of its own.
            height if is_whole => height.abs().ceil().copysign(height),
            height => height,
        });
    let georeference = georeference(rng);
    map.georeference = rng.random_bool(0.7).then_some(georeference);
    (rules.water, rules.sea_level) = (Water::None, Some(0.0));
    rules.cost = Some(any(rng));
    rules.climb = *[20.0, 20.0, 0.0, 2.5, 300.0].choose(rng).unwrap();
    rules.max_grade = rng.random_bool(0.3).then(|| rng.random_range(5.0..70.0));
    if rng.random_bool(0.4) {
        let prices =
            *[&[0.5, 1.0, 2.5, 8.0][..], &[1.0, 300.0], &[0.0, 0.2, 1e7]].choose(rng).unwrap();
        let size = map.size();
        let friction = Layer::from_fn(size, |_| {
            if rng.random_ratio(1, 20) { f32::NAN } else { *prices.choose(rng).unwrap() }
        });
        let [barriers, trails] = [(); 2].map(|()| Layer::from_fn(size, |_| rng.random_bool(0.1)));
        map = map.with_friction(friction).with_barriers(barriers).with_trails(trails);
    }
    map.with_elevation(heights)
}

fn georeference(rng: &mut Random) -> Georeference {
    let kinds = [(Unit::Length(1.0), 30.0), (Unit::Length(0.3048), 50.0), (Unit::Degrees, 0.01)];
    let (unit, side) = *kinds.choose(rng).unwrap();
    Georeference {
        west: 5.0,
        north: 70.0,
        cell_width: side,
        cell_height: side * 0.8,
        unit,
        crs: None,
    }
}
