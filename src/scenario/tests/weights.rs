//! Grids with real weights, and with a cell size.

use rand::RngExt;

use super::oracle::{self, is_close};
use super::random::{cost_rasters, real_weight};
use crate::map::generate::random_cell;
use crate::map::{Cell, Georeference, Layer, Map, Size, Tile, Unit};
use crate::scenario::*;
use crate::search::Algorithm::{Astar, Auto, Dijkstra, Jps};

#[test]
fn a_cost_surface_is_within_a_part_in_100_000_everywhere() {
    for case in cost_rasters(180, 30) {
        let best = oracle::sums(&case.scene, case.start, |_, _, cost| cost);
        let surface = case.graph.cost_surface(case.start).unwrap().unwrap();
        for cell in surface.size().cells() {
            let expected = best.get(&cell).map_or(f32::INFINITY, |&cost| cost as f32);
            // The smallest floats have few figures.
            let is_lost = (surface[cell] - expected).abs() < 1e-44;
            assert!(
                is_lost || is_close(surface[cell].into(), expected.into(), 1e-5),
                "seed {}",
                case.seed
            );
        }
    }
}

#[test]
fn the_estimate_never_exceeds_the_cost_that_remains() {
    for case in cost_rasters(180, 14) {
        let backward = |from, to, _| oracle::value(&case.scene, to, from).unwrap();
        let remaining = oracle::sums(&case.scene, case.goal, backward);
        let mut search = case.graph.watch(case.start, case.goal, Astar).unwrap();
        search.advance(usize::MAX);
        let trace = search.trace();
        for (cell, cost) in remaining {
            let estimate = trace.state_at(cell, trace.steps()).and_then(|state| state.h);
            assert!(estimate.is_none_or(|h| h <= cost * (1.0 + 1e-9)), "seed {}", case.seed);
        }
    }
}

#[test]
fn an_edited_graph_answers_as_a_new_one_does() {
    for mut case in cost_rasters(120, 12) {
        let (rng, size) = (&mut case.rng, case.graph.size());
        for round in 0..8 {
            let (before, cell) = (case.scene.map.clone(), random_cell(rng, size));
            let tile = before.tile(cell);
            let edited = match rng.random_range(0..4) {
                0 => Tile { wall: !tile.wall, ..tile },
                1 => Tile { weight: 1.0, ..tile },
                2 => Tile { weight: real_weight(case.seed + round, rng), ..tile },
                _ => Tile { weight: real_weight(case.seed, rng), ..tile },
            };
            case.scene.map.set_tile(cell, edited);
            case.graph.update(&before, &case.scene.map).unwrap();
            let fresh = Graph::new(&case.scene).unwrap();
            for algorithm in [Auto, Dijkstra, Astar, Jps] {
                let [mended, new] = [&case.graph, &fresh].map(|graph| {
                    graph.solve(case.start, case.goal, algorithm).map(|outcome| outcome.route)
                });
                assert_eq!(mended, new, "seed {}, {algorithm}", case.seed);
            }
        }
    }
}

#[test]
fn a_value_that_is_no_weight_is_refused_unless_a_wall_covers_it() {
    for value in [-1.0, f32::NAN, f32::INFINITY] {
        let size = Size::of(2, 1);
        let map = Map::new(size).with_weights(Layer::new(size, vec![-0.0, value]));
        let mut scene = Scene::new(Scenario::Grid, map.clone());
        assert!(matches!(Graph::new(&scene), Err(RuleError::OutOfRange { .. })));
        scene.map.set_wall(Cell::new(1, 0), true);
        assert!(Graph::new(&scene).unwrap().update(&scene.map, &map).is_err());
    }
}

#[test]
fn cells_that_are_not_square_refuse_jumps_and_a_shortened_diagonal() {
    let mut scene = Scene::new(Scenario::Grid, Map::new(Size::of(3, 2)));
    let (cell_width, cell_height, unit) = (30.0, 40.0, Unit::Length(1.0));
    scene.map.georeference =
        Some(Georeference { west: 0.0, north: 0.0, cell_width, cell_height, unit, crs: None });
    scene.rules.moves = Moves::Eight;
    let cost = |scene: &Scene, algorithm| {
        let graph = Graph::new(scene).map_err(|error| error.to_string())?;
        let outcome = graph.solve(Cell::new(0, 0), Cell::new(2, 1), algorithm);
        outcome.map(|outcome| outcome.route.unwrap().cost).map_err(|error| error.to_string())
    };
    assert_eq!(cost(&scene, Auto), Ok(80.0));
    assert!(cost(&scene, Jps).unwrap_err().contains("jps does not apply"));
    scene.rules.diagonal = Diagonal::One;
    assert!(cost(&scene, Auto).unwrap_err().contains("a diagonal of 1 does not apply"));
    scene.rules.cell_size = Some(10.0);
    assert_eq!(cost(&scene, Jps), Ok(20.0));
    scene.rules.lengths = LengthUnit::Cells;
    assert_eq!(cost(&scene, Jps), Ok(2.0));
}
