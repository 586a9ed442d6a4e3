//! Answers equal the oracle's.

use super::oracle::{self, is_close};
use super::random::{cases, cost_rasters};
use crate::Progress;
use crate::map::generate::{Obstacles, random_cell, seeded};
use crate::map::{Cell, Layer, Map, Size};
use crate::scenario::grid::Grid;
use crate::scenario::*;
use crate::search::Algorithm::*;
use crate::search::{Heuristic, Method};

#[test]
fn exact_algorithms_equal_the_oracle_and_the_rest_find_legal_paths() {
    for mut case in cases(400, 22)
        .chain(cases(12, 150))
        .chain(cost_rasters(540, 22))
        .chain(cost_rasters(18, 120))
    {
        let best = oracle::best(&case.scene, case.start, case.goal);
        for algorithm in case
            .algorithms()
            .into_iter()
            .chain([Auto])
            .filter(|algorithm| !matches!(algorithm, Walker | Theta))
        {
            for method in [algorithm.into(), case.any_method(algorithm)] {
                let context = format!("seed {}, {method:?}, {:?}", case.seed, case.scene.rules);
                let route = case.graph.solve(case.start, case.goal, method).unwrap().route;
                assert_eq!(route.is_some(), best.is_some(), "{context}");
                let (Some(route), Some((cost, moves))) = (route, best) else { continue };
                assert_eq!(
                    [route.cells[0], route.cells[route.moves()]],
                    [case.start, case.goal],
                    "{context}"
                );
                oracle::check_route(&case.scene, &route);

                let is_best = is_close(route.cost, cost, oracle::tolerance(&case.scene))
                    && moves.is_none_or(|moves| moves == route.moves());
                let is_admissible =
                    method.weight <= 1.0 && !case.graph.overestimates(method.heuristic);
                let is_exact = matches!(
                    algorithm,
                    Auto | Dijkstra | Bidirectional | DstarLite | ZeroOne | BellmanFord
                ) || matches!(algorithm, Astar | Jps | Ida) && is_admissible;
                assert!(
                    is_best || !is_exact,
                    "{context}: {} in {}, not {best:?}",
                    route.cost,
                    route.moves()
                );
                let verdict = case
                    .graph
                    .verdict(&[case.start, case.goal], method, &route, &Progress::default())
                    .unwrap();
                assert!(verdict != Verdict::Optimal || is_best, "{context}");
                assert!(verdict == Verdict::Optimal || !is_exact, "{context}: {verdict}");
            }
        }
    }
}

#[test]
fn the_default_heuristic_never_overestimates_and_manhattan_with_diagonals_does() {
    for case in cases(100, 8) {
        assert!(!case.graph.overestimates(Heuristic::Auto));
        let has_diagonals =
            case.scene.scenario.adds_costs() && case.scene.rules.moves != Moves::Four;
        // Where some moves are free, every estimate is 0.
        if case.scene.map.friction().is_none() {
            assert_eq!(case.graph.overestimates(Heuristic::Manhattan), has_diagonals);
        }
    }
    let level = Map::new(Size::of(3, 3)).with_elevation(Layer::filled(Size::of(3, 3), 5.0));
    assert!(
        Graph::new(&Scene::new(Scenario::Mountains, level))
            .unwrap()
            .overestimates(Heuristic::Euclidean)
    );
}

#[test]
fn the_cost_surface_and_the_corridor_equal_the_oracle() {
    for case in cases(200, 16).filter(|case| case.scene.scenario.adds_costs()) {
        let (scene, start, goal) = (&case.scene, case.start, case.goal);
        let outward = oracle::sums(scene, start, |_, _, cost| cost);
        let inward =
            oracle::sums(scene, goal, |from, to, _| oracle::value(scene, to, from).unwrap());
        let surface = case.graph.cost_surface(start).unwrap().unwrap();
        let corridor = case.graph.corridor(&[start, goal]).unwrap();
        assert_eq!(corridor.is_some(), outward.contains_key(&goal));
        for cell in scene.map.size().cells() {
            let [out, back] =
                [&outward, &inward].map(|costs| costs.get(&cell).copied().unwrap_or(f64::INFINITY));
            assert!(is_close(surface[cell].into(), out, 1e-4), "seed {}", case.seed);
            if let Some(corridor) = corridor.as_ref().filter(|_| start != goal) {
                assert!(
                    is_close(
                        f64::from(corridor[cell]) / 100.0 + 1.0,
                        (out + back) / outward[&goal],
                        2e-4
                    ),
                    "seed {}",
                    case.seed
                );
            }
        }
    }
}

#[test]
fn a_journey_costs_the_sum_of_its_legs() {
    for mut case in
        cases(60, 12).chain(cost_rasters(45, 12)).filter(|case| case.scene.scenario.adds_costs())
    {
        let via = case.graph.nearest_free(random_cell(&mut case.rng, case.graph.size())).unwrap();
        let journey = case
            .graph
            .journey(&[case.start, via, case.goal], Method::default(), &Progress::default())
            .unwrap();
        let legs = oracle::best(&case.scene, case.start, via).zip(oracle::best(
            &case.scene,
            via,
            case.goal,
        ));
        assert_eq!(journey.whole.route.is_some(), legs.is_some());
        if let (Some(route), Some((first, second))) = (journey.whole.route, legs) {
            oracle::check_route(&case.scene, &route);
            assert!(route.cells.contains(&via) && is_close(route.cost, first.0 + second.0, 1e-4));
            assert!(is_close(
                case.graph.running_costs(&route.cells)[route.moves()],
                route.cost,
                1e-10
            ));
        }
    }
}

fn has_subgoals(graph: &Graph) -> bool {
    graph.prepared_as::<Grid>().is_some_and(Grid::has_subgoals)
}

#[test]
fn tables_built_for_a_batch_change_no_answer() {
    let mut measured = 0;
    for (seed, obstacles) in
        [Obstacles::Maze, Obstacles::Scatter, Obstacles::Chambers, Obstacles::Blocks]
            .into_iter()
            .cycle()
            .take(24)
            .enumerate()
    {
        let mut scene = Recipe {
            size: Size::of(70, 50),
            seed: seed as u64,
            obstacles,
            ..Recipe::new(Scenario::Grid)
        }
        .scene();
        scene.rules.moves = if seed < 4 { Moves::Four } else { Moves::Eight };
        scene.rules.corners =
            [Corners::Strict, Corners::Strict, Corners::Cut, Corners::Squeeze][seed / 4 % 4];
        scene.rules.diagonal = if seed < 20 { Diagonal::Sqrt2 } else { Diagonal::One };
        let (graph, mut rng) = (Graph::new(&scene).unwrap(), seeded(seed as u64));
        let mut end = || graph.nearest_free(random_cell(&mut rng, graph.size())).unwrap();
        let queries: Vec<(Cell, Cell)> = (0..300).map(|_| (end(), end())).collect();
        graph.prepare(&queries, Auto);
        for &(start, goal) in &queries {
            let [auto, plain] = [Auto, Dijkstra]
                .map(|algorithm| graph.solve(start, goal, algorithm).unwrap().route);
            auto.iter().for_each(|route| oracle::check_route(&scene, route));
            measured += usize::from(has_subgoals(&graph));
            let figures = |route: Option<Route>| {
                route.map(|route| {
                    (route.cost, route.moves(), route.cells[0], route.cells[route.moves()])
                })
            };
            assert_eq!(figures(auto), figures(plain), "seed {seed}");
        }
    }
    assert!(measured > 1000);
}

#[test]
fn tables_built_for_a_batch_are_right_on_any_walls() {
    let mut measured = 0;
    for mut case in cases(150, 90).filter(|case| case.scene.scenario == Scenario::Grid) {
        case.scene.map = case.scene.map.with_weights(None);
        case.scene.rules.corners = Corners::Strict;
        if case.scene.rules.moves == Moves::Sixteen {
            case.scene.rules.moves = Moves::Eight;
        }
        let graph = Graph::new(&case.scene).unwrap();
        let mut end = || graph.nearest_free(random_cell(&mut case.rng, graph.size())).unwrap();
        let queries: Vec<(Cell, Cell)> = (0..80).map(|_| (end(), end())).collect();
        graph.prepare(&queries.repeat(50), Auto);
        for (start, goal) in queries {
            measured += usize::from(has_subgoals(&graph));
            let [auto, plain] = [Auto, Dijkstra]
                .map(|algorithm| graph.solve(start, goal, algorithm).unwrap().route);
            auto.iter().for_each(|route| oracle::check_route(&case.scene, route));
            assert_eq!(
                auto.map(|route| route.cost),
                plain.map(|route| route.cost),
                "seed {}",
                case.seed
            );
        }
    }
    assert!(measured > 3000, "the tables answered only {measured} queries");
}

#[test]
fn costs_beyond_32_bits_are_exact() {
    let size = Size::of(8000, 2);
    let saw = Layer::from_fn(size, |cell| (cell.x % 2 * 30_000) as f32);
    let graph =
        Graph::new(&Scene::new(Scenario::Mountains, Map::new(size).with_elevation(saw))).unwrap();
    for algorithm in [Auto, Dijkstra, Astar] {
        let route =
            graph.solve(Cell::new(0, 0), Cell::new(7999, 0), algorithm).unwrap().route.unwrap();
        assert_eq!(route.cost, 7999.0 * (1840.0 + 20.0 * 30_000.0));
    }
}

#[test]
fn a_blocked_end_is_refused_with_the_nearest_free_cell() {
    for mut case in cases(100, 12) {
        let cell = random_cell(&mut case.rng, Size::of(16, 16));
        let free = || case.graph.size().cells().filter(|&cell| case.graph.blocked(cell).is_none());
        match case.graph.solve(case.start, cell, Auto) {
            Err(SearchError::End(error)) => {
                assert_eq!(
                    error.nearest_free.map(|near| near.distance_squared(cell)),
                    free().map(|near| near.distance_squared(cell)).min()
                );
                assert!(error.to_string().starts_with(&format!("{cell} is ")));
            }
            result => assert!(result.is_ok() && free().any(|free| free == cell)),
        }
    }
}
