//! The maps and queries.

use pathscope::map::generate::{Obstacles, random_cell, seeded};
use pathscope::map::{Cell, Layer, Size};
use pathscope::scenario::{Corners, CostModel, Graph, Moves, Recipe, Scenario, Scene, Water};
use pathscope::search::Algorithm::{self, Astar, Auto, Dijkstra};

pub struct Workload {
    pub name: &'static str,
    pub scene: Scene,
    pub algorithm: Algorithm,
    pub queries: Vec<(Cell, Cell)>,
}

const SIDE: u32 = 1000;

fn generated(scenario: Scenario, obstacles: Obstacles) -> Scene {
    Recipe { scenario, size: Size::of(SIDE, SIDE), seed: 7, obstacles }.scene()
}

fn eight_way(obstacles: Obstacles, corners: Corners) -> Scene {
    let mut scene = generated(Scenario::Grid, obstacles);
    (scene.rules.moves, scene.rules.corners) = (Moves::Eight, corners);
    scene
}

fn weighted() -> Scene {
    let scene = eight_way(Obstacles::Blocks, Corners::Strict);
    let weights = Layer::from_fn(scene.map.size(), |cell| {
        (1 + (cell.x / 23 * 7 + cell.y / 17 * 5) % 9) as f32
    });
    Scene { map: scene.map.clone().with_weights(weights), ..scene }
}

/// About half of all queries have no path.
fn divided() -> Scene {
    let mut scene = eight_way(Obstacles::Blocks, Corners::Strict);
    (0..SIDE).for_each(|y| scene.map.set_wall(Cell::new(SIDE / 2, y), true));
    scene
}

fn terrain(cost: CostModel) -> Scene {
    let mut scene = generated(Scenario::Mountains, Obstacles::None);
    scene.rules.cost = Some(cost);
    // The peers know nothing of lakes, corners or cliffs.
    scene.rules.water = Water::None;
    scene.rules.sea_level = Some(0.0);
    scene.rules.corners = Corners::Squeeze;
    scene.rules.max_grade = (cost == CostModel::Ground).then_some(90.0);
    let whole = scene.map.elevation().expect("terrain has elevations");
    let fraction = |cell: Cell| ((cell.x * 7 + cell.y * 13) % 10) as f32 / 10.0 + 0.05;
    let heights = Layer::from_fn(whole.size(), |cell| {
        whole[cell] + if cost == CostModel::Classic { 0.0 } else { fraction(cell) }
    });
    Scene { map: scene.map.clone().with_elevation(heights), ..scene }
}

/// A name, a scene, and each algorithm with its number of queries.
type Row = (&'static str, fn() -> Scene, &'static [(Algorithm, usize)]);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("Grid, blocks", || eight_way(Obstacles::Blocks, Corners::Strict), &[(Dijkstra, 10), (Astar, 50), (Auto, 200)]),
    ("Grid, chambers", || eight_way(Obstacles::Chambers, Corners::Strict), &[(Auto, 50)]),
    ("Grid, shapes, `squeeze`", || eight_way(Obstacles::Shapes, Corners::Squeeze), &[(Auto, 200)]),
    ("Grid, blocks, 4-way", || generated(Scenario::Grid, Obstacles::Blocks), &[(Dijkstra, 10), (Auto, 200)]),
    ("Grid, weighted", weighted, &[(Dijkstra, 10), (Auto, 10)]),
    ("Grid, cut in two", divided, &[(Auto, 50)]),
    ("Mountains, `classic`", || terrain(CostModel::Classic), &[(Dijkstra, 10), (Auto, 30)]),
    ("Mountains, `ground`", || terrain(CostModel::Ground), &[(Dijkstra, 10), (Auto, 20)]),
    ("Mountains, `hiking`", || terrain(CostModel::Hiking), &[(Dijkstra, 10), (Auto, 20)]),
    ("Knight", || generated(Scenario::Knight, Obstacles::None), &[(Auto, 10)]),
    ("Roads, lakes", || generated(Scenario::Roads, Obstacles::None), &[(Auto, 100)]),
    ("Roads, blocks", || generated(Scenario::Roads, Obstacles::Blocks), &[(Auto, 100)]),
];

pub fn all() -> impl Iterator<Item = Workload> {
    ROWS.iter().flat_map(|&(name, make, runs)| {
        let (scene, mut rng) = (make(), seeded(1));
        let graph = Graph::new(&scene).expect("the rules are valid");
        let mut end =
            move || graph.nearest_free(random_cell(&mut rng, graph.size())).expect("a free cell");
        runs.iter().map(move |&(algorithm, count)| {
            let queries = (0..count).map(|_| (end(), end())).collect();
            Workload { name, scene: scene.clone(), algorithm, queries }
        })
    })
}
