//! Memory that one search hands on to the next on the same map.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::Pod;

use super::{flood, frontier};

/// What finished searches left behind. Clones share it, and no two live searches share a value.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub(super) floods: Pool<flood::Piles>,
    pub(super) frontiers: Pool<frontier::Buckets>,
    /// Values of every type come from this one pool, so that searches of different kinds in a row
    /// need no more memory than the largest.
    slates: Pool<Slate>,
}

impl Scratch {
    /// At least `len` zeros.
    pub fn zeroed<T: Pod>(&self, len: usize) -> Sheet<T> {
        let mut sheet = self.unwiped(len);
        sheet.slate.wipe();
        sheet
    }

    /// At least `len` values, as they were left.
    pub fn unwiped<T: Pod>(&self, len: usize) -> Sheet<T> {
        let (mut slate, words) = (self.slates.borrow(), (len * size_of::<T>()).div_ceil(WORD));
        if slate.words.len() < words {
            // Fresh pages are zero already, and cost nothing until they are touched.
            *slate = Slate::default();
            slate.words = bytemuck::zeroed_vec(words);
        }
        Sheet { slate, values: PhantomData }
    }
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

const WORD: usize = size_of::<u64>();

/// Words that are zero, but for those noted.
struct Slate {
    words: Vec<u64>,
    written: Range<usize>,
    scattered: Vec<u32>,
}

impl Default for Slate {
    fn default() -> Self {
        Self { words: Vec::new(), written: Self::NOTHING, scattered: Vec::new() }
    }
}

impl Slate {
    const NOTHING: Range<usize> = Range { start: usize::MAX, end: 0 };

    fn written(&self) -> Range<usize> {
        let end = self.written.end.min(self.words.len());
        self.written.start.min(end)..end
    }

    fn wipe(&mut self) {
        let written = self.written();
        self.words[written].fill(0);
        self.scattered.drain(..).for_each(|word| self.words[word as usize] = 0);
        self.written = Self::NOTHING;
    }
}

/// Borrowed values of up to a word each. Its user says what it wrote, so that a short search on a
/// large map leaves little to wipe.
pub(crate) struct Sheet<T> {
    slate: Loan<Slate>,
    values: PhantomData<T>,
}

impl<T> Sheet<T> {
    const PER_WORD: usize = WORD / size_of::<T>();

    /// Notes that values within `radius` of `centre` may have been written.
    #[inline(always)]
    pub fn wrote_near(&mut self, centre: usize, radius: usize) {
        let written = &mut self.slate.written;
        written.start = written.start.min(centre.saturating_sub(radius) / Self::PER_WORD);
        written.end = written.end.max((centre + radius) / Self::PER_WORD + 1);
    }

    /// Notes that values within `radius` of those noted by [`Sheet::wrote_near`] may have been written.
    #[inline(always)]
    pub fn wrote_beyond(&mut self, radius: usize) {
        let (Range { start, end }, words) = (self.slate.written(), radius.div_ceil(Self::PER_WORD));
        self.slate.written = start.saturating_sub(words)..end + words;
    }

    /// Notes one value written far from the others.
    #[inline(always)]
    pub fn wrote_at(&mut self, index: u32) {
        self.slate.scattered.push(index / Self::PER_WORD as u32);
    }

    /// Indices that include all those noted by [`Sheet::wrote_near`].
    pub fn written(&self) -> Range<usize> {
        let Range { start, end } = self.slate.written();
        start * Self::PER_WORD..end * Self::PER_WORD
    }
}

impl<T: Pod> Deref for Sheet<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.slate.words)
    }
}

impl<T: Pod> DerefMut for Sheet<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.slate.words)
    }
}
