//! Each example shows what its lesson says.

use crate::Progress;
use crate::document::{Detail, EXAMPLES, Solution, Studies};
use crate::scenario::Graph;
use crate::scenario::{Quote, Verdict};

pub fn solved(part: &str) -> (Solution, Studies) {
    let example = EXAMPLES.iter().find(|example| example.title.contains(part)).unwrap();
    let solution = Solution::new(
        example.scene(),
        Graph::new(&example.scene()),
        Detail::Traced(u64::MAX),
        &Progress::default(),
    )
    .unwrap();
    let studies = solution.study()(&Progress::default());
    (solution, studies)
}

fn optimal(part: &str) -> Vec<bool> {
    solved(part)
        .1
        .verdicts
        .into_iter()
        .map(|verdict| verdict.unwrap() == Verdict::Optimal)
        .collect()
}

#[test]
fn the_flawed_method_misses_and_its_rival_does_not() {
    for part in ["trap", "Manhattan", "mud", "reopens"] {
        assert_eq!(optimal(part), [false, true], "{part}");
    }
    assert_eq!(optimal("maze"), [true; 4]);
}

#[test]
fn the_walker_pays_more_to_reach_the_same_goal() {
    let (solution, studies) = solved("walker");
    let (walk, best) = (studies.walker.unwrap().0, solution.runs[0].route().unwrap());
    assert!(walk.cells.last() == best.cells.last() && walk.cost > 1.03 * best.cost);
}

#[test]
fn the_pruned_knight_backs_up_and_misses_the_best_flow() {
    let (solution, studies) = solved("knight");
    let (hand, exact) = studies.knight.unwrap();
    let whole = &solution.runs[0].answer.as_ref().unwrap().whole;
    assert!(hand.pruned.unwrap().cost < exact.unwrap().cost && whole.steps > whole.expanded);
}

#[test]
fn the_short_road_is_chosen_though_it_must_all_be_built() {
    let quote = Quote::of(solved("free road").0.runs[0].route().unwrap());
    assert_eq!((quote.length, quote.price), (9, 9));
}

#[test]
fn an_estimate_set_by_hand_shows_its_fault() {
    use crate::map::Cell;
    use crate::search::HeuristicFault::*;

    let faults_of = |part| {
        let faults = solved(part).1.faults.swap_remove(0).unwrap();
        Vec::from_iter(faults.size().cells().filter_map(|cell| Some((cell, faults[cell]?))))
    };
    assert_eq!(faults_of("too high"), [(Cell::new(3, 1), Overestimates)]);
    assert_eq!(faults_of("reopens"), [(Cell::new(1, 0), Inconsistent)]);
    assert_eq!(optimal("too high"), [false]);
}

#[test]
fn the_methods_that_repeat_themselves_take_several_rounds_to_a_best_path() {
    for (part, rounds) in [("IDA*", 3), ("deepening", 7), ("Bellman", 3)] {
        let solution = solved(part).0;
        let (trace, step) = solution.runs[0].traces_at(u64::MAX)[0];
        assert_eq!(trace.phase_at(step).round_at(step).unwrap().number, rounds, "{part}");
        assert!(optimal(part)[0], "{part}");
    }
}

#[test]
fn auto_is_watched_as_an_exact_method_whatever_estimates_are_set() {
    use crate::search::Algorithm;

    let scene =
        crate::scenario::Scene { method: Algorithm::Auto.into(), ..solved("too high").0.scene };
    let graph = Graph::new(&scene).unwrap();
    let mut watched = graph.watch(scene.start.unwrap(), scene.goal, scene.method).unwrap();
    assert_eq!(watched.advance(usize::MAX).unwrap().route.as_ref().unwrap().cost, 6.0);
    assert!(graph.refusal(Algorithm::DstarLite).is_some() && graph.smoothing_refusal().is_none());

    let solution = Solution::new(scene, Ok(graph), Detail::Answers, &Progress::default()).unwrap();
    assert_eq!(solution.runs[0].route().unwrap().cost, 6.0);
}
