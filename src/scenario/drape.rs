//! A picture of the same ground as a map.

use crate::map::{Cell, Layer, Size};

/// A map or a photograph, laid over a rectangle of a scene's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Drape {
    /// Colours as `0xrrggbb`, or [`Drape::CLEAR`].
    pub colours: Layer<u32>,
    /// The top left cell that it covers.
    pub corner: Cell,
    /// How many colours it has along each side of a cell.
    pub scale: u32,
}

impl Drape {
    /// Where the picture has no colour.
    pub const CLEAR: u32 = 1 << 24;

    /// Whether it covers whole cells, all on a map of this size.
    pub fn fits(&self, map: Size) -> bool {
        let fits = |first: u32, colours: u32, side: u32| {
            colours.is_multiple_of(self.scale) && first.saturating_add(colours / self.scale) <= side
        };
        let own = self.colours.size();
        fits(self.corner.x, own.width(), map.width())
            && fits(self.corner.y, own.height(), map.height())
    }
}
