//! Cells, layers and georeferences.

pub mod generate;
pub mod shapes;

mod bits;
mod cell;
mod cell_sizes;
mod clearance;
mod georeference;
mod layer;
mod layered;
mod layers;
mod regions;
mod segment;
mod tile;
mod weights;

pub(crate) use bits::Bits;
pub(crate) use cell::cell_name;
pub(crate) use cell_sizes::{CellSizes, Runs};
pub(crate) use layered::LayerKind;
pub(crate) use layers::with_layers;
pub(crate) use regions::{Regions, Touching};
pub(crate) use segment::crossed;
pub(crate) use weights::{WeightRange, is_digit, is_weight};

pub(crate) use cell::cell_names;
pub use cell::{Cell, Size, SizeError};
pub use georeference::{Georeference, Spacing, Unit};
pub use layer::Layer;
pub use layered::Map;
pub use tile::{Place, Roads, Tile};

#[cfg(feature = "formats")]
mod earth;
#[cfg(feature = "formats")]
pub mod typed;

#[cfg(feature = "formats")]
pub use earth::{Crs, LatLon, Projection, UnknownPlace};
#[cfg(feature = "formats")]
pub(crate) use earth::{Wkt, epsg};

/// A coordinate reference system. To name one takes the feature `formats`.
#[cfg(not(feature = "formats"))]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Crs {}
