//! The classes that a map's friction was priced from, kept so that they can be priced again.

use crate::map::{Cell, Layer};

/// Classes of land cover, and the cells that have each.
#[derive(Clone, Debug, PartialEq)]
pub struct LandCover {
    /// Each cell's place among the classes. A cell with no data has a place beyond them.
    pub cells: Layer<u8>,
    /// At most [`LandCover::MAX_CLASSES`].
    pub classes: Vec<Class>,
}

/// One class of land cover.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Class {
    /// Its value in the file, as a legend names it.
    pub name: String,
    /// Its colour in the file as `0xrrggbb`, if it has one.
    pub colour: Option<u32>,
    /// `None` if it cannot be crossed.
    pub friction: Option<f32>,
}

impl LandCover {
    /// One byte names a class, or none.
    pub const MAX_CLASSES: usize = u8::MAX as usize;

    /// A cell's class, unless it has no data.
    pub fn class_at(&self, cell: Cell) -> Option<&Class> {
        self.classes.get(usize::from(self.cells[cell]))
    }
}
