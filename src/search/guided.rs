//! A space whose moves cost what they add to cost plus estimate. Dijkstra over it is A*.

use fearless_simd::{Level, dispatch, i32x8, prelude::*};

use super::layout::{Lane, Layout, Node};
use super::ruler::Ruler;
use super::space::{Cost, FloodSpace, Lanes, Moves, Reading, Space, Target};

#[derive(Clone)]
pub(crate) struct Guided<S> {
    inner: S,
    /// The goal's column and row, seen from each lane's target as if from the node itself.
    goal_columns: [i32; 8],
    goal_rows: [i32; 8],
    goal: Target,
    /// The ruler's east, south and saving, negated when moves are priced backward.
    rates: [i32; 3],
}

impl<S: FloodSpace> Guided<S> {
    pub fn new(space: &S, goal: Target) -> Self {
        let (deltas, ruler) = (space.layout().deltas, space.ruler());
        Self {
            inner: space.leaning_toward(goal),
            goal_columns: deltas.map(|(dx, _)| goal.cell.x as i32 - dx),
            goal_rows: deltas.map(|(_, dy)| goal.cell.y as i32 - dy),
            goal,
            rates: [ruler.east, ruler.south, ruler.saving].map(|rate| rate as i32),
        }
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
        Self { inner: self.inner.reversed(), rates: self.rates.map(|rate| -rate), ..*self }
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
    fn price<V: Simd>(
        &self,
        simd: V,
        nodes: impl Iterator<Item = Node> + Clone,
        priced: &mut [Lanes<V>],
    ) {
        self.inner.price(simd, nodes.clone(), priced);
        let (layout, goal, [east, south, saving]) = (*self.layout(), self.goal.cell, self.rates);
        let goal_columns = i32x8::simd_from(simd, self.goal_columns);
        let goal_rows = i32x8::simd_from(simd, self.goal_rows);
        for (node, lanes) in nodes.zip(priced) {
            let cell = layout.cell(node);
            let (columns, rows) = cell.span(goal);
            let columns_after = (goal_columns - cell.x as i32).abs();
            let rows_after = (goal_rows - cell.y as i32).abs();
            let change = (columns_after - columns as i32) * east
                + (rows_after - rows as i32) * south
                - (columns_after.min(rows_after) - columns.min(rows) as i32) * saving;
            lanes.costs += change.cast_unsigned();
        }
    }
}
