//! A space whose moves cost what they add to cost plus estimate. Dijkstra over it is A*.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use crate::map::Cell;
use crate::search::layout::{Lane, Layout, Node};
use crate::search::ruler::Ruler;
use crate::search::space::{CHUNK, Cost, FloodSpace, Lanes, Moves, Reading, Space, Target};

/// The ruler's estimate changes alike along the moves of all cells in one sector: those on one side
/// of the goal's column, of its row, and of the diagonals through it, or on or next to those.
const SECTORS: usize = 64;

#[inline(always)]
fn sector(east: i32, south: i32) -> u32 {
    (15 * east.clamp(-1, 1) + 5 * south.clamp(-1, 1) + (east.abs() - south.abs()).clamp(-2, 2) + 22)
        as u32
}

#[derive(Clone)]
pub(crate) struct Guided<S> {
    inner: S,
    goal: Cell,
    /// What each lane's move adds to the estimate in each sector, wrapped.
    changes: Arc<[[u32; 8]; SECTORS]>,
}

impl<S: FloodSpace> Guided<S> {
    pub fn new(space: &S, goal: Target) -> Self {
        let estimate = |east: i32, south: i32| {
            space.ruler().shortest((east.unsigned_abs(), south.unsigned_abs())) as u32
        };
        let mut changes = [[0; 8]; SECTORS];
        // Every sector has a cell this near the goal.
        for (east, south) in (-3..=3).flat_map(|east| (-3..=3).map(move |south| (east, south))) {
            changes[sector(east, south) as usize] = space.layout().deltas.map(|(dx, dy)| {
                estimate(east + dx, south + dy).wrapping_sub(estimate(east, south))
            });
        }
        Self { inner: space.leaning_toward(goal), goal: goal.cell, changes: Arc::new(changes) }
    }
}

impl<S: FloodSpace> Space for Guided<S> {
    fn layout(&self) -> &Layout {
        self.inner.layout()
    }

    fn ruler(&self) -> &Ruler {
        self.inner.ruler()
    }

    fn moves(&self, node: Node, _: Option<Lane>) -> Moves {
        dispatch!(Level::baseline(), simd => self.lanes(simd, node).into_moves(self.layout(), node))
    }

    fn reading(&self, cost: Cost) -> Reading {
        self.inner.reading(cost)
    }

    fn reversed(&self) -> Self {
        let changes = Arc::new(self.changes.map(|lanes| lanes.map(u32::wrapping_neg)));
        Self { inner: self.inner.reversed(), changes, goal: self.goal }
    }
}

impl<S: FloodSpace> FloodSpace for Guided<S> {
    #[inline(always)]
    fn herald(&self) -> impl Fn(Node) {
        self.inner.herald()
    }

    fn dearest(&self) -> Cost {
        2 * self.inner.dearest()
    }

    #[inline(always)]
    fn price<V: Simd>(&self, simd: V, nodes: &[Node], priced: &mut [Lanes<V>]) {
        self.inner.price(simd, nodes, priced);
        let (layout, goal, changes) = (*self.layout(), self.goal, &*self.changes);
        // A loop of its own is made into vectors.
        let mut sectors = [0; CHUNK];
        for (&node, found) in nodes.iter().zip(&mut sectors) {
            let cell = layout.cell(node);
            *found = sector(cell.x as i32 - goal.x as i32, cell.y as i32 - goal.y as i32);
        }
        for (lanes, sector) in priced[..nodes.len()].iter_mut().zip(&sectors) {
            lanes.costs += u32x8::simd_from(simd, changes[*sector as usize % SECTORS]);
        }
    }
}
