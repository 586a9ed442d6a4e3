use crate::Progress;
use crate::document::{Summary, random_queries};
use crate::map::generate::Obstacles;
use crate::scenario::{Graph, Recipe, Scenario};
use crate::search::Algorithm::{Astar, Dijkstra, Greedy};

#[test]
fn totals_are_those_of_solving_each_query_alone() {
    let scene = Recipe { obstacles: Obstacles::Scatter, ..Recipe::new(Scenario::Grid) }.scene();
    let (graph, algorithms) = (Graph::new(&scene).unwrap(), [Astar, Greedy]);
    let queries = Vec::from_iter(random_queries(&graph, 40, 3).unwrap());
    let totals =
        Summary::of_each(&graph, &queries, &algorithms.map(Into::into), &Progress::default())
            .unwrap();
    for (algorithm, summary) in algorithms.into_iter().zip(&totals) {
        let (mut found, mut expanded, mut missed) = (0, 0, 0);
        for query in &queries {
            let [own, best] = [algorithm, Dijkstra]
                .map(|algorithm| graph.solve(query.start, query.goal, algorithm).unwrap());
            found += usize::from(own.route.is_some());
            expanded += own.expanded;
            missed += usize::from(
                own.route.map(|route| route.cost) != best.route.map(|route| route.cost),
            );
        }
        assert_eq!(
            (summary.found, summary.expanded, summary.not_optimal),
            (found, expanded, missed)
        );
    }
    assert!(totals[1].not_optimal > 0);
}
