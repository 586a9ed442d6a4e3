use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use strum::VariantArray;

use super::*;
use crate::map::{Layer, Place, Roads, Size, Tile};
use crate::scenario::{Corners, CostModel, Moves, Overlays, Recipe, Rules, Scene};
use crate::search::{Algorithm, Method};

fn written(scene: &Scene) -> String {
    let mut json = Vec::new();
    write_scene(&mut json, scene).unwrap();
    String::from_utf8(json).unwrap()
}

/// A scene with every layer, and every field away from its default.
pub(super) fn full_scene(scenario: Scenario, size: Size, rng: &mut Pcg64) -> Scene {
    let mut map = Map::new(size);
    let has_digits = matches!(scenario, Scenario::Knight | Scenario::Roads);
    for cell in size.cells() {
        let elevation = Some(f32::from_bits(rng.random())).filter(|any| any.is_finite());
        let tile = Tile {
            wall: rng.random(),
            weight: if has_digits {
                rng.random_range(1..=9_u8).into()
            } else {
                f32::from_bits(rng.random_range(0..f32::MAX.to_bits()))
            },
            elevation: elevation.unwrap_or(f32::NAN),
            capacity: rng.random_range(0..=Tile::MAX_CAPACITY),
            roads: Roads::new(rng.random(), rng.random()),
            place: Place::VARIANTS.get(rng.random_range(0..12)).copied(),
            friction: if rng.random() { rng.random() } else { f32::NAN },
            barrier: rng.random(),
            trail: rng.random(),
        };
        map.set_tile(cell, tile);
    }
    map.georeference = default_terrain().map.georeference;
    let mut cell = || size.cell_at(rng.random_range(0..size.area()));
    let (start, via, goal) = (Some(cell()), vec![cell(), cell()], Some(cell()));
    let other_starts = vec![cell()];
    let mut method =
        || Method { weight: rng.random(), ..(*Algorithm::VARIANTS.choose(rng).unwrap()).into() };
    let (method, rivals) = (method(), vec![method(), method()]);
    Scene {
        start,
        other_starts,
        via,
        goal,
        method,
        rivals,
        rules: Rules {
            corners: Corners::Cut,
            cost: Some(CostModel::Hiking),
            climb: rng.random(),
            max_grade: Some(rng.random()),
            ..Rules::new(scenario)
        },
        seed: rng.random(),
        note: "“Quoted” \"twice\"\n\\".into(),
        overlays: Overlays { corridor: Some(rng.random()), reach: true, ..Overlays::default() },
        ..Scene::new(scenario, map)
    }
}

#[test]
fn every_field_survives_saving_in_rows_and_packed() {
    let mut rng = Pcg64::seed_from_u64(2);
    for &scenario in Scenario::VARIANTS {
        for size in [Size::of(1, 1), Size::of(60, 50), Size::of(170, 100)] {
            let scene = full_scene(scenario, size, &mut rng);
            assert!(open(written(&scene)).scene == scene, "{scenario} of {size}");
        }
        let blank = Scene::new(scenario, Map::new(Size::of(300, 200)));
        assert!(open(written(&blank)).scene == blank);
    }
}

#[test]
fn smooth_terrain_packs_small_over_several_bands() {
    let size = Size::of(700, 600);
    let heights = Layer::from_fn(size, |cell| (cell.x / 3 + cell.y) as f32);
    let scene = Scene::new(Scenario::Mountains, Map::new(size).with_elevation(heights));
    let json = written(&scene);
    assert!(json.len() < size.area() / 2, "{} bytes", json.len());
    assert!(open(&json).scene == scene);
    assert_refused(
        json.replace("600], \"bands", "601], \"bands"),
        "elevation: expected 420700 values",
    );
}

#[test]
fn hand_written_scenes_take_defaults() {
    let json = r#"{"version": 1, "scenario": "mountains", "size": [3, 2], "author": {"a": [1]},
                   "rules": {"moves": 4, "climb": 5, "new": true}}"#;
    let scene = open(json).scene;
    assert_eq!(
        scene.rules,
        Rules { moves: Moves::Four, climb: 5.0, ..Rules::new(Scenario::Mountains) }
    );
    assert_eq!(*scene.map.elevation().unwrap().values(), [0.0; 6]);
    let as_roads = try_open("s", json, &as_scenario(Scenario::Roads)).unwrap().scene;
    assert_eq!(as_roads.rules, Rules::new(Scenario::Roads));
    assert!(as_roads.map.roads().is_some());
    assert!(try_open("s", json, &as_scenario(Scenario::Knight)).is_err());
}

#[test]
fn a_board_without_capacities_takes_them_from_its_seed() {
    let board = open(r#"{"scenario": "knight", "size": [10, 10], "seed": 5}"#).scene;
    assert_eq!(board.map, Recipe { seed: 5, ..Recipe::new(Scenario::Knight) }.scene().map);
}

#[test]
fn bad_scenes_are_refused_by_key() {
    let with = |keys: &str| {
        format!(r#"{{"version": 1, "scenario": "grid", "walls": ["..", ".."], {keys}}}"#)
    };
    let place = r#""west": 0, "north": 0, "cell_height": 1, "unit": "degrees", "cell_width""#;
    for (keys, mentions) in [
        (r#""roads": ["..", "."]"#, "roads: row 1: expected 2 cells as in row 0, found 1"),
        (r#""roads": ["..", ".é"]"#, "roads: cell 1,1 is “é”"),
        (r#""weights": ["10", "11"]"#, "weights: cell 1,0 is “0”"),
        (r#""weights": [[1, 0.5], [-2, 0]]"#, "weights: cell 0,1 is -2"),
        (r#""weights": [[1, null], [2, 0]]"#, "weights: cell 1,0"),
        (r#""weights": [[1, 2], "11"]"#, "weights[1]"),
        (r#""weights": ["11"]"#, "weights: expected 2×2 cells as in walls, found 2×1"),
        (r#""size": [90000, 90000]"#, "size: a map of 90000×90000 is over the limit"),
        (r#""elevation": [[1, 2], [3, "x"]]"#, "elevation[1][1]"),
        (r#""capacity": [[1, 2], [3, 2000000000]]"#, "capacity: cell 1,1"),
        (r#""goal": [2, 0]"#, "goal: 2,0 is off the 2×2 map"),
        (r#""start": [-1, 0]"#, "start"),
        (r#""rivals": [{}, {}, {}, {}]"#, "rivals: expected at most 3, found 4"),
        (r#""rules": {"corners": "round"}"#, "rules.corners"),
        (r#""rules": {"climb": -1}"#, "rules.climb"),
        (&format!(r#""georeference": {{{place}: 0}}"#), "georeference: the cell size"),
        (&format!(r#""georeference": {{{place}: 1e308}}"#), "georeference: the corner"),
        (r#""note": "#, "not valid JSON"),
    ] {
        assert_refused(with(keys), mentions);
    }
    for lead in ["// my maze\n", "```json\n"] {
        assert_refused(lead.to_owned() + &with(r#""seed": 1"#), "comments or Markdown fences");
    }
    assert_refused(r#"{"walls": 7, "version": 999}"#, "version 999 is not supported");
    assert_refused(r#"{"version": 1, "scenario": "grid"}"#, "size");
    assert_refused(r#"{"type": "FeatureCollection"}"#, "not a scene");
}

#[test]
fn the_kept_scenes_of_version_1_open() {
    let grid = open_path(&fixture("grid.json"));
    assert_eq!(walls(&grid), ".... / .#.. / ....");
    assert_eq!(grid.scene.map.weights().unwrap().row(0), [1.0, 1.0, 9.0, 1.0]);
    assert_eq!(grid.scene.stops().collect::<Vec<_>>(), [[0, 0], [0, 2], [3, 1]].map(Cell::from));
    assert_eq!((grid.scene.rules.moves, grid.scene.rules.corners), (Moves::Eight, Corners::Cut));
    let algorithms: Vec<_> = grid.scene.methods().map(|m| m.algorithm.to_string()).collect();
    assert_eq!(algorithms, ["astar", "dijkstra"]);

    let mountains = open_path(&fixture("mountains.json"));
    assert_eq!(heights(&mountains), "120.5 NaN 300 / -4 80 95");
    assert_eq!(mountains.scene.rules.cost, Some(CostModel::Hiking));
    assert_corner_at(&mountains.scene.map, 0.0, -117.0, 1e-9);

    let knight = open_path(&fixture("knight.json")).scene;
    assert_eq!((knight.scenario, knight.seed), (Scenario::Knight, 7));
    assert_eq!(*knight.map.capacity().unwrap().values(), [2, 28, 0, 14, 6, 10]);

    let roads = open_path(&fixture("roads.json")).scene.map;
    assert!(roads.has_road(Cell::new(0, 0), Cell::new(1, 0)));
    assert_eq!(roads.tile(Cell::new(1, 0)).roads, Roads::new(true, true));
    let places: Vec<Place> = roads.places().unwrap().iter().flatten().copied().collect();
    assert_eq!(places, Place::VARIANTS);
}
