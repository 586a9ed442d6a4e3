//! Generators keep their promises for every seed.

use rand::RngExt;
use strum::VariantArray;

use super::oracle;
use super::random::cases;
use crate::map::generate::{Obstacles, seeded};
use crate::map::shapes::fill;
use crate::map::{Cell, Layer, Place, Size};
use crate::scenario::*;

#[test]
fn a_generated_scene_has_free_connected_ends_and_repeats_from_its_seed() {
    for seed in 0..600 {
        let mut rng = seeded(seed);
        let longest = if seed % 5 == 0 { 4 } else { 30 };
        let size = Size::of(rng.random_range(1..=longest), rng.random_range(1..=longest));
        let (scenario, obstacles) =
            (Scenario::VARIANTS[seed as usize % 4], Obstacles::VARIANTS[seed as usize / 4 % 6]);
        let recipe = Recipe { scenario, size, seed, obstacles };
        let scene = recipe.scene();
        let (start, goal) = (scene.start.unwrap(), scene.goal.unwrap());
        let graph = Graph::new(&scene).unwrap();
        assert!(graph.check_end(start).is_ok(), "{recipe:?}");
        // The oracle does not look for water, which has tests of its own.
        let walls = Layer::from_fn(size, |cell| graph.blocked(cell).is_some());
        let rules = Rules { sea_level: Some(-1e9), ..scene.rules };
        let walled = Scene { map: scene.map.clone().with_walls(walls), rules, ..scene.clone() };
        assert!(oracle::sums(&walled, start, |_, _, _| 1.0).contains_key(&goal), "{recipe:?}");
        assert_eq!(recipe.scene(), scene);
    }
}

#[test]
fn obstacles_added_to_any_scene_keep_its_ends_free_and_connected() {
    for case in cases(120, 20) {
        let mut scene = Scene { start: Some(case.start), goal: Some(case.goal), ..case.scene };
        let is_connected =
            |scene: &Scene| oracle::sums(scene, case.start, |_, _, _| 1.0).contains_key(&case.goal);
        let was_connected = is_connected(&scene);
        scene.add_obstacles(Obstacles::VARIANTS[case.seed as usize / 4 % 6], case.seed);
        assert_eq!(is_connected(&scene), was_connected, "seed {}", case.seed);
        scene.add_blocks(20, case.seed);
        assert!(scene.stops().all(|stop| !scene.map.walls()[stop]));
    }
}

#[test]
fn the_board_has_one_shape_that_encloses_nothing() {
    for seed in 0..300 {
        let map = Scene::board(seed).map;
        let wall = map.size().cells().find(|&cell| map.walls()[cell]).unwrap();
        assert_eq!(fill(&map, Cell::new(0, 0)).len() + fill(&map, wall).len(), 64);
    }
}

#[test]
fn default_maps_are_as_documented() {
    let knight = Recipe::new(Scenario::Knight).scene();
    assert_eq!((knight.start, knight.goal), (Some(Cell::new(1, 2)), Some(Cell::new(8, 7))));
    assert!(
        knight
            .map
            .capacity()
            .unwrap()
            .values()
            .iter()
            .all(|capacity| capacity % 2 == 0 && *capacity <= 28)
    );

    for side in [10, 100] {
        let map = Recipe { size: Size::of(side, side), ..Recipe::new(Scenario::Roads) }.scene().map;
        assert!(
            Place::VARIANTS.iter().all(|&place| map
                .places()
                .unwrap()
                .values()
                .contains(&Some(place)))
        );
        assert!(map.walls().values().contains(&true));
    }
    let heights = Recipe::new(Scenario::Mountains).scene().map.elevation().unwrap().clone();
    assert!(
        heights.iter().any(|&height| height < 0.0) && heights.iter().any(|&height| height > 1500.0)
    );
}
