//! Reads GeoJSON: RFC 7946, or the older kind that names its coordinate system, as QGIS writes.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::features::{Coordinates, Features};
use crate::formats::error::{Fault, Result, quoted, refuse};

/// A collection, a feature or a geometry.
#[derive(Deserialize)]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default, alias = "geometries")]
    features: Vec<Self>,
    geometry: Option<Box<Self>>,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
    properties: Option<&'a RawValue>,
    id: Option<Value>,
    crs: Option<Value>,
}

/// It may have a height and more after its two coordinates.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Option<f64>>")]
struct Position(Coordinates);

impl TryFrom<Vec<Option<f64>>> for Position {
    type Error = &'static str;

    fn try_from(numbers: Vec<Option<f64>>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [Some(x), Some(y), ..] => Ok(Self([x, y])),
            _ => Err("a position needs two numbers"),
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Features> {
    let object: Object =
        serde_json::from_str(text).map_err(|it| Fault::new(it).within("not valid GeoJSON"))?;
    let system = object.crs.as_ref().map(system).transpose()?.flatten();
    let mut features = Features { system, ..Features::default() };
    object.collect(None, &mut features)?;
    Ok(features)
}

/// From a name such as `urn:ogc:def:crs:EPSG::32611`. `None` is WGS84.
fn system(crs: &Value) -> Result<Option<u16>> {
    let properties = &crs["properties"];
    let name = properties["name"]
        .as_str()
        .map_or_else(|| format!("EPSG:{}", properties["code"]), String::from);
    // A compound system names the horizontal one first, and then that of its heights.
    let horizontal = name.split([',', '+']).find(|part| part.to_uppercase().contains("EPSG"));
    match horizontal.and_then(|part| part.rsplit([':', '/']).next()?.parse().ok()) {
        _ if name.contains("CRS84") || name.contains("CRS83") => Ok(None),
        Some(code) => Ok(Some(code).filter(|&it| it != 4326)),
        _ => refuse!("its coordinate system, {}, is not understood", quoted(name.as_bytes())),
    }
}

impl Object<'_> {
    /// `feature` is the one that this is part of.
    fn collect(&self, feature: Option<&Self>, found: &mut Features) -> Result<()> {
        let name = || feature.and_then(Self::name);
        let line = |positions: Vec<Position>| Vec::from_iter(positions.into_iter().map(|it| it.0));
        let rings = |rings: Vec<Vec<Position>>| Vec::from_iter(rings.into_iter().map(line));
        match &*self.kind {
            "FeatureCollection" | "GeometryCollection" => {
                self.features.iter().try_for_each(|part| part.collect(feature, found))?
            }
            "Feature" => self.geometry.iter().try_for_each(|it| it.collect(Some(self), found))?,
            "Point" if self.coordinates::<[f64; 0]>().is_ok() => {}
            "Point" => found.points.push((name(), self.coordinates::<Position>()?.0)),
            "MultiPoint" => {
                found.points.extend(line(self.coordinates()?).into_iter().map(|it| (name(), it)))
            }
            "LineString" => found.lines.push(line(self.coordinates()?)),
            "MultiLineString" => found.lines.extend(rings(self.coordinates()?)),
            "Polygon" => found.polygons.push(rings(self.coordinates()?)),
            "MultiPolygon" => {
                found.polygons.extend(self.coordinates::<Vec<_>>()?.into_iter().map(rings))
            }
            other => refuse!("{} is not a type of GeoJSON", quoted(other.as_bytes())),
        }
        if self.kind.ends_with("LineString") && found.name.is_none() {
            found.name = name();
        }
        Ok(())
    }

    fn coordinates<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.coordinates.map_or("null", RawValue::get)).map_err(|_| {
            Fault::new(format_args!("a {} has coordinates of the wrong shape", self.kind))
        })
    }

    fn name(&self) -> Option<String> {
        let text = self.properties.map_or("{}", RawValue::get);
        let properties: serde_json::Map<String, Value> = serde_json::from_str(text).ok()?;
        let named = |wanted: &&str| {
            properties
                .iter()
                .find(|(key, value)| key.eq_ignore_ascii_case(wanted) && !value.is_null())
        };
        let name =
            super::points::NAMES.iter().find_map(named).map(|it| it.1).or(self.id.as_ref())?;
        Some(name.as_str().map_or_else(|| name.to_string(), String::from))
    }
}
