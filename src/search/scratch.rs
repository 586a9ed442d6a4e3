//! Memory that one search hands on to the next on the same map.

use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::Zeroable;

use super::{flood, frontier, ordered, plan};

/// What finished searches left behind. Clones share it, and no two live searches share a value.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub(super) floods: Pool<flood::Memory>,
    pub(super) labels: Pool<Zeroed<ordered::Label>>,
    pub(super) frontiers: Pool<frontier::Buckets<plan::Priority>>,
    pub(super) short_frontiers: Pool<frontier::Buckets<u64>>,
    pub bytes: Pool<Zeroed<u8>>,
    pub shorts: Pool<Vec<u16>>,
}

#[derive(Default)]
pub(crate) struct Pool<T>(Arc<Mutex<Vec<T>>>);

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Default> Pool<T> {
    /// A value as its last borrower left it, or a new one.
    pub fn borrow(&self) -> Loan<T> {
        let value = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Loan { value: value.unwrap_or_default(), pool: self.clone() }
    }
}

/// A value that returns to its pool when dropped.
pub(crate) struct Loan<T: Default> {
    value: T,
    pool: Pool<T>,
}

impl<T: Default> Drop for Loan<T> {
    fn drop(&mut self) {
        let value = std::mem::take(&mut self.value);
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).push(value);
    }
}

impl<T: Default> Deref for Loan<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Default> DerefMut for Loan<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// A value for every node, zero at first. Its user says what it wrote, so that a short search on
/// a large map clears little.
#[derive(Default)]
pub(crate) struct Zeroed<T> {
    pub values: Vec<T>,
    written: Range<usize>,
    scattered: Vec<u32>,
}

impl<T: Zeroable + Copy> Zeroed<T> {
    pub fn reset(&mut self, len: usize) {
        if self.values.len() != len {
            // Fresh pages are zero already, and cost nothing until they are touched.
            self.values = bytemuck::zeroed_vec(len);
        } else {
            if let Some(written) =
                self.values.get_mut(self.written.start..self.written.end.min(len))
            {
                written.fill(T::zeroed());
            }
            self.scattered.iter().for_each(|&index| self.values[index as usize] = T::zeroed());
        }
        self.scattered.clear();
        self.written = Range { start: len, end: 0 };
    }

    /// Notes that values within `radius` of `centre` may have been written.
    #[inline(always)]
    pub fn wrote_near(&mut self, centre: usize, radius: usize) {
        self.written.start = self.written.start.min(centre.saturating_sub(radius));
        self.written.end = self.written.end.max(centre + radius + 1);
    }

    /// Notes one value written far from the others.
    #[inline(always)]
    pub fn wrote_at(&mut self, index: u32) {
        self.scattered.push(index);
    }
}
