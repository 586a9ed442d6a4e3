//! A circular bucket queue, with an overflow for entries too far ahead of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// One less than the number of buckets, a power of two.
const MASK: usize = 127;

pub(super) struct Ring<T> {
    buckets: Vec<Vec<T>>,
    /// The number of the bucket taken last.
    current: u64,
    /// How many entries the buckets hold.
    held: usize,
    overflow: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T: Ord> Default for Ring<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), current: 0, held: 0, overflow: BinaryHeap::new() }
    }
}

impl<T: Ord + Copy> Ring<T> {
    /// Empties the ring, keeping its memory.
    pub fn reset(&mut self) {
        if self.held > 0 {
            self.buckets.iter_mut().for_each(Vec::clear);
        }
        self.overflow.clear();
        self.buckets.resize_with(MASK + 1, Vec::new);
        (self.current, self.held) = (0, 0);
    }

    pub fn current(&self) -> u64 {
        self.current
    }

    /// Adds entries, each to the bucket so many ahead of the current one.
    #[inline(always)]
    pub fn extend(&mut self, entries: impl IntoIterator<Item = (u64, T)>) {
        let (current, mut held) = (self.current, self.held);
        let buckets = &mut self.buckets[..=MASK];
        for (ahead, entry) in entries {
            if ahead <= MASK as u64 {
                buckets[(current + ahead) as usize & MASK].push(entry);
                held += 1;
            } else {
                spill(&mut self.overflow, current + ahead, entry);
            }
        }
        self.held = held;
    }

    /// Hands a passed bucket's memory, still in the cache, to one that is about to fill. If it is
    /// large and stays, it is given back, or every bucket would grow as large as the largest.
    fn reuse_early(&mut self, passed: u64) {
        const MOST_KEPT_BYTES: usize = 8 << 20;
        const LEAD: usize = 12;
        const CHEAP_TO_MOVE: usize = 512;
        let places = [passed as usize, self.current as usize + LEAD].map(|number| number & MASK);
        if let Ok([spent, soon]) = self.buckets.get_disjoint_mut(places)
            && spent.is_empty()
        {
            if soon.len() < CHEAP_TO_MOVE {
                spent.append(soon);
                std::mem::swap(spent, soon);
            }
            if spent.capacity() * size_of::<T>() * MASK > MOST_KEPT_BYTES {
                *spent = Vec::new();
            }
        }
    }

    /// Replaces `taken` with the lowest bucket that holds anything, which may be the current one,
    /// less the entries that are no longer live. Returns false when there is none.
    #[inline(always)]
    pub fn take(&mut self, taken: &mut Vec<T>, mut is_live: impl FnMut(T) -> bool) -> bool {
        taken.clear();
        let (overflowed, before) =
            (self.overflow.peek().map_or(u64::MAX, |Reverse((number, _))| *number), self.current);
        if self.held == 0 {
            if self.overflow.is_empty() {
                return false;
            }
            self.current = overflowed;
        }
        while self.current < overflowed && self.buckets[self.current as usize & MASK].is_empty() {
            self.current += 1;
        }
        std::mem::swap(taken, &mut self.buckets[self.current as usize & MASK]);
        self.held -= taken.len();
        if self.current != before {
            self.reuse_early(before);
        }
        while let Some(&Reverse((number, entry))) = self.overflow.peek()
            && number == self.current
        {
            taken.push(entry);
            self.overflow.pop();
        }
        // Unlike `retain`, this has no branch to mispredict.
        let (entries, mut kept) = (&mut taken[..], 0);
        for index in 0..entries.len() {
            let entry = entries[index];
            entries[kept] = entry;
            kept += usize::from(is_live(entry));
        }
        taken.truncate(kept);
        true
    }
}

#[cold]
#[inline(never)]
fn spill<T: Ord>(overflow: &mut BinaryHeap<Reverse<(u64, T)>>, number: u64, entry: T) {
    overflow.push(Reverse((number, entry)));
}
