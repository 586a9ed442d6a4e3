//! The open list of a best-first search, and the order that it keeps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{BucketQueue, Query, Ties};
use crate::map::Cell;

/// What the open list is ordered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// The lowest cost so far.
    Cost,
    /// The lowest cost plus estimate.
    CostAndEstimate,
    /// The lowest estimate.
    Estimate,
    /// First in, first out.
    Queue,
    /// Last in, first out.
    Stack,
    /// Free moves join the front of the queue, and paid ones the back.
    ZeroOne,
    /// There is no open list: the method walks by a rule of its own.
    Walk,
    /// There is none: the method goes depth first, while the cost plus estimate is within a bound.
    CostBound,
    /// The same, while the number of moves is.
    DepthBound,
    /// There is none: the method takes every reached cell in reading order, round after round.
    Sweep,
}

impl Policy {
    /// Whether the method follows one path, moving on from its end or backing up along it.
    pub fn follows_one_path(self) -> bool {
        matches!(self, Self::Walk | Self::CostBound | Self::DepthBound)
    }

    /// Whether the method goes by the number of moves to a cell, its depth.
    pub fn counts_moves(self) -> bool {
        matches!(self, Self::Queue | Self::DepthBound)
    }

    /// Whether the next cell is the first of an open list.
    pub fn has_open_list(self) -> bool {
        !self.follows_one_path() && self != Self::Sweep
    }
}

/// A policy with its settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranking {
    pub policy: Policy,
    /// Where estimates are measured to, if the policy uses them.
    pub goal: Option<Cell>,
    /// Where the pass ends, whether or not it does.
    pub end: Option<Cell>,
    weight: f64,
    pub ties: Ties,
}

impl Ranking {
    pub fn new(policy: Policy, Query { goal, method, .. }: Query) -> Self {
        let is_informed =
            matches!(policy, Policy::CostAndEstimate | Policy::Estimate | Policy::CostBound);
        Self {
            policy,
            goal: goal.filter(|_| is_informed),
            end: goal,
            weight: method.weight,
            ties: method.ties,
        }
    }

    /// A cell's f, from its g and its h.
    #[inline(always)]
    pub fn key(self, cost: f64, estimate: f64) -> f64 {
        if self.policy == Policy::Estimate { estimate } else { cost + self.weight * estimate }
    }

    /// `age` counts the paths that the search had found before this one.
    #[inline(always)]
    pub fn priority(self, index: usize, cost: f64, estimate: f64, age: u32) -> Priority {
        let tie = match self.ties {
            Ties::LowestH if self.policy != Policy::Estimate => (estimate as f32).to_bits(),
            Ties::LowestH | Ties::Oldest => age,
            Ties::Newest => !age,
        };
        Priority::new(self.key(cost, estimate), tie, index)
    }
}

/// An open cell's place in line: lowest first, by key, then tie, then reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority(u128);

impl Priority {
    /// The bits of a float that is not negative rise with its value.
    #[inline(always)]
    pub fn new(key: f64, tie: u32, index: usize) -> Self {
        Self(u128::from(key.to_bits()) << 64 | u128::from(tie) << 32 | index as u128)
    }

    #[inline(always)]
    pub fn key(self) -> f64 {
        f64::from_bits((self.0 >> 64) as u64)
    }

    #[inline(always)]
    fn bucket(self, buckets_per_key: f64) -> u64 {
        (self.key() * buckets_per_key) as i64 as u64
    }

    /// The cell's position in reading order.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// A priority queue in which later buckets wait unsorted, and only the current one is in order.
pub(super) struct OpenList {
    /// Its current bucket is sorted, lowest last.
    buckets: BucketQueue<Priority>,
    /// Entries that joined the current bucket without being its lowest.
    latecomers: BinaryHeap<Reverse<Priority>>,
    buckets_per_key: f64,
}

impl OpenList {
    /// To sort so many entries is quicker than to deal them out to their buckets.
    const FEW: usize = 24;

    /// Without a least cost there is one bucket, and the list is a binary heap.
    pub fn new(least_cost: Option<f64>) -> Self {
        // A few buckets to the cheapest move leave little to sort in each.
        let buckets_per_key = least_cost.map_or(0.0, |cost| 4.0 / cost);
        Self { buckets: BucketQueue::default(), latecomers: BinaryHeap::new(), buckets_per_key }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Priority) {
        let bucket = entry.bucket(self.buckets_per_key);
        let is_lowest = || self.buckets.current.last().is_none_or(|&lowest| entry < lowest);
        if bucket > self.buckets.number || is_lowest() {
            self.buckets.push(bucket, entry);
        } else {
            self.latecomers.push(Reverse(entry));
        }
    }

    /// Removes the lowest entry whose cell `is_open`, and any below it.
    #[inline(always)]
    pub fn pop(&mut self, is_open: impl Fn(usize) -> bool) -> Option<Priority> {
        loop {
            match self.pop_current() {
                Some(entry) if is_open(entry.index()) => return Some(entry),
                Some(_) => {}
                None if self
                    .buckets
                    .advance(Self::FEW, |entry| entry.bucket(self.buckets_per_key)) =>
                {
                    let entries = &mut self.buckets.current;
                    entries.retain(|entry| is_open(entry.index()));
                    // Entries tend to arrive in rising order, which is the quicker way to sort them.
                    entries.sort_unstable();
                    entries.reverse();
                }
                None => return None,
            }
        }
    }

    #[inline(always)]
    fn pop_current(&mut self) -> Option<Priority> {
        let sorted = &mut self.buckets.current;
        match self.latecomers.peek() {
            Some(&Reverse(late)) if sorted.last().is_none_or(|&lowest| late < lowest) => {
                self.latecomers.pop();
                Some(late)
            }
            _ => sorted.pop(),
        }
    }
}
