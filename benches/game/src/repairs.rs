//! D* Lite's repair after a wall is built near the start, beside a fresh A*.

use pathscope::map::generate::{random_cell, seeded};
use pathscope::map::{Cell, Size};
use pathscope::scenario::{Graph, Replanner, Scene};
use pathscope::search::Algorithm;

use crate::levels::{Level, assert_close};
use crate::{percentile, timed};

pub fn print(levels: impl Iterator<Item = Level>) {
    println!("| Map | New wall | Repair, ms | Fresh A*, ms | Ratio |");
    println!("|---|---|--:|--:|--:|");
    for Level { name, scene, queries } in levels {
        let (mut graph, mut rng) = (Graph::new(&scene).expect("the rules are valid"), seeded(3));
        let mut samples = [Vec::new(), Vec::new()];
        for (start, goal, best) in queries {
            for (samples, is_on_route) in samples.iter_mut().zip([false, true]) {
                // It has a graph of its own, as a unit with its own beliefs has.
                let mut replanner = Graph::new(&scene).unwrap().replanner(start, goal).unwrap();
                let route = replanner.route().unwrap();
                assert_close(Some(route.cost), Some(best));
                let offsets = std::iter::repeat_with(|| random_cell(&mut rng, Size::of(11, 11)));
                let mut near = offsets
                    .filter_map(|it| graph.size().offset(start, it.x as i32 - 5, it.y as i32 - 5));
                let cell = match is_on_route {
                    true => route.cells[5.min(route.moves() / 2)],
                    false => near.find(|&cell| graph.is_free(cell) && cell != start).unwrap(),
                };
                samples.push(times(&scene, &mut graph, &mut replanner, cell));
            }
        }
        for (samples, place) in samples.iter().zip(["Within 5 cells", "On the route, 5 ahead"]) {
            let median =
                |figure: fn(&[f64; 2]) -> f64| percentile(samples.iter().map(figure).collect(), 50);
            let [repair, fresh, ratio] =
                [median(|it| it[0]), median(|it| it[1]), median(|it| it[1] / it[0])];
            println!("| {name} | {place} | {repair:.3} | {fresh:.2} | {ratio:.1}× |");
        }
    }
    println!();
}

/// Those of the repair, with taking the edit, and of the fresh search.
fn times(scene: &Scene, graph: &mut Graph, replanner: &mut Replanner, wall: Cell) -> [f64; 2] {
    let (before, mut after, [start, goal]) = (&scene.map, scene.map.clone(), replanner.ends());
    after.set_wall(wall, true);
    let (repaired, repair_time) = timed(|| {
        replanner.update(before, &after).unwrap();
        replanner.route()
    });
    graph.update(before, &after).unwrap();
    let (fresh, fresh_time) = timed(|| graph.solve(start, goal, Algorithm::Astar).ok()?.route);
    graph.update(&after, before).unwrap();
    assert_close(repaired.map(|it| it.cost), fresh.map(|it| it.cost));
    [repair_time, fresh_time]
}
