//! Between a map's cells, its own coordinates, and latitude and longitude.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::{Cell, Crs, Georeference, Map, Size, Unit, epsg};

const WGS84: &str = "+proj=longlat +datum=WGS84";
/// NAD27 is defined by grid files. This mean for the conterminous states is within about 10 m.
const NAD27_SHIFT: &str = "-8,160,176";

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
         (an ASCII grid takes its system from a .prj beside it)"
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
    size: Size,
    own: Proj,
    wgs84: Proj,
}

impl Projection {
    /// The projection of a map whose place is known. Degrees in no named system count as WGS84.
    pub fn new(map: &Map) -> Result<Self, UnknownPlace> {
        let georeference = map.georeference.clone().ok_or(UnknownPlace::NoGeoreference)?;
        let crs = georeference.known_crs().ok_or(UnknownPlace::NoSystem)?;
        let build = |definition: &str| Proj::from_proj_string(definition).ok();
        let own = (crs.proj_string().as_deref().and_then(build))
            .filter(|own| own.is_latlong() == (georeference.unit == Unit::Degrees));
        let (own, wgs84) = own.zip(build(WGS84)).ok_or(UnknownPlace::Unsupported)?;
        Ok(Self { georeference, size: map.size(), own, wgs84 })
    }

    /// The cell's centre, with a longitude from -180 up to 180. `None` where the map reaches
    /// beyond what its projection covers.
    pub fn lat_lon(&self, cell: Cell) -> Option<LatLon> {
        let (mut x, mut y) = self.georeference.centre(cell);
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
        if !(place.longitude.is_finite() && place.latitude.abs() <= 90.0) {
            return None;
        }
        let longitude = wrap_east_of(-180.0, place.longitude).to_radians();
        let (mut x, mut y) =
            transform_xy(&self.wgs84, &self.own, longitude, place.latitude.to_radians()).ok()?;
        if self.own.is_latlong() {
            (x, y) = (wrap_east_of(self.georeference.west, x.to_degrees()), y.to_degrees());
        }
        self.georeference.cell_at(x, y, self.size)
    }
}

/// The same meridian, within the turn that begins at `west`.
fn wrap_east_of(west: f64, longitude: f64) -> f64 {
    longitude - 360.0 * ((longitude - west) / 360.0).floor()
}

impl Georeference {
    /// The easting and northing of a cell's centre, in the map's own system.
    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        let easting = self.west + (f64::from(cell.x) + 0.5) * self.cell_width;
        (easting, self.north - (f64::from(cell.y) + 0.5) * self.cell_height)
    }

    /// The cell that holds a point in the map's own system, or `None` off a map of this size.
    pub fn cell_at(&self, easting: f64, northing: f64, size: Size) -> Option<Cell> {
        let column = ((easting - self.west) / self.cell_width).floor();
        let row = ((self.north - northing) / self.cell_height).floor();
        size.cell(column as i64, row as i64).filter(|_| column.is_finite() && row.is_finite())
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

impl Crs {
    pub(crate) const WGS84: Self = Self::Epsg(4326);
    pub(crate) const WEB_MERCATOR: Self = Self::Epsg(3857);

    /// The system as well-known text, unless its code is one that the tables lack.
    pub(crate) fn wkt(&self) -> Option<&str> {
        match self {
            Self::Epsg(code) => Some(epsg::definition(*code)?.wkt),
            Self::Wkt(text) => Some(text),
        }
    }

    fn proj_string(&self) -> Option<String> {
        match self {
            Self::Epsg(code) => {
                let nad27 = format!("+ellps=clrk66 +towgs84={NAD27_SHIFT}");
                Some(epsg::definition(*code)?.proj4.replace("+datum=NAD27", &nad27))
            }
            Self::Wkt(text) => {
                let definition = proj4wkt::wkt_to_projstring(text).ok()?;
                let shift = (!definition.contains("+towgs84")).then(|| datum_shift(text)).flatten();
                Some(match shift {
                    Some(shift) => format!("{definition} +towgs84={shift}"),
                    None => definition,
                })
            }
        }
    }
}

/// ArcGIS and recent GDAL name a datum without its shift to WGS84, which can be hundreds of
/// metres. The EPSG tables have the shift under the same name.
fn datum_shift(wkt: &str) -> Option<&'static str> {
    fn between<'a>(text: &'a str, open: &str, close: char) -> Option<&'a str> {
        text.split_once(open)?.1.split(close).next()
    }
    let datum_name = |wkt: &str| {
        let name = between(wkt, "DATUM[\"", '"')?.trim_start_matches("D_").to_ascii_lowercase();
        Some(name.replace("datum", "").replace(|c: char| !c.is_ascii_alphanumeric(), ""))
    };
    let name = datum_name(wkt)?;
    if name == "northamerican1927" {
        return Some(NAD27_SHIFT);
    }
    let geographic_systems = (4120..5000).filter_map(epsg::definition);
    geographic_systems
        .filter(|system| datum_name(system.wkt).as_ref() == Some(&name))
        .find_map(|system| between(system.wkt, "TOWGS84[", ']'))
}
