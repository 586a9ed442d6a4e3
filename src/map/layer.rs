//! One value for every cell of a map.

use std::borrow::Cow;
use std::ops::{Index, Range};
use std::sync::Arc;

use super::{Cell, Size};

/// Values in reading order. Clones share them, and a write to a shared layer copies only a chunk
/// of a few rows.
#[derive(Clone, Debug)]
pub struct Layer<T> {
    size: Size,
    /// A chunk has 2 to this power rows.
    chunk_bits: u32,
    base: Arc<Vec<T>>,
    /// The chunks that stand in for those of `base`. It is empty until there is one.
    copies: Arc<Vec<Option<Arc<Vec<T>>>>>,
}

impl<T: Clone> Layer<T> {
    const CELLS_PER_CHUNK: u32 = 1 << 14;

    /// A layer of these values, in reading order.
    ///
    /// # Panics
    /// Unless there is exactly one value for each cell.
    pub fn new(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area(), "a {size} layer needs one value for each cell");
        let chunk_bits = (Self::CELLS_PER_CHUNK / size.width()).max(1).ilog2();
        Self { size, chunk_bits, base: Arc::new(values), copies: Arc::default() }
    }

    /// A layer with the same value everywhere.
    pub fn filled(size: Size, value: T) -> Self {
        Self::new(size, vec![value; size.area()])
    }

    /// A layer of each cell's `value`.
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area());
        size.cells().map(value).for_each(|value| values.push(value));
        Self::new(size, values)
    }

    /// The layer's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.chunks().flatten()
    }

    /// The same as one slice. It is a copy if the layer has been written to while shared.
    pub fn values(&self) -> Cow<'_, [T]> {
        match self.copies.is_empty() {
            true => Cow::Borrowed(&self.base),
            false => Cow::Owned(self.chunks().collect::<Vec<_>>().concat()),
        }
    }

    /// Every value, to write to. Copies them all first if a clone shares them.
    pub fn values_mut(&mut self) -> &mut [T] {
        if !self.copies.is_empty() {
            *self = Self::new(self.size, self.values().into_owned());
        }
        Arc::make_mut(&mut self.base).as_mut_slice()
    }

    /// The values of row `y`.
    #[inline]
    pub fn row(&self, y: u32) -> &[T] {
        let width = self.size.width() as usize;
        match self.copies.get((y >> self.chunk_bits) as usize) {
            Some(Some(copy)) => &copy[(y % (1 << self.chunk_bits)) as usize * width..][..width],
            _ => &self.base[y as usize * width..][..width],
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator {
        (0..self.size.height()).map(|y| self.row(y))
    }

    /// Changes one cell's value.
    pub fn set(&mut self, cell: Cell, value: T) {
        self.check(cell);
        let (index, chunk) = (self.size.index(cell), (cell.y >> self.chunk_bits) as usize);
        if !matches!(self.copies.get(chunk), Some(Some(_)))
            && let Some(base) = Arc::get_mut(&mut self.base)
        {
            base[index] = value;
            return;
        }
        let (span, count) = (self.span_of(chunk), self.chunk_count());
        let copies = Arc::make_mut(&mut self.copies);
        copies.resize(count, None);
        let copy = copies[chunk].get_or_insert_with(|| Arc::new(self.base[span.clone()].to_vec()));
        Arc::make_mut(copy)[index - span.start] = value;
    }

    /// Whether two layers share their values, which shows them equal without reading any.
    pub fn shares(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base) && Arc::ptr_eq(&self.copies, &other.copies)
    }

    /// Whether any cell has another value than this.
    pub(crate) fn differs_from(&self, value: T) -> bool
    where
        T: PartialEq,
    {
        // With no early exit within a chunk, the compiler compares in vectors.
        self.chunks().any(|chunk| chunk.iter().fold(false, |any, own| any | (*own != value)))
    }

    /// The values a few rows at a time. Layers of one size have chunks of the same cells, and a chunk
    /// that they share is the same slice.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.chunk_count()).map(|chunk| match self.copies.get(chunk) {
            Some(Some(copy)) => &copy[..],
            _ => &self.base[self.span_of(chunk)],
        })
    }

    fn chunk_count(&self) -> usize {
        self.size.height().div_ceil(1 << self.chunk_bits) as usize
    }

    fn span_of(&self, chunk: usize) -> Range<usize> {
        let cells = (self.size.width() as usize) << self.chunk_bits;
        chunk * cells..self.size.area().min((chunk + 1) * cells)
    }

    fn check(&self, cell: Cell) {
        assert!(self.size.contains(cell), "{cell} is off the {} map", self.size);
    }
}

impl<T: Clone + PartialEq> PartialEq for Layer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && (self.shares(other) || self.chunks().eq(other.chunks()))
    }
}

impl<T: Clone> Index<Cell> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.check(cell);
        &self.row(cell.y)[cell.x as usize]
    }
}

#[cfg(test)]
#[test]
fn a_write_copies_one_chunk_and_no_clone_sees_it() {
    use rand::RngExt;

    use super::generate::{random_cell, seeded};

    let mut rng = seeded(1);
    for size in [Size::of(1, 40_000), Size::of(300, 211), Size::of(20_000, 3)] {
        let mut states = vec![(Layer::filled(size, 0), vec![0; size.area()])];
        for value in 1..60 {
            let (mut layer, mut plain) =
                states[rng.random_range(0..states.len() as u32) as usize].clone();
            let (before, cell) = (layer.clone(), random_cell(&mut rng, size));
            layer.set(cell, value);
            plain[size.index(cell)] = value;
            let copied = layer.chunks().zip(before.chunks()).filter(|(a, b)| !std::ptr::eq(*a, *b));
            assert_eq!((copied.count(), layer[cell]), (1, value));
            states.push((layer, plain));
        }
        for (mut layer, plain) in states {
            assert!(layer.rows().flatten().eq(&plain) && *layer.values() == plain);
            assert_eq!(layer.values_mut(), plain);
        }
    }
}
