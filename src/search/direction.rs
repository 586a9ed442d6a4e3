//! The eight compass directions, and the order in which a search tries them.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString, VariantArray};

/// A compass direction on the map, where north is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs, clippy::upper_case_acronyms)]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// The order of moves in every mask and vector. The rows north and south then nearly fill a vector.
    pub(crate) const BY_INDEX: [Self; 8] =
        [Self::NW, Self::N, Self::NE, Self::W, Self::SW, Self::S, Self::SE, Self::E];

    /// Columns east and rows south.
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// The other of the two straight directions that make up a diagonal.
    pub(crate) const fn without(self, straight: Self) -> Self {
        Self::VARIANTS[(8 + 2 * self as usize - straight as usize) % 8]
    }

    /// Its place in [`Direction::BY_INDEX`].
    pub(crate) const fn index(self) -> usize {
        [1, 2, 7, 6, 5, 4, 3, 0][self as usize]
    }
}

/// All eight directions, in the order tried. Written as `N,S,W,E`; any left out follow clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "String", into = "String"))]
pub struct NeighbourOrder([Direction; 8]);

/// A word in a neighbour order that is not a direction, or repeats one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "“{0}” does not fit a neighbour order: list N, NE, E, SE, S, SW, W and NW at most once each"
)]
pub struct OrderError(String);

impl NeighbourOrder {
    /// The directions, first tried first.
    pub const fn directions(self) -> [Direction; 8] {
        self.0
    }
}

/// Clockwise from north.
impl Default for NeighbourOrder {
    fn default() -> Self {
        Self(std::array::from_fn(|index| Direction::VARIANTS[index]))
    }
}

impl FromStr for NeighbourOrder {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let mut order = Self::default().0;
        for (placed, word) in text.split([',', ' ']).filter(|word| !word.is_empty()).enumerate() {
            let unplaced = &mut order[placed..];
            let found = unplaced.iter().position(|&direction| word.parse() == Ok(direction));
            let found = found.ok_or_else(|| OrderError(word.into()))?;
            unplaced[..=found].rotate_right(1);
        }
        Ok(Self(order))
    }
}

impl fmt::Display for NeighbourOrder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.map(|direction| direction.to_string()).join(","))
    }
}

impl TryFrom<String> for NeighbourOrder {
    type Error = OrderError;

    fn try_from(text: String) -> Result<Self, OrderError> {
        text.parse()
    }
}

impl From<NeighbourOrder> for String {
    fn from(order: NeighbourOrder) -> Self {
        order.to_string()
    }
}
