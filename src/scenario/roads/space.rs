//! Moves on a road map, ordered by length and then by price.

use std::sync::Arc;

use crate::map::{Cell, Layer, Roads};
use crate::scenario::{Rules, Scenario, grid};
use crate::search::{
    Cost, Direction, FloodSpace, Lane, Layout, Moves, Node, Ordered, Reading, Ruler, Space,
    lane_of, lanes_in,
};

/// A move costs one length and its price. A length is worth more than any path's whole price, so
/// that one number orders paths by both.
#[derive(Clone)]
pub(super) struct RoadSpace {
    layout: Layout,
    ruler: Ruler,
    allowed: Arc<Vec<u8>>,
    roads: Arc<Vec<Roads>>,
}

impl RoadSpace {
    pub fn new(walls: &Layer<bool>, roads: &Layer<Roads>) -> Self {
        let layout = Layout::adjacent(walls.size());
        Self {
            layout,
            ruler: Ruler::straight(layout.size.area().next_power_of_two() as Cost),
            allowed: Arc::new(grid::allowed_by_walls(&layout, walls, &Rules::new(Scenario::Roads))),
            roads: Arc::new(layout.padded(Roads::NONE, |y| roads.row(y).iter().copied())),
        }
    }

    #[inline(always)]
    fn priced_moves(&self, node: Node, length: Cost) -> Moves {
        let [north, east, south, west] =
            [Direction::N, Direction::E, Direction::S, Direction::W].map(lane_of);
        let price = |holder: Node, road| Cost::from(!self.roads[holder.index()].has(road));
        let mut costs = [length; 8];
        costs[north] += price(self.layout.step(node, north), Roads::SOUTH);
        costs[east] += price(node, Roads::EAST);
        costs[south] += price(node, Roads::SOUTH);
        costs[west] += price(self.layout.step(node, west), Roads::EAST);
        Moves::single(&self.layout, node, self.allowed[node.index()], costs)
    }
}

impl Space for RoadSpace {
    const MEASURE: &'static str = "length";

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn ruler(&self) -> &Ruler {
        &self.ruler
    }

    #[inline(always)]
    fn moves(&self, node: Node, _: Option<Lane>) -> Moves {
        self.priced_moves(node, self.ruler.east)
    }

    fn reading(&self, cost: Cost) -> Reading {
        Reading {
            value: (cost / self.ruler.east) as f64,
            price: Some((cost % self.ruler.east) as u32),
        }
    }
}

impl FloodSpace for RoadSpace {
    const IS_COARSE: bool = true;

    fn dearest(&self) -> Cost {
        self.ruler.east + 1
    }

    fn guided_width(&self) -> Cost {
        1
    }
}

/// How the moves left to the goal are known.
#[derive(Clone)]
pub(super) enum Remaining {
    Manhattan(Cell),
    /// For each node that a breadth-first pass from the goal reached, one more than their number
    /// modulo 3, which is enough to tell nearer neighbours from farther.
    Searched(Arc<Vec<u8>>),
}

impl Remaining {
    pub fn searched(space: &RoadSpace, from_goal: &Ordered<RoadSpace>) -> Self {
        let mut stamps = vec![0; space.layout.node_count()];
        for (node, cost) in from_goal.costs() {
            stamps[node.index()] = ((cost >> space.ruler.east.ilog2()) % 3) as u8 + 1;
        }
        Self::Searched(Arc::new(stamps))
    }
}

/// Only the moves that approach the goal, at their price alone. They cannot be undone.
#[derive(Clone)]
pub(super) struct Approach {
    pub roads: RoadSpace,
    pub remaining: Remaining,
}

impl Approach {
    #[inline(always)]
    fn approaches(&self, from: Node, to: Node) -> bool {
        match &self.remaining {
            Remaining::Manhattan(goal) => {
                self.layout().cell(to).manhattan(*goal) < self.layout().cell(from).manhattan(*goal)
            }
            Remaining::Searched(stamps) => {
                matches!((stamps[from.index()], stamps[to.index()]), (1, 3) | (2, 1) | (3, 2))
            }
        }
    }
}

impl Space for Approach {
    const MEASURE: &'static str = "price";

    fn layout(&self) -> &Layout {
        &self.roads.layout
    }

    fn ruler(&self) -> &Ruler {
        &self.roads.ruler
    }

    #[inline(always)]
    fn moves(&self, node: Node, _: Option<Lane>) -> Moves {
        let moves = self.roads.priced_moves(node, 0);
        let approaches = |&lane: &Lane| self.approaches(node, moves.targets[lane]);
        Moves {
            allowed: lanes_in(moves.allowed)
                .filter(approaches)
                .fold(0, |mask, lane| mask | 1 << lane),
            ..moves
        }
    }

    fn reading(&self, cost: Cost) -> Reading {
        (cost as f64).into()
    }
}
