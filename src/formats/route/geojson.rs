//! GeoJSON (RFC 7946).

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Position, RoutePoint, positions};
use crate::map::LatLon;
use crate::scenario::{Scenario, Scene, Survey};

/// Writes a route as one feature: a line through its cells' centres in WGS84, or a point for a
/// route of one cell. Fails, having written nothing, if the map's place is unknown.
pub fn write_geojson(
    out: &mut dyn Write,
    scene: &Scene,
    route: &[RoutePoint],
    survey: Option<Survey>,
) -> io::Result<()> {
    let positions = positions(&scene.map, route)?;
    let mut properties = json!({
        "cost": route.last().map(|point| point.cost),
        "cost_model":
            (scene.scenario == Scenario::Mountains).then(|| scene.rules.cost_model(&scene.map)),
        "moves": route.len() - 1,
        "note": scene.note,
    });
    if let Some((properties, Value::Object(figures))) =
        properties.as_object_mut().zip(survey.map(|survey| json!(survey)))
    {
        properties.extend(figures);
        let limits = [
            ("max_grade_degrees", scene.rules.max_grade),
            ("max_slope_degrees", scene.rules.max_slope),
        ];
        properties.extend(limits.map(|(name, limit)| (name.into(), json!(limit))));
    }
    let (kind, open, close) =
        if route.len() == 1 { ("Point", "", "") } else { ("LineString", "[", "]") };
    writeln!(out, r#"{{"type": "FeatureCollection", "features": [{{"type": "Feature","#)?;
    writeln!(out, r#""properties": {properties},"#)?;
    writeln!(out, r#""geometry": {{"type": "{kind}", "coordinates": {open}"#)?;
    for (index, Position { place: LatLon { latitude, longitude }, elevation }) in
        positions.iter().enumerate()
    {
        let comma = if index + 1 < positions.len() { "," } else { "" };
        match elevation {
            Some(metres) => writeln!(out, "  [{longitude}, {latitude}, {metres}]{comma}")?,
            None => writeln!(out, "  [{longitude}, {latitude}]{comma}")?,
        }
    }
    writeln!(out, "{close}}}}}]}}")
}
