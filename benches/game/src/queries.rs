//! Single queries, beside `bevy_northstar`. Neither side's time includes preparing the map.

use bevy::math::UVec3;
use bevy_northstar::filter::NoCornerCutting;
use bevy_northstar::prelude::*;
use pathscope::map::{Cell, Map};
use pathscope::scenario::Graph;
use pathscope::search::{Algorithm, Method};

use crate::levels::{Level, assert_close, best_cost};
use crate::timed;

/// Edits and Theta* are slow enough that every so many queries will do.
const SAMPLING: usize = 5;

struct Peer(Grid<OrdinalNeighborhood>);

fn point(cell: Cell) -> UVec3 {
    UVec3::new(cell.x, cell.y, 0)
}

impl Peer {
    fn new(map: &Map) -> Self {
        let settings = GridSettingsBuilder::new_2d(map.size().width(), map.size().height());
        let mut grid = Grid::new(&settings.add_neighbor_filter(NoCornerCutting).build());
        let walls = map.size().cells().filter(|&cell| map.walls()[cell]);
        walls.for_each(|cell| grid.set_nav(point(cell), Nav::Impassable));
        grid.build();
        Self(grid)
    }

    fn set_wall(&mut self, cell: Cell, wall: bool) {
        self.0.set_nav(point(cell), if wall { Nav::Impassable } else { Nav::Passable(1) });
        self.0.build();
    }

    /// The length of its route.
    fn solve(&self, start: Cell, goal: Cell, mode: PathfindMode) -> Option<f64> {
        let path = self.0.pathfind(&mut PathfindArgs::new(point(start), point(goal)).mode(mode))?;
        let points =
            Vec::from_iter([point(start)].iter().chain(path.path()).map(|it| it.as_dvec3()));
        Some(points.windows(2).map(|pair| pair[0].distance(pair[1])).sum())
    }
}

/// Our totals, and then the peer's.
#[derive(Default)]
struct Totals {
    queries: f64,
    times: [f64; 2],
    /// Of the routes that both sides find.
    lengths: [f64; 2],
    missed: usize,
}

impl Totals {
    fn add(&mut self, ours: (Option<f64>, f64), theirs: (Option<f64>, f64)) {
        self.queries += 1.0;
        self.times = [self.times[0] + ours.1, self.times[1] + theirs.1];
        match (ours.0, theirs.0) {
            (Some(ours), Some(theirs)) => {
                self.lengths = [self.lengths[0] + ours, self.lengths[1] + theirs]
            }
            (ours, _) => self.missed += usize::from(ours.is_some()),
        }
    }

    fn print(&self) {
        let [ours, theirs] = self.times;
        let excess = 100.0 * (self.lengths[1] / self.lengths[0] - 1.0);
        let missed =
            if self.missed > 0 { format!(", {} missed", self.missed) } else { String::new() };
        print!(" {:.2} | {:.1}× ({excess:+.0}%{missed}) |", ours / self.queries, theirs / ours);
    }
}

pub fn print(levels: impl Iterator<Item = Level>) {
    println!(
        "| Map | Query, ms | HPA* | Edit and query, ms | HPA* | `theta`, ms | Theta* | `--smooth`, ms | Theta* |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for level in levels {
        let mut graph = Graph::new(&level.scene).expect("the rules are valid");
        let mut peer = Peer::new(&level.scene.map);
        print!("| {} |", level.name);
        // The first run gets both sides their memory.
        plain(&level, &graph, &peer);
        plain(&level, &graph, &peer).print();
        edited(&level, &mut graph, &mut peer).print();
        any_angle(&level, &graph, &peer).iter().for_each(Totals::print);
        println!();
    }
    println!();
}

fn cost(graph: &Graph, start: Cell, goal: Cell, algorithm: Algorithm) -> Option<f64> {
    Some(graph.solve(start, goal, algorithm).ok()?.route?.cost)
}

fn plain(level: &Level, graph: &Graph, peer: &Peer) -> Totals {
    let mut totals = Totals::default();
    for &(start, goal, best) in &level.queries {
        let ours = timed(|| cost(graph, start, goal, Algorithm::Auto));
        assert_close(ours.0, Some(best));
        totals.add(ours, timed(|| peer.solve(start, goal, PathfindMode::Refined)));
    }
    totals
}

/// A wall is put on the middle of each route.
fn edited(level: &Level, graph: &mut Graph, peer: &mut Peer) -> Totals {
    let (mut totals, before) = (Totals::default(), &level.scene.map);
    for &(start, goal, _) in level.queries.iter().step_by(SAMPLING) {
        let route = graph.solve(start, goal, Algorithm::Auto).unwrap().route.unwrap();
        let (cell, mut after) = (route.cells[route.moves() / 2], before.clone());
        let ours = timed(|| {
            after.set_wall(cell, true);
            graph.update(before, &after).unwrap();
            cost(graph, start, goal, Algorithm::Auto)
        });
        assert_close(ours.0, best_cost(graph, start, goal));
        let theirs = timed(|| {
            peer.set_wall(cell, true);
            peer.solve(start, goal, PathfindMode::Refined)
        });
        totals.add(ours, theirs);
        graph.update(&after, before).unwrap();
        peer.set_wall(cell, false);
    }
    totals
}

/// Theta*, and then a best route smoothed.
fn any_angle(level: &Level, graph: &Graph, peer: &Peer) -> [Totals; 2] {
    let methods = [Algorithm::Theta.into(), Method { smooth: true, ..Algorithm::Auto.into() }];
    let mut totals: [Totals; 2] = Default::default();
    for &(start, goal, best) in level.queries.iter().step_by(SAMPLING) {
        let theirs = timed(|| peer.solve(start, goal, PathfindMode::ThetaStar));
        for (totals, method) in totals.iter_mut().zip(methods) {
            let (route, time) = timed(|| graph.solve(start, goal, method).unwrap().route.unwrap());
            assert!(route.cost <= best * (1.0 + 1e-9));
            assert!(route.waypoints.windows(2).all(|line| graph.is_in_sight(line[0], line[1])));
            totals.add((Some(route.cost), time), theirs);
        }
    }
    totals
}
