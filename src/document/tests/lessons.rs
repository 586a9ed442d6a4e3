//! The pseudo-code and the narration say what a search did, as it is worked by hand.

use super::examples::solved;
use crate::document::{Listing, Narration};
use crate::map::Size;
use crate::scenario::{Graph, Recipe, Scenario};
use crate::search::Event;
use strum::VariantArray;

fn told(part: &str, step: u64) -> (Vec<String>, String) {
    let solution = solved(part).0;
    let (run, graph) = (&solution.runs[0], solution.graph.as_ref().unwrap());
    let (trace, own) = run.traces_at(step)[0];
    let listing = Listing::new(run.method, trace, own, graph.size(), step == run.steps());
    let values = listing.executions.into_iter().map(|execution| execution.values).collect();
    (values, Narration { graph, trace, step: own, names_ties: true, is_partway: false }.text())
}

#[test]
fn the_textbooks_third_step_is_told_line_by_line_with_its_tie() {
    let (values, narration) = told("Textbook", 3);
    let first = [
        "n = C2, g = 1.4, h = 3.4, f = 4.8",
        "is C2 the goal? no",
        "m = C1",
        "1.4 + 1 < ∞? yes",
        "g(C1) = 2.4, parent(C1) = C2",
        "m = C3",
        "1.4 + 1 < 1? no",
    ];
    assert_eq!(values[..first.len()], first);
    assert_eq!(
        narration,
        "Settled C2: it had the lowest f, 4.8 (g 1.4, h 3.4). It tied with C4, but of those with \
         the lowest h, it is first in reading order. It opened C1 and B1."
    );
}

#[test]
fn a_better_path_to_a_settled_cell_is_said_to_come_too_late() {
    let (values, narration) =
        (1..15).map(|step| told("reopens", step)).find(|it| it.1.contains("Settled B1")).unwrap();
    assert!(values.contains(&"1 + 1 < 6? too late".into()), "{values:?}");
    assert!(narration.ends_with("It found a better path too late to C1."), "{narration}");
}

#[test]
fn every_method_has_a_line_for_each_path_that_it_finds() {
    for (&scenario, seed) in Scenario::VARIANTS.iter().cycle().zip(0..16) {
        let scene = Recipe { size: Size::of(4, 3), seed, ..Recipe::new(scenario) }.scene();
        let graph = Graph::new(&scene).unwrap();
        for &algorithm in scenario.algorithms() {
            let Some(start) = scene.start else { continue };
            let Ok(mut search) = graph.watch(start, scene.goal, algorithm) else { continue };
            search.advance(300);
            let trace = search.trace();
            for step in 1..=trace.steps() {
                let listing = Listing::new(algorithm.into(), trace, step, graph.size(), false);
                let relaxing = listing.executions.iter().filter(|execution| execution.relaxes);
                let shown = Vec::from_iter(relaxing.filter_map(|execution| execution.neighbour));
                let logged = trace.events(step).into_iter().filter_map(|event| match event {
                    Event::Open(cell, _) | Event::Improve(cell, _) | Event::Reopen(cell, _) => {
                        Some(cell)
                    }
                    _ => None,
                });
                let context = format!("{scenario}, seed {seed}, {algorithm}, step {step}");
                assert_eq!(shown, Vec::from_iter(logged), "{context}");
                let texts =
                    listing.lines.iter().chain(listing.executions.iter().map(|it| &it.values));
                assert!(
                    texts.into_iter().all(|text| !text.is_empty() && !text.contains('{')),
                    "{context}"
                );
            }
        }
    }
}
