//! What a file states about its coordinate system, and the well-known text that carries it.

use super::GridUnit;
use crate::map::{Crs, Unit};

pub(super) const FOOT: f64 = 0.3048;
pub(super) const US_SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// Each part is `None` where the file is silent.
#[derive(Clone, Debug, Default)]
pub(super) struct Stated {
    pub unit: Option<Unit>,
    pub crs: Option<Crs>,
    pub metres_per_height: Option<f64>,
}

impl Stated {
    pub fn from_epsg(code: u16) -> Option<Self> {
        let crs = Crs::Epsg(code);
        let stated = Self::from_wkt(crs.wkt()?)?;
        Some(Self { crs: Some(crs), ..stated })
    }

    /// Reads the units without a full parse, so that they are known even for a projection that
    /// cannot be converted.
    pub fn from_wkt(wkt: &str) -> Option<Self> {
        let wkt = wkt.trim();
        let upper = wkt.to_ascii_uppercase();
        if !is_balanced(&upper) {
            return None;
        }
        let node = |names: &[&str]| names.iter().find_map(|name| node_range(&upper, name));
        let (unit, crs) = if let Some(range) = node(&["PROJCS", "PROJCRS"]) {
            let spherical = ["AUXILIARY_SPHERE", "PSEUDO-MERCATOR", "POPULAR VISUALISATION"];
            if spherical.iter().any(|name| upper.contains(name)) {
                (Unit::WebMercator, Some(Crs::WEB_MERCATOR))
            } else {
                (
                    Unit::Length(length_unit(&upper[range.clone()])?),
                    Some(Crs::Wkt(wkt[range].into())),
                )
            }
        } else if let Some(range) = node(&["GEOGCS", "GEOGCRS", "GEODCRS"]) {
            last_unit(&upper[range.clone()]).filter(|&radians| is_degree(radians))?;
            (Unit::Degrees, Some(Crs::Wkt(wkt[range].into())))
        } else {
            (Unit::Length(last_unit(&upper[node(&["LOCAL_CS", "ENGCRS"])?])?), None)
        };
        let vertical = node(&["VERT_CS", "VERTCS", "VERTCRS"]);
        let metres_per_height = vertical.and_then(|range| last_unit(&upper[range]));
        Some(Self { unit: Some(unit), crs, metres_per_height })
    }

    /// A system in another unit than the user's cannot be the grid's.
    pub fn overruled_by(self, units: Option<GridUnit>) -> Self {
        let agrees = match (units, self.unit) {
            (None, _) | (Some(GridUnit::Metres), Some(Unit::WebMercator)) => true,
            (Some(GridUnit::Feet), Some(unit)) => is_in_feet(unit),
            (Some(units), unit) => unit == Some(units.into()),
        };
        if agrees { self } else { Self { unit: None, crs: None, ..self } }
    }
}

/// Whether the unit is any of the world's feet.
pub(super) fn is_in_feet(unit: Unit) -> bool {
    matches!(unit, Unit::Length(metres) if (metres - FOOT).abs() < 1e-4)
}

/// The metres in a unit of length, by the names that GIS programs write.
pub(super) fn named_length(name: &str) -> Option<f64> {
    match &*name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "") {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "dm" | "decimetre" | "decimetres" | "decimeter" | "decimeters" => Some(0.1),
        "cm" | "centimetre" | "centimetres" | "centimeter" | "centimeters" => Some(0.01),
        "mm" | "millimetre" | "millimetres" | "millimeter" | "millimeters" => Some(0.001),
        "km" | "kilometre" | "kilometres" | "kilometer" | "kilometers" => Some(1000.0),
        "ft" | "foot" | "feet" | "internationalfoot" | "footintl" => Some(FOOT),
        "ftus" | "usft" | "footus" | "ussurveyfoot" | "ussurveyfeet" => Some(US_SURVEY_FOOT),
        _ => None,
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

/// The nesting depth after each byte, not counting brackets in quoted names.
fn depths(wkt: &str) -> impl Iterator<Item = i32> {
    wkt.bytes().scan((0, false), |(depth, in_name), byte| {
        *in_name ^= byte == b'"';
        *depth += if *in_name { 0 } else { i32::from(byte == b'[') - i32::from(byte == b']') };
        Some(*depth)
    })
}

/// The limit on depth keeps the recursive parser that later reads the text within its stack.
pub(super) fn is_balanced(wkt: &str) -> bool {
    depths(wkt).all(|depth| (0..32).contains(&depth)) && depths(wkt).last() == Some(0)
}

/// Where the first `NAME[…]` lies.
fn node_range(wkt: &str, name: &str) -> Option<std::ops::Range<usize>> {
    let start = wkt.find(&format!("{name}["))?;
    let bracket = start + name.len();
    Some(start..bracket + depths(&wkt[bracket..]).position(|depth| depth == 0)? + 1)
}

/// A system's own unit comes after those of the systems and parameters inside it.
fn last_unit(wkt: &str) -> Option<f64> {
    let factor = wkt.rsplit_once("UNIT[")?.1.split([',', ']']).nth(1)?;
    factor.trim().parse().ok().filter(|factor: &f64| factor.is_finite() && *factor > 0.0)
}

fn length_unit(projected_wkt: &str) -> Option<f64> {
    last_unit(projected_wkt).filter(|&factor| !is_degree(factor))
}

fn is_degree(radians: f64) -> bool {
    (radians.to_degrees() - 1.0).abs() < 1e-4
}
