//! Layers written as rows of characters, one for each cell.

use std::borrow::Cow;

use serde::Deserialize;
use strum::VariantArray;

use crate::Progress;
use crate::formats::error::{Result, quoted, refuse};
use crate::map::{Layer, Place, Roads, Size};

/// A cell's value as one ASCII character. Reading has no branches, so that it compiles to
/// vector code: a character is valid if it survives the trip to a value and back.
pub(super) trait Glyph: Copy {
    /// Every valid character.
    const ALPHABET: &str;

    /// Any value at all for a character that is not valid.
    fn from_glyph(glyph: u8) -> Self;

    fn glyph(self) -> u8;
}

/// A wall.
impl Glyph for bool {
    const ALPHABET: &str = ".#";

    fn from_glyph(glyph: u8) -> Self {
        glyph == b'#'
    }

    fn glyph(self) -> u8 {
        if self { b'#' } else { b'.' }
    }
}

/// A weight that is a digit.
impl Glyph for f32 {
    const ALPHABET: &str = "123456789";

    fn from_glyph(glyph: u8) -> Self {
        glyph.wrapping_sub(b'0').clamp(1, 9).into()
    }

    fn glyph(self) -> u8 {
        b'0'.wrapping_add(self as u8)
    }
}

impl Glyph for Roads {
    const ALPHABET: &str = ".-|+";

    fn from_glyph(glyph: u8) -> Self {
        Self::new((glyph == b'-') | (glyph == b'+'), (glyph == b'|') | (glyph == b'+'))
    }

    fn glyph(self) -> u8 {
        let (without_south, with_south) =
            if self.has(Self::EAST) { (b'-', b'+') } else { (b'.', b'|') };
        if self.has(Self::SOUTH) { with_south } else { without_south }
    }
}

impl Glyph for Option<Place> {
    /// Grassland, then the places in their order.
    const ALPHABET: &str = ".b$fatcips";

    fn from_glyph(glyph: u8) -> Self {
        let position = Self::ALPHABET.bytes().position(|known| known == glyph)?;
        Some(Place::VARIANTS[position.checked_sub(1)?])
    }

    fn glyph(self) -> u8 {
        Self::ALPHABET.as_bytes()[self.map_or(0, |place| place as usize + 1)]
    }
}

/// Borrows from the file, unless the row is written with escapes.
#[derive(Deserialize)]
pub(super) struct Row<'a>(#[serde(borrow)] pub Cow<'a, str>);

pub(super) trait GlyphRows {
    fn read<T: Glyph>(&self, progress: &Progress) -> Result<Layer<T>>;
}

impl GlyphRows for [Row<'_>] {
    fn read<T: Glyph>(&self, progress: &Progress) -> Result<Layer<T>> {
        progress.check()?;
        layer_of(self)
    }
}

fn layer_of<T: Glyph>(rows: &[Row]) -> Result<Layer<T>> {
    let width = rows.first().map_or(0, |row| row.0.len());
    let size = Size::new(width as u64, rows.len() as u64)?;
    let is_valid = |glyph: u8| T::from_glyph(glyph).glyph() == glyph;
    for (y, Row(row)) in rows.iter().enumerate() {
        if !row.bytes().fold(true, |valid, glyph| valid & is_valid(glyph)) {
            let stray = row.chars().enumerate().find(|(_, c)| !T::ALPHABET.contains(*c));
            let (x, stray) = stray.unwrap_or_default();
            let stray = quoted(stray.to_string().as_bytes());
            refuse!("cell {x},{y} is {stray}, not one of “{}”", T::ALPHABET);
        }
        if row.len() != width {
            refuse!("row {y}: expected {width} cells as in row 0, found {}", row.len());
        }
    }
    let mut values = Vec::with_capacity(size.area());
    rows.iter().for_each(|row| values.extend(row.0.bytes().map(T::from_glyph)));
    Ok(Layer::new(size, values))
}
