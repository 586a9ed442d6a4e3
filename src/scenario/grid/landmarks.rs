//! Costs from a few far-apart cells, which bound every other cost by the triangle inequality.

use super::space::GridSpace;
use crate::map::{Cell, Size};
use crate::search::{Cost, Engine, Node, Space};

const MOST: usize = 4;

pub(super) struct Landmarks {
    /// Each node's cost from each landmark; zero where it is out of reach.
    costs: Vec<[Cost; MOST]>,
}

impl Landmarks {
    /// How many landmarks would repay themselves, judged by the cells that a few queries expand.
    pub fn worth_building(
        size: Size,
        queries: &[(Cell, Cell)],
        effort: impl Fn((Cell, Cell)) -> usize,
    ) -> Option<usize> {
        const SAMPLES: usize = 4;
        /// About how many cells a flood covers in the time that one jump point takes.
        const CELLS_PER_JUMP: usize = 8;
        /// Beyond this the table would pass 128 MB.
        const MOST_CELLS: usize = 1 << 22;
        if queries.len() < 16 * SAMPLES || size.area() > MOST_CELLS {
            return None;
        }
        let sampled: usize = (0..SAMPLES)
            .map(|sample| effort(queries[(2 * sample + 1) * queries.len() / (2 * SAMPLES)]))
            .sum();
        let floods = sampled / SAMPLES * queries.len() * CELLS_PER_JUMP / size.area();
        (floods >= 2 * MOST).then_some(MOST)
    }

    /// Places each landmark as far as it can from those before it.
    pub fn new(space: &GridSpace, engine: &Engine, queries: &[(Cell, Cell)], count: usize) -> Self {
        let layout = space.layout();
        let mut costs = vec![[0; MOST]; layout.node_count()];
        let mut landmark = queries
            .iter()
            .map(|query| query.0)
            .min_by_key(|cell| cell.x + cell.y)
            .unwrap_or_default();
        for index in 0..count {
            let mut farthest = (0, layout.node(landmark));
            engine.cover(space, landmark, |node, cost| {
                let costs = &mut costs[node.index()];
                costs[index] = cost;
                farthest =
                    farthest.max((costs[..=index].iter().copied().fold(cost, Cost::min), node));
            });
            landmark = layout.cell(farthest.1);
        }
        Self { costs }
    }

    #[inline(always)]
    pub fn lower_bound(&self, from: Node, to: Node) -> Cost {
        let (from, to) = (&self.costs[from.index()], &self.costs[to.index()]);
        from.iter().zip(to).map(|(from, to)| from.abs_diff(*to)).fold(0, Cost::max)
    }
}
