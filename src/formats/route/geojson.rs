//! GeoJSON (RFC 7946).

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Position, RoutePoint, positions, rounded};
use crate::map::{Cell, LatLon};
use crate::scenario::{Ground, Scenario, Scene, Survey};

/// Writes a route as one feature: a line through its cells' centres in WGS84, or a point for a
/// route of one cell. A line is cut where it crosses the antimeridian. Fails, having written nothing, if the map's place is unknown.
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
            ("max_grade_degrees", Ground::new(&scene.map, scene.rules).greatest_grade()),
            ("max_slope_degrees", scene.rules.max_slope),
        ];
        properties.extend(limits.map(|(name, limit)| (name.into(), json!(limit))));
    }
    for (key, end) in [("from", route[0]), ("to", route[route.len() - 1])] {
        scene.name_of(end.cell).inspect(|&name| properties[key] = name.into());
    }
    if scene.scenario == Scenario::Grid {
        let cells = Vec::from_iter(route.iter().map(|point| point.cell));
        let blank = scene.map.blank();
        let ground = Ground::new(&blank, scene.rules);
        let line = |[from, to]: &[Cell; 2]| {
            (from.distance_squared(*to) as f64).sqrt() * ground.cell_size().east
        };
        properties["distance_m"] = json!(match scene.method.is_any_angle() {
            true => cells.array_windows().map(line).sum(),
            false => ground.survey(&cells).distance,
        });
    }
    let lines = cut_at_antimeridian(positions);
    let (kind, depth) = match lines.len() {
        1 if route.len() == 1 => ("Point", 0),
        1 => ("LineString", 1),
        _ => ("MultiLineString", 2),
    };
    writeln!(out, r#"{{"type": "FeatureCollection", "features": [{{"type": "Feature","#)?;
    writeln!(out, r#""properties": {properties},"#)?;
    writeln!(out, r#""geometry": {{"type": "{kind}", "coordinates": {}"#, "[".repeat(depth))?;
    for (index, line) in lines.iter().enumerate() {
        if index > 0 {
            writeln!(out, "], [")?;
        }
        write_positions(out, line)?;
    }
    writeln!(out, "{}}}}}]}}", "]".repeat(depth))
}

fn write_positions(out: &mut dyn Write, positions: &[Position]) -> io::Result<()> {
    for (index, Position { place, elevation }) in positions.iter().enumerate() {
        let LatLon { latitude, longitude } = place;
        let comma = if index + 1 < positions.len() { "," } else { "" };
        match elevation {
            Some(metres) => writeln!(out, "  [{longitude}, {latitude}, {metres}]{comma}")?,
            None => writeln!(out, "  [{longitude}, {latitude}]{comma}")?,
        }
    }
    Ok(())
}

/// Uncut, a step from 179.9 to −179.9 would be drawn the long way round the world.
fn cut_at_antimeridian(positions: Vec<Position>) -> Vec<Vec<Position>> {
    let (mut lines, mut line) = (Vec::new(), Vec::<Position>::new());
    for next in positions {
        if let Some(&last) = line.last()
            && (next.place.longitude - last.place.longitude).abs() > 180.0
        {
            let edge = 180_f64.copysign(last.place.longitude);
            let [before, after] = [last, next].map(|it| 180.0 - it.place.longitude.abs());
            let part = before / (before + after).max(f64::MIN_POSITIVE);
            let latitude = last.place.latitude + part * (next.place.latitude - last.place.latitude);
            let elevation =
                last.elevation.zip(next.elevation).map(|(a, b)| a + part as f32 * (b - a));
            let crossing =
                |longitude| Position { place: rounded(LatLon { latitude, longitude }), elevation };
            line.push(crossing(edge));
            lines.push(std::mem::replace(&mut line, vec![crossing(-edge)]));
        }
        line.push(next);
    }
    lines.push(line);
    lines
}
