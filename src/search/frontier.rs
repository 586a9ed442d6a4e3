//! An open list that yields nodes in exact order, whatever their keys do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::Priority;
use super::ring::Ring;
use super::space::Cost;

/// Later buckets wait unsorted, and only the current one is kept in order.
#[derive(Default)]
pub(super) struct Buckets {
    later: Ring<Priority>,
    /// The current bucket, lowest last.
    sorted: Vec<Priority>,
    /// Entries that joined the current bucket without being its lowest.
    latecomers: BinaryHeap<Reverse<Priority>>,
    key_shift: u32,
}

impl Buckets {
    /// How many buckets span the cheapest move: enough that sorting one is little work.
    const PER_MOVE: Cost = 16;

    pub fn reset(&mut self, cheapest_move: Cost) {
        self.key_shift = (cheapest_move / Self::PER_MOVE).max(1).ilog2();
        self.later.reset(8 * Self::PER_MOVE - 1, 0);
        self.latecomers.clear();
        self.sorted.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Priority) {
        let ahead = (entry.key() >> self.key_shift).saturating_sub(self.later.current());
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
                None if self.later.take(&mut self.sorted, &is_live) => {
                    self.sorted.sort_unstable_by_key(|&entry| Reverse(entry));
                }
                None => return None,
            }
        }
    }
}
