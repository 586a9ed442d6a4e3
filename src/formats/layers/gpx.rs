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

impl Line {
    fn add_to(self, features: &mut Features) {
        let parts = self.segments.iter().chain([&self]).filter(|part| !part.points.is_empty());
        let coordinates = |part: &Self| part.points.iter().map(Point::coordinates).collect();
        features.lines.extend(parts.map(coordinates));
        features.name = features.name.take().or(self.name);
    }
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
    let (mut features, mut routes) = (Features::default(), Vec::new());
    for item in gpx.items {
        match item {
            Item::Wpt(point) => features.points.push((point.name.clone(), point.coordinates())),
            Item::Trk(track) => track.add_to(&mut features),
            Item::Rte(route) => routes.push(route),
            Item::Other => {}
        }
    }
    features.recorded_count = features.lines.len();
    routes.into_iter().for_each(|route| route.add_to(&mut features));
    Ok(features)
}
