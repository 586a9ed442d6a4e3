//! What can be reached within some costs, as GeoJSON polygons.

use std::io::{self, Write};

use serde_json::json;

use super::rings::{Ring, polygons};
use crate::formats::route::rounded;
use crate::map::{Layer, Projection};
use crate::scenario::Scene;

/// Writes a feature in WGS84 for each limit, with all the ground whose cost is within it. The
/// greatest comes first, so that a GIS draws the lesser ones on top. Fails, having written nothing,
/// if the map's place is unknown.
pub fn write_isochrones(
    out: &mut dyn Write,
    scene: &Scene,
    costs: &Layer<f32>,
    limits: &[f64],
) -> io::Result<()> {
    let projection = Projection::new(&scene.map).map_err(io::Error::other)?;
    let middle = [costs.size().width(), costs.size().height()].map(|side| f64::from(side) / 2.0);
    let middle = projection.lat_lon_at(middle).map_or(0.0, |place| place.longitude);
    let in_degrees = |ring: Ring| {
        let places = ring.into_iter().filter_map(|position| projection.lat_lon_at(position));
        // Longitudes run on across the antimeridian, so that a ring stays whole.
        let unwrapped = |longitude: f64| longitude + 360.0 * ((middle - longitude) / 360.0).round();
        Vec::from_iter(
            places.map(rounded).map(|place| [unwrapped(place.longitude), place.latitude]),
        )
    };
    let mut limits = limits.to_vec();
    limits.sort_by(|a, b| b.total_cmp(a));
    limits.dedup();

    write!(out, r#"{{"type": "FeatureCollection", "features": ["#)?;
    for (index, &limit) in limits.iter().enumerate() {
        let properties = json!({ "name": scene.cost_label(limit), "cost": limit });
        let polygons = polygons(costs, limit as f32).into_iter();
        let polygons =
            Vec::from_iter(polygons.map(|rings| Vec::from_iter(rings.into_iter().map(in_degrees))));
        writeln!(out, "{}", if index > 0 { "," } else { "" })?;
        write!(out, r#"{{"type": "Feature", "properties": {properties}, "#)?;
        write!(out, r#""geometry": {{"type": "MultiPolygon", "coordinates": "#)?;
        serde_json::to_writer(&mut *out, &polygons)?;
        write!(out, "}}}}")?;
    }
    writeln!(out, "\n]}}")
}
