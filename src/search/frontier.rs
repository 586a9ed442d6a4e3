//! An open list that yields entries in exact order, whatever their keys do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::Priority;
use super::ring::Ring;

/// Later buckets wait unsorted, and only the current one is kept in order.
#[derive(Default)]
pub(super) struct Buckets {
    later: Ring<Priority>,
    /// The current bucket, lowest last.
    sorted: Vec<Priority>,
    /// Entries that joined the current bucket without being its lowest.
    latecomers: BinaryHeap<Reverse<Priority>>,
}

impl Buckets {
    pub fn reset(&mut self) {
        self.later.reset();
        self.latecomers.clear();
        self.sorted.clear();
    }

    /// An entry whose bucket has already been passed joins the current one.
    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: Priority) {
        let ahead = bucket.saturating_sub(self.later.current());
        if ahead > 0 {
            self.later.extend([(ahead, entry)]);
        } else if self.sorted.last().is_none_or(|&lowest| entry < lowest) {
            self.sorted.push(entry);
        } else {
            self.latecomers.push(Reverse(entry));
        }
    }

    /// Removes the lowest entry that `is_live`.
    #[inline(always)]
    pub fn pop(&mut self, is_live: impl Fn(Priority) -> bool) -> Option<Priority> {
        loop {
            let late_first =
                |&Reverse(late)| self.sorted.last().is_none_or(|&lowest| late < lowest);
            let lowest = if self.latecomers.peek().is_some_and(late_first) {
                self.latecomers.pop().map(|Reverse(entry)| entry)
            } else {
                self.sorted.pop()
            };
            match lowest {
                Some(entry) if is_live(entry) => return Some(entry),
                Some(_) => {}
                None => {
                    // Testing all of a huge bucket at once would stall a frame, so the rest wait their turn.
                    let mut tested = 0;
                    let is_kept = |entry| {
                        tested += 1;
                        tested > 8192 || is_live(entry)
                    };
                    if !self.later.take(&mut self.sorted, is_kept) {
                        return None;
                    }

                    // Entries tend to arrive in rising order, which is the quicker way to sort them.
                    self.sorted.sort_unstable();
                    self.sorted.reverse();
                }
            }
        }
    }
}
