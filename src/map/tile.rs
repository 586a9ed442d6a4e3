//! What one cell holds.

use serde::{Deserialize, Serialize};

/// Everything on one cell. A value whose layer the map lacks reads as its default.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// A wall; on a road map, water.
    pub wall: bool,
    /// The terrain weight, from 1 to [`Tile::MAX_WEIGHT`].
    pub weight: u8,
    /// Metres above sea level, or NaN for no data.
    pub elevation: f32,
    /// The knight's capacity, up to [`Tile::MAX_CAPACITY`].
    pub capacity: u32,
    /// The roads that leave eastward and southward.
    pub roads: Roads,
    /// What stands here on a road map.
    pub place: Option<Place>,
}

impl Tile {
    /// The heaviest terrain weight.
    pub const MAX_WEIGHT: u8 = 9;
    /// The largest capacity.
    pub const MAX_CAPACITY: u32 = 1_000_000_000;
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            wall: false,
            weight: 1,
            elevation: 0.0,
            capacity: 0,
            roads: Roads::NONE,
            place: None,
        }
    }
}

/// Elevations compare by their bits, so that a cell with no data equals itself.
impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        let key =
            |t: &Self| (t.wall, t.weight, t.elevation.to_bits(), t.capacity, t.roads, t.place);
        key(self) == key(other)
    }
}

/// The roads from a cell to its east and south neighbours. The other two belong to the neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Roads(u8);

impl Roads {
    /// No road.
    pub const NONE: Self = Self(0);
    /// A road to the east.
    pub const EAST: Self = Self(1);
    /// A road to the south.
    pub const SOUTH: Self = Self(2);

    /// The roads named by two flags.
    pub const fn new(east: bool, south: bool) -> Self {
        Self(east as u8 | (south as u8) << 1)
    }

    /// Whether any of `roads` is here.
    pub const fn has(self, roads: Self) -> bool {
        self.0 & roads.0 != 0
    }

    /// These roads, with `roads` laid or removed.
    pub const fn with(self, roads: Self, present: bool) -> Self {
        Self(if present { self.0 | roads.0 } else { self.0 & !roads.0 })
    }

    /// The cell that holds the road between two cells, and which of its roads that is.
    /// `None` unless they are 4-neighbours.
    pub fn between(a: super::Cell, b: super::Cell) -> Option<(super::Cell, Self)> {
        (a.manhattan(b) == 1).then(|| (a.min(b), if a.y == b.y { Self::EAST } else { Self::SOUTH }))
    }
}

/// Something worth building a road to. Places block nothing.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "title_case")]
#[allow(missing_docs)]
pub enum Place {
    BusStation,
    Bank,
    Factory,
    Farm,
    Forest,
    CoalMine,
    IronMine,
    PowerStation,
    Sawmill,
}
