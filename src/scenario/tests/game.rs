//! Large units, repairs, any-angle routes, flow fields and regions, against the oracle.

use rand::RngExt;

use super::oracle::{self, is_close};
use super::random::{Case, cases, cost_rasters, real_weight};
use crate::Progress;
use crate::map::generate::{Random, random_cell};
use crate::map::{Cell, Map, Size, Tile};
use crate::scenario::*;
use crate::search::{Algorithm, Method};

fn grids(count: u64, longest_side: u32) -> impl Iterator<Item = Case> {
    let plain = cases(count, longest_side).filter(|case| case.scene.scenario == Scenario::Grid);
    plain.chain(cost_rasters(count / 2, longest_side))
}

/// The scene for a point that stands for the scene's unit, worked out cell by cell.
fn for_a_point(scene: &Scene) -> Scene {
    let (mut point, side) = (scene.clone(), scene.rules.unit_size);
    point.rules.unit_size = 1;
    for cell in scene.map.size().cells() {
        let under = Size::of(side, side).cells().map(|it| Cell::new(cell.x + it.x, cell.y + it.y));
        let mut tile = scene.map.tile(cell);
        for other in under {
            let is_on_map = scene.map.size().contains(other);
            tile.wall |= !is_on_map || scene.map.tile(other).wall;
            tile.weight =
                tile.weight.max(if is_on_map { scene.map.tile(other).weight } else { 0.0 });
        }
        point.map.set_tile(cell, tile);
    }
    point
}

fn edit(map: &mut Map, seed: u64, rng: &mut Random) {
    for _ in 0..rng.random_range(1..4) {
        let cell = random_cell(rng, map.size());
        let tile = map.tile(cell);
        let edited = match map.weights() {
            Some(_) if rng.random_bool(0.1) => Tile { weight: real_weight(seed, rng), ..tile },
            Some(all) if rng.random() => Tile { weight: all[random_cell(rng, map.size())], ..tile },
            _ => Tile { wall: !tile.wall, ..tile },
        };
        map.set_tile(cell, edited);
    }
}

#[test]
fn every_repair_equals_a_fresh_search_for_a_unit_of_any_size() {
    let mut compared = 0;
    for Case { mut scene, mut rng, seed, start, goal, .. } in grids(240, 16) {
        scene.rules.unit_size = [1, 1, 1, 2, 3][rng.random_range(0..5)];
        let graph = Graph::new(&scene).unwrap();
        let [Some(mut start), Some(goal)] = [start, goal].map(|it| graph.nearest_free(it)) else {
            continue;
        };
        let mut replanner = graph.replanner(start, goal).unwrap();
        for round in 0..14 {
            let (point, context) = (for_a_point(&scene), format!("seed {seed}, round {round}"));
            let is_free = |cell| !point.map.walls()[cell];
            assert!(
                point.map.size().cells().all(|it| replanner.graph().is_free(it) == is_free(it)),
                "{context}"
            );
            // An edit may come in the middle of a repair.
            if rng.random_bool(0.25) {
                _ = replanner.advance(rng.random_range(0..20));
            } else {
                let best =
                    oracle::best(&point, start, goal).filter(|_| is_free(start) && is_free(goal));
                let route = replanner.route();
                assert_eq!(route.is_some(), best.is_some(), "{context}");
                if let Some((route, (cost, _))) = route.zip(best) {
                    oracle::check_route(&point, &route);
                    assert_eq!([route.cells[0], route.cells[route.moves()]], [start, goal]);
                    assert!(is_close(route.cost, cost, oracle::tolerance(&point)), "{context}");
                    start = route.cells[route.moves().min(2)];
                    compared += 1;
                }
            }
            if rng.random_bool(0.3) {
                start = replanner
                    .graph()
                    .nearest_free(random_cell(&mut rng, graph.size()))
                    .unwrap_or(start);
            }
            assert_eq!(replanner.move_start(start).is_ok(), is_free(start));
            let before = scene.map.clone();
            edit(&mut scene.map, seed, &mut rng);
            replanner.update(&before, &scene.map).unwrap();
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn walking_the_route_repairs_nothing_and_a_shut_in_start_is_soon_known() {
    let mut scene = Scene::new(Scenario::Grid, Map::new(Size::of(200, 200)));
    (0..150).for_each(|y| scene.map.set_wall(Cell::new(100, y), true));
    let graph = Graph::new(&scene).unwrap();
    let mut replanner = graph.replanner(Cell::new(5, 5), Cell::new(195, 5)).unwrap();
    let here = replanner.route().unwrap().cells[40];
    assert!(replanner.expanded().len() > 10_000);
    replanner.move_start(here).unwrap();
    assert_eq!((replanner.route().unwrap().cells[0], replanner.expanded()), (here, &[][..]));

    let before = scene.map.clone();
    for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        scene.map.set_wall(here.moved(dx, dy), true);
    }
    replanner.update(&before, &scene.map).unwrap();
    assert!(replanner.route().is_none() && replanner.expanded().len() < 500);
}

/// The share of a line that lies in a cell, if it touches the cell at all, by clipping.
fn share_in(cell: Cell, from: Cell, to: Cell) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for [own, a, b] in [[cell.x, from.x, to.x], [cell.y, from.y, to.y]].map(|it| it.map(f64::from))
    {
        let [one, other] = [-0.5, 0.5].map(|edge| (own + edge - a) / (b - a));
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    (enters <= leaves).then_some(leaves - enters)
}

#[test]
fn any_angle_routes_touch_no_wall_and_never_cost_more_than_eight_moves() {
    let smoothed = |algorithm: Algorithm| Method { smooth: true, ..algorithm.into() };
    let mut shortened = 0;
    for Case { scene, graph, start, goal, seed, .. } in grids(300, 24) {
        if graph.refusal(Algorithm::Theta).is_some() {
            assert!(scene.map.georeference.is_some() || scene.rules.moves == Moves::Sixteen);
            assert!(graph.solve(start, goal, smoothed(Algorithm::Astar)).is_err());
            continue;
        }
        let rules = Rules {
            moves: Moves::Eight,
            cell_size: scene.rules.cell_size,
            ..Rules::new(Scenario::Grid)
        };
        let strict = Scene { rules, ..scene.clone() };
        let best = oracle::best(&strict, start, goal);
        let methods =
            [Algorithm::Theta, Algorithm::Auto, Algorithm::DstarLite, Algorithm::Dfs].map(smoothed);
        for method in methods.into_iter().chain([Algorithm::Theta.into()]) {
            let context = format!("seed {seed}, {method:?}");
            let route = graph.solve(start, goal, method).unwrap().route;
            assert_eq!(route.is_some(), best.is_some(), "{context}");
            let Some((route, (best, _))) = route.zip(best) else { continue };
            assert_eq!([route.waypoints[0], *route.waypoints.last().unwrap()], [start, goal]);

            let mut cost = 0.0;
            for &[from, to] in route.waypoints.array_windows() {
                let length =
                    (from.distance_squared(to) as f64).sqrt() * rules.cell_size.unwrap_or(1.0);
                for cell in graph.size().cells() {
                    let Some(share) = share_in(cell, from, to) else { continue };
                    assert!(graph.is_free(cell), "{context}: {from} to {to} touches {cell}");
                    assert!(share == 0.0 || route.cells.contains(&cell), "{context}");
                    cost += share * length * f64::from(scene.map.tile(cell).weight);
                }
            }
            assert!(is_close(route.cost, cost, 1e-9), "{context}: {} is not {cost}", route.cost);
            assert!(
                route.cells.array_windows().all(|&[a, b]| oracle::value(&scene, a, b).is_some())
            );
            if method.algorithm != Algorithm::Dfs {
                assert!(
                    cost <= best * (1.0 + oracle::tolerance(&scene)),
                    "{context}: {cost} > {best}"
                );
                let verdict = graph.verdict(&[start, goal], method, &route, &Progress::default());
                assert!(matches!(verdict, Ok(Verdict::AnyAngle { .. })), "{context}: {verdict:?}");
                shortened += usize::from(cost < best * 0.99);
            }
        }
    }
    assert!(shortened > 300, "{shortened}");
}

#[test]
fn a_cell_is_in_sight_unless_the_line_touches_a_wall() {
    for Case { graph, mut rng, .. } in grids(40, 150) {
        for _ in 0..12 {
            let [from, to] = [(); 2].map(|()| random_cell(&mut rng, graph.size()));
            let mut touched = graph.size().cells().filter(|&it| share_in(it, from, to).is_some());
            assert_eq!(
                graph.is_in_sight(from, to),
                touched.all(|it| graph.is_free(it)),
                "{from} {to}"
            );
        }
    }
}

#[test]
fn a_flow_field_leads_every_cell_along_a_best_route_and_regions_say_which_have_one() {
    for Case { scene, graph, goal, seed, .. } in grids(150, 14) {
        let costs =
            oracle::sums(&scene, goal, |from, to, _| oracle::value(&scene, to, from).unwrap());
        let connectivity = scene.connectivity().unwrap();
        assert!(
            graph.size().cells().all(|it| connectivity.joins(it, goal) == costs.contains_key(&it))
        );
        let own = connectivity.regions().into_iter().find(|it| connectivity.joins(it.first, goal));
        assert_eq!(own.unwrap().cells, costs.len());

        let Ok(field) = graph.flow_field(goal) else {
            assert_eq!(scene.rules.moves, Moves::Sixteen);
            continue;
        };
        for cell in graph.size().cells() {
            let path =
                Vec::from_iter(std::iter::successors(Some(cell), |&it| field.next(it)).take(999));
            let Some(&best) = costs.get(&cell) else {
                assert!(path == [cell] && field.cost(cell).is_infinite(), "seed {seed}");
                continue;
            };
            let paid =
                path.array_windows().map(|&[a, b]| oracle::value(&scene, a, b).unwrap()).sum();
            assert_eq!(path.last(), Some(&goal), "seed {seed}");
            assert!(is_close(paid, best, 2e-5), "seed {seed}: {paid} is not {best}");
            assert!(best < 1e-300 || is_close(field.cost(cell), best, 2e-5), "seed {seed}");
        }
    }
}
