//! Maps on which every cell has the same eight moves, as the built-in scenarios' do, and perhaps the
//! eight of a knight besides.
//!
//! Their costs are whole numbers wherever their range allows. Sums are then exact, so that ties are
//! true ties.

mod layout;
mod metric;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use self::layout::{
    KNIGHT_MOVES, Layout, Node, crossed, directions_in, directions_where, sum_crossed,
};
pub(crate) use self::metric::Metric;
use super::{Estimate, Heuristic, Method, Reading, SearchSpace};
use crate::map::{Cell, Size};

/// A cost in a space's own whole units.
pub(crate) type Cost = u64;

/// The moves out of one node, by [index](super::Direction::index).
#[derive(Clone, Copy)]
pub(crate) struct Moves {
    /// A bit for each move that can be made. The others' costs mean nothing.
    pub allowed: u8,
    pub costs: [f64; 8],
}

impl Moves {
    pub const NONE: Self = Self { allowed: 0, costs: [0.0; 8] };
}

/// Clones are cheap, and share the map.
pub(crate) trait RasterSpace: Clone + Send + Sync + 'static {
    const MEASURE: &'static str = "cost";

    fn layout(&self) -> &Layout;
    fn metric(&self) -> &Metric;
    fn moves(&self, node: Node) -> Moves;

    /// Where the knight's moves lead, if the space has those too.
    #[inline(always)]
    fn knight_layout(&self) -> Option<&Layout> {
        None
    }

    #[inline(always)]
    fn knight_moves(&self, _node: Node) -> Moves {
        Moves::NONE
    }

    fn reading(&self, cost: f64) -> Reading {
        cost.into()
    }

    /// A consistent estimate of the cost to the goal.
    #[inline(always)]
    fn heuristic(&self, cell: Cell, goal: Cell) -> Cost {
        self.metric().distance(cell.span(goal))
    }

    fn extend(&self, path_cost: f64, move_cost: f64) -> f64 {
        path_cost + move_cost
    }

    /// The space in which each move costs what the opposite move costs here.
    fn reversed(&self) -> Self {
        self.clone()
    }

    /// The space as the general algorithms take it, with a method's heuristic and order of neighbours.
    fn with_method(&self, method: Method) -> Arc<WithMethod<Self>> {
        self.with_estimates(method, &[])
    }

    /// The same, with some cells' estimates set by hand.
    fn with_estimates(&self, method: Method, estimates: &[Estimate]) -> Arc<WithMethod<Self>> {
        let in_units = |h: f64| {
            let units = h / self.reading(1.0).value;
            // The division's error must not break a true tie.
            if (units - units.round()).abs() < units * 1e-12 { units.round() } else { units }
        };
        let order = method.order.directions().map(|direction| direction.index());
        Arc::new(WithMethod {
            forward: self.clone(),
            backward: self.reversed(),
            heuristic: method.heuristic,
            estimates: estimates.iter().map(|it| (it.cell, in_units(it.h))).collect(),
            order: order.map(|direction| (direction, self.layout().deltas[direction])),
        })
    }
}

pub(crate) struct WithMethod<R> {
    forward: R,
    backward: R,
    heuristic: Heuristic,
    estimates: HashMap<Cell, f64>,
    /// Each move's index, columns and rows, first tried first.
    order: [(usize, (i32, i32)); 8],
}

impl<R: RasterSpace> WithMethod<R> {
    #[inline(always)]
    fn moves_in_order(&self, space: &R, cell: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let node = space.layout().node(cell);
        let Moves { allowed, costs } = space.moves(node);
        let allowed = self.order.iter().filter(move |(direction, _)| allowed >> direction & 1 == 1);
        let adjacent =
            allowed.map(move |&(direction, (dx, dy))| (cell.moved(dx, dy), costs[direction % 8]));
        let knight = space.knight_layout().map(|layout| (layout, space.knight_moves(node)));
        adjacent.chain(knight.into_iter().flat_map(move |(layout, moves)| {
            directions_in(moves.allowed)
                .map(move |it| (layout.cell(layout.step(node, it)), moves.costs[it]))
        }))
    }
}

impl<R: RasterSpace> SearchSpace for WithMethod<R> {
    const MEASURE: &'static str = R::MEASURE;

    #[inline(always)]
    fn size(&self) -> Size {
        self.forward.layout().size
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.moves_in_order(&self.forward, cell)
    }

    #[inline(always)]
    fn predecessors(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.moves_in_order(&self.backward, cell)
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell, goal: Cell) -> f64 {
        if !self.estimates.is_empty()
            && let Some(&estimate) = self.estimates.get(&cell)
        {
            return estimate;
        }
        real(match self.heuristic {
            Heuristic::Auto => self.forward.heuristic(cell, goal),
            chosen => self.forward.metric().estimate(chosen, cell.span(goal)),
        })
    }

    #[inline(always)]
    fn extend(&self, path_cost: f64, move_cost: f64) -> f64 {
        self.forward.extend(path_cost, move_cost)
    }

    fn least_cost(&self) -> Option<f64> {
        Some(real(self.forward.metric().least_cost().max(1)))
    }

    fn reading(&self, cost: f64) -> Reading {
        self.forward.reading(cost)
    }
}

/// Exact up to 2^53. A signed number converts in one instruction.
#[inline(always)]
pub(crate) fn real(cost: Cost) -> f64 {
    cost as i64 as f64
}
