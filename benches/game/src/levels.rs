//! The maps and their queries. All have eight moves that cut no corner.

use std::path::Path;

use pathscope::Progress;
use pathscope::formats::{ReadOptions, read};
use pathscope::map::generate::{Obstacles, random_cell, seeded};
use pathscope::map::{Cell, Size};
use pathscope::scenario::{Graph, Moves, Recipe, Scenario, Scene};
use pathscope::search::Algorithm;

const QUERIES: usize = 100;

pub struct Level {
    pub name: String,
    pub scene: Scene,
    /// Each has a path, whose cost is given.
    pub queries: Vec<(Cell, Cell, f64)>,
}

/// The cost by Dijkstra's algorithm, which shares no code with jump points or D* Lite.
pub fn best_cost(graph: &Graph, start: Cell, goal: Cell) -> Option<f64> {
    Some(graph.solve(start, goal, Algorithm::Dijkstra).ok()?.route?.cost)
}

pub fn moving_ai(file: &str) -> Level {
    let opened = read(file.as_ref(), &ReadOptions::default(), &Progress::default())
        .expect("a list of queries");
    let graph = Graph::new(&opened.scene).expect("the rules are valid");
    let sample = opened.queries.iter().step_by(opened.queries.len().div_ceil(QUERIES));
    let queries = sample.filter_map(|query| {
        let best = best_cost(&graph, query.start, query.goal)?;
        // Some published lengths have only two decimals.
        assert!(query.published.is_some_and(|length| (length - best).abs() < 0.01));
        Some((query.start, query.goal, best))
    });
    let name = Path::new(file).file_prefix().expect("a file").display().to_string();
    Level { name, queries: queries.collect(), scene: opened.scene }
}

pub fn generated() -> impl Iterator<Item = Level> {
    [Obstacles::Blocks, Obstacles::Scatter, Obstacles::Chambers].into_iter().map(|obstacles| {
        let size = Size::of(1000, 1000);
        let mut scene = Recipe { scenario: Scenario::Grid, size, seed: 7, obstacles }.scene();
        scene.rules.moves = Moves::Eight;
        let (graph, mut rng) = (Graph::new(&scene).expect("the rules are valid"), seeded(1));
        let pairs = std::iter::repeat_with(|| [(); 2].map(|()| random_cell(&mut rng, size)));
        let solved =
            pairs.filter_map(|[start, goal]| Some((start, goal, best_cost(&graph, start, goal)?)));
        Level {
            name: format!("Generated, {obstacles}"),
            queries: solved.take(QUERIES).collect(),
            scene,
        }
    })
}

pub fn assert_close(cost: Option<f64>, best: Option<f64>) {
    let agree =
        cost.zip(best).map_or(cost == best, |(cost, best)| (cost - best).abs() <= 1e-5 * best);
    assert!(agree, "{cost:?} is not {best:?}");
}
