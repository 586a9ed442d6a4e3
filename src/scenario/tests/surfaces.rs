//! Searches from several cells at once equal the oracle's from each.

use super::oracle::{self, is_close};
use super::random::{cases, cost_rasters};
use crate::map::Cell;
use crate::map::generate::random_cell;
use crate::scenario::*;
use crate::search::Algorithm;
use crate::{Cancelled, Progress};

#[test]
fn several_starts_share_out_the_map_as_the_oracle_does() {
    let progress = &Progress::default();
    let is_in_range = |case: &super::random::Case| {
        case.scene
            .map
            .weights()
            .is_none_or(|all| all.iter().all(|&it| it == 0.0 || (1e-20..1e25).contains(&it)))
    };
    let all = cases(150, 18).chain(cost_rasters(90, 18));
    for mut case in all.filter(|case| case.scene.scenario.adds_costs()).filter(is_in_range) {
        let (graph, seed) = (&case.graph, case.seed);
        let starts =
            [(); 3].map(|()| graph.nearest_free(random_cell(&mut case.rng, graph.size())).unwrap());
        let sums = starts.map(|start| oracle::sums(&case.scene, start, |_, _, cost| cost));
        let cost =
            |start: usize, cell: Cell| sums[start].get(&cell).copied().unwrap_or(f64::INFINITY);
        let least = |cell| (0..3).map(|start| cost(start, cell)).fold(f64::INFINITY, f64::min);

        let Catchments { costs, nearest } = graph.catchments(&starts, progress).unwrap();
        for cell in graph.size().cells() {
            assert!(is_close(costs[cell].into(), least(cell), 1e-4), "seed {seed}");
            let own = nearest[cell].checked_sub(1).map(|start| cost(start as usize, cell));
            assert!(is_close(own.unwrap_or(f64::INFINITY), least(cell), 1e-4), "seed {seed}");
        }

        let row =
            graph.costs_between(starts[0], &[case.goal, starts[0], starts[2]], progress).unwrap();
        for (found, goal) in row.into_iter().zip([case.goal, starts[0], starts[2]]) {
            assert!(is_close(found.into(), cost(0, goal), 1e-4), "seed {seed}");
        }
        let inward = graph.costs_to(&[case.goal], progress).unwrap();
        assert!(is_close(inward[starts[1]].into(), cost(1, case.goal), 1e-4), "seed {seed}");

        let (start, other_starts, goal) = (Some(starts[0]), starts[1..].into(), Some(case.goal));
        let scene = Scene { start, other_starts, goal, ..case.scene.clone() };
        let chosen = graph.stops_of(&scene, progress).unwrap()[0];
        let chosen = starts.iter().position(|&start| start == chosen).unwrap();
        assert!(is_close(cost(chosen, case.goal), least(case.goal), 1e-4), "seed {seed}");
    }
}

#[test]
fn a_surface_can_be_cancelled_and_needs_a_start() {
    let scene = Recipe::new(Scenario::Mountains).scene();
    let (graph, progress) = (Graph::new(&scene).unwrap(), Progress::default());
    assert_eq!(graph.costs_from(&[], &progress), Err(SearchError::NoStart));
    progress.cancel();
    assert_eq!(graph.costs_from(&[scene.start.unwrap()], &progress), Err(Cancelled.into()));
}

#[test]
fn a_route_read_from_a_tree_is_a_best_one_until_the_map_is_edited() {
    let progress = &Progress::default();
    let all = cases(150, 18).chain(cost_rasters(60, 18));
    for mut case in all.filter(|case| case.scene.scenario.adds_costs()) {
        case.graph.prepare_start(case.start, progress).unwrap();
        case.graph.prepare_goal(case.goal, progress).unwrap();
        let other = case.graph.nearest_free(random_cell(&mut case.rng, case.graph.size())).unwrap();
        for (start, goal) in [(case.start, other), (other, case.goal)] {
            let outcome = case.graph.solve(start, goal, Algorithm::Auto).unwrap();
            let best = oracle::best(&case.scene, start, goal);
            assert_eq!((outcome.expanded, outcome.route.is_some()), (0, best.is_some()));
            let Some((route, (cost, _))) = outcome.route.zip(best) else { continue };
            oracle::check_route(&case.scene, &route);
            assert_eq!([route.cells[0], route.cells[route.moves()]], [start, goal]);
            assert!(
                is_close(route.cost, cost, oracle::tolerance(&case.scene)),
                "seed {}",
                case.seed
            );

            let Some(&middle) = route.cells[..route.moves()].get(1) else { continue };
            let (mut edited, mut graph) = (case.scene.map.clone(), case.graph.clone());
            edited.set_wall(middle, true);
            graph.update(&case.scene.map, &edited).unwrap();
            let detour = graph.solve(start, goal, Algorithm::Auto).unwrap().route;
            assert!(
                detour.is_none_or(|route| !route.cells.contains(&middle)),
                "seed {}",
                case.seed
            );
        }
    }
}
