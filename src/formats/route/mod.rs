//! A route, for a GIS, a GPS or a spreadsheet.

mod csv;
mod geojson;
mod gpx;

use std::io;

pub use csv::write_route_csv;
pub use geojson::write_geojson;
pub use gpx::write_gpx;

use crate::map::{Cell, LatLon, Map, Projection};

/// One cell of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoutePoint {
    /// The cell.
    pub cell: Cell,
    /// The cost from the start to here.
    pub cost: f64,
    /// In metres, on mountains.
    pub elevation: Option<f32>,
}

/// A cell's centre on Earth.
#[derive(Clone, Copy)]
struct Position {
    place: LatLon,
    elevation: Option<f32>,
}

/// Every position of a route of one cell or more, found before anything is written.
fn positions(map: &Map, route: &[RoutePoint]) -> io::Result<Vec<Position>> {
    let projection = Projection::new(map).map_err(io::Error::other)?;
    if route.is_empty() {
        return Err(io::Error::other("there is no route"));
    }
    let position = |&RoutePoint { cell, elevation, .. }| {
        let beyond =
            || io::Error::other(format!("{cell} lies beyond what the map's projection covers"));
        let place = projection.lat_lon(cell).ok_or_else(beyond)?;
        Ok(Position { place: rounded(place), elevation })
    };
    route.iter().map(position).collect()
}

/// To about a millimetre.
pub(crate) fn rounded(place: LatLon) -> LatLon {
    let round = |degrees: f64| (degrees * 1e8).round() / 1e8;
    LatLon { latitude: round(place.latitude), longitude: round(place.longitude) }
}
