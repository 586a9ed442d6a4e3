mod orders;
mod paths;
mod sheets;

use crate::formats;
use crate::map::generate::Obstacles;
use crate::map::typed::parse_cell;
use crate::map::{Cell, Layer, Size};
use crate::scenario::{Moves, Recipe, Scenario, Scene};

/// A* from B3 to F3 round a wall from D2 to D4, with diagonals of 1.4.
fn textbook() -> Scene {
    let bytes = include_bytes!("../../../assets/examples/textbook.json");
    let opened =
        formats::read_bytes("a.json".as_ref(), bytes, &Default::default(), &Default::default());
    opened.unwrap().scene
}

fn cells(names: &str, scene: &Scene) -> Vec<Cell> {
    names.split_whitespace().map(|name| parse_cell(name, &scene.map).unwrap()).collect()
}

/// Small boards of every scenario. Some grids have diagonals, and some weights.
fn boards() -> impl Iterator<Item = Scene> {
    (0..24).map(|seed| {
        let scenario =
            [Scenario::Mountains, Scenario::Knight, Scenario::Roads].get(seed as usize % 6);
        let scenario = scenario.copied().unwrap_or(Scenario::Grid);
        let size = Size::of(7, 6);
        let mut scene = Recipe { scenario, size, seed, obstacles: Obstacles::Scatter }.scene();
        if scenario == Scenario::Grid && seed % 2 == 1 {
            scene.rules.moves = Moves::Eight;
        }
        if seed % 6 == 5 {
            let unit = if seed > 12 { 0.7 } else { 1.0 };
            let weights = Layer::from_fn(size, |cell| unit * (1 + cell.x * cell.y % 3) as f32);
            scene.map = scene.map.with_weights(weights);
        }
        scene
    })
}
