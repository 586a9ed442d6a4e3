//! The `.prj` beside an ASCII grid: well-known text, or ArcInfo's older lines of keywords.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::coordinates::{Stated, US_SURVEY_FOOT, named_length, projected_wkt, utm_wkt};
use crate::map::{Crs, Unit};

/// The names that a grid's `.prj` may have, the usual one first.
pub(super) fn paths_beside(grid: &Path) -> [PathBuf; 2] {
    ["prj", "PRJ"].map(|extension| grid.with_extension(extension))
}

/// `None` where there is no `.prj`, or none that can be understood.
pub(super) fn read_beside(grid: &Path) -> Option<Stated> {
    let bytes = paths_beside(grid).iter().find_map(|path| std::fs::read(path).ok())?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let code = || text.trim().to_ascii_uppercase().strip_prefix("EPSG:")?.parse().ok();
    Stated::from_wkt(&text).or_else(|| Stated::from_epsg(code()?)).or_else(|| from_keywords(&text))
}

struct Keywords {
    values: HashMap<String, String>,
    /// The lines after `Parameters`, in degrees or metres.
    parameters: Vec<f64>,
}

fn from_keywords(text: &str) -> Option<Stated> {
    let keywords = Keywords::parse(text);
    let geographic = match keywords.get("DATUM").or(keywords.get("SPHEROID")) {
        Some("WGS84") => Some(Crs::WGS84),
        Some("NAD83" | "GRS80" | "GRS1980") => Some(Crs::Epsg(4269)),
        Some("NAD27") => Some(Crs::Epsg(4267)),
        _ => None,
    };
    // ArcInfo's foot is the survey foot.
    let length = |name| if name == "FEET" { Some(US_SURVEY_FOOT) } else { named_length(name) };
    let (unit, crs) = match (keywords.get("PROJECTION")?, keywords.get("UNITS")) {
        ("GEOGRAPHIC", None | Some("DD")) => (Unit::Degrees, geographic),
        (projection, units) => {
            let metres = length(units?)?;
            let crs = geographic.and_then(|crs| keywords.projected(projection, crs.wkt()?, metres));
            (Unit::Length(metres), crs)
        }
    };
    let metres_per_height = keywords.get("ZUNITS").and_then(length);
    Some(Stated { unit: Some(unit), crs, metres_per_height })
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
                (_, &[key, value]) => drop(keywords.values.insert(key.into(), value.into())),
                _ => {}
            }
        }
        keywords
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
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
