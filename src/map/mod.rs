//! Cells, layers and georeferences.

mod cell;
mod layer;
mod layers;
mod tile;

mod georeference;

pub use cell::{Cell, Size, SizeError};
pub use layer::Layer;
pub use layers::Map;
pub use tile::{Place, Roads, Tile};

pub use georeference::{Crs, Georeference, Spacing, Unit};
