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

mod cell_sizes;
mod crs;
pub(crate) mod epsg;
mod georeference;
mod projection;
mod wkt;

pub(crate) use bits::Bits;
pub(crate) use cell_sizes::{CellSizes, Runs};
pub(crate) use regions::{Regions, Touching};
pub(crate) use wkt::Wkt;

pub use cell::{Cell, Size, SizeError};
pub use layer::Layer;
pub use layers::Map;
pub use tile::{Place, Roads, Tile};

pub use crs::Crs;
pub use georeference::{Georeference, Spacing, Unit};
pub use projection::{LatLon, Projection, UnknownPlace};
