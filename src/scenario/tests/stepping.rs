//! However a search is stepped, watched or rewound, it is the same search.

use std::collections::HashMap;

use fearless_simd::Level;
use rand::RngExt;

use super::oracle::{self, is_close};
use super::random::{Case, cases, cost_rasters};
use crate::map::Cell;
use crate::map::generate::random_cell;
use crate::scenario::*;
use crate::search::{Algorithm, Mark};

fn summary(outcome: &Outcome) -> (Option<Route>, usize, usize) {
    (outcome.route.clone(), outcome.expanded, outcome.steps)
}

#[test]
fn any_budget_watched_or_not_and_beside_another_run_gives_the_same_answer() {
    for mut case in cases(100, 24).chain(cost_rasters(90, 24)) {
        for algorithm in case.algorithms() {
            for method in [algorithm.into(), case.any_method(algorithm)] {
                let (graph, start, goal) = (&case.graph, case.start, case.goal);
                let whole = graph.solve(start, goal, method).unwrap();
                let mut runs = [
                    graph.search(start, goal, method),
                    graph.watch(start, goal, method),
                    graph.search(goal, start, method),
                ]
                .map(Result::unwrap);
                while runs.iter().any(|run| run.outcome().is_none()) {
                    runs[case.rng.random_range(0..3)].advance(case.rng.random_range(0..9));
                }
                for run in &runs[..2] {
                    assert_eq!(
                        summary(run.outcome().unwrap()),
                        summary(&whole),
                        "seed {}, {method:?}",
                        case.seed
                    );
                }
                assert_eq!(runs[1].trace().steps() as usize, whole.steps);
            }
        }
    }
}

#[test]
fn every_method_honours_its_budget() {
    const BUDGET: usize = 50;
    let mut long_searches = HashMap::new();
    for case in cases(12, 130) {
        case.graph.prepare(&[(case.start, case.goal); 5000], Algorithm::Auto);
        for algorithm in case.algorithms().into_iter().chain([Algorithm::Auto]) {
            let mut search = case.graph.search(case.start, case.goal, algorithm).unwrap();
            let calls =
                std::iter::from_fn(|| search.advance(BUDGET).is_none().then_some(())).count();
            let (steps, size) = (search.outcome().unwrap().steps, case.graph.size());
            // The last call may finish a ring of the frontier.
            let ring = 4 * (size.width() + size.height()) as usize;
            assert!(steps <= (calls + 1) * BUDGET + ring, "seed {}, {algorithm:?}", case.seed);
            if algorithm == Algorithm::Auto && calls > 1 {
                *long_searches.entry(case.scene.scenario).or_insert(0) += 1;
            }
        }
    }
    assert_eq!(long_searches.len(), 4, "{long_searches:?}");
}

#[test]
fn the_bucketed_astar_ends_as_the_plain_one_does_on_maps_with_wide_ties() {
    let has_buckets = |case: &Case| matches!(case.scene.scenario, Scenario::Grid | Scenario::Roads);
    for mut case in cases(120, 90).filter(has_buckets) {
        // Each search inherits the memory of the one before.
        for _ in 0..6 {
            let cell = random_cell(&mut case.rng, case.graph.size());
            (case.start, case.goal) = (case.goal, case.graph.nearest_free(cell).unwrap());
            let bucketed = case.graph.solve(case.start, case.goal, Algorithm::Astar).unwrap();
            let mut plain = case.graph.search(case.start, case.goal, Algorithm::Astar).unwrap();
            let plain = plain.advance(usize::MAX).unwrap();
            assert_eq!(summary(&bucketed), summary(plain), "seed {}", case.seed);
        }
    }
}

#[test]
fn every_vector_width_gives_the_same_path() {
    let mut levels = vec![Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    for case in cases(150, 40).chain(cost_rasters(90, 40)) {
        for algorithm in [Algorithm::Auto, Algorithm::Dijkstra, Algorithm::Astar] {
            let widest = case.graph.solve(case.start, case.goal, algorithm).unwrap();
            for &level in &levels {
                let mut graph = case.graph.clone();
                graph.engine.level = level;
                assert_eq!(
                    summary(&graph.solve(case.start, case.goal, algorithm).unwrap()),
                    summary(&widest)
                );
            }
        }
    }
}

#[test]
fn the_bucketed_dijkstra_and_the_plain_one_agree() {
    // With no estimate, A* is Dijkstra by the plain loop.
    let scalar = crate::search::Method {
        heuristic: crate::search::Heuristic::Zero,
        ..Algorithm::Astar.into()
    };
    for case in cases(150, 40)
        .chain(cost_rasters(90, 40))
        .filter(|case| case.scene.scenario != Scenario::Knight)
    {
        let [vector, scalar] = [Algorithm::Dijkstra.into(), scalar]
            .map(|method| case.graph.solve(case.start, case.goal, method).unwrap());
        assert_eq!(summary(&vector), summary(&scalar), "seed {}", case.seed);
    }
}

#[test]
fn a_watched_dijkstra_settles_in_order_and_holds_true_tentative_costs() {
    for case in cases(80, 10).filter(|case| case.scene.scenario.adds_costs()) {
        let mut search = case.graph.watch(case.start, None, Algorithm::Dijkstra).unwrap();
        search.advance(usize::MAX);
        let (trace, mut previous) = (search.trace(), 0.0);
        let mut tentative = HashMap::from([(case.start, 0.0)]);
        for step in 1..=trace.steps() {
            let state = trace.report(step).unwrap().state;
            assert!(state.g.value >= previous);
            previous = state.g.value;
            for (next, cost) in oracle::moves(&case.scene, state.cell) {
                let held = tentative.entry(next).or_insert(f64::INFINITY);
                *held = f64::min(*held, state.g.value + cost);
            }
            for cell in case.graph.size().cells() {
                let shown = trace.state_at(cell, step).map_or(f64::INFINITY, |state| state.g.value);
                assert!(
                    is_close(shown, tentative.get(&cell).copied().unwrap_or(f64::INFINITY), 1e-4),
                    "seed {}",
                    case.seed
                );
            }
        }
    }
}

#[test]
fn rewinding_to_a_step_equals_stepping_that_far() {
    for mut case in cases(40, 9).chain(cost_rasters(27, 9)) {
        for algorithm in case.algorithms() {
            let method = case.any_method(algorithm);
            let [mut finished, mut live] =
                [(); 2].map(|()| case.graph.watch(case.start, case.goal, method).unwrap());
            let route = finished.advance(usize::MAX).unwrap().route.clone();
            let trace = finished.trace();
            for step in 0..=trace.steps() {
                let context = format!("seed {}, step {step}, {method:?}", case.seed);
                assert_eq!(live.trace().steps(), step, "{context}");
                for cell in case.graph.size().cells() {
                    assert_eq!(
                        trace.state_at(cell, step),
                        live.trace().state_at(cell, step),
                        "{context}"
                    );
                }
                let (open, phase) = (trace.open_at(step, usize::MAX), trace.phase_at(step));
                if phase.policy().has_open_list() {
                    assert_eq!(open.len(), phase.open_count(step), "{context}");
                    if phase.steps().contains(&(step + 1)) {
                        assert_eq!(
                            open[0].cell,
                            trace.report(step + 1).unwrap().state.cell,
                            "{context}"
                        );
                    }
                }
                live.advance(1);
            }
            // The parents shown at the end spell out the route given.
            if let Some(route) = route.filter(|_| {
                matches!(algorithm, Algorithm::Dijkstra | Algorithm::Astar | Algorithm::Dfs)
            }) {
                let back: Vec<Cell> = trace.path_back(case.goal, trace.steps()).collect();
                assert!(route.cells.iter().rev().eq(&back), "seed {}, {method:?}", case.seed);
            }
        }
    }
}

#[test]
fn a_block_of_cells_is_opened_and_settled_by_the_first_of_them() {
    for case in cases(20, 24) {
        for algorithm in case.algorithms() {
            let mut search = case.graph.watch(case.start, case.goal, algorithm).unwrap();
            search.advance(usize::MAX);
            for (level, blocks) in (0..).zip(case.graph.size().halvings()) {
                for phase in search.trace().phases() {
                    let mut inside: HashMap<Cell, Vec<Mark>> = HashMap::new();
                    for cell in case.graph.size().cells() {
                        let block = Cell::new(cell.x >> level, cell.y >> level);
                        inside.entry(block).or_default().push(phase.mark(cell));
                    }
                    let settling = |mark: &Mark| Some((mark.settled()?, mark.depth() as u64));
                    for block in blocks.cells() {
                        let (own, cells) =
                            (phase.blocks(level, block.y)[block.x as usize], &inside[&block]);
                        let first_opened = cells.iter().filter_map(|mark| mark.opened()).min();
                        let first_settled = cells.iter().filter_map(settling).min();
                        assert_eq!(
                            (own.opened(), settling(&own)),
                            (first_opened, first_settled),
                            "seed {}, {algorithm:?}",
                            case.seed
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_open_list_of_a_large_map_has_every_open_cell_at_any_step() {
    for mut case in cases(6, 130) {
        for algorithm in case.algorithms() {
            let mut search = case.graph.watch(case.start, case.goal, algorithm).unwrap();
            search.advance(case.rng.random_range(1..9000));
            let trace = search.trace();
            for step in [0, case.rng.random_range(0..=trace.steps()), trace.steps()] {
                let is_open =
                    |&cell: &Cell| trace.state_at(cell, step).is_some_and(|state| !state.settled);
                let mut listed: Vec<_> =
                    trace.open_at(step, usize::MAX).iter().map(|state| state.cell).collect();
                listed.sort_by_key(|cell| (cell.y, cell.x));
                let open: Vec<_> = case.graph.size().cells().filter(is_open).collect();
                assert_eq!(listed, open, "seed {}, {algorithm:?}, step {step}", case.seed);
            }
        }
    }
}

#[test]
fn a_timed_search_expands_the_cells_that_a_watched_one_does_within_a_ring() {
    for case in cases(40, 90) {
        let (size, stops) = (case.graph.size(), [case.start, case.goal]);
        let ring = 4 * u64::from(size.width() + size.height());
        for algorithm in [Algorithm::Dijkstra, Algorithm::Astar, Algorithm::Bfs] {
            let mut times = Some(crate::search::ExpansionTimes::new(size, 1));
            let timed =
                case.graph.timed_journey(&stops, algorithm.into(), &mut times, &Default::default());
            let mut watched = case.graph.watch(case.start, case.goal, algorithm).unwrap();
            let outcome = watched.advance(usize::MAX).unwrap();
            assert_eq!(summary(&timed.unwrap().whole), summary(outcome), "seed {}", case.seed);

            let (times, trace) = (times.unwrap(), watched.trace());
            for cell in size.cells() {
                let settled = trace.phases().iter().find_map(|phase| phase.mark(cell).settled());
                // The bucket that holds the goal is not expanded.
                let [exact, rough] = [settled.map(u64::from), times.step_after(cell)]
                    .map(|step| step.unwrap_or(trace.steps().into()));
                assert!(exact.abs_diff(rough) <= ring, "seed {}, {algorithm}, {cell}", case.seed);
            }
        }
    }
}
