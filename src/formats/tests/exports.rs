use std::io::{self, Write};

use serde_json::{Value, json};

use super::*;
use crate::map::{Layer, Size};
use crate::scenario::{Scene, Survey};

type Writer = fn(&mut dyn Write, &Scene, &[RoutePoint]) -> io::Result<()>;

const ROUTE: [RoutePoint; 2] = [
    RoutePoint { cell: Cell::new(0, 0), cost: 0.0, elevation: Some(900.0) },
    RoutePoint { cell: Cell::new(1, 0), cost: 2.5, elevation: Some(1200.5) },
];

fn geojson(out: &mut dyn Write, scene: &Scene, route: &[RoutePoint]) -> io::Result<()> {
    write_geojson(out, scene, route, Some(Survey { ascent: 300.5, ..Survey::default() }))
}

fn exported(write: Writer, scene: &Scene, route: &[RoutePoint]) -> io::Result<String> {
    let mut out = Vec::new();
    write(&mut out, scene, route)?;
    Ok(String::from_utf8(out).unwrap())
}

fn in_degrees() -> Scene {
    let grid = "ncols 2\nnrows 1\nxllcorner 7\nyllcorner 46\ncellsize 0.5\n900 1200.5\n";
    let degrees = ReadOptions { units: Some(GridUnit::Degrees), ..ReadOptions::default() };
    let scene = try_open("a.asc", grid, &degrees).unwrap().scene;
    Scene { note: "<b> & \"c\"\u{1}".into(), ..scene }
}

#[test]
fn geojson_is_a_line_or_a_point() {
    let feature = |route| {
        let text = exported(geojson, &in_degrees(), route).unwrap();
        serde_json::from_str::<Value>(&text).unwrap()["features"][0].take()
    };
    let line =
        json!({"type": "LineString", "coordinates": [[7.25, 46.25, 900], [7.75, 46.25, 1200.5]]});
    assert_eq!(feature(&ROUTE)["geometry"], line);
    assert_eq!(feature(&ROUTE)["properties"]["ascent_m"], 300.5);
    assert_eq!(feature(&ROUTE)["properties"]["note"], in_degrees().note);
    assert_eq!(
        feature(&ROUTE[..1])["geometry"],
        json!({"type": "Point", "coordinates": [7.25, 46.25, 900]})
    );
}

#[test]
fn gpx_has_places_elevations_and_escaped_text() {
    let gpx = exported(write_gpx, &in_degrees(), &ROUTE).unwrap();
    assert!(gpx.contains(r#"<trkpt lat="46.25" lon="7.75"><ele>1200.5</ele></trkpt>"#), "{gpx}");
    assert!(gpx.contains("<desc>&lt;b&gt; &amp; &quot;c&quot; </desc>"), "{gpx}");
}

#[test]
fn csv_has_the_columns_that_are_known() {
    let csv = |scene: Scene| exported(write_route_csv, &scene, &ROUTE[..1]).unwrap();
    let flat = [RoutePoint { elevation: None, ..ROUTE[0] }];
    assert_eq!(
        exported(write_route_csv, &open("0 0 1").scene, &flat).unwrap(),
        "x,y,cost\n0,0,0\n"
    );
    assert_eq!(csv(in_degrees()), "x,y,cost,elevation,latitude,longitude\n0,0,0,900,46.25,7.25\n");
    assert_eq!(
        csv(open_path(&fixture("mountains.json")).scene),
        "x,y,cost,elevation,easting,northing,latitude,longitude\n0,0,0,900,500000.000,0.000,0,-117\n"
    );
}

#[test]
fn a_map_with_no_place_gets_no_coordinates() {
    for write in [geojson as Writer, write_gpx] {
        let error = exported(write, &open("5 6 7").scene, &ROUTE).unwrap_err();
        assert!(error.to_string().contains("where on Earth"), "{error}");
    }
}

#[test]
fn a_surface_lies_over_its_map_and_leaves_no_stale_prj() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cost.asc");
    let costs = Layer::new(Size::of(3, 2), vec![0.0, 1.5, f32::INFINITY, 3e10, f32::NAN, 7.0]);
    save_surface(&path, &open_path(&fixture("mountains.json")).scene.map, &costs).unwrap();
    let surface = open_path(&path);
    assert_eq!(heights(&surface), "0 1.5 NaN / 30000000000 NaN 7");
    assert_eq!((place(&surface).cell_width, place(&surface).cell_height), (30.0, 20.0));
    assert_corner_at(&surface.scene.map, 0.0, -117.0, 1e-9);

    save_surface(&path, &Map::new(costs.size()), &costs).unwrap();
    assert!(!path.with_extension("prj").exists());
}

#[test]
fn geojson_is_cut_at_the_antimeridian() {
    let mut scene = in_degrees();
    scene.map.georeference.as_mut().unwrap().west = 179.5;
    let text: Value = serde_json::from_str(&exported(geojson, &scene, &ROUTE).unwrap()).unwrap();
    let lines = json!([
        [[179.75, 46.25, 900], [180, 46.25, 1050.25]],
        [[-180, 46.25, 1050.25], [-179.75, 46.25, 1200.5]]
    ]);
    assert_eq!(
        text["features"][0]["geometry"],
        json!({"type": "MultiLineString", "coordinates": lines})
    );
}

#[test]
fn a_surface_never_touches_a_prj_that_is_another_files() {
    let placed = open_path(&fixture("mountains.json")).scene.map;
    let costs = Layer::filled(placed.size(), 1.0);
    let layouts: [&[&str]; _] =
        [&["shp", "prj"], &["shp", "PRJ", "asc"], &["prj"], &["bil", "prj", "asc"], &["shp"]];
    for extensions in layouts {
        let folder = tempfile::tempdir().unwrap();
        let named = |extension| folder.path().join("trail").with_extension(extension);
        extensions
            .iter()
            .for_each(|extension| std::fs::write(named(extension), "EPSG:27700").unwrap());
        assert!(save_surface(&named(&"asc"), &placed, &costs).is_err(), "{extensions:?}");
        let unplaced = save_surface(&named(&"asc"), &Map::new(costs.size()), &costs);
        assert_eq!(unplaced.is_ok(), extensions == ["shp"]);
        for extension in extensions {
            assert_eq!(std::fs::read_to_string(named(extension)).unwrap(), "EPSG:27700");
        }
    }
}
