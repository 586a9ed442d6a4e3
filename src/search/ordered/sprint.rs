//! Unwatched A* at its default settings: the same steps, with nothing to decide or record on the
//! way, and open entries of one word.

use super::{Front, Label, Labels, Ordered};
use crate::map::Cell;
use crate::search::frontier::Buckets;
use crate::search::kernel::{AnyKernel, Ending, Kernel};
use crate::search::scratch::{Loan, Scratch};
use crate::search::{Node, Space, Target, Trace};

pub(in crate::search) struct Sprint<S> {
    search: Ordered<S>,
    open: Loan<Buckets<u64>>,
}

impl<S: Space> Sprint<S> {
    /// The search as a sprint if its plan is plain, and otherwise as it is.
    pub fn where_it_fits(search: Ordered<S>, scratch: &Scratch) -> AnyKernel {
        if !search.front.plan.is_plain() {
            return Box::new(search);
        }
        let mut open = scratch.short_frontiers.borrow();
        open.reset();
        Box::new(Self { search, open })
    }

    /// Stops short of settling the goal.
    fn run(&mut self, goal: Target, budget: &mut usize) {
        let (Front { plan, start, next, expanded, .. }, open) =
            (&mut self.search.front, &mut *self.open);
        let (space, labels) = (&plan.space, &mut self.search.labels[..]);
        let (bucket_bits, node_bits, tie_bits) = (plan.bucket_bits, plan.node_bits, plan.tie_bits);
        let node_of = |entry: u64| Node(entry as u32 & ((1 << node_bits) - 1));
        let (mut upcoming, mut left, mut lowest, mut highest) = (*next, *budget, *start, *start);
        while let Some(node) = upcoming
            && node != goal.node
            && left > 0
        {
            let cost = labels.of(node).cost_to_extend();
            labels.set(node, labels.of(node).settled());
            let (moves, cell) = (space.moves(node, None), space.layout().cell(node));
            // With a branch of its own for each lane, the CPU learns which ones improve.
            macro_rules! relax {
                ($($lane:literal)*) => {$(
                    let (to, offered) = (moves.targets[$lane], space.extend(cost, moves.costs[$lane]));
                    if moves.allowed >> $lane & 1 == 1 && labels[to.index()] < Label::new(offered, 0) {
                        labels[to.index()] = Label::new(offered, $lane);
                        let (dx, dy) = space.layout().deltas[$lane];
                        let cell = Cell::new((cell.x as i32 + dx) as u32, (cell.y as i32 + dy) as u32);
                        let estimate = space.lower_bound(Target { cell, node: to }, goal);
                        // The key's high bits may fall off: they are the same throughout a bucket.
                        let key = offered + estimate;
                        let rank = key << tie_bits | u64::from(plan.tie_of(estimate));
                        open.push(key >> bucket_bits, rank << node_bits | u64::from(to.0));
                    }
                )*};
            }
            relax!(0 1 2 3 4 5 6 7);
            (left, lowest, highest) = (left - 1, lowest.min(node), highest.max(node));
            upcoming = open.pop(|entry| !labels[node_of(entry).index()].is_settled()).map(node_of);
        }
        for node in [lowest, highest] {
            self.search.labels.wrote_near(node.index(), space.layout().reach());
        }
        (*next, *expanded, *budget) = (upcoming, *expanded + (*budget - left), left);
    }
}

impl<S: Space> Kernel for Sprint<S> {
    fn advance(&mut self, budget: &mut usize, trace: Option<&mut Trace>) -> Option<Ending> {
        if let (Some(goal), None) = (self.search.front.plan.goal, &trace) {
            self.run(goal, budget);
        }
        self.search.advance(budget, trace)
    }
}
