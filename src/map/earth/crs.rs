//! A coordinate system, and its definition in PROJ's terms.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{LatLon, Wkt, epsg};

/// A coordinate reference system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crs {
    /// By its EPSG code.
    Epsg(u16),
    /// As well-known text, such as a `.prj` holds.
    Wkt(String),
}

/// A system as `proj4rs` takes it.
pub(super) struct Definition {
    /// It has the datum's shift only if the file spelled that out.
    pub proj: String,
    /// The code of a geographic system on the same datum, by which to look the shift up.
    geographic: Option<u16>,
}

impl Definition {
    /// The parameters that shift its datum to WGS84 best at a place, if any are published.
    pub fn shift_at(&self, place: LatLon) -> Option<&'static str> {
        epsg::datum_shift(self.geographic?, place)
    }
}

impl Crs {
    pub(crate) const WGS84: Self = Self::Epsg(4326);
    pub(crate) const WEB_MERCATOR: Self = Self::Epsg(3857);

    /// A system that a file states and we do not understand. Unlike no system, it is never taken
    /// for WGS84.
    pub(crate) fn unknown(description: &str) -> Self {
        let is_plain = |c: &char| !c.is_control() && !"\"[]".contains(*c);
        let name: String = description.chars().filter(is_plain).take(60).collect();
        Self::Wkt(format!("UNKNOWN[\"{name}\"]"))
    }

    /// The system's EPSG code, also where it came as the text of a system that has one.
    pub fn epsg_code(&self) -> Option<u16> {
        match self {
            Self::Epsg(code) => Some(*code),
            Self::Wkt(text) => Wkt::new(text)?.epsg_code(),
        }
    }

    /// The system as well-known text, unless its code is one that the table lacks.
    pub(crate) fn wkt(&self) -> Option<&str> {
        match self {
            Self::Epsg(code) => epsg::wkt(*code),
            Self::Wkt(text) => Some(text),
        }
    }

    pub(super) fn definition(&self) -> Option<Definition> {
        if let Some(code) = self.epsg_code() {
            let system = epsg::system(code)?;
            return Some(Definition {
                proj: system.proj.into(),
                geographic: Some(system.geographic),
            });
        }
        let wkt = Wkt::new(self.wkt()?)?;
        let proj = proj4wkt::wkt_to_projstring(wkt.text()).ok()?;
        let datum = wkt.first(&["DATUM", "ENSEMBLE"]).filter(|_| !proj.contains("+towgs84"));
        let geographic = datum.and_then(|datum| epsg::system_on_datum(datum.name()));
        Some(Definition { proj, geographic })
    }
}

/// Its code, or else its name.
impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.epsg_code() {
            Some(code) => write!(f, "EPSG:{code}"),
            None => {
                let name = self.wkt().and_then(Wkt::new).map_or_default(Wkt::name);
                write!(f, "“{}”", name.replace(char::is_control, " "))
            }
        }
    }
}
