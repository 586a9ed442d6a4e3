use super::{boards, cells, textbook};
use crate::classroom::PathMarker;
use crate::classroom::path::PathMark;
use crate::map::Cell;
use crate::scenario::{Graph, Moves, Scene};
use crate::search::Algorithm;

fn mark(scene: &Scene, cells: &[Cell]) -> PathMark {
    PathMarker::new(scene, &Graph::new(scene).unwrap(), &Default::default()).unwrap().mark(cells)
}

#[test]
fn the_first_fault_is_named() {
    let scene = textbook();
    for (answer, words) in [
        ("B3 C4 C5 D5 E5 F4 F3", "Right: it is a best path, with a cost of 6.8."),
        ("B3 B2 C1 D1 E1 E2 E3 F3", "0.6 (8.824%) dearer than the best, 6.8"),
        ("B3 C3 D3 E3 F3", "Move 2, from C3 to D3, is illegal: D3 is a wall"),
        ("B3 C2 D1 E2 F3", "Move 2, from C2 to D1, is illegal: it cuts the corner of D2"),
        ("B3 C1", "no single move joins"),
        ("B3 B3", "stays on the same cell"),
        ("B3 B9", "is off the 7×5 map"),
        ("C2 C1", "begins at C2, but the start is B3"),
        ("B3 C2 C1", "ends at C1, but the goal is F3"),
        ("", "there is no path, but there is"),
    ] {
        let message = mark(&scene, &cells(answer, &scene)).message(&scene);
        assert!(message.contains(words), "{message}");
    }
    let mut straight = Scene { via: cells("A1", &scene), ..textbook() };
    let path = cells("B3 C2 C1 D1 E1 F2 F3", &scene);
    assert!(mark(&straight, &path).message(&scene).contains("does not stop at A1"));
    straight.rules.moves = Moves::Four;
    assert!(mark(&straight, &path).message(&scene).contains("cannot be diagonal"));
}

#[test]
fn a_path_written_row_first_or_backwards_gets_a_hint() {
    let scene = textbook();
    let hint = |answer| mark(&scene, &cells(answer, &scene)).hint.unwrap_or_default();
    assert!(hint("2,1 1,2 0,2 0,3 0,4 1,5 2,5").contains("a row and then a column"));
    assert!(hint("F3 F2 E1 D1 C1 C2 B3").contains("backwards"));
    assert_eq!(hint("B3 C3"), "");
}

#[test]
fn every_route_that_is_found_is_legal_and_right_if_it_is_best() {
    for scene in boards() {
        let graph = Graph::new(&scene).unwrap();
        let solve = |algorithm| graph.solve(scene.start.unwrap(), scene.goal, algorithm).unwrap();
        let best = solve(Algorithm::Dijkstra).route.unwrap();
        assert_eq!(mark(&scene, &best.cells).fault, None);
        let poor = solve(Algorithm::Dfs).route.unwrap();
        let marked = mark(&scene, &poor.cells);
        assert!((marked.route.unwrap().cost - poor.cost).abs() < 1e-6);
        assert_eq!(marked.fault.is_some(), graph.shortfall(&poor, &best).is_some());
    }
}
