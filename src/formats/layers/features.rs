//! The points, lines and polygons of a GeoJSON or GPX file.

use std::path::Path;

use super::placing::Placing;
use super::{geojson, gpx};
use crate::Progress;
use crate::formats::error::{Result, refuse};
use crate::formats::source::Source;
use crate::map::Map;

/// An easting and a northing, or a longitude and a latitude.
pub(super) type Coordinates = [f64; 2];

#[derive(Default)]
pub(super) struct Features {
    /// The EPSG code of their system, unless that is WGS84.
    pub system: Option<u16>,
    /// The name of the first line that has one.
    pub name: Option<String>,
    pub points: Vec<(Option<String>, Coordinates)>,
    pub lines: Vec<Vec<Coordinates>>,
    /// How many of those, from the first, are a GPX file's recordings rather than its plans.
    pub recorded_count: usize,
    /// Each has its outer ring, and then its holes.
    pub polygons: Vec<Vec<Vec<Coordinates>>>,
}

impl Features {
    pub fn read(path: &Path, progress: &Progress) -> Result<Self> {
        match Self::parse(&read_text(path, progress)?) {
            Some(features) => features,
            None => refuse!(
                "it is neither GeoJSON nor GPX: export it as one, from QGIS or with ogr2ogr"
            ),
        }
    }

    /// `None` if the text is neither GeoJSON nor GPX.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        match text.trim_start().chars().next()? {
            '{' => Some(geojson::parse(text)),
            '<' if text.contains("gpx") => Some(gpx::parse(text)),
            _ => None,
        }
    }

    /// The recordings if there are any, since a plan beside them is the same walk again.
    pub fn walked_lines(&self) -> &[Vec<Coordinates>] {
        if self.recorded_count > 0 { &self.lines[..self.recorded_count] } else { &self.lines }
    }

    pub fn placing(&self, map: &Map) -> Result<Placing> {
        let rings = self.lines.iter().chain(self.polygons.iter().flatten());
        let mut all = self.points.iter().map(|(_, point)| point).chain(rings.flatten());
        if self.system.is_none()
            && let Some([x, y]) = all.find(|[x, y]| !(x.abs() <= 360.0 && y.abs() <= 90.0))
        {
            refuse!(
                "it has no coordinate system, and {x}, {y} is no longitude and latitude: save it in WGS84"
            );
        }
        Placing::new(map, self.system)
    }
}

/// Text that is not Unicode is taken for Windows-1252, as spreadsheets and old receivers write.
pub(super) fn read_text(path: &Path, progress: &Progress) -> Result<String> {
    let bytes = Source::open(path, progress)?.into_text()?.rest()?;
    let legacy = |bytes: &[u8]| encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned();
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| legacy(error.as_bytes())))
}
