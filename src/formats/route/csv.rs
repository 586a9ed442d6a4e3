//! A row for each cell of a route.

use std::io::{self, Write};

use super::{RoutePoint, rounded};
use crate::map::{Projection, Unit};
use crate::scenario::Scene;

/// Writes `x`, `y` and the running `cost` (for the knight, `flow`), and where they are known
/// `elevation`, `easting` and `northing`, and `latitude` and `longitude`.
pub fn write_route_csv(out: &mut dyn Write, scene: &Scene, route: &[RoutePoint]) -> io::Result<()> {
    let map = &scene.map;
    let projected = map.georeference.as_ref().filter(|place| place.unit != Unit::Degrees);
    let projection = Projection::new(map).ok();
    let has_elevations = route.iter().any(|point| point.elevation.is_some());

    let mut header = vec!["x", "y", scene.scenario.measure()];
    header.extend(has_elevations.then_some("elevation"));
    header.extend(projected.iter().flat_map(|_| ["easting", "northing"]));
    header.extend(projection.iter().flat_map(|_| ["latitude", "longitude"]));
    let mut table = csv::Writer::from_writer(out);
    table.write_record(header)?;

    for &RoutePoint { cell, cost, elevation } in route {
        let mut row = vec![cell.x.to_string(), cell.y.to_string(), cost.to_string()];
        row.extend(has_elevations.then(|| text(elevation)));
        if let Some((easting, northing)) = projected.map(|place| place.centre(cell)) {
            row.extend([format!("{easting:.3}"), format!("{northing:.3}")]);
        }
        if let Some(projection) = &projection {
            let place = projection.lat_lon(cell).map(rounded);
            row.extend([text(place.map(|p| p.latitude)), text(place.map(|p| p.longitude))]);
        }
        table.write_record(row)?;
    }
    table.flush()
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
