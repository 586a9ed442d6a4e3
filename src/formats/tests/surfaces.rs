//! GeoTIFFs and isochrones.

use rand::RngExt;
use serde_json::Value;

use super::*;
use crate::map::generate::seeded;
use crate::map::{Layer, Size};
use crate::scenario::Scene;

#[test]
fn a_geotiff_opens_again_with_its_values_and_its_place() {
    let path = tempfile::tempdir().map(|folder| (folder.path().join("a.tif"), folder)).unwrap();
    let maps = ["albers.tif", "feet.tif", "plain.tif", "mountains.json"]
        .map(|name| open_path(&fixture(name)).scene.map);
    for map in maps.into_iter().chain([default_terrain().map]) {
        let value =
            |cell: Cell| if cell.x == 1 { f32::NAN } else { cell.x as f32 * 0.37 + cell.y as f32 };
        let values = Layer::from_fn(map.size(), value);
        save_surface(&path.0, &map, &values).unwrap();
        let read =
            read(&path.0, &reading(Reading::Heights), &Progress::default()).unwrap().scene.map;
        assert_eq!(read.blank().with_elevation(values), read);
        let corner = |map: &Map| Projection::new(map).map(|it| it.lat_lon(Cell::new(0, 0)));
        assert_eq!(corner(&read), corner(&map));
    }
}

#[test]
fn isochrones_hold_exactly_the_cells_within_them() {
    let (mut rng, size) = (seeded(5), Size::of(14, 11));
    let mut scene = Scene::new(Scenario::Grid, Map::new(size));
    scene.map.georeference = default_terrain().map.georeference;
    let projection = Projection::new(&scene.map).unwrap();
    for round in 0..40 {
        let costs =
            Layer::from_fn(
                size,
                |_| if rng.random_bool(0.1) { f32::INFINITY } else { rng.random() },
            );
        let (limit, mut text) = (f64::from(round) / 32.0, Vec::new());
        write_isochrones(&mut text, &scene, &costs, &[limit]).unwrap();
        let polygons = serde_json::from_slice::<Value>(&text).unwrap()["features"][0]["geometry"]["coordinates"].take();
        let polygons: Vec<Vec<Vec<[f64; 2]>>> = serde_json::from_value(polygons).unwrap();
        for cell in size.cells() {
            let LatLon { latitude: y, longitude: x } = projection.lat_lon(cell).unwrap();
            // An outer ring winds once anticlockwise, and a hole once clockwise.
            let winding = |ring: &Vec<[f64; 2]>| -> i32 {
                let crossings = ring.array_windows().filter(|[a, b]| {
                    (a[1] > y) != (b[1] > y)
                        && a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) > x
                });
                crossings.map(|[a, b]| if b[1] > a[1] { 1 } else { -1 }).sum()
            };
            let holds = |rings: &&Vec<_>| {
                winding(&rings[0]) == 1 && rings[1..].iter().all(|hole| winding(hole) == 0)
            };
            assert_eq!(
                polygons.iter().filter(holds).count(),
                usize::from(f64::from(costs[cell]) <= limit)
            );
        }
    }
}
