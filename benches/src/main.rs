//! Times Pathscope on generated maps beside a textbook search, `pathfinding` and `grid_pathfinding`,
//! and checks that all agree. Each time includes whatever that method builds from the map.
//!
//! Given a word, it runs only the rows whose names contain it.

mod peers;
mod workloads;

use std::time::{Duration, Instant};

use pathscope::scenario::Graph;

use workloads::Workload;

/// Each query's cost or flow.
type Answers = Vec<Option<f64>>;

fn pathscope(workload: &Workload) -> Option<Answers> {
    let graph = Graph::new(&workload.scene).expect("the rules are valid");
    graph.prepare(&workload.queries, workload.algorithm);
    let solve = |&(start, goal)| {
        graph.solve(start, goal, workload.algorithm).expect("the ends are free").route
    };
    Some(workload.queries.iter().map(|query| solve(query).map(|route| route.cost)).collect())
}

/// The best of three runs, or of one if it is slow. `None` where the method does not apply.
fn timed(
    method: fn(&Workload) -> Option<Answers>,
    workload: &Workload,
) -> Option<(Duration, Answers)> {
    let run = || {
        let began = Instant::now();
        method(workload).map(|answers| (began.elapsed(), answers))
    };
    let first = run()?;
    let repeats = if first.0 < Duration::from_secs(1) { 2 } else { 0 };
    (0..repeats).filter_map(|_| run()).chain([first]).min_by_key(|(time, _)| *time)
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!(
        "| Map | Method | Queries | Pathscope | Textbook | `pathfinding` | `grid_pathfinding` |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for workload in workloads::all().filter(|workload| workload.name.contains(&wanted)) {
        let (ours, answers) = timed(pathscope, &workload).expect("every workload applies");
        let Workload { name, algorithm, queries, .. } = &workload;
        print!(
            "| {name} | `{algorithm}` | {} | {:.1} ms |",
            queries.len(),
            ours.as_secs_f64() * 1e3
        );
        // The last one's 8-way paths are sometimes a little longer than the best.
        let peers = [peers::textbook, peers::pathfinding, peers::grid_pathfinding];
        for (peer, excess) in peers.into_iter().zip([1e-4, 1e-4, 0.05]) {
            let Some((time, theirs)) = timed(peer, &workload) else {
                print!(" |");
                continue;
            };
            for (ours, theirs) in answers.iter().zip(theirs) {
                let agree = ours
                    .zip(theirs)
                    .map_or(*ours == theirs, |(a, b)| (-1e-4 * a..=excess * a).contains(&(b - a)));
                assert!(agree, "{name}: {ours:?} is not {theirs:?}");
            }
            print!(" {:.1}× |", time.div_duration_f64(ours));
        }
        println!();
    }
}
