//! A file whose header has been read, and whose cells have perhaps not.

use std::ops::Range;

use super::{Description, Values};
use crate::formats::error::Result;
use crate::formats::metadata::Metadata;
use crate::map::{Cell, Layer, Size, SizeError};

pub struct Dataset {
    pub extent: Extent,
    pub description: Description,
    pub metadata: Metadata,
    pub read: Box<dyn FnOnce(Window) -> Result<Values>>,
}

/// A file's width and height. Unlike a [`Size`] it has no limit, since a crop may be read from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: u32,
    pub height: u32,
}

/// The rectangle of a file's cells that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub corner: Cell,
    pub size: Size,
}

impl Dataset {
    /// Cells that are decoded once it is known which are wanted.
    pub fn deferred(
        extent: Extent,
        description: Description,
        read: impl FnOnce(Window) -> Result<Values> + 'static,
    ) -> Self {
        Self { extent, description, metadata: Metadata::default(), read: Box::new(read) }
    }

    /// Cells that had to be decoded to find their size.
    pub fn decoded(values: Values, description: Description) -> Self {
        Self::deferred(values.size().into(), description, |window| Ok(values.cropped(window)))
    }

    pub fn with(self, metadata: Metadata) -> Self {
        Self { metadata, ..self }
    }

    /// Names the place, such as an archive's entry, of any fault in reading the cells.
    pub fn within(self, place: String) -> Self {
        let read = self.read;
        let read = Box::new(move |window| read(window).map_err(|fault| fault.within(place)));
        Self { read, ..self }
    }
}

impl Extent {
    pub fn whole(self) -> Result<Window, SizeError> {
        let size = Size::new(self.width.into(), self.height.into())?;
        Ok(Window { corner: Cell::new(0, 0), size })
    }
}

impl From<Size> for Extent {
    fn from(size: Size) -> Self {
        Self { width: size.width(), height: size.height() }
    }
}

impl Window {
    pub fn columns(self) -> Range<usize> {
        self.corner.x as usize..self.corner.x as usize + self.size.width() as usize
    }

    pub fn rows(self) -> Range<usize> {
        self.corner.y as usize..self.corner.y as usize + self.size.height() as usize
    }

    /// Where one of the file's cells is in the window.
    pub fn cell(self, cell: Cell) -> Option<Cell> {
        let offset = |of: u32, corner: u32| i64::from(of) - i64::from(corner);
        self.size.cell(offset(cell.x, self.corner.x), offset(cell.y, self.corner.y))
    }

    pub(super) fn of<T: Clone>(self, layer: &Layer<T>) -> Layer<T> {
        let rows: Vec<&[T]> = self.rows().map(|y| &layer.row(y as u32)[self.columns()]).collect();
        Layer::new(self.size, rows.concat())
    }
}
