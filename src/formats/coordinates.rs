//! What a file states about its coordinate system, and the well-known text that carries it.

use super::GridUnit;
use crate::map::{Crs, Unit, Wkt, epsg};

pub(super) const FOOT: f64 = 0.3048;
pub(super) const US_SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// What a file says of one thing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Statement<T> {
    #[default]
    Absent,
    Understood(T),
    /// With what the file calls it.
    Unknown(String),
}

impl<T> Statement<T> {
    pub fn of(meaning: Option<T>, name: impl ToString) -> Self {
        meaning.map_or_else(|| Self::Unknown(name.to_string()), Self::Understood)
    }

    /// The more telling of two, or else the first.
    pub fn or(self, other: Self) -> Self {
        match (&self, &other) {
            (Self::Absent, _) | (Self::Unknown(_), Self::Understood(_)) => other,
            _ => self,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stated {
    pub unit: Statement<Unit>,
    pub crs: Option<Crs>,
    pub metres_per_height: Statement<f64>,
    /// Whether the values count downward.
    pub is_depth: bool,
}

impl Stated {
    /// A system of which not even the unit is understood.
    pub fn unknown(crs: Crs) -> Self {
        Self {
            unit: Statement::Unknown(format!("that of {crs}")),
            crs: Some(crs),
            ..Self::default()
        }
    }

    /// `None` for a code that the table lacks.
    pub fn from_epsg(code: u16) -> Option<Self> {
        if let Some((horizontal, vertical)) = epsg::compound(code) {
            return Some(Self::from_epsg(horizontal)?.or(Self::from_vertical_epsg(vertical)?));
        }
        let system = epsg::system(code)?;
        let unit = match system.unit {
            _ if code == 3857 => Some(Unit::WebMercator),
            "degree" => Some(Unit::Degrees),
            metres => metres.parse().ok().map(Unit::Length),
        };
        let unit = Statement::of(unit, system.unit);
        Some(Self { unit, crs: Some(Crs::Epsg(code)), ..Self::default() })
    }

    pub fn from_vertical_epsg(code: u16) -> Option<Self> {
        let metres = epsg::metres_up(code)?;
        let metres_per_height = Statement::Understood(metres.abs());
        Some(Self { metres_per_height, is_depth: metres < 0.0, ..Self::default() })
    }

    pub fn from_wkt(text: &str) -> Option<Self> {
        let wkt = Wkt::new(text)?;
        let system = wkt.projected().or(wkt.geographic());
        let crs = system.map(|system| Crs::Wkt(system.text().into()));
        let system = system.or(wkt.first(&["LOCAL_CS", "ENGCRS"]))?;
        let is_geographic = crs.is_some() && wkt.projected().is_none();
        let (unit, crs) = match system.unit() {
            _ if system.epsg_code() == Some(3857) => {
                (Some(Unit::WebMercator), Some(Crs::WEB_MERCATOR))
            }
            Some(radians) if is_degree(radians) => (is_geographic.then_some(Unit::Degrees), crs),
            metres => (metres.filter(|_| !is_geographic).map(Unit::Length), crs),
        };
        let unit = Statement::of(unit, format!("that of “{}”", system.name()));
        let vertical = wkt.first(&["VERT_CS", "VERTCS", "VERTCRS"]);
        Some(Self {
            unit,
            crs,
            metres_per_height: vertical.and_then(Wkt::unit).map_or_default(Statement::Understood),
            is_depth: vertical.is_some_and(points_down),
        })
    }

    /// Fills in what this leaves unsaid.
    pub fn or(self, other: Self) -> Self {
        let is_silent = self.unit == Statement::Absent && self.crs.is_none();
        let (unit, crs) = if is_silent { (other.unit, other.crs) } else { (self.unit, self.crs) };
        let metres_per_height = self.metres_per_height.or(other.metres_per_height);
        Self { unit, crs, metres_per_height, is_depth: self.is_depth || other.is_depth }
    }

    pub fn has_heights_like(&self, other: &Self) -> bool {
        self.leaves_heights_alone() && other.leaves_heights_alone()
            || (self.is_depth, &self.metres_per_height)
                == (other.is_depth, &other.metres_per_height)
    }

    pub fn leaves_heights_alone(&self) -> bool {
        !self.is_depth
            && matches!(self.metres_per_height, Statement::Absent | Statement::Understood(1.0))
    }

    /// A system in another unit than the user's cannot be the grid's.
    pub fn overruled_by(self, units: GridUnit) -> Self {
        let agrees = match (units, &self.unit) {
            (_, Statement::Absent | Statement::Unknown(_)) => {
                return Self { unit: Statement::Understood(units.into()), ..self };
            }
            (GridUnit::Metres, Statement::Understood(Unit::WebMercator)) => true,
            (GridUnit::Feet, &Statement::Understood(unit)) => is_in_feet(unit),
            (_, &Statement::Understood(unit)) => unit == units.into(),
        };
        if agrees {
            self
        } else {
            Self { unit: Statement::Understood(units.into()), crs: None, ..self }
        }
    }
}

/// ArcGIS says so with a parameter, and the others with the axis.
fn points_down(vertical: Wkt) -> bool {
    let is_down = |axis: Wkt| axis.value().is_some_and(|way| way.eq_ignore_ascii_case("down"));
    let is_negative =
        |it: Wkt| it.name().eq_ignore_ascii_case("direction") && it.number() == Some(-1.0);
    vertical.all(&["AXIS"]).any(is_down) || vertical.all(&["PARAMETER"]).any(is_negative)
}

/// Whether the unit is any of the world's feet.
pub(super) fn is_in_feet(unit: Unit) -> bool {
    matches!(unit, Unit::Length(metres) if (metres - FOOT).abs() < 1e-4)
}

/// The metres in a unit of length, by the names that GIS programs and people write.
pub(super) fn named_length(name: &str) -> Statement<f64> {
    let length = |name: &str| {
        let key = epsg::name_key(name).replace("feet", "foot");
        match &*key {
            "masl" | "mamsl" => Some(1.0),
            "ftus" => Some(US_SURVEY_FOOT),
            "internationalfoot" | "footintl" => Some(FOOT),
            _ => epsg::length(&key).or_else(|| epsg::length(key.strip_suffix('s')?)),
        }
    };
    // As in "metres above sea level".
    let first_word = name.split_whitespace().next().unwrap_or_default();
    match &*epsg::name_key(name) {
        "" | "no" | "none" | "unknown" | "unspecified" => Statement::Absent,
        _ => {
            Statement::of(length(name).or_else(|| length(first_word)), format!("“{}”", name.trim()))
        }
    }
}

/// A projected system as well-known text, from the text of its geographic system.
pub(super) fn projected_wkt(
    geographic: &str,
    method: &str,
    parameters: &[(&str, f64)],
    metres_per_unit: f64,
) -> Crs {
    let parameters: String =
        parameters.iter().map(|(name, value)| format!("PARAMETER[\"{name}\",{value}],")).collect();
    Crs::Wkt(format!(
        "PROJCS[\"unnamed\",{geographic},PROJECTION[\"{method}\"],{parameters}\
         UNIT[\"unit\",{metres_per_unit}]]"
    ))
}

/// A zone of the Universal Transverse Mercator, as [`projected_wkt`] gives it.
pub(super) fn utm_wkt(geographic: &str, zone: u8, south: bool, metres_per_unit: f64) -> Crs {
    let parameters = [
        ("latitude_of_origin", 0.0),
        ("central_meridian", f64::from(zone) * 6.0 - 183.0),
        ("scale_factor", 0.9996),
        ("false_easting", 500_000.0 / metres_per_unit),
        ("false_northing", if south { 10_000_000.0 / metres_per_unit } else { 0.0 }),
    ];
    projected_wkt(geographic, "Transverse_Mercator", &parameters, metres_per_unit)
}

fn is_degree(radians: f64) -> bool {
    (radians.to_degrees() - 1.0).abs() < 1e-4
}
