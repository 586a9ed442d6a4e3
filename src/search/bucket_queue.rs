//! A circular bucket queue (Dial, 1969), with a heap for entries too far ahead of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 512;

/// Numbered buckets, which become current in turn. A bucket has no order.
pub(crate) struct BucketQueue<T> {
    /// The current bucket, for its user to empty.
    pub current: Vec<T>,
    /// The number of the current bucket.
    pub number: u64,
    later: Vec<Vec<T>>,
    /// A bit for each of `later` that holds anything.
    filled: [u64; BUCKETS / 64],
    overflow: BinaryHeap<Reverse<(u64, T)>>,
    /// The memory of emptied buckets, still in the cache, for the next ones to fill.
    spare: Vec<Vec<T>>,
}

impl<T: Ord + Copy> Default for BucketQueue<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord + Copy> BucketQueue<T> {
    pub fn new() -> Self {
        let (current, filled, overflow, spare) = Default::default();
        Self { current, number: 0, later: vec![Vec::new(); BUCKETS], filled, overflow, spare }
    }

    /// An entry whose bucket has been passed joins the current one.
    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: T) {
        if bucket <= self.number {
            self.current.push(entry);
        } else if bucket - self.number < BUCKETS as u64 {
            let place = bucket as usize % BUCKETS;
            let entries = &mut self.later[place];
            if entries.is_empty() {
                *entries = self.spare.pop().unwrap_or_default();
                self.filled[place / 64] |= 1 << (place % 64);
            }
            entries.push(entry);
        } else {
            self.overflow.push(Reverse((bucket, entry)));
        }
    }

    /// Leaves the current bucket, which is empty, for the next that is not, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let next_filled = self.next_filled();
        let next_overflowed = self.overflow.peek().map(|&Reverse((bucket, _))| bucket);
        let Some(next) = next_filled.into_iter().chain(next_overflowed).min() else { return false };
        self.number = next;
        if next_filled == Some(next) {
            let place = next as usize % BUCKETS;
            self.filled[place / 64] &= !(1 << (place % 64));
            let entries = std::mem::take(&mut self.later[place]);
            self.spare.push(std::mem::replace(&mut self.current, entries));
        }
        while let Some(&Reverse((bucket, entry))) = self.overflow.peek()
            && bucket == next
        {
            self.current.push(entry);
            self.overflow.pop();
        }
        true
    }

    #[inline(always)]
    fn next_filled(&self) -> Option<u64> {
        let mut bucket = self.number;
        while bucket < self.number + BUCKETS as u64 {
            let place = bucket as usize % BUCKETS;
            let from_here = self.filled[place / 64] >> (place % 64);
            if from_here != 0 {
                return Some(bucket + u64::from(from_here.trailing_zeros()));
            }
            bucket = (bucket + 1).next_multiple_of(64);
        }
        None
    }
}

#[cfg(test)]
#[test]
fn entries_come_in_their_own_buckets_however_far_ahead() {
    let mut queue = BucketQueue::new();
    let mut buckets = vec![7, 5, 511, 512, 513, 70_000, 5, 2052, 69];
    buckets.iter().for_each(|&bucket| queue.push(bucket, bucket));
    let mut taken = Vec::new();
    while queue.advance() {
        let number = queue.number;
        assert!(queue.current.iter().all(|&bucket| bucket == number));
        taken.append(&mut queue.current);
        if number == 69 {
            [512, 580].into_iter().for_each(|bucket| queue.push(bucket, bucket));
        }
    }
    buckets.extend([512, 580]);
    buckets.sort();
    assert_eq!(taken, buckets);
}
