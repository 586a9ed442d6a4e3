//! The knight's moves, and the two ways in which its passes price them.

use std::sync::Arc;

use crate::map::{Cell, Map, Tile};
use crate::search::{
    Cost, LANES, Lane, Layout, Moves, Node, Reading, Ruler, Space, Target, lanes_where,
};

/// Twice a move's capacity: the sum of its two cells'. Negative for a move onto a wall.
pub(super) type Width = i32;

const BLOCKED: Width = -1 - Tile::MAX_CAPACITY as Width;

/// The moves clockwise from the one nearest north, to match [`crate::search::Direction`].
pub(super) const JUMPS: [(i32, i32); 8] =
    [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)];

pub(super) struct Board {
    pub layout: Layout,
    pub capacities: Vec<Width>,
    /// Wider than any move.
    pub unbounded: Width,
    ruler: Ruler,
}

impl Board {
    pub fn new(map: &Map) -> Self {
        let layout = Layout::new(map.size(), LANES.map(|direction| JUMPS[direction as usize]));
        let none = vec![0; map.size().width() as usize];
        let capacities = layout.padded(BLOCKED, |y| {
            let cells = map
                .capacity()
                .map_or(&none[..], |capacity| capacity.row(y))
                .iter()
                .zip(map.walls().row(y));
            cells.map(
                |(&capacity, &wall)| {
                    if wall { BLOCKED } else { capacity.min(Tile::MAX_CAPACITY) as Width }
                },
            )
        });
        let unbounded = 2 * capacities.iter().copied().fold(0, Width::max) + 1;
        Self { layout, capacities, unbounded, ruler: Ruler::straight(1) }
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.capacities[self.layout.node(cell).index()] < 0
    }

    /// The width of a move between two cells, or of staying on one.
    pub fn width(&self, from: Cell, to: Cell) -> Width {
        self.capacities[self.layout.node(from).index()]
            + self.capacities[self.layout.node(to).index()]
    }

    #[inline(always)]
    pub fn widths(&self, node: Node) -> [Width; 8] {
        std::array::from_fn(|lane| {
            self.capacities[node.index()] + self.capacities[self.layout.step(node, lane).index()]
        })
    }

    /// The width of a path's narrowest move.
    pub fn narrowest(&self, path: &[Cell]) -> Width {
        path.windows(2)
            .map(|pair| self.width(pair[0], pair[1]))
            .min()
            .unwrap_or_else(|| self.width(path[0], path[0]))
    }

    /// The free cells one move away, clockwise.
    pub fn landings(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        JUMPS
            .into_iter()
            .filter_map(move |(dx, dy)| self.layout.size.offset(cell, dx, dy))
            .filter(|&cell| !self.is_wall(cell))
    }
}

#[inline(always)]
fn at_least(least: Width, widths: [Width; 8]) -> u8 {
    lanes_where(|lane| widths[lane] >= least)
}

/// A path costs as much as its narrowest move falls short of [`Board::unbounded`].
#[derive(Clone)]
pub(super) struct ByFlow(pub Arc<Board>);

impl ByFlow {
    pub fn width(&self, cost: Cost) -> Width {
        self.0.unbounded - cost as Width
    }
}

impl Space for ByFlow {
    const MEASURE: &'static str = "flow";

    fn layout(&self) -> &Layout {
        &self.0.layout
    }

    fn ruler(&self) -> &Ruler {
        &self.0.ruler
    }

    #[inline(always)]
    fn moves(&self, node: Node, _: Option<Lane>) -> Moves {
        let widths = self.0.widths(node);
        let costs = std::array::from_fn(|lane| (self.0.unbounded - widths[lane].max(0)) as Cost);
        Moves::single(self.layout(), node, at_least(0, widths), costs)
    }

    fn reading(&self, cost: Cost) -> Reading {
        if cost == 0 { f64::INFINITY } else { f64::from(self.width(cost)) / 2.0 }.into()
    }

    fn extend(&self, path: Cost, step: Cost) -> Cost {
        path.max(step)
    }
}

/// Every move of at least a given width costs one.
#[derive(Clone)]
pub(super) struct ByMoves {
    pub board: Arc<Board>,
    pub least: Width,
}

impl Space for ByMoves {
    const MEASURE: &'static str = "moves";

    fn layout(&self) -> &Layout {
        &self.board.layout
    }

    fn ruler(&self) -> &Ruler {
        &self.board.ruler
    }

    #[inline(always)]
    fn moves(&self, node: Node, _: Option<Lane>) -> Moves {
        Moves::single(self.layout(), node, at_least(self.least, self.board.widths(node)), [1; 8])
    }

    fn reading(&self, cost: Cost) -> Reading {
        (cost as f64).into()
    }

    /// A move covers at most two cells one way and three in all, and always changes colour.
    fn lower_bound(&self, from: Target, goal: Target) -> Cost {
        let (columns, rows) = from.cell.span(goal.cell);
        let moves = columns.max(rows).div_ceil(2).max((columns + rows).div_ceil(3));
        (moves + (moves + columns + rows) % 2).into()
    }
}
