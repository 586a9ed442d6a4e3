//! The rules written again as plainly as possible, and searched by the `pathfinding` crate.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Add;

use pathfinding::num_traits::Zero;
use pathfinding::prelude::{bfs, dijkstra_all};

use crate::map::{Cell, WeightRange};
use crate::scenario::*;

const KING: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn is_free(scene: &Scene, cell: Cell) -> bool {
    let tile = scene.map.tile(cell);
    let is_dry = f64::from(tile.elevation) >= scene.rules.sea_level.unwrap_or(0.0);
    let is_bridged = tile.trail && !tile.elevation.is_nan();
    !tile.wall && (is_bridged || is_dry && !tile.barrier && !tile.friction.is_nan())
}

fn friction(scene: &Scene, cell: Cell) -> f64 {
    let tile = scene.map.tile(cell);
    let own = if tile.friction.is_nan() { 1.0 } else { tile.friction };
    f64::from(if tile.trail { own * scene.rules.trail_factor as f32 } else { own })
}

/// The cells on either side of a move's middle, if it is a knight's.
fn crossed(from: Cell, to: Cell) -> Vec<Cell> {
    let (x, y) = (from.x + to.x, from.y + to.y);
    let sides = [Cell::new(x / 2, y / 2), Cell::new(x.div_ceil(2), y.div_ceil(2))];
    if from.distance_squared(to) == 5 { sides.into() } else { Vec::new() }
}

/// The cost, capacity or price of a move, if it is legal.
pub fn value(scene: &Scene, from: Cell, to: Cell) -> Option<f64> {
    let (rules, a, b) = (scene.rules, scene.map.tile(from), scene.map.tile(to));
    let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
        .iter()
        .filter(|&&side| is_free(scene, side))
        .count();
    let is_real_terrain =
        scene.scenario == Scenario::Mountains && rules.cost_model(&scene.map) != CostModel::Classic;
    let sides_needed = match rules.corners {
        Corners::Strict => 2,
        Corners::Cut => 1,
        Corners::Squeeze => 0,
        Corners::Auto if is_real_terrain => 1,
        Corners::Auto => {
            if scene.scenario == Scenario::Mountains {
                0
            } else {
                2
            }
        }
    };
    let is_diagonal = from.distance_squared(to) == 2;
    let crossed = crossed(from, to);
    let mean = |value: &dyn Fn(Cell) -> f64| {
        crossed.iter().chain([&from, &to]).map(|&cell| value(cell)).sum::<f64>()
            / (crossed.len() + 2) as f64
    };
    let is_legal = match scene.scenario {
        Scenario::Knight => from.distance_squared(to) == 5,
        Scenario::Roads => from.manhattan(to) == 1,
        _ => {
            from.manhattan(to) == 1
                || is_diagonal && rules.moves != Moves::Four && sides >= sides_needed
                || rules.moves == Moves::Sixteen
                    && !crossed.is_empty()
                    && crossed.iter().all(|&cell| is_free(scene, cell))
        }
    };
    if !is_legal || !is_free(scene, to) {
        return None;
    }
    let (columns, rows) = from.span(to);
    let mut spacing = rules.spacing(&scene.map, f64::from(from.y + to.y + 1) / 2.0);
    if let Some(spacing) = spacing.as_mut().filter(|_| !crossed.is_empty()) {
        // A knight's move takes the size of its top cell.
        let below_top =
            |rows| rules.spacing(&scene.map, f64::from(from.y.min(to.y)) + rows).unwrap();
        (spacing.east, spacing.south) = (below_top(0.5).east, below_top(1.0).south);
    }
    let true_run =
        spacing.map(|it| (it.east * f64::from(columns)).hypot(it.south * f64::from(rows)));
    match scene.scenario {
        Scenario::Knight => Some(f64::from(a.capacity + b.capacity) / 2.0),
        Scenario::Roads => Some(f64::from(!scene.map.has_road(from, to))),
        Scenario::Grid => {
            let length = match rules.diagonal {
                Diagonal::Sqrt2 if is_diagonal => 2_f64.sqrt(),
                Diagonal::OnePointFour if is_diagonal => 1.4,
                _ if !crossed.is_empty() => 5_f64.sqrt(),
                _ => 1.0,
            };
            let length = rules.cell_size.map(|side| side * length).or(true_run).unwrap_or(length);
            Some(
                length
                    * if rules.weights == WeightRule::Mean || !crossed.is_empty() {
                        mean(&|cell| scene.map.tile(cell).weight.into())
                    } else {
                        b.weight.into()
                    },
            )
        }
        Scenario::Mountains => {
            let classic = if is_diagonal { 2601.0 } else { 1840.0 };
            let run = true_run.unwrap_or(if crossed.is_empty() {
                classic
            } else {
                1840.0 * 5_f64.sqrt()
            });
            let [start, end] = [a, b].map(|tile| f64::from(tile.elevation));
            let slope = |run: f64, rise: f64| {
                let grade = (rise.abs() / run).atan().to_degrees();
                match rules.cost_model(&scene.map) {
                    _ if grade
                        > rules.max_grade.unwrap_or(if is_real_terrain { 60.0 } else { 90.0 }) =>
                    {
                        None
                    }
                    CostModel::Classic => Some(classic + rules.climb * rise.abs()),
                    CostModel::Ground => Some(run + rules.climb * rise.abs()),
                    CostModel::Hiking => (grade <= 60.0).then(|| {
                        run / 1000.0 / (6.0 * (-3.5 * (rise / run + 0.05).abs()).exp()) * 3600.0
                    }),
                    CostModel::Naismith if rise > 0.0 => Some(0.72 * run + 6.0 * rise),
                    CostModel::Naismith if rise / run < -0.2125 => Some(0.72 * run - 1.9998 * rise),
                    CostModel::Naismith => Some(0.72 * run + 1.9998 * rise),
                }
            };
            let cost = if crossed.is_empty() {
                slope(run, end - start)?
            } else {
                let halfway: f64 =
                    crossed.iter().map(|&it| f64::from(scene.map.tile(it).elevation) / 2.0).sum();
                slope(run / 2.0, halfway - start)? + slope(run / 2.0, end - halfway)?
            };
            Some(cost * mean(&|cell| friction(scene, cell)))
        }
    }
}

pub fn moves(scene: &Scene, from: Cell) -> Vec<(Cell, f64)> {
    let targets =
        KING.into_iter().chain(KNIGHT).filter_map(|(dx, dy)| scene.map.size().offset(from, dx, dy));
    targets.filter_map(|to| Some((to, value(scene, from, to)?))).collect()
}

/// The least sum of `weight(from, to, value)` from `start` to each cell in reach.
pub fn sums(
    scene: &Scene,
    start: Cell,
    weight: impl Fn(Cell, Cell, f64) -> f64,
) -> HashMap<Cell, f64> {
    let weight = &weight;
    let successors = |&from: &Cell| {
        let moves = moves(scene, from).into_iter();
        moves.map(move |(to, value)| (to, OrderedFloat(weight(from, to, value))))
    };
    let reached = dijkstra_all(&start, successors).into_iter();
    reached.map(|(cell, (_, sum))| (cell, sum.0)).chain([(start, 0.0)]).collect()
}

/// A cost that the `pathfinding` crate can order and add.
#[derive(Clone, Copy, PartialEq)]
struct OrderedFloat(f64);

impl Eq for OrderedFloat {}

impl Ord for OrderedFloat {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for OrderedFloat {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for OrderedFloat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Zero for OrderedFloat {
    fn zero() -> Self {
        Self(0.0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

/// The best cost or flow, and where the scenario fixes it the number of moves.
pub fn best(scene: &Scene, start: Cell, goal: Cell) -> Option<(f64, Option<usize>)> {
    match scene.scenario {
        Scenario::Grid | Scenario::Mountains => {
            Some((*sums(scene, start, |_, _, cost| cost).get(&goal)?, None))
        }
        Scenario::Roads => {
            let sum = sums(scene, start, |_, _, price| 1e6 + price).get(&goal)?.round();
            Some((sum % 1e6, Some((sum / 1e6) as usize)))
        }
        Scenario::Knight if start == goal => Some((scene.map.tile(start).capacity.into(), Some(0))),
        Scenario::Knight => {
            let keeping = |flow: f64| {
                let wide = |&from: &Cell| {
                    moves(scene, from)
                        .into_iter()
                        .filter(move |&(_, capacity)| capacity >= flow)
                        .map(|(to, _)| to)
                };
                bfs(&start, wide, |&cell| cell == goal)
            };
            let mut flows: Vec<f64> = scene
                .map
                .size()
                .cells()
                .flat_map(|cell| moves(scene, cell))
                .map(|(_, flow)| flow)
                .collect();
            flows.sort_by(f64::total_cmp);
            let flow =
                flows[flows.partition_point(|&flow| keeping(flow).is_some()).checked_sub(1)?];
            Some((flow, Some(keeping(flow)?.len() - 1)))
        }
    }
}

/// Asserts that every move is legal and that the route is worth what it says.
pub fn check_route(scene: &Scene, route: &Route) {
    let values =
        route.cells.windows(2).map(|pair| value(scene, pair[0], pair[1]).expect("a legal move"));
    let worth = match scene.scenario {
        Scenario::Knight => {
            values.reduce(f64::min).unwrap_or(scene.map.tile(route.cells[0]).capacity.into())
        }
        _ => values.sum(),
    };
    assert!(is_close(route.cost, worth, 1e-10), "{} is not {worth}", route.cost);
}

pub fn is_close(a: f64, b: f64, tolerance: f64) -> bool {
    a == b || (a - b).is_finite() && (a - b).abs() <= tolerance * a.abs().max(b.abs())
}

/// How far from the true optimum a cost may be.
pub fn tolerance(scene: &Scene) -> f64 {
    let is_whole = |layer: &crate::map::Layer<f32>| {
        layer.iter().all(|height| height.is_nan() || height.fract() == 0.0)
    };
    let is_exact = scene.rules.cost == Some(CostModel::Classic)
        && scene.rules.climb.fract() == 0.0
        && scene.map.friction().is_none()
        && scene.map.elevation().is_some_and(is_whole);
    let has_digits = WeightRange::of(&scene.map).are_digits;
    match scene.scenario {
        Scenario::Mountains if !is_exact => 1e-4,
        Scenario::Grid
            if !has_digits
                || scene.rules.moves == Moves::Sixteen
                || scene.map.georeference.is_some() =>
        {
            1e-5
        }
        _ => 1e-11,
    }
}
