//! Barriers, slopes and true lengths on real terrain.

use rand::RngExt;

use super::oracle::is_close;
use super::own_methods::terrain;
use crate::map::generate::{random_cell, seeded};
use crate::map::{Cell, Crs, Georeference, LatLon, Layer, Map, Projection, Size, Unit};
use crate::number::parse_angle;
use crate::scenario::*;
use crate::search::Algorithm;

fn real(width: u32, heights: &[f32]) -> Scene {
    let mut scene = terrain(width, heights);
    scene.rules.cell_size = Some(10.0);
    scene
}

/// Why there is no way from the first cell to the last, or `None` if there is one.
fn barrier(scene: &Scene) -> Option<String> {
    let (graph, size) = (Graph::new(scene).unwrap(), scene.map.size());
    let (start, goal) = (Cell::new(0, 0), size.cell_at(size.area() - 1));
    let route = graph.solve(start, goal, Algorithm::Auto).unwrap().route;
    route.is_none().then(|| graph.barrier(start, goal).unwrap_or_default())
}

#[test]
fn a_diagonal_of_missing_cells_holds_except_under_classic() {
    let mut scene = real(2, &[1.0, f32::NAN, f32::NAN, 1.0]);
    assert_eq!(barrier(&scene).unwrap(), "the goal is across cells with no data");
    scene.rules.cost = Some(CostModel::Classic);
    assert_eq!(barrier(&scene), None);
}

#[test]
fn a_cliff_is_climbed_only_when_asked_and_then_has_no_walking_time() {
    let mut scene = real(2, &[1.0, 150.0]);
    assert_eq!(barrier(&scene).unwrap(), "no way under 60° (173.2%)");
    scene.rules.max_grade = Some(90.0);
    let graph = Graph::new(&scene).unwrap();
    let route =
        graph.solve(Cell::new(0, 0), Cell::new(1, 0), Algorithm::Auto).unwrap().route.unwrap();
    assert!(graph.route_facts(&route).contains(&("Walking time", "too steep to walk".into())));
}

#[test]
fn no_path_names_the_rule_that_is_the_cause() {
    let mut ramp = real(3, &[1.0, 2.0, 3.0]);
    ramp.rules.max_grade = parse_angle("10%");
    assert_eq!(barrier(&ramp), None);
    ramp.rules.max_grade = parse_angle("8%");
    assert_eq!(barrier(&ramp).unwrap(), "no way under 4.6° (8%)");
    assert_eq!(barrier(&real(3, &[1.0, -1.0, 1.0])).unwrap(), "the goal is across water");

    let mut bank = real(6, &[1.0, 1.0, 1.0, 9.0, 9.0, 9.0]);
    bank.rules.max_slope = Some(20.0);
    assert!(barrier(&bank).unwrap().contains("steeper than 20°"));
    let mut walled = real(3, &[1.0; 3]);
    walled.map.set_wall(Cell::new(1, 0), true);
    assert_eq!(barrier(&walled).unwrap(), "");
}

#[test]
fn a_plane_has_one_slope_at_its_borders_and_beside_its_holes() {
    let plane =
        |at: u32| if at == 17 { f32::NAN } else { (3 * (at % 7) + 4 * (at / 7)) as f32 + 1.0 };
    let mut scene = real(7, &Vec::from_iter((0..35).map(plane)));
    for (limit, steep_cells) in [("50%", 0), ("49.9%", 34)] {
        scene.rules.max_slope = parse_angle(limit);
        let graph = Graph::new(&scene).unwrap();
        let is_steep = |&cell: &Cell| graph.blocked(cell) == Some(Blocked::Steep);
        assert_eq!(graph.size().cells().filter(is_steep).count(), steep_cells);
    }
}

/// Rough ground of 60×50 cells in a projected system.
fn projected(code: u16, [west, north, side]: [f64; 3]) -> Scene {
    let (size, mut rng) = (Size::of(60, 50), seeded(code.into()));
    let mut map =
        Map::new(size).with_elevation(Layer::from_fn(size, |_| rng.random_range(1.0..9.0)));
    let (unit, crs) = (Unit::Length(1.0), Some(Crs::Epsg(code)));
    map.georeference =
        Some(Georeference { west, north, cell_width: side, cell_height: side, unit, crs });
    Scene::new(Scenario::Mountains, map)
}

/// Mercator, polar stereographic, and equal-area maps of Europe and of the world.
const STRETCHED: [(u16, [f64; 3]); 4] = [
    (3395, [1e6, 8.6e6, 9000.0]),
    (3413, [-2e6, 1e6, 60_000.0]),
    (3035, [6e6, 6e6, 20_000.0]),
    (6933, [1e6, 6.5e6, 8000.0]),
];

/// The chord between two near places on WGS84.
fn metres_between(a: LatLon, b: LatLon) -> f64 {
    let to_xyz = |place: LatLon| {
        let (latitude, longitude) = (place.latitude.to_radians(), place.longitude.to_radians());
        let reduced = (6_356_752.314 / 6_378_137.0 * latitude.tan()).atan();
        let from_axis = 6_378_137.0 * reduced.cos();
        [from_axis * longitude.cos(), from_axis * longitude.sin(), 6_356_752.314 * reduced.sin()]
    };
    to_xyz(a).iter().zip(to_xyz(b)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn every_move_on_a_stretched_map_has_its_true_length() {
    for (code, frame) in STRETCHED {
        let scene = projected(code, frame);
        let (ground, projection) =
            (Ground::new(&scene.map, scene.rules), Projection::new(&scene.map).unwrap());
        for from in scene.map.size().cells() {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
                let Some(to) = scene.map.size().offset(from, dx, dy) else { continue };
                let truth = metres_between(
                    projection.lat_lon(from).unwrap(),
                    projection.lat_lon(to).unwrap(),
                );
                let [there, back] =
                    [[from, to], [to, from]].map(|path| ground.survey(&path).distance);
                assert!(
                    there == back && is_close(there, truth, 0.005),
                    "EPSG:{code} at {from}: {there}, not {truth}"
                );
            }
        }
    }
}

#[test]
fn mercator_at_sixty_degrees_halves_its_cells_and_utm_keeps_them() {
    let east = |scene: Scene| Ground::new(&scene.map, scene.rules).cell_size().east;
    // PROJ gives a scale of 1.99497 there.
    assert!(is_close(
        east(projected(3395, [0.0, 8_362_698.5 + 750.0, 30.0])),
        30.0 / 1.99497,
        1e-3
    ));
    assert_eq!(east(projected(32633, [300_000.0, 5e6, 30.0])), 30.0);
}

#[test]
fn searches_over_a_stretched_map_equal_a_plain_dijkstra() {
    for (code, frame) in STRETCHED {
        let scene = projected(code, frame);
        let (graph, size, mut rng) = (Graph::new(&scene).unwrap(), scene.map.size(), seeded(1));
        let moves = |&from: &Cell| {
            let around = (0..9).filter_map(move |at| size.offset(from, at % 3 - 1, at / 3 - 1));
            let price = |to| (graph.running_costs(&[from, to])[1] * 1e3) as u64;
            Vec::from_iter(around.filter(|&to| to != from).map(|to| (to, price(to))))
        };
        for _ in 0..5 {
            let [start, goal] = [(); 2].map(|()| random_cell(&mut rng, size));
            let (_, best) =
                pathfinding::prelude::dijkstra(&start, moves, |&cell| cell == goal).unwrap();
            for algorithm in
                [Algorithm::Auto, Algorithm::Dijkstra, Algorithm::Astar, Algorithm::Bidirectional]
            {
                let cost = graph.solve(start, goal, algorithm).unwrap().route.unwrap().cost;
                assert!(is_close(cost, best as f64 / 1e3, 1e-4), "EPSG:{code}, {algorithm}");
            }
        }
    }
}

#[test]
fn the_goal_is_shown_with_the_cost_of_the_result() {
    let graph = Graph::new(&crate::formats::default_terrain()).unwrap();
    let goal = Cell::new(362, 96);
    let mut search = graph.watch(Cell::new(60, 205), goal, Algorithm::Astar).unwrap();
    search.advance(usize::MAX);
    let (trace, cost) = (search.trace(), search.outcome().unwrap().route.as_ref().unwrap().cost);
    let state = graph.unrounded(trace.state_at(goal, trace.steps()).unwrap(), trace, trace.steps());
    assert!(state.g.value == cost && is_close(state.f.unwrap(), cost, 1e-12));
}
