//! Coordinate systems, which say where on Earth a map lies.

mod crs;
pub(crate) mod epsg;
mod projected_sizes;
mod projection;
mod wkt;

pub use crs::Crs;
pub use projection::{LatLon, Projection, UnknownPlace};
pub(crate) use wkt::Wkt;
