//! What an ordered search knows about each node.

use bytemuck::{Pod, Zeroable};

use crate::search::{Cost, Lane, Node};

/// Costs stop rising here, which leaves room for one more move in a label.
pub(in crate::search) const GREATEST_COST: Cost = 1 << 58;

/// Whether a node is settled, its cost and the lane it was entered by, packed so that a better
/// label is a greater number: unseen is zero, and nothing improves on a settled one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::search) struct Label(u64);

impl Label {
    pub const UNSEEN: Self = Self(0);
    /// Above an unseen node's label, and no other.
    pub const SEEN: Self = Self(1);
    const SETTLED: u64 = 1 << 63;
    /// Never set in a label that is compared.
    const SIDE: u64 = 1 << 62;
    const COST_LIMIT: Cost = 2 * GREATEST_COST - 1;

    #[inline(always)]
    pub fn new(cost: Cost, arrival: Lane) -> Self {
        Self((Self::COST_LIMIT - cost) << 3 | arrival as u64)
    }

    /// The best cost known, if the node has been reached.
    #[inline(always)]
    pub fn cost(self) -> Option<Cost> {
        (self != Self::UNSEEN).then_some(self.cost_if_reached())
    }

    /// The cost that a reached node's moves add to.
    #[inline(always)]
    pub fn cost_to_extend(self) -> Cost {
        self.cost_if_reached().min(GREATEST_COST)
    }

    #[inline(always)]
    fn cost_if_reached(self) -> Cost {
        Self::COST_LIMIT - ((self.0 & !Self::SETTLED) >> 3)
    }

    pub fn arrival(self) -> Lane {
        self.0 as Lane & 7
    }

    #[inline(always)]
    pub fn settled(self) -> Self {
        Self(self.0 | Self::SETTLED)
    }

    pub fn is_settled(self) -> bool {
        self.0 >= Self::SETTLED
    }

    /// Marked as belonging to side 0 or 1 of a search from both ends.
    #[inline(always)]
    pub fn claimed_by(self, side: usize) -> Self {
        Self(self.0 | (side as u64 * Self::SIDE))
    }

    /// The label without its mark, unless the other side has claimed it.
    #[inline(always)]
    pub fn seen_by(self, side: usize) -> Option<Self> {
        let own = Self(self.0 & !Self::SIDE);
        ((self == Self::UNSEEN) | (own.claimed_by(side) == self)).then_some(own)
    }
}

/// A label for every node.
pub(in crate::search) trait Labels {
    fn of(&self, node: Node) -> Label;
    fn set(&mut self, node: Node, label: Label);
}

impl Labels for [Label] {
    #[inline(always)]
    fn of(&self, node: Node) -> Label {
        self[node.index()]
    }

    #[inline(always)]
    fn set(&mut self, node: Node, label: Label) {
        self[node.index()] = label;
    }
}
