//! The general algorithms over arbitrary graphs, against Floyd and Warshall's distances.

use std::collections::HashMap;

use rand::RngExt;

use super::Algorithm::*;
use super::*;
use crate::map::generate::{Random, seeded};
use crate::map::{Cell, Size};

/// Nodes far apart along one row, with one-way edges of any cost.
#[derive(Clone)]
struct Network {
    edges: Vec<Vec<(usize, f64)>>,
    /// Each node's estimate of the cost to the last.
    estimates: Vec<f64>,
    least_cost: Option<f64>,
}

const APART: u32 = 50;

fn cell(node: usize) -> Cell {
    Cell::new(node as u32 * APART, 0)
}

fn node(cell: Cell) -> usize {
    (cell.x / APART) as usize
}

impl SearchSpace for Network {
    fn size(&self) -> Size {
        Size::of(self.edges.len() as u32 * APART, 1)
    }

    fn neighbours(&self, from: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.edges[node(from)].iter().map(|&(to, cost)| (cell(to), cost))
    }

    fn predecessors(&self, to: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.edges.iter().enumerate().flat_map(move |(from, edges)| {
            edges
                .iter()
                .filter(move |edge| edge.0 == node(to))
                .map(move |edge| (cell(from), edge.1))
        })
    }

    fn heuristic(&self, from: Cell, _: Cell) -> f64 {
        self.estimates[node(from)]
    }

    fn least_cost(&self) -> Option<f64> {
        self.least_cost
    }
}

/// A network whose estimates are admissible but not consistent, and its first node's distance to its last.
fn network(rng: &mut Random) -> (Network, f64) {
    let count = rng.random_range(1..30);
    let scale = 10_f64.powi(rng.random_range(-9..12));
    let edge = |rng: &mut Random| {
        let cost = if rng.random_ratio(1, 8) { 0.0 } else { rng.random::<f64>().powi(3) * scale };
        (rng.random_range(0..count), cost)
    };
    let most = rng.random_range(1..20);
    let edges: Vec<Vec<_>> =
        (0..count).map(|_| (0..rng.random_range(0..=most)).map(|_| edge(rng)).collect()).collect();

    let mut distances = vec![vec![f64::INFINITY; count]; count];
    for (from, edges) in edges.iter().enumerate() {
        for &(to, cost) in edges.iter().chain([&(from, 0.0)]) {
            distances[from][to] = distances[from][to].min(cost);
        }
    }
    for via in 0..count {
        let onward = distances[via].clone();
        for row in &mut distances {
            let to_via = row[via];
            row.iter_mut().zip(&onward).for_each(|(it, onward)| *it = it.min(to_via + onward));
        }
    }
    let estimate = |row: &Vec<f64>| row[count - 1].min(scale) * f64::from(rng.random_range(0..2));
    let estimates = distances.iter().map(estimate).collect();
    let least_cost = rng.random_bool(0.5).then_some(scale / 1000.0);
    (Network { edges, estimates, least_cost }, distances[0][count - 1])
}

const REOPENING: fn() -> Method = || Method { reopen: true, ..Astar.into() };

#[test]
fn exact_methods_find_the_distance_and_the_rest_a_path() {
    let mut missed_without_reopening = 0;
    for seed in 0..1500 {
        let (network, distance) = network(&mut seeded(seed));
        let goal = cell(network.edges.len() - 1);
        let solver = Solver::new(network);
        let cost = |method: Method| {
            let route = solver.solve(cell(0), goal, method).unwrap().route;
            route.map_or(f64::INFINITY, |route| route.cost)
        };
        let is_best = |cost: f64| cost == distance || (cost / distance - 1.0).abs() < 1e-12;
        for method in
            [Auto.into(), Dijkstra.into(), Bidirectional.into(), BellmanFord.into(), REOPENING()]
        {
            assert!(is_best(cost(method)), "seed {seed}, {method:?}");
        }
        for algorithm in [Astar, Greedy, Bfs, Dfs] {
            assert_eq!(cost(algorithm.into()).is_finite(), distance.is_finite(), "seed {seed}");
        }
        missed_without_reopening += usize::from(!is_best(cost(Astar.into())));
    }
    assert!(missed_without_reopening > 10);
}

#[test]
fn any_step_is_as_its_events_left_it_when_cells_are_reopened() {
    let mut reopenings = 0;
    for seed in 0..400 {
        let (network, _) = network(&mut seeded(seed));
        let count = network.edges.len();
        let mut search = Solver::new(network).watch(cell(0), cell(count - 1), REOPENING()).unwrap();
        search.advance(usize::MAX);
        let trace = search.trace();
        let mut known: HashMap<Cell, (f64, Option<Cell>, bool)> = HashMap::new();
        let mut expanded = None;
        for step in 0..=trace.steps() {
            for event in trace.events(step) {
                match event {
                    Event::Expand(cell) | Event::BackUp(cell) => {
                        assert_eq!(trace.open_at(step - 1, 1)[0].cell, cell, "seed {seed}");
                        known.get_mut(&cell).unwrap().2 = true;
                        expanded = Some(cell);
                    }
                    Event::Open(cell, g) | Event::Improve(cell, g) | Event::Reopen(cell, g) => {
                        let was_settled = known.insert(cell, (g.value, expanded, false));
                        let was_settled = was_settled.map(|(_, _, settled)| settled);
                        assert_eq!(was_settled.is_none(), matches!(event, Event::Open(..)));
                        assert_eq!(was_settled == Some(true), matches!(event, Event::Reopen(..)));
                        reopenings += usize::from(was_settled == Some(true));
                    }
                }
            }
            for cell in (0..count).map(cell) {
                let state =
                    trace.state_at(cell, step).map(|it| (it.g.value, it.parent, it.settled));
                assert_eq!(state, known.get(&cell).copied(), "seed {seed}, step {step}");
            }
            let open = known.values().filter(|(_, _, settled)| !settled).count();
            assert_eq!(trace.phase_at(step).open_count(step), open);
            assert_eq!(trace.open_at(step, usize::MAX).len(), open);
        }
    }
    assert!(reopenings > 50, "{reopenings}");
}

#[test]
fn senseless_moves_are_ignored_and_senseless_queries_refused() {
    let senseless = [(1, f64::NAN), (1, -1.0), (1, f64::INFINITY), (9, 1.0)];
    let edges = vec![senseless.into(), Vec::new()];
    let estimates = vec![f64::NAN, -5.0];
    let mut solver = Solver::new(Network { edges, estimates, least_cost: Some(f64::NAN) });
    assert_eq!(solver.solve(cell(0), cell(1), Astar).unwrap().route, None);
    solver.space_mut().edges[0].push((1, 2.5));
    assert_eq!(solver.solve(cell(0), cell(1), Astar).unwrap().route.unwrap().cost, 2.5);

    let refusal = |goal, method: Method| solver.solve(cell(0), goal, method).unwrap_err();
    assert!(matches!(refusal(Some(cell(2)), Astar.into()), SearchError::End(_)));
    assert_eq!(refusal(None, Astar.into()), SearchError::NeedsGoal(Astar));
    for method in [Jps.into(), Method { heuristic: Heuristic::Octile, ..Astar.into() }] {
        assert!(matches!(refusal(Some(cell(1)), method), SearchError::Inapplicable(..)));
    }
}

#[test]
fn a_bidirectional_search_prices_moves_the_way_that_they_are_made() {
    /// A move costs the weight of the cell that it enters.
    struct Weighted(Vec<f64>);

    impl SearchSpace for Weighted {
        fn size(&self) -> Size {
            Size::of(8, 8)
        }

        fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
            let around = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter();
            let around = around.filter_map(move |(dx, dy)| self.size().offset(cell, dx, dy));
            around.map(|next| (next, self.0[self.size().index(next)]))
        }
    }

    for seed in 0..100 {
        let mut rng = seeded(seed);
        let solver =
            Solver::new(Weighted((0..64).map(|_| rng.random_range(1..50).into()).collect()));
        let [one_way, both_ways] = [Dijkstra, Bidirectional].map(|algorithm| {
            solver.solve(Cell::new(0, 1), Cell::new(7, 6), algorithm).unwrap().route.unwrap().cost
        });
        assert_eq!(one_way, both_ways, "seed {seed}");
    }
}

#[test]
fn iterative_deepening_finds_the_distance_or_the_fewest_moves() {
    let mut compared = 0;
    for seed in 0..900 {
        let (network, distance) = network(&mut seeded(seed));
        if network.edges.len() > 7 || network.edges.iter().any(|edges| edges.len() > 5) {
            continue;
        }
        let goal = cell(network.edges.len() - 1);
        let solver = Solver::new(network);
        let route = |algorithm| solver.solve(cell(0), goal, algorithm).unwrap().route;
        let cost = route(Ida).map_or(f64::INFINITY, |route| route.cost);
        assert!(cost == distance || (cost / distance - 1.0).abs() < 1e-12, "seed {seed}");
        let [deepened, fewest] = [Iddfs, Bfs].map(|it| route(it).map(|route| route.moves()));
        assert_eq!(deepened, fewest, "seed {seed}");
        compared += 1;
    }
    assert!(compared > 40, "{compared}");
}

#[test]
fn a_search_that_repeats_itself_gives_up_unless_there_is_no_path() {
    // Twelve nodes are all joined, and a long chain leads on from the last.
    let mut edges: Vec<Vec<_>> = vec![(0..12).map(|to| (to, 1.0)).collect(); 12];
    edges[11].push((12, 1.0));
    edges.extend((13..30).map(|to| vec![(to, 1.0)]).chain([vec![], vec![]]));
    let estimates = vec![0.0; edges.len()];
    let solver = Solver::new(Network { edges, estimates, least_cost: None });
    assert_eq!(solver.solve(cell(0), cell(29), Ida).unwrap_err(), SearchError::GaveUp(Ida));
    assert_eq!(solver.solve(cell(0), cell(30), Iddfs).unwrap().route, None);
}

#[test]
fn a_heuristic_is_at_fault_where_it_is_too_high_or_falls_too_fast() {
    let edges = (1..5).map(|to| vec![(to, 1.0)]).chain([vec![]]).collect();
    let estimates = vec![1.0, 3.0, 1.0, 1.5, 0.0];
    let solver = Solver::new(Network { edges, estimates, least_cost: None });
    let search = solver.watch(cell(0), cell(4), Astar).unwrap();
    let faults = search.trace().phases()[0].heuristic_faults().unwrap();
    let found = Vec::from_iter((0..5).map(|node| faults[cell(node)]));
    use HeuristicFault::*;
    assert_eq!(found, [None, Some(Inconsistent), None, Some(Overestimates), None]);
}
