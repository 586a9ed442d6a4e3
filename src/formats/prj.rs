//! The `.prj` beside a raster: well-known text, or ArcInfo's older lines of keywords.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::coordinates::{Stated, Statement, US_SURVEY_FOOT, named_length, projected_wkt, utm_wkt};
use super::error::Result;
use super::folder::Folder;
use super::metadata::Metadata;
use super::sidecars;
use crate::map::{Crs, Unit, epsg};

/// The names that a grid's `.prj` may have, the usual one first.
pub(super) fn paths_beside(grid: &Path) -> [PathBuf; 2] {
    ["prj", "PRJ"].map(|extension| grid.with_extension(extension))
}

pub(super) fn read_beside(grid: &Path, folder: &Folder) -> Result<Metadata> {
    sidecars::read_first(folder, paths_beside(grid), |text| {
        Ok(Metadata { stated: parse(text), ..Metadata::default() })
    })
}

pub(super) fn parse(text: &str) -> Stated {
    /// What ArcGIS writes for a map that has no system.
    const NO_SYSTEM: &str = "{B286C06B-0879-11D2-AACA-00C04FA33C20}";
    let text = text.trim();
    if text.is_empty() || text.starts_with(NO_SYSTEM) {
        return Stated::default();
    }
    if let Some(Ok(code)) = text.to_ascii_uppercase().strip_prefix("EPSG:").map(str::parse) {
        return Stated::from_epsg(code).unwrap_or_else(|| Stated::unknown(Crs::Epsg(code)));
    }
    let understood = Stated::from_wkt(text).or_else(|| from_keywords(text));
    understood.unwrap_or_else(|| Stated::unknown(Crs::unknown(text)))
}

struct Keywords {
    values: HashMap<String, String>,
    /// The lines after `Parameters`, in degrees or metres.
    parameters: Vec<f64>,
}

fn from_keywords(text: &str) -> Option<Stated> {
    let keywords = Keywords::parse(text);
    let projection = keywords.get("PROJECTION")?;
    // ArcInfo's foot is the survey foot.
    let length = |name| match name {
        "FEET" => Statement::Understood(US_SURVEY_FOOT),
        _ => named_length(name),
    };
    let units = keywords.get("UNITS");
    let (unit, crs) = match (projection, units.map_or_default(length)) {
        ("GEOGRAPHIC", _) if units.is_none_or(|units| units == "DD") => {
            let is_unsaid = keywords.get("DATUM").or(keywords.get("SPHEROID")).is_none();
            (Some(Unit::Degrees), keywords.geographic().or(is_unsaid.then_some(Crs::WGS84)))
        }
        (_, Statement::Understood(metres)) => {
            let projected = |crs: Crs| keywords.projected(projection, crs.wkt()?, metres);
            (Some(Unit::Length(metres)), keywords.geographic().and_then(projected))
        }
        _ => (None, None),
    };
    let datum = keywords.get("DATUM").or(keywords.get("SPHEROID")).unwrap_or("no datum");
    Some(Stated {
        unit: Statement::of(unit, format!("“{}”", units.unwrap_or(projection))),
        crs: crs.or_else(|| Some(Crs::unknown(&format!("{projection} on {datum}")))),
        metres_per_height: keywords.get("ZUNITS").map_or_default(length),
        is_depth: false,
    })
}

impl Keywords {
    fn parse(text: &str) -> Self {
        let mut keywords = Self { values: HashMap::new(), parameters: Vec::new() };
        for line in text.to_ascii_uppercase().split(['\r', '\n']) {
            let words: Vec<&str> =
                line.split_whitespace().take_while(|w| !w.starts_with("/*")).collect();
            let numbers: Option<Vec<f64>> = words.iter().map(|word| word.parse().ok()).collect();
            match (numbers.as_deref(), &words[..]) {
                (Some(&[number]), _) => keywords.parameters.push(number),
                (Some(&[degrees, minutes, seconds]), _) => {
                    let angle = degrees.abs() + minutes / 60.0 + seconds / 3600.0;
                    keywords.parameters.push(angle.copysign(degrees));
                }
                (_, &[key, value, ..]) => drop(keywords.values.insert(key.into(), value.into())),
                _ => {}
            }
        }
        keywords
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    fn geographic(&self) -> Option<Crs> {
        let code = match (self.get("DATUM"), self.get("SPHEROID")) {
            (Some("WGS84"), _) | (None, Some("WGS84")) => 4326,
            (Some("NAD83"), _) | (None, Some("GRS80" | "GRS1980")) => 4269,
            (Some("NAD27"), _) => 4267,
            (datum, _) => epsg::system_on_datum(datum?)?,
        };
        Some(Crs::Epsg(code))
    }

    fn projected(&self, projection: &str, geographic: &str, metres: f64) -> Option<Crs> {
        let number = |key| self.get(key).and_then(|value| value.parse::<f64>().ok());
        let (x_shift, y_shift) = (number("XSHIFT").unwrap_or(0.0), number("YSHIFT").unwrap_or(0.0));
        if projection == "UTM" && x_shift == 0.0 && [0.0, 1e7].contains(&(y_shift * metres)) {
            let zone = number("ZONE").filter(|zone| (1.0..=60.0).contains(&zone.abs()))?;
            return Some(utm_wkt(
                geographic,
                zone.abs() as u8,
                zone < 0.0 || y_shift > 0.0,
                metres,
            ));
        }
        let (method, names): (_, &[&str]) = match projection {
            "ALBERS" => (
                "Albers_Conic_Equal_Area",
                &[
                    "standard_parallel_1",
                    "standard_parallel_2",
                    "longitude_of_center",
                    "latitude_of_center",
                ],
            ),
            "LAMBERT" => (
                "Lambert_Conformal_Conic_2SP",
                &[
                    "standard_parallel_1",
                    "standard_parallel_2",
                    "central_meridian",
                    "latitude_of_origin",
                ],
            ),
            "TRANSVERSE" => {
                ("Transverse_Mercator", &["scale_factor", "central_meridian", "latitude_of_origin"])
            }
            _ => return None,
        };
        let (values, &[easting, northing]) = self.parameters.split_at_checked(names.len())? else {
            return None;
        };
        let origin = [
            ("false_easting", easting / metres + x_shift),
            ("false_northing", northing / metres + y_shift),
        ];
        let parameters: Vec<_> =
            names.iter().copied().zip(values.iter().copied()).chain(origin).collect();
        Some(projected_wkt(geographic, method, &parameters, metres))
    }
}
