//! One value for every cell of a map.

use std::ops::Index;
use std::sync::Arc;

use super::{Cell, Size};

/// Values in reading order. Clones share them until one is written to.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<T> {
    size: Size,
    values: Arc<Vec<T>>,
}

impl<T: Clone> Layer<T> {
    /// A layer of these values, in reading order.
    ///
    /// # Panics
    /// Unless there is exactly one value for each cell.
    pub fn new(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area(), "a {size} layer needs one value for each cell");
        Self { size, values: Arc::new(values) }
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
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every value, to write to. Copies them first if a clone shares them.
    pub fn values_mut(&mut self) -> &mut [T] {
        Arc::make_mut(&mut self.values).as_mut_slice()
    }

    /// The values of row `y`.
    pub fn row(&self, y: u32) -> &[T] {
        &self.values[self.size.index(Cell::new(0, y))..][..self.size.width() as usize]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.values.chunks_exact(self.size.width() as usize)
    }

    /// Changes one cell's value.
    pub fn set(&mut self, cell: Cell, value: T) {
        let index = self.checked_index(cell);
        self.values_mut()[index] = value;
    }

    /// Whether two layers share their values, which shows them equal without reading any.
    pub fn shares(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.values, &other.values)
    }

    fn checked_index(&self, cell: Cell) -> usize {
        assert!(self.size.contains(cell), "{cell} is off the {} map", self.size);
        self.size.index(cell)
    }
}

impl<T: Clone> Index<Cell> for Layer<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.checked_index(cell)]
    }
}
