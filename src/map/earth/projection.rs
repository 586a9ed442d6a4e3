//! Between a map's cells, its own coordinates, and latitude and longitude.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::Crs;
use crate::map::georeference::{WGS84_ECCENTRICITY_SQUARED, WGS84_RADIUS};
use crate::map::{Cell, Georeference, Map, Size, Unit};

const WGS84: &str = "+proj=longlat +datum=WGS84";

/// A place on Earth, in degrees on WGS84.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatLon {
    /// North of the equator.
    pub latitude: f64,
    /// East of Greenwich.
    pub longitude: f64,
}

/// Why a map's cells have no latitude and longitude.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownPlace {
    /// The map has no coordinates at all.
    #[error("the map does not say where on Earth it lies")]
    NoGeoreference,
    /// The map has coordinates, but not the system that they are in.
    #[error(
        "the map does not name its coordinate system, so its place on Earth is unknown \
         (a .prj beside it would)"
    )]
    NoSystem,
    /// The map's system is one that cannot be converted.
    #[error("the map's coordinate system cannot be converted to latitude and longitude")]
    Unsupported,
}

/// Converts between one map's cells and WGS84. Build it once and reuse it.
#[derive(Clone, Debug)]
pub struct Projection {
    georeference: Georeference,
    /// A raster that is laid over a map may have more cells than a [`Size`] can.
    sides: [u32; 2],
    own: Proj,
    wgs84: Proj,
    has_datum_shift: bool,
}

impl Projection {
    /// The projection of a map whose place is known. Degrees in no named system count as WGS84.
    pub fn new(map: &Map) -> Result<Self, UnknownPlace> {
        let georeference = map.georeference.as_ref().ok_or(UnknownPlace::NoGeoreference)?;
        let projection = Self::of(georeference, [map.size().width(), map.size().height()])?;
        projection.is_on_earth().ok_or(UnknownPlace::Unsupported)?;
        Ok(projection)
    }

    pub(crate) fn of(georeference: &Georeference, sides: [u32; 2]) -> Result<Self, UnknownPlace> {
        let crs = georeference.known_crs().ok_or(UnknownPlace::NoSystem)?;
        let definition = crs.definition().ok_or(UnknownPlace::Unsupported)?;
        let build = |text: &str| Proj::from_proj_string(text).or(Err(UnknownPlace::Unsupported));
        let (own, wgs84) = (build(&definition.proj)?, build(WGS84)?);
        if own.is_latlong() != (georeference.unit == Unit::Degrees) || !own.has_inverse() {
            return Err(UnknownPlace::Unsupported);
        }

        // A datum can have a different shift in each country, so the map is first placed roughly.
        let (georeference, has_datum_shift) =
            (georeference.clone(), definition.proj.contains("+towgs84"));
        let mut projection = Self { georeference, sides, own, wgs84, has_datum_shift };
        let middle = projection.lat_lon(Cell::new(sides[0] / 2, sides[1] / 2));
        if let Some(shift) = middle.and_then(|middle| definition.shift_at(middle)) {
            projection.has_datum_shift = true;
            if shift != "0,0,0" {
                projection.own = build(&format!("{} +towgs84={shift}", definition.proj))?;
            }
        }
        Ok(projection)
    }

    /// The projection of a system alone, with the datum shift that suits a place.
    pub(crate) fn near(system: &Georeference, place: LatLon) -> Result<Self, UnknownPlace> {
        let rough = Self::of(system, [1, 1])?;
        let (west, north) = rough.coordinates(place).unwrap_or_default();
        Self::of(
            &Georeference { west, north, cell_width: 1e-9, cell_height: 1e-9, ..system.clone() },
            [1, 1],
        )
    }

    /// Whether its datum may lie far from WGS84, by an amount that is not known. Those that are
    /// on WGS84's ellipsoid or on a sphere are centred as it is.
    pub(crate) fn lacks_datum_shift(&self) -> bool {
        let (major, minor) = self.own.ellipse_parameters();
        !self.has_datum_shift && major != minor && (major - WGS84_RADIUS).abs() > 2.0
    }

    /// Elevation maps of the Moon and the planets have coordinate systems too.
    pub(super) fn is_on_earth(&self) -> bool {
        (self.own.ellipse_parameters().0 / WGS84_RADIUS - 1.0).abs() < 0.01
    }

    /// The cell's centre, with a longitude from -180 up to 180. `None` where the map reaches
    /// beyond what its projection covers.
    pub fn lat_lon(&self, cell: Cell) -> Option<LatLon> {
        self.lat_lon_of(self.georeference.centre(cell))
    }

    /// The same for a point so many columns and rows from the map's top left corner.
    pub(crate) fn lat_lon_at(&self, position: [f64; 2]) -> Option<LatLon> {
        self.lat_lon_of(self.georeference.coordinates_at(position))
    }

    /// A place's columns and rows from that corner, on the map or off it.
    pub(crate) fn position(&self, place: LatLon) -> Option<[f64; 2]> {
        Some(self.georeference.position(self.coordinates(place)?))
    }

    /// Metres from the globe's centre, of a point so many columns and rows from the map's corner.
    pub(super) fn geocentric(&self, columns: f64, rows: f64) -> Option<[f64; 3]> {
        let place = self.lat_lon_at([columns, rows])?;
        let (radius, eccentricity_squared) = match self.own.ellipse_parameters() {
            _ if self.is_on_earth() => (WGS84_RADIUS, WGS84_ECCENTRICITY_SQUARED),
            (major, minor) => (major, 1.0 - (minor / major).powi(2)),
        };
        let (sin, cos) = libm::sincos(place.latitude.to_radians());
        let (east, greenwich) = libm::sincos(place.longitude.to_radians());
        let normal = radius / (1.0 - eccentricity_squared * sin * sin).sqrt();
        Some(
            [cos * greenwich, cos * east, sin * (1.0 - eccentricity_squared)].map(|it| normal * it),
        )
    }

    pub(crate) fn lat_lon_of(&self, (mut x, mut y): (f64, f64)) -> Option<LatLon> {
        if self.own.is_latlong() {
            // A rounded cell size can put the last row of a global grid a hair past the pole.
            (x, y) = (wrap_east_of(-180.0, x).to_radians(), y.clamp(-90.0, 90.0).to_radians());
        }
        let (longitude, latitude) = transform_xy(&self.own, &self.wgs84, x, y).ok()?;
        let (longitude, latitude) = (longitude.to_degrees(), latitude.to_degrees());
        (longitude.is_finite() && latitude.abs() <= 90.0)
            .then(|| LatLon { latitude, longitude: wrap_east_of(-180.0, longitude) })
    }

    /// The cell that holds a place, or `None` off the map. Longitudes may run from 0 to 360.
    pub fn cell_at(&self, place: LatLon) -> Option<Cell> {
        let (easting, northing) = self.coordinates(place)?;
        self.georeference.cell_at(easting, northing, Size::of(self.sides[0], self.sides[1]))
    }

    /// A place's easting and northing in the map's own system, on the map or off it.
    pub(crate) fn coordinates(&self, place: LatLon) -> Option<(f64, f64)> {
        if !(place.longitude.is_finite() && place.latitude.abs() <= 90.0) {
            return None;
        }
        let longitude = wrap_east_of(-180.0, place.longitude).to_radians();
        let (mut x, mut y) =
            transform_xy(&self.wgs84, &self.own, longitude, place.latitude.to_radians()).ok()?;
        if self.own.is_latlong() {
            let Georeference { west, cell_width, .. } = self.georeference;
            let middle = west + cell_width * f64::from(self.sides[0]) / 2.0;
            (x, y) = (wrap_east_of(middle - 180.0, x.to_degrees()), y.to_degrees());
        }
        Some((x, y))
    }
}

/// The same meridian, within the turn that begins at `west`.
fn wrap_east_of(west: f64, longitude: f64) -> f64 {
    longitude - 360.0 * ((longitude - west) / 360.0).floor()
}

impl Georeference {
    /// Whether two have one coordinate system, or both have none.
    pub(crate) fn has_system_of(&self, other: &Self) -> bool {
        let code = |place: &Self| place.known_crs()?.epsg_code();
        let has_same_code = code(self).is_some() && code(self) == code(other);
        self.unit == other.unit && (self.known_crs() == other.known_crs() || has_same_code)
    }

    /// The system named, else the one that the unit implies.
    pub(crate) fn known_crs(&self) -> Option<Crs> {
        self.crs.clone().or(match self.unit {
            Unit::Degrees => Some(Crs::WGS84),
            Unit::WebMercator => Some(Crs::WEB_MERCATOR),
            Unit::Length(_) => None,
        })
    }
}
