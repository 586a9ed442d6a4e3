use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::{boards, cells, textbook};
use crate::classroom::exercise::{expansions, watch};
use crate::classroom::{OrderMarker, mark_order};
use crate::map::generate::seeded;
use crate::map::{Cell, Map, Size};
use crate::scenario::{Graph, Moves, Scenario, Scene};
use crate::search::{Algorithm, Estimate, Heuristic, Method, Ties};

fn marker(scene: &Scene) -> Option<OrderMarker> {
    OrderMarker::new(scene, &Graph::new(scene).unwrap(), &Default::default()).ok()
}

fn own_order(scene: &Scene) -> Vec<Cell> {
    let mut search = watch(scene, &Graph::new(scene).unwrap()).unwrap();
    search.advance(usize::MAX);
    expansions(search.trace()).map(|(_, cell)| cell).collect()
}

fn message(scene: &Scene, answer: &str) -> String {
    mark_order(&mut marker(scene).unwrap(), &cells(answer, scene), None).message()
}

fn with(algorithm: Algorithm) -> Scene {
    Scene { method: algorithm.into(), ..textbook() }
}

#[test]
fn every_tie_break_of_every_method_is_right() {
    let mut marked = 0;
    for board in boards() {
        for &algorithm in board.scenario.algorithms() {
            // They take too many steps on these boards.
            if matches!(algorithm, Algorithm::Ida | Algorithm::Iddfs) {
                continue;
            }
            let scene = Scene { method: algorithm.into(), ..board.clone() };
            let Some(mut marker) = marker(&scene) else { continue };
            for (&ties, order) in Ties::VARIANTS.iter().zip(["N", "W,S,E,N", "SW,S,NE"]) {
                let method = Method { ties, order: order.parse().unwrap(), ..scene.method };
                let answer = own_order(&Scene { method, ..scene.clone() });
                let mark = mark_order(&mut marker, &answer, None);
                assert_eq!(mark.mistake, None, "{method:?} on {scene:?}");
                assert!(marker.has_ended(), "{method:?} on {scene:?}");
                marked += 1;
            }
        }
    }
    assert!(marked > 500);
}

#[test]
fn dijkstra_may_take_just_the_cells_that_are_nearest_the_start() {
    let mut rng = seeded(1);
    for scene in boards().filter(|scene| scene.scenario == Scenario::Grid) {
        let graph = Graph::new(&scene).unwrap();
        let costs = graph.cost_surface(scene.start.unwrap()).unwrap().unwrap();
        let mut left = Vec::from_iter(scene.map.size().cells().filter(|&it| costs[it].is_finite()));
        let mut marker = marker(&scene).unwrap();
        while !marker.has_ended() {
            let least = left.iter().map(|&cell| costs[cell]).fold(f32::INFINITY, f32::min);
            for cell in scene.map.size().cells() {
                let is_nearest = left.contains(&cell) && costs[cell] - least < 1e-3;
                assert_eq!(marker.objection(cell).is_none(), is_nearest, "{cell} on {scene:?}");
            }
            let chosen = *marker.allowed().choose(&mut rng).unwrap();
            left.retain(|&cell| cell != chosen);
            marker.take(chosen);
        }
    }
}

#[test]
fn a_wrong_step_is_explained_with_its_numbers() {
    use Algorithm::*;
    for (algorithm, answer, words) in [
        (
            Astar,
            "B3 C3 B2",
            "Step 3 is wrong: B2 has f = 1 + 4.4 = 5.4, but the lowest of the open cells has f = 1.4 + 3.4 = 4.8. It could be C2 or C4.",
        ),
        (Astar, "C3", "Step 1 is wrong: C3 is not where the search begins. It should be B3."),
        (Astar, "B3 C3 D3", "D3 is a wall"),
        (Astar, "B3 C3 B3", "B3 was already expanded, at step 1"),
        (Astar, "B3 E3", "E3 is not open"),
        (Astar, "B3 9,9", "9,9 is off the 7×5 map"),
        (Astar, "B3 C3", "Step 3 is missing"),
        (Dijkstra, "B3 C2", "C2 has g = 1.4, but the lowest of the open cells has g = 1"),
        (Greedy, "B3 A3", "A3 has h = 5, but the lowest of the open cells has h = 3"),
        (Bfs, "B3 C2 C1", "C1 joined the queue at step 2, but a cell that joined at step 1"),
        (Dfs, "B3 C2 A4", "must go on from C2"),
        (Ida, "B3 C2", "Step 2 is wrong: it is not C2’s turn"),
    ] {
        let message = message(&with(algorithm), answer);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_goal_need_not_be_listed_but_nothing_may_follow_it() {
    for scene in [Algorithm::Astar, Algorithm::Bfs, Algorithm::Ida].map(with) {
        let (order, mut marker) = (own_order(&scene), marker(&scene).unwrap());
        assert_eq!(mark_order(&mut marker, &order[..order.len() - 1], None).mistake, None);
        assert_eq!(mark_order(&mut marker, &order[..3], Some(3)).mistake, None);
        let longer = [&order[..], &[Cell::new(6, 4)]].concat();
        assert_eq!(mark_order(&mut marker, &longer, None).mistake.unwrap().step, longer.len());
    }
}

#[test]
fn a_tie_that_rounding_has_parted_is_still_a_tie() {
    // Each of these cells is on a best path, so all have one f.
    let mut scene = Scene::new(Scenario::Grid, Map::new(Size::of(5, 5)));
    (scene.start, scene.goal) = (Some(Cell::new(0, 0)), Some(Cell::new(4, 2)));
    scene.rules.moves = Moves::Eight;
    scene.map = scene.map.with_weights(crate::map::Layer::filled(Size::of(5, 5), 0.3));
    scene.method = Method { heuristic: Heuristic::Octile, ..Algorithm::Astar.into() };
    assert_eq!(message(&scene, "A1 B1 B2 C1 C2 C3 D2 D3 E3"), "Right, in all 9 steps.");
}

#[test]
fn estimates_set_by_hand_and_reopening_are_followed() {
    let mut scene = textbook();
    scene.estimates = vec![Estimate { cell: Cell::new(2, 1), h: 5.4 }];
    scene.method.reopen = true;
    let order = own_order(&scene);
    assert_eq!(mark_order(&mut marker(&scene).unwrap(), &order, None).mistake, None);
    assert!(message(&scene, "B3 C3 C2").contains("C2 has f = 1.4 + 5.4 = 6.8"));
}

#[test]
fn any_cells_at_all_can_be_played() {
    let mut rng = seeded(2);
    for board in boards() {
        let all = Vec::from_iter(board.map.size().cells());
        for algorithm in [Algorithm::Astar, Algorithm::Bidirectional, Algorithm::Dfs] {
            let method = Method { reopen: true, ..algorithm.into() };
            let mut marker = marker(&Scene { method, ..board.clone() }).unwrap();
            (0..60).for_each(|_| _ = marker.take(*all.choose(&mut rng).unwrap()));
            let (trace, last) = marker.trace();
            assert_eq!(last, 60);
            for step in 0..=last {
                assert!(trace.open_at(step, usize::MAX).len() <= all.len());
                assert!(
                    all.iter().all(|&cell| trace.path_back(cell, step).take(200).count() < 200)
                );
            }
        }
    }
}
