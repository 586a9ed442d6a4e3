//! A level that changes while a game runs: the graph takes each edit, and searches share the frames.
//!
//! `cargo run --no-default-features --example doors`

use pathscope::map::{Cell, Map, Size};
use pathscope::scenario::{Graph, Moves, Scenario, Scene};
use pathscope::search::Algorithm;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut level = Map::new(Size::new(200, 200)?);
    (0..190).for_each(|y| level.set_wall(Cell::new(100, y), true));
    let mut scene = Scene::new(Scenario::Grid, level);
    scene.rules.moves = Moves::Eight;
    let mut graph = Graph::new(&scene)?;

    let (start, goal, door) = (Cell::new(20, 20), Cell::new(180, 20), Cell::new(100, 30));
    for (state, is_shut) in [("open", false), ("shut", true)] {
        let before = scene.map.clone();
        scene.map.set_wall(door, is_shut);
        graph.update(&before, &scene.map)?;

        let mut search = graph.search(start, goal, Algorithm::Astar)?;
        let mut frames = 1;
        while search.advance(1000).is_none() {
            frames += 1;
        }
        let route = search.outcome().and_then(|outcome| outcome.route.as_ref()).ok_or("no path")?;
        println!("With the door {state}, the way costs {:.1}. Frames taken: {frames}.", route.cost);
    }
    Ok(())
}
