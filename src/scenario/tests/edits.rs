//! A graph that has taken edits answers as the oracle does on the edited map.

use rand::RngExt;

use super::oracle::{self, is_close};
use super::random::cases;
use crate::map::generate::random_cell;
use crate::map::{Cell, Layer, Map, Roads, Size, Tile};
use crate::scenario::*;
use crate::search::Algorithm;

#[test]
fn an_edited_graph_is_exact_and_its_clones_keep_the_old_map() {
    for mut case in cases(60, 20) {
        case.graph.prepare(&[(case.start, case.goal); 3000], Algorithm::Auto);
        let first = case.graph.solve(case.start, case.goal, Algorithm::Auto).unwrap().route;
        let (unedited, mut graph, mut scene) =
            (case.graph.clone(), case.graph.clone(), case.scene.clone());
        let (rng, size) = (&mut case.rng, scene.map.size());
        for round in 0..8 {
            let before = scene.map.clone();
            for _ in 0..rng.random_range(1..6) {
                let cell = random_cell(rng, size);
                let tile = scene.map.tile(cell);
                let edited = match scene.scenario {
                    _ if rng.random_bool(0.7) => Tile { wall: !tile.wall, ..tile },
                    Scenario::Grid if case.seed % 8 == 0 => {
                        Tile { weight: rng.random_range(1..=9_u8).into(), ..tile }
                    }
                    Scenario::Mountains if round == 5 => {
                        Tile { elevation: tile.elevation + 1.5, ..tile }
                    }
                    Scenario::Knight => Tile { capacity: rng.random_range(0..40), ..tile },
                    Scenario::Roads => {
                        Tile { roads: Roads::new(rng.random(), rng.random()), ..tile }
                    }
                    _ => tile,
                };
                scene.map.set_tile(cell, edited);
            }
            graph.update(&before, &scene.map).unwrap();

            let (fresh, context) = (Graph::new(&scene).unwrap(), format!("seed {}", case.seed));
            assert!(
                size.cells().all(|cell| graph.blocked(cell) == fresh.blocked(cell)),
                "{context}"
            );
            assert_eq!(graph.water_cells(), fresh.water_cells(), "{context}");
            assert_eq!(graph.refusal(Algorithm::Jps), fresh.refusal(Algorithm::Jps), "{context}");
            let [Some(start), Some(goal)] =
                [(); 2].map(|()| graph.nearest_free(random_cell(rng, size)))
            else {
                continue;
            };
            let best = oracle::best(&scene, start, goal);
            for algorithm in [Algorithm::Auto, Algorithm::Dijkstra, Algorithm::Astar] {
                let route = graph.solve(start, goal, algorithm).unwrap().route;
                assert_eq!(route.is_some(), best.is_some(), "{context}, {algorithm:?}");
                if let Some((route, (cost, _))) = route.zip(best) {
                    oracle::check_route(&scene, &route);
                    assert!(is_close(route.cost, cost, oracle::tolerance(&scene)), "{context}");
                }
            }
        }
        assert_eq!(unedited.solve(case.start, case.goal, Algorithm::Auto).unwrap().route, first);
    }
}

#[test]
fn a_wall_taken_off_a_lake_leaves_water() {
    let size = Size::of(30, 30);
    let is_in_lake = |cell: Cell| cell.distance_squared(Cell::new(15, 15)) < 60;
    let heights =
        Layer::from_fn(size, |cell| if is_in_lake(cell) { 5.0 } else { 9.0 + cell.x as f32 });
    let mut scene = Scene::new(Scenario::Mountains, Map::new(size).with_elevation(heights));
    scene.rules.cell_size = Some(200.0);
    let (mut graph, middle) = (Graph::new(&scene).unwrap(), Cell::new(15, 15));
    for (wall, expected) in [(true, Blocked::Wall), (false, Blocked::Water)] {
        let before = scene.map.clone();
        scene.map.set_wall(middle, wall);
        graph.update(&before, &scene.map).unwrap();
        assert_eq!(graph.blocked(middle), Some(expected));
    }
}
