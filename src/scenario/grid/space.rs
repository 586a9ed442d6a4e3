//! A grid's moves and their costs in whole units.

use std::sync::Arc;

use crate::map::{Layer, Tile};
use crate::scenario::{Diagonal, Moves as MoveRule, Rules, WeightRule, corners};
use crate::search::{
    Cost, FloodSpace, LANES, Lane, Layout, Moves, Node, Reading, Ruler, Space, prefetch,
};

/// What moves cost on cells of weight 1.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    /// Half of each lane's cost, to be multiplied by the sum of two weights.
    pub halves: [u32; 8],
    pub ruler: Ruler,
}

impl Lengths {
    pub fn new(rules: &Rules) -> Self {
        let (straight, diagonal) = match rules.diagonal {
            // A convergent of √2, off by one part in 10^12.
            Diagonal::Sqrt2 => (470_832, 665_857),
            Diagonal::OnePointFour => (500_000, 700_000),
            Diagonal::One => (500_000, 500_000),
        };
        let half = |(dx, dy)| if dx != 0 && dy != 0 { diagonal } else { straight };
        let (side, corner) = (2 * Cost::from(straight), 2 * Cost::from(diagonal));
        Self {
            halves: LANES.map(|direction| half(direction.offset())),
            ruler: Ruler::new(side, side, corner, rules.moves == MoveRule::Eight),
        }
    }

    pub fn reading(&self, cost: Cost) -> Reading {
        (cost as f64 / self.ruler.east as f64).into()
    }
}

/// Each node's mask of allowed moves.
pub(in crate::scenario) fn allowed_by_walls(
    layout: &Layout,
    walls: &Layer<bool>,
    rules: &Rules,
) -> Vec<u8> {
    let free = layout.padded(0, |y| walls.row(y).iter().map(|&wall| u8::from(!wall)));
    let mut allowed = vec![0; layout.node_count()];
    let nodes = layout.row(0).start..layout.row(layout.size.height() - 1).end;
    let first = Node(nodes.start as u32);
    let neighbours: [&[u8]; 8] =
        std::array::from_fn(|lane| &free[layout.step(first, lane).index()..][..nodes.len()]);
    for (index, mask) in allowed[nodes].iter_mut().enumerate() {
        *mask = corners::allowed_moves(rules, std::array::from_fn(|lane| neighbours[lane][index]));
    }
    allowed
}

#[derive(Clone)]
pub(super) struct GridSpace {
    layout: Layout,
    lengths: Lengths,
    allowed: Arc<Vec<u8>>,
    weights: Option<Arc<Vec<u8>>>,
    /// How many times a move pays the weight of the cell it leaves, and of the one it enters.
    shares: [u32; 2],
}

impl GridSpace {
    pub fn new(walls: &Layer<bool>, weights: Option<&Layer<u8>>, rules: &Rules) -> Self {
        let layout = Layout::adjacent(walls.size());
        let in_range = |&weight: &u8| weight.clamp(1, Tile::MAX_WEIGHT);
        Self {
            layout,
            lengths: Lengths::new(rules),
            allowed: Arc::new(allowed_by_walls(&layout, walls, rules)),
            weights: weights
                .map(|weights| Arc::new(layout.padded(1, |y| weights.row(y).iter().map(in_range)))),
            shares: if rules.weights == WeightRule::Mean { [1, 1] } else { [0, 2] },
        }
    }
}

impl Space for GridSpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn ruler(&self) -> &Ruler {
        &self.lengths.ruler
    }

    #[inline(always)]
    fn moves(&self, node: Node, _: Option<Lane>) -> Moves {
        let Some(weights) = &self.weights else {
            // Lanes alternate, and saying so spares six loads.
            let [diagonal, straight, ..] = self.lengths.halves.map(|half| Cost::from(2 * half));
            let costs = std::array::from_fn(|lane| if lane % 2 == 0 { diagonal } else { straight });
            return Moves::single(&self.layout, node, self.allowed[node.index()], costs);
        };
        let leaving = self.shares[0] * u32::from(weights[node.index()]);
        let entering = self.layout.bytes_around(weights, node);
        let doubled_weight = |lane: Lane| leaving + self.shares[1] * u32::from(entering[lane]);
        let costs =
            std::array::from_fn(|lane| (self.lengths.halves[lane] * doubled_weight(lane)).into());
        Moves::single(&self.layout, node, self.allowed[node.index()], costs)
    }

    fn reading(&self, cost: Cost) -> Reading {
        self.lengths.reading(cost)
    }

    fn reversed(&self) -> Self {
        Self { shares: [self.shares[1], self.shares[0]], ..self.clone() }
    }
}

impl FloodSpace for GridSpace {
    const IS_COARSE: bool = true;

    #[inline(always)]
    fn herald(&self) -> impl Fn(Node) {
        let allowed = &self.allowed[..];
        move |node| prefetch(allowed, node.index())
    }

    fn dearest(&self) -> Cost {
        2 * self.ruler().east
            * Cost::from(if self.weights.is_some() { Tile::MAX_WEIGHT } else { 1 })
    }
}
