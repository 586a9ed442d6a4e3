//! A move's reduced cost is what it adds to cost plus estimate. Dijkstra over those is A*.

use fearless_simd::{prelude::*, u32x8};

use super::space::{BATCH, MoveVector};
use crate::map::Cell;
use crate::search::raster::{Layout, Node, RasterSpace, directions_in};

/// The metric's estimate changes alike along the moves of all cells in one sector: those on one side
/// of the goal's column, of its row, and of the diagonals through it, or at one distance from those
/// that a move can cover.
const SECTORS: usize = 256;

#[inline(always)]
fn sector(east: i32, south: i32) -> u32 {
    let column_side = east.clamp(-2, 2) + 2;
    let row_side = south.clamp(-2, 2) + 2;
    let diagonal_side = (east.abs() - south.abs()).clamp(-3, 3) + 3;
    (35 * column_side + 7 * row_side + diagonal_side) as u32
}

pub(super) struct ReducedCosts {
    goal: Cell,
    /// What each move adds to the estimate in each sector, wrapped.
    changes: Box<[[u32; 8]; SECTORS]>,
}

impl ReducedCosts {
    pub fn new(space: &impl RasterSpace, layout: &Layout, goal: Cell) -> Self {
        let estimate = |east: i32, south: i32| {
            space.metric().distance((east.unsigned_abs(), south.unsigned_abs())) as u32
        };
        let mut changes = Box::new([[0; 8]; SECTORS]);
        // Every sector has a cell this near the goal.
        for east in -5..=5 {
            for south in -5..=5 {
                let change =
                    |(dx, dy)| estimate(east + dx, south + dy).wrapping_sub(estimate(east, south));
                changes[sector(east, south) as usize] = layout.deltas.map(change);
            }
        }
        Self { goal, changes }
    }

    /// For the same moves, seen from the cells that they lead to.
    pub fn reversed(&self) -> Self {
        let changes = self.changes.map(|changes| changes.map(u32::wrapping_neg));
        Self { goal: self.goal, changes: Box::new(changes) }
    }

    #[inline(always)]
    pub fn apply<V: Simd>(
        &self,
        simd: V,
        layout: Layout,
        nodes: &[Node],
        vectors: &mut [MoveVector<V>],
    ) {
        let (goal, changes) = (self.goal, &*self.changes);
        // In a loop of their own, the compiler finds the sectors in vectors.
        let mut sectors = [0; BATCH];
        for (&node, found) in nodes.iter().zip(&mut sectors) {
            let cell = layout.cell(node);
            *found = sector(cell.x as i32 - goal.x as i32, cell.y as i32 - goal.y as i32);
        }
        for (moves, sector) in vectors[..nodes.len()].iter_mut().zip(&sectors) {
            moves.costs += u32x8::simd_from(simd, changes[*sector as usize % SECTORS]);
        }
    }
}

/// Whether the ground on the line between two cells is easier toward the first.
///
/// A* spreads widely over easy ground while it has yet to learn what the hard ground will cost, so
/// it does best to meet that first. On real terrain this spares a tenth to a quarter of its work.
pub(super) fn is_easier_near(space: &impl RasterSpace, one: Cell, other: Cell) -> bool {
    const SAMPLES: i64 = 32;
    let least_cost = space.metric().least_cost() as f32;
    let weighted_ease = |sample: i64| {
        let along = |from: u32, to: u32| {
            ((i64::from(from) * (SAMPLES - sample) + i64::from(to) * sample) / SAMPLES) as u32
        };
        let cell = Cell::new(along(one.x, other.x), along(one.y, other.y));
        let moves = space.moves(space.layout().node(cell));
        let ease = directions_in(moves.allowed).map(|it| least_cost / moves.costs[it] as f32);
        ease.sum::<f32>() * (SAMPLES - 2 * sample) as f32
    };
    (0..=SAMPLES).map(weighted_ease).sum::<f32>() > 0.0
}
