//! A picture of the same ground as a map.

use crate::map::{Layer, Size};

/// A map or a photograph, laid over a scene's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Drape {
    /// Colours as `0xrrggbb`, or [`Drape::CLEAR`]. They cover the map exactly, with the same whole
    /// number of them along each side of a cell.
    pub colours: Layer<u32>,
}

impl Drape {
    /// Where the picture has no colour.
    pub const CLEAR: u32 = 1 << 24;

    /// How many colours it has along each side of a cell, if it fits a map of this size.
    pub fn scale(&self, map: Size) -> Option<u32> {
        let (own, scale) = (self.colours.size(), self.colours.size().width() / map.width());
        let scaled = [map.width(), map.height()].map(|side| u64::from(side) * u64::from(scale));
        (scaled == [own.width(), own.height()].map(u64::from)).then_some(scale)
    }
}
