//! Cells, layers and georeferences.

pub mod generate;
pub mod shapes;
pub mod typed;

mod bits;
mod cell;
mod layer;
mod layers;
mod regions;
mod tile;

mod epsg;
mod georeference;
mod projection;

pub(crate) use bits::Bits;
pub(crate) use regions::{Regions, Touching};

pub use cell::{Cell, Size, SizeError};
pub use layer::Layer;
pub use layers::Map;
pub use tile::{Place, Roads, Tile};

pub use georeference::{Crs, Georeference, Spacing, Unit};
pub use projection::{LatLon, Projection, UnknownPlace};
