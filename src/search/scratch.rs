//! Memory that one search hands on to the next on the same map.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::Pod;

use crate::memory::with_huge_pages;

/// What finished searches left behind. Clones share it, and no two live searches share a value.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    parents: Pool<Vec<[i8; 2]>>,
    /// Arrays of every type come from this one pool, so that searches of different kinds in a row
    /// need no more memory than the largest.
    buffers: Pool<Buffer>,
}

impl Scratch {
    /// Room for so many nodes' columns and rows to their parents, as it was left.
    pub fn parents(&self, len: usize) -> Pooled<Vec<[i8; 2]>> {
        let mut parents = self.parents.take();
        if parents.len() < len {
            *parents = vec![[0, 0]; len];
        }
        parents
    }

    /// At least `len` zeros.
    pub fn zeroed<T: Pod>(&self, len: usize) -> ScratchArray<T> {
        let mut array = self.unwiped(len);
        array.buffer.wipe();
        array
    }

    /// The same on huge pages, for a fast search with only the one array. They make the array
    /// quicker to reach, but take memory for whole rows that the search may barely touch.
    pub fn zeroed_on_huge_pages<T: Pod>(&self, len: usize) -> ScratchArray<T> {
        let mut array = self.take(len, |words| with_huge_pages(vec![0; words]));
        array.buffer.wipe();
        array
    }

    /// At least `len` values, as they were left.
    pub fn unwiped<T: Pod>(&self, len: usize) -> ScratchArray<T> {
        self.take(len, |words| vec![0; words])
    }

    fn take<T: Pod>(&self, len: usize, zeros: fn(usize) -> Vec<u64>) -> ScratchArray<T> {
        let mut buffer = self.buffers.take();
        let words = len.div_ceil(ScratchArray::<T>::PER_WORD);
        if buffer.words.len() < words {
            // Fresh pages are zero already, and cost nothing until they are touched.
            *buffer = Buffer::default();
            buffer.words = zeros(words);
        }
        ScratchArray { buffer, values: PhantomData }
    }
}

/// Values that are reused.
#[derive(Default)]
pub(crate) struct Pool<T>(Arc<Mutex<Vec<T>>>);

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Default> Pool<T> {
    /// A value as its last user left it, or a new one.
    pub fn take(&self) -> Pooled<T> {
        let value = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Pooled { value: value.unwrap_or_default(), pool: self.clone() }
    }
}

/// A value that returns to its pool when dropped.
pub(crate) struct Pooled<T: Default> {
    value: T,
    pool: Pool<T>,
}

impl<T: Default> Drop for Pooled<T> {
    fn drop(&mut self) {
        let value = std::mem::take(&mut self.value);
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).push(value);
    }
}

impl<T: Default> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Default> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// Words that are zero, but for the dirty ones.
#[derive(Default)]
struct Buffer {
    words: Vec<u64>,
    dirty_range: Option<Range<usize>>,
    dirty_words: Vec<u32>,
}

impl Buffer {
    fn wipe(&mut self) {
        if let Some(Range { start, end }) = self.dirty_range.take() {
            let end = end.min(self.words.len());
            self.words[start..end].fill(0);
        }
        for word in self.dirty_words.drain(..) {
            self.words[word as usize] = 0;
        }
    }
}

/// Pooled values of up to a word each. Its user marks what it writes as dirty, so that a short
/// search on a large map leaves little to wipe.
pub(crate) struct ScratchArray<T> {
    buffer: Pooled<Buffer>,
    values: PhantomData<T>,
}

impl<T> ScratchArray<T> {
    const PER_WORD: usize = size_of::<u64>() / size_of::<T>();
    /// Beyond this many, to wipe the whole range is quicker than to list them.
    const MOST_LISTED: usize = 1 << 14;

    #[inline(always)]
    pub fn mark_dirty(&mut self, index: usize) {
        if self.buffer.dirty_words.len() < Self::MOST_LISTED {
            self.buffer.dirty_words.push((index / Self::PER_WORD) as u32);
        } else {
            self.mark_dirty_around(index, 0);
        }
    }

    #[inline(always)]
    pub fn mark_dirty_around(&mut self, centre: usize, radius: usize) {
        let start = centre.saturating_sub(radius) / Self::PER_WORD;
        let end = (centre + radius) / Self::PER_WORD + 1;
        let dirty = self.buffer.dirty_range.get_or_insert(start..end);
        *dirty = dirty.start.min(start)..dirty.end.max(end);
    }
}

impl<T: Pod> Deref for ScratchArray<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.buffer.words)
    }
}

impl<T: Pod> DerefMut for ScratchArray<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.buffer.words)
    }
}
