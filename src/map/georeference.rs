//! Where a map lies, and how large its cells are on the ground.

use super::{Cell, Crs, Size};

pub(super) const WGS84_RADIUS: f64 = 6_378_137.0;
pub(super) const WGS84_ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_141_316;

/// A north-up grid in a map's own coordinate system.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Georeference {
    /// The west edge of the first column.
    pub west: f64,
    /// The north edge of the first row.
    pub north: f64,
    /// A cell's extent from west to east, above zero.
    pub cell_width: f64,
    /// A cell's extent from north to south, above zero.
    pub cell_height: f64,
    /// What the four numbers above measure.
    pub unit: Unit,
    /// The coordinate system, where it is known.
    pub crs: Option<Crs>,
}

/// What a map's own coordinates measure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Unit {
    /// Longitude and latitude.
    Degrees,
    /// A length of this many metres.
    Length(f64),
    /// Web Mercator's metres, which are true only at the equator.
    WebMercator,
}

/// The distances in metres from a cell's centre to its east and its south neighbour's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spacing {
    /// Along a row.
    pub east: f64,
    /// Along a column.
    pub south: f64,
}

impl Georeference {
    /// The easting and northing of a cell's centre, in the map's own system.
    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        self.coordinates_at([f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5])
    }

    /// The same of a point so many columns and rows from the map's top left corner.
    pub(crate) fn coordinates_at(&self, [columns, rows]: [f64; 2]) -> (f64, f64) {
        (self.west + columns * self.cell_width, self.north - rows * self.cell_height)
    }

    /// A point's columns and rows from that corner, on the map or off it.
    pub(crate) fn position(&self, (easting, northing): (f64, f64)) -> [f64; 2] {
        [(easting - self.west) / self.cell_width, (self.north - northing) / self.cell_height]
    }

    /// The cell that holds a point in the map's own system, or `None` off a map of this size.
    pub fn cell_at(&self, easting: f64, northing: f64, size: Size) -> Option<Cell> {
        size.cell_holding(self.position((easting, northing)))
    }

    /// The ground size of cells `rows_down` rows below the north edge: 0.5 is the middle of the
    /// first row, and 1.0 the middle of a move from the first row to the second. In a [`Unit::Length`]
    /// it is the size stated, which [`Ground`](crate::scenario::Ground) corrects for the projection.
    pub fn spacing(&self, rows_down: f64) -> Spacing {
        let northing = self.north - rows_down * self.cell_height;
        let (per_east, per_south) = match self.unit {
            Unit::Length(metres) => (metres, metres),
            Unit::Degrees => {
                let (east, south) = metres_per_radian(northing.to_radians());
                (east.to_radians(), south.to_radians())
            }
            Unit::WebMercator => {
                let latitude = libm::atan(libm::sinh(northing / WGS84_RADIUS));
                let (east, south) = metres_per_radian(latitude);
                (east / WGS84_RADIUS, south * libm::cos(latitude) / WGS84_RADIUS)
            }
        };
        Spacing { east: self.cell_width * per_east, south: self.cell_height * per_south }
    }
}

/// Along the parallel and along the meridian. `libm` rounds alike on every platform.
fn metres_per_radian(latitude: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(latitude);
    let flattened = 1.0 - WGS84_ECCENTRICITY_SQUARED * sin * sin;
    let normal = WGS84_RADIUS / flattened.sqrt();
    (normal * cos.abs(), normal * (1.0 - WGS84_ECCENTRICITY_SQUARED) / flattened)
}
