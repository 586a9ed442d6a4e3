//! A circular bucket queue of small numbers, newest first within a bucket.
//!
//! Each bucket is a linked list, so adding to one never branches or allocates.

const BUCKETS: usize = 1024;
const WORDS: usize = BUCKETS / 64;
const NONE: u32 = u32::MAX;

pub(super) struct Wheel {
    /// Each bucket's newest entry, where `filled` says that it has one.
    heads: [u32; BUCKETS],
    filled: [u64; WORDS],
    /// For each entry, the one that joined its bucket before it, and the bucket that it belongs in.
    entries: Vec<(u32, u64)>,
    current: u64,
}

impl Default for Wheel {
    fn default() -> Self {
        Self { heads: [NONE; BUCKETS], filled: [0; WORDS], entries: Vec::new(), current: 0 }
    }
}

impl Wheel {
    pub fn reset(&mut self, first: u64) {
        self.entries.clear();
        (self.heads, self.filled, self.current) = ([NONE; BUCKETS], [0; WORDS], first);
    }

    pub fn current(&self) -> u64 {
        self.current
    }

    /// Adds entries to buckets, or to the current one if those have been passed. They are numbered
    /// from 0, in the order that they come.
    #[inline(always)]
    pub fn extend(&mut self, buckets: impl Iterator<Item = u64>) {
        let first = self.entries.len();
        // Unlike `Vec::extend`, a loop keeps the caller's vector instructions.
        for bucket in buckets {
            self.entries.push((NONE, bucket.max(self.current)));
        }
        (first..self.entries.len()).for_each(|entry| self.file(entry));
    }

    /// An entry too far ahead waits in the farthest bucket, and is filed again from there.
    #[inline(always)]
    fn file(&mut self, entry: usize) {
        let (before, bucket) = &mut self.entries[entry];
        let place = (*bucket).min(self.current + BUCKETS as u64 - 1) as usize % BUCKETS;
        *before = std::mem::replace(&mut self.heads[place], entry as u32);
        self.filled[place / 64] |= 1 << (place % 64);
    }

    /// Removes an entry from the current bucket.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        loop {
            let head = &mut self.heads[self.current as usize % BUCKETS];
            let entry = *head as usize;
            let &(before, bucket) = self.entries.get(entry)?;
            *head = before;
            if bucket == self.current {
                return Some(entry);
            }
            self.file(entry);
        }
    }

    /// Whether the current bucket is empty.
    pub fn is_spent(&self) -> bool {
        self.heads[self.current as usize % BUCKETS] == NONE
    }

    /// Leaves the current bucket, which is empty, for the next that is not, if there is one.
    #[inline(always)]
    pub fn turn(&mut self) -> bool {
        let place = self.current as usize % BUCKETS;
        self.filled[place / 64] &= !(1 << (place % 64));
        let mut ahead = 0;
        while ahead < BUCKETS {
            let place = (place + ahead) % BUCKETS;
            let later = self.filled[place / 64] >> (place % 64);
            if later != 0 {
                self.current += (ahead + later.trailing_zeros() as usize) as u64;
                return true;
            }
            ahead += 64 - place % 64;
        }
        false
    }
}

#[cfg(test)]
#[test]
fn entries_come_in_their_own_buckets_however_far_ahead() {
    let (mut wheel, buckets) = (Wheel::default(), [7, 5, 1028, 1029, 70_000, 5, 2052, 69]);
    wheel.reset(5);
    wheel.extend(buckets.into_iter());
    let mut popped = Vec::new();
    loop {
        while let Some(entry) = wheel.pop() {
            popped.push((wheel.current(), entry));
        }
        if !wheel.turn() {
            break;
        }
    }
    assert_eq!(popped, [5, 1, 0, 7, 2, 3, 6, 4].map(|entry| (buckets[entry], entry)));
}
