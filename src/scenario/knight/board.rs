//! The knight's moves, and the two ways in which its passes price them.

use std::sync::Arc;

use crate::map::{Cell, Map, Tile};
use crate::search::raster::{Cost, Layout, Metric, Moves, Node, RasterSpace, directions_where};
use crate::search::{Direction, Reading};

/// Twice a move's capacity: the sum of its two cells'. Negative for a move onto a wall.
pub(super) type Width = i32;

const BLOCKED: Width = -1 - Tile::MAX_CAPACITY as Width;

/// The moves clockwise from the one nearest north, to match [`crate::search::Direction`].
const JUMPS: [(i32, i32); 8] =
    [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)];

pub(super) fn flow(width: Width) -> f64 {
    f64::from(width) / 2.0
}

fn stored(capacity: u32, wall: bool) -> Width {
    if wall { BLOCKED } else { capacity.min(Tile::MAX_CAPACITY) as Width }
}

#[derive(Clone)]
pub(super) struct Board {
    pub layout: Layout,
    pub capacities: Vec<Width>,
    /// Wider than any move.
    pub unbounded: Width,
    metric: Metric,
}

impl Board {
    pub fn new(map: &Map) -> Self {
        let jumps = Direction::BY_INDEX.map(|direction| JUMPS[direction as usize]);
        let layout = Layout::new(map.size(), jumps);
        let zeros = vec![0; map.size().width() as usize];
        let capacities = layout.padded(BLOCKED, |y| {
            let row = map.capacity().map_or(&zeros[..], |capacity| capacity.row(y));
            row.iter().zip(map.walls().row(y)).map(|(&capacity, &wall)| stored(capacity, wall))
        });
        let unbounded = 2 * capacities.iter().copied().fold(0, Width::max) + 1;
        Self { layout, capacities, unbounded, metric: Metric::straight(1) }
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        let capacity = stored(tile.capacity, tile.wall);
        self.capacities[self.layout.node(cell).index()] = capacity;
        self.unbounded = self.unbounded.max(2 * capacity + 1);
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
        std::array::from_fn(|jump| {
            self.capacities[node.index()] + self.capacities[self.layout.step(node, jump).index()]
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
    directions_where(|jump| widths[jump] >= least)
}

/// A path costs as much as its narrowest move falls short of [`Board::unbounded`].
#[derive(Clone)]
pub(super) struct ByFlow(pub Arc<Board>);

impl RasterSpace for ByFlow {
    const MEASURE: &'static str = "flow";

    fn layout(&self) -> &Layout {
        &self.0.layout
    }

    fn metric(&self) -> &Metric {
        &self.0.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        let widths = self.0.widths(node);
        let costs = std::array::from_fn(|jump| f64::from(self.0.unbounded - widths[jump].max(0)));
        Moves { allowed: at_least(0, widths), costs }
    }

    fn reading(&self, cost: f64) -> Reading {
        if cost == 0.0 { f64::INFINITY } else { flow(self.0.unbounded - cost as Width) }.into()
    }

    fn extend(&self, path_cost: f64, move_cost: f64) -> f64 {
        path_cost.max(move_cost)
    }
}

/// Every move of at least a given width costs one.
#[derive(Clone)]
pub(super) struct ByMoves {
    pub board: Arc<Board>,
    pub least: Width,
}

impl RasterSpace for ByMoves {
    const MEASURE: &'static str = "moves";

    fn layout(&self) -> &Layout {
        &self.board.layout
    }

    fn metric(&self) -> &Metric {
        &self.board.metric
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Moves {
        Moves { allowed: at_least(self.least, self.board.widths(node)), costs: [1.0; 8] }
    }

    /// A move covers at most two cells one way and three in all, and always changes colour.
    fn heuristic(&self, cell: Cell, goal: Cell) -> Cost {
        let (columns, rows) = cell.span(goal);
        let moves = columns.max(rows).div_ceil(2).max((columns + rows).div_ceil(3));
        (moves + (moves + columns + rows) % 2).into()
    }
}
