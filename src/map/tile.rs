//! What one cell holds.

use super::with_layers;

macro_rules! declare_tile {
    ($($(#[$doc:meta])* $kind:ident, $layer:ident, $with:ident; $field:ident: $value:ty = $blank:expr; $storage:ident;)*) => {
        /// Everything on one cell. A value whose layer the map lacks reads as its default.
        #[derive(Clone, Copy, Debug)]
        pub struct Tile {
            /// A wall; on a road map, water.
            pub wall: bool,
            $($(#[$doc])* pub $field: $value,)*
        }

        impl Default for Tile {
            fn default() -> Self {
                Self { wall: false, $($field: $blank,)* }
            }
        }

        impl PartialEq for Tile {
            fn eq(&self, other: &Self) -> bool {
                self.wall == other.wall $(&& is_same(self.$field, other.$field))*
            }
        }
    };
}

with_layers!(declare_tile);

/// Equality, under which a NaN for no data is the same as another.
#[allow(clippy::eq_op)]
#[inline(always)]
pub(super) fn is_same<T: PartialEq>(a: T, b: T) -> bool {
    (a == b) | ((a != a) & (b != b))
}

impl Tile {
    /// The largest capacity.
    pub const MAX_CAPACITY: u32 = 1_000_000_000;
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
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
