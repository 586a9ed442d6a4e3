//! Reads values as the elevations of mountains.

use super::Reading;
use crate::formats::VerticalUnit;
use crate::formats::coordinates::{FOOT, Statement, is_in_feet};
use crate::formats::error::{Result, refuse};
use crate::formats::raster::{Description, Raster, ValueKind, to_value};
use crate::map::Map;
use crate::scenario::{Scenario, Scene};

/// The unit of the elevations, where it is known or goes without saying.
pub fn metres_per_value(description: &Description, given: Option<VerticalUnit>) -> Option<f64> {
    let is_in_feet = description.georeference.as_ref().is_some_and(|place| is_in_feet(place.unit));
    match (given, &description.stated.metres_per_height) {
        (Some(VerticalUnit::Feet), _) => Some(FOOT),
        (Some(VerticalUnit::Metres), _) => Some(1.0),
        (None, Statement::Understood(metres)) => Some(*metres),
        (None, Statement::Absent) => (!is_in_feet).then_some(1.0),
        (None, Statement::Unknown(_)) => None,
    }
}

pub fn scene(raster: Raster, reading: &Reading, metres: f64) -> Result<Scene> {
    let Raster { mut values, description } = raster;
    let kind = description.kind;
    match (reading, kind) {
        (Reading::Heights, ValueKind::Colour) => refuse!(
            "its values are colours, not heights: give --as terrain-rgb or --as terrarium \
             if they encode heights"
        ),
        (Reading::Heights, ValueKind::Character) => {
            let digit = |value: f32| char::from_u32(value as u32)?.to_digit(10);
            if let Some((other, _)) = values.runs().find(|&(value, _)| digit(value).is_none()) {
                refuse!("its character {} is not a height", kind.name(other));
            }
            values.convert(|value| digit(value).unwrap_or_default() as f32);
        }
        (Reading::Heights, _) => {}
        _ if !kind.is_picture() => refuse!("--as {reading} is for colours, and it has none"),
        _ => {
            if kind != ValueKind::Colour {
                values.convert(|grey| kind.colour(grey).map_or(f32::NAN, |colour| colour as f32));
            }
            let (zero, steps_a_metre) = match reading {
                Reading::TerrainRgb => (100_000.0, 10.0),
                _ => (32_768.0 * 256.0, 256.0),
            };
            values.convert(|colour| (colour - zero) / steps_a_metre);
        }
    }

    let metres_up = if description.stated.is_depth { -metres } else { metres };
    if metres_up != 1.0 {
        // Adding 0 turns −0 into 0.
        values.convert(|value| to_value(f64::from(value) * metres_up + 0.0));
    }
    let mut map = Map::new(values.size()).with_elevation(values.into_layer());
    map.georeference = description.georeference;
    let (start, goal) = (description.start, description.goal);
    Ok(Scene { start, goal, ..Scene::new(Scenario::Mountains, map) })
}

/// The wrong one of the two encodings gives heights that no planet has.
pub fn doubt_about_encoding(scene: &Scene, reading: &Reading) -> Option<String> {
    let heights = scene.map.elevation().filter(|_| *reading != Reading::Heights)?;
    let height = heights[scene.map.size().cell_at(heights.size().area() / 2)];
    (height.abs() > 22_000.0).then(|| {
        format!("as {reading} it has a height of {height} m, so that is hardly its encoding")
    })
}
