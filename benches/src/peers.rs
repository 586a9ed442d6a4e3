//! The same queries, answered without Pathscope's engine.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use pathscope::map::{Cell, Roads};
use pathscope::scenario::{Corners, CostModel, Ground, Moves, Scenario, Scene};
use pathscope::search::Algorithm;

use crate::{Answers, Workload};

/// Costs are in fixed point, with this for one.
const ONE: u64 = 1 << 24;
const PAD: usize = 2;

/// A map in flat, padded arrays.
struct Flat<'a> {
    scene: &'a Scene,
    stride: usize,
    free: Vec<bool>,
    /// A weight, an elevation, a capacity or the roads' bits.
    values: Vec<f32>,
    /// Each move's offset, the offsets of the cells beside it, and its length.
    moves: Vec<(isize, [isize; 2], f64)>,
    lengths: [f64; 2],
    has_estimate: bool,
}

impl<'a> Flat<'a> {
    fn new(Workload { scene, algorithm, .. }: &'a Workload) -> Self {
        let (size, scenario) = (scene.map.size(), scene.scenario);
        let stride = size.width() as usize + 2 * PAD;
        let lengths = match (scenario, scene.rules.cost) {
            (Scenario::Mountains, Some(CostModel::Classic)) => [1840.0, 2601.0],
            (Scenario::Mountains, _) => [1.0, SQRT_2]
                .map(|length| length * Ground::new(&scene.map, scene.rules).cell_size().east),
            _ => [1.0, if scene.rules.moves == Moves::Eight { SQRT_2 } else { 2.0 }],
        };
        let is_move = |&(dx, dy): &(isize, isize)| match (scenario, dx * dx + dy * dy) {
            (Scenario::Knight, squared) => squared == 5,
            (_, squared) => squared == 1 || squared == 2 && scene.rules.moves == Moves::Eight,
        };
        let moves =
            (0..25).map(|index| (index % 5 - 2, index / 5 - 2)).filter(is_move).map(|(dx, dy)| {
                let (down, is_strict) = (
                    dy * stride as isize,
                    scene.rules.corners == Corners::Strict && scenario == Scenario::Grid,
                );
                (
                    dx + down,
                    if is_strict { [dx, down] } else { [0, 0] },
                    lengths[usize::from(dx * dy != 0)],
                )
            });
        let count = stride * (size.height() as usize + 2 * PAD);
        let has_estimate = *algorithm != Algorithm::Dijkstra && scenario != Scenario::Knight;
        let mut flat = Self {
            scene,
            stride,
            free: vec![false; count],
            values: vec![0.0; count],
            moves: moves.collect(),
            lengths,
            has_estimate,
        };
        for cell in size.cells() {
            let (tile, index) = (scene.map.tile(cell), flat.index(cell));
            flat.free[index] = !tile.wall && tile.elevation >= 0.0;
            flat.values[index] = match scenario {
                Scenario::Grid => tile.weight,
                Scenario::Mountains => tile.elevation,
                Scenario::Knight => tile.capacity as f32,
                Scenario::Roads => (u8::from(tile.roads.has(Roads::EAST))
                    + 2 * u8::from(tile.roads.has(Roads::SOUTH)))
                .into(),
            };
        }
        flat
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + PAD) * self.stride + cell.x as usize + PAD
    }

    /// Each neighbour, with the cost of moving there.
    #[inline(always)]
    fn successors(&self, from: usize) -> impl Iterator<Item = (usize, u64)> {
        let is_free = move |offset: isize| self.free[from.wrapping_add_signed(offset)];
        let allowed = self
            .moves
            .iter()
            .filter(move |(offset, [a, b], _)| is_free(*offset) && is_free(*a) && is_free(*b));
        allowed.map(move |&(offset, _, length)| {
            let to = from.wrapping_add_signed(offset);
            let (here, there) = (f64::from(self.values[from]), f64::from(self.values[to]));
            let cost = match (self.scene.scenario, self.scene.rules.cost) {
                (Scenario::Grid, _) => length * (here + there) / 2.0,
                (Scenario::Mountains, Some(CostModel::Hiking)) => {
                    let grade = (there - here) / length;
                    length * 0.6 * (3.5 * (grade + 0.05).abs()).exp().min(1e6)
                }
                (Scenario::Mountains, _) => length + 20.0 * (there - here).abs(),
                (Scenario::Knight, _) => 100.0 - (here + there) / 2.0,
                (Scenario::Roads, _) => {
                    let road = if offset.abs() == 1 { 1 } else { 2 };
                    return (to, ONE + u64::from(self.values[from.min(to)] as u8 & road == 0));
                }
            };
            (to, (cost * ONE as f64) as i64 as u64 + 1)
        })
    }

    #[inline(always)]
    fn estimate(&self, from: usize, goal: usize) -> u64 {
        if !self.has_estimate {
            return 0;
        }
        let columns = (from % self.stride).abs_diff(goal % self.stride) as f64;
        let rows = (from / self.stride).abs_diff(goal / self.stride) as f64;
        let [straight, diagonal] = self.lengths;
        let length = straight * columns.max(rows) + (diagonal - straight) * columns.min(rows);
        let least = match (self.scene.scenario, self.scene.rules.cost) {
            (Scenario::Mountains, Some(CostModel::Hiking)) => length * 0.6,
            (Scenario::Mountains, _) => {
                length + 20.0 * f64::from(self.values[from] - self.values[goal]).abs()
            }
            _ => length,
        };
        (least * ONE as f64) as i64 as u64
    }

    fn answer(&self, cost: u64) -> f64 {
        match self.scene.scenario {
            Scenario::Roads => (cost % ONE) as f64,
            Scenario::Knight => 100.0 - (cost - 1) as f64 / ONE as f64,
            _ => cost as f64 / ONE as f64,
        }
    }
}

/// Dijkstra or A* with a binary heap over flat arrays. For the knight it finds only the flow.
pub fn textbook(workload: &Workload) -> Option<Answers> {
    let flat = Flat::new(workload);
    let (mut best, is_knight) =
        (vec![0; flat.free.len()], workload.scene.scenario == Scenario::Knight);
    let solve = |&(start, goal): &(Cell, Cell)| {
        let (start, goal) = (flat.index(start), flat.index(goal));
        best.fill(u64::MAX);
        best[start] = 0;
        let mut open = BinaryHeap::from([Reverse((flat.estimate(start, goal), start))]);
        while let Some(Reverse((key, cell))) = open.pop() {
            let cost = best[cell];
            if cell == goal {
                return Some(flat.answer(cost));
            } else if key > cost + flat.estimate(cell, goal) {
                continue;
            }
            for (next, step) in flat.successors(cell) {
                let offered = if is_knight { cost.max(step) } else { cost + step };
                if offered < best[next] {
                    best[next] = offered;
                    open.push(Reverse((offered + flat.estimate(next, goal), next)));
                }
            }
        }
        None
    };
    Some(workload.queries.iter().map(solve).collect())
}

pub fn pathfinding(workload: &Workload) -> Option<Answers> {
    let flat = (workload.scene.scenario != Scenario::Knight).then(|| Flat::new(workload))?;
    let solve = |&(start, goal): &(Cell, Cell)| {
        let (start, goal) = (flat.index(start), flat.index(goal));
        let (successors, is_goal) =
            (|&cell: &usize| flat.successors(cell), |&cell: &usize| cell == goal);
        let found = match flat.has_estimate {
            true => pathfinding::prelude::astar(
                &start,
                successors,
                |&cell| flat.estimate(cell, goal),
                is_goal,
            ),
            false => pathfinding::prelude::dijkstra(&start, successors, is_goal),
        };
        found.map(|(_, cost)| flat.answer(cost))
    };
    Some(workload.queries.iter().map(solve).collect())
}

/// Its jump point search has 4-way moves, or 8-way ones that squeeze between walls.
pub fn grid_pathfinding(Workload { scene, algorithm, queries, .. }: &Workload) -> Option<Answers> {
    let (size, has_diagonals) = (scene.map.size(), scene.rules.moves == Moves::Eight);
    let fits_rules = scene.scenario == Scenario::Grid
        && (!has_diagonals || scene.rules.corners == Corners::Squeeze);
    if !fits_rules || *algorithm != Algorithm::Auto {
        return None;
    }
    let point = |cell: Cell| Point::new(cell.x as i32, cell.y as i32);
    let mut grid =
        grid_pathfinding::PathingGrid::new(size.width() as usize, size.height() as usize, false);
    grid.allow_diagonal_move = has_diagonals;
    size.cells()
        .filter(|&cell| scene.map.walls()[cell])
        .for_each(|cell| grid.set_point(point(cell), true));
    grid.generate_components();
    let length =
        |pair: &[Point]| if pair[0].manhattan_distance(&pair[1]) == 2 { SQRT_2 } else { 1.0 };
    let solve =
        |&(start, goal): &(Cell, Cell)| grid.get_path_single_goal(point(start), point(goal), false);
    Some(
        queries
            .iter()
            .map(|query| solve(query).map(|path| path.windows(2).map(length).sum()))
            .collect(),
    )
}
