//! Reads the waypoints, routes and tracks of a GPX file.

use serde::Deserialize;

use super::features::{Coordinates, Features};
use crate::formats::error::{Fault, Result};

#[derive(Deserialize)]
struct Gpx {
    /// Some programs mix the three kinds, which the standard keeps apart.
    #[serde(default, rename = "$value")]
    items: Vec<Item>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Item {
    Wpt(Point),
    Rte(Line),
    Trk(Line),
    #[serde(other)]
    Other,
}

/// A route, a track, or a segment of a track.
#[derive(Deserialize)]
struct Line {
    name: Option<String>,
    #[serde(default, rename = "trkpt", alias = "rtept")]
    points: Vec<Point>,
    #[serde(default, rename = "trkseg")]
    segments: Vec<Self>,
}

#[derive(Deserialize)]
struct Point {
    #[serde(rename = "@lat")]
    latitude: f64,
    #[serde(rename = "@lon")]
    longitude: f64,
    name: Option<String>,
}

impl Point {
    fn coordinates(&self) -> Coordinates {
        [self.longitude, self.latitude]
    }
}

pub(super) fn parse(text: &str) -> Result<Features> {
    let gpx: Gpx =
        quick_xml::de::from_str(text).map_err(|it| Fault::new(it).within("not valid GPX"))?;
    let mut features = Features::default();
    for item in gpx.items {
        match item {
            Item::Wpt(point) => features.points.push((point.name.clone(), point.coordinates())),
            Item::Rte(line) | Item::Trk(line) => {
                let parts = line.segments.iter().chain([&line]).filter(|it| !it.points.is_empty());
                features
                    .lines
                    .extend(parts.map(|it| it.points.iter().map(Point::coordinates).collect()));
                features.name = features.name.or(line.name);
            }
            Item::Other => {}
        }
    }
    Ok(features)
}
