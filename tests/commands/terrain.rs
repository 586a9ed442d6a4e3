//! Layers, surfaces, isochrones and the matrix, over level ground whose costs can be worked by hand.

use serde_json::{Value, json};

use super::Desk;

/// Nine columns and five rows of 100 m, at the equator in UTM zone 31N. The ground is dry.
fn plain() -> Desk {
    let scene = json!({"scenario": "mountains", "elevation": vec![[10; 9]; 5], "rules": {"water": "none"},
        "georeference": {"west": 500_000, "north": 500, "cell_width": 100, "cell_height": 100,
            "unit": {"length": 1}, "crs": {"epsg": 32631}}});
    Desk::new().with("plain.json", &scene.to_string())
}

/// In the map's own system, as QGIS exports it.
fn feature(kind: &str, coordinates: Value) -> String {
    let crs = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32631"}});
    json!({"type": "Feature", "crs": crs, "geometry": {"type": kind, "coordinates": coordinates}})
        .to_string()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() / expected - 1.0).abs() < 1e-4, "{value} is not {expected}");
}

#[test]
fn a_river_blocks_a_trail_bridges_it_and_a_scene_keeps_both() {
    let river =
        r#"<gpx><rte><rtept lat="-1" lon="3.004"/><rtept lat="1" lon="3.004"/></rte></gpx>"#;
    let bridge = feature("LineString", json!([[500_350, 250], [500_550, 250]]));
    let desk = plain().with("river.gpx", river).with("bridge.geojson", &bridge);
    let across = "solve plain.json --from 0,2 --to 8,2 --avoid river.gpx";
    let ran = desk.run(across);
    assert!(ran.status == 1 && ran.out.contains("across something to avoid"), "{}", ran.out);

    let bridged = desk
        .json(&format!("{across} --trails bridge.geojson --trail-factor 0.5 --save-map kept.json"));
    assert_near(&bridged["cost"], 650.0);
    assert_eq!(desk.json("solve kept.json")["cost"], bridged["cost"]);
    assert_near(&bridged["coordinates"][0][1], 250.0 / 110_574.0 / 0.9996);
    desk.run(&format!("{across} --trail-factor 0.5")).refused(&["--trail-factor"]);
    for file in ["river.gpx", "bridge.geojson"] {
        desk.run(&format!("solve {file}")).refused(&["no map", "--avoid"]);
    }
}

#[test]
fn classes_are_priced_and_a_layer_that_does_not_fit_is_refused_by_name() {
    let cover =
        |west| format!("ncols 2\nnrows 1\nxllcorner {west}\nyllcorner 0\ncellsize 500\n10 30\n");
    let desk = plain().with("cover.asc", &cover(500_000)).with("far.asc", &cover(600_000));
    let desk = desk
        .with("cover.prj", "EPSG:32631")
        .with("far.prj", "EPSG:32631")
        .with("bare.asc", &cover(500_000));
    let solve =
        |options: &str| format!("solve plain.json --from 0,2 --to 8,2 --friction {options}");
    assert_near(
        &desk.json(&solve("cover.asc --friction-legend 10=3,30=1"))["cost"],
        1200.0 + 200.0 + 300.0,
    );
    desk.run(&solve("cover.asc --friction-legend 10=3")).refused(&["cover.asc", "30"]);
    desk.run(&solve("cover.asc")).refused(&["cover.asc", "10, 30", "--friction-legend"]);
    desk.run(&solve("far.asc")).refused(&["far.asc", "overlap"]);
    desk.run(&solve("bare.asc")).refused(&["bare.asc", "coordinate system"]);
    desk.run(&solve("cover.asc --friction-legend *=1 -o cover.asc"))
        .refused(&["never overwritten"]);
}

#[test]
fn surfaces_are_from_the_nearest_start_or_to_the_goal() {
    let desk = plain().with("huts.csv", "name;x;y\nWest;500050;450\nEast;500750,5;450\n");
    desk.json("solve plain.json --from huts.csv --surface nearest -o nearest.asc");
    assert!(desk.read("nearest.asc").ends_with("1.0 1.0 1.0 1.0 2.0 2.0 2.0 2.0 2.0\n"));
    let route = desk.json("solve plain.json --from huts.csv --to 8,0 -o way.gpx");
    assert_eq!(route["nearest"], json!({"number": 2, "name": "East"}));
    assert!(desk.read("way.gpx").contains("<name>East</name></wpt>"));

    desk.json("solve plain.json --to 0,0 --cost naismith --moves 16 -o seconds.tif");
    assert_near(&desk.json("info seconds.tif")["max"], 0.72 * 400.0 * 5_f64.sqrt());
    desk.json("solve plain.json --from 0,0 --to 8,0 --surface corridor -o corridor.tif");
    assert_near(
        &desk.json("info corridor.tif")["max"],
        (400.0 + 400.0 + 400.0 * 2_f64.sqrt()) / 8.0 - 100.0,
    );
}

#[test]
fn isochrones_are_polygons_in_the_units_of_the_cost() {
    let desk = plain();
    desk.json("solve plain.json --from 4,2 --cost naismith --isochrones 2min,1h -o reach.geojson");
    let features =
        serde_json::from_str::<Value>(&desk.read("reach.geojson")).unwrap()["features"].take();
    assert_eq!(features[0]["properties"], json!({"name": "1 h", "cost": 3600.0}));
    let ring = features[1]["geometry"]["coordinates"][0][0].as_array().unwrap();
    let north = ring.iter().map(|point| point[1].as_f64().unwrap()).fold(0.0, f64::max);
    assert_near(&json!(north * 110_574.0 * 0.9996), 250.0 + 120.0 / 0.72);
    desk.run("solve plain.json --from 4,2 --isochrones 1h -o reach.geojson")
        .refused(&["1h", "time"]);
    desk.run("solve plain.json --from 4,2 --cost hiking --isochrones 1,5h -o reach.geojson")
        .refused(&["“1”", "unit"]);
}

#[test]
fn a_matrix_names_its_points_as_text_and_leaves_out_what_has_no_path() {
    let wall =
        feature("Polygon", json!([[[500_610, -9], [500_690, -9], [500_690, 999], [500_610, 999]]]));
    let desk =
        plain().with("wall.geojson", &wall).with("points.txt", "\"A, b\",0,0\n=1+1,3,0\nFar,8,0\n");
    let ran = desk.run("batch --map plain.json --between points.txt --avoid wall.geojson");
    assert_eq!(ran.out, "from,\"A, b\",'=1+1,Far\n\"A, b\",0,300,\n'=1+1,300,0,\nFar,,,0\n");
    let desk = desk.with("points.txt", "Wet,6,0\n");
    desk.run("batch --map plain.json --between points.txt --avoid wall.geojson")
        .refused(&["Wet", "avoid"]);
}

#[test]
fn a_track_is_priced_without_the_corners_of_its_cells() {
    let points = Vec::from_iter((0..=40).map(|step| [500_040 + 10 * step, 450 - 10 * step]));
    let desk = plain().with("walk.geojson", &feature("LineString", json!(points)));
    let answer = desk.json("solve plain.json --from 0,0 --to 4,4 --track walk.geojson");
    assert_near(&answer["track"]["cost"], 400.0 * 2_f64.sqrt());
}

#[test]
fn a_track_that_comes_back_the_same_way_counts_both_ways_but_not_its_rests() {
    let rest = [[500_395, 250], [500_405, 250]].repeat(50);
    let points = [&[[500_050, 250]], &rest[..], &[[500_850, 250], [500_050, 250]]].concat();
    let desk = plain().with("walk.geojson", &feature("LineString", json!(points)));
    let answer = desk.json("solve plain.json --from 0,0 --to 4,4 --track walk.geojson");
    // The cell at which it turns may be cut off.
    assert!((1400.0..=1600.0).contains(&answer["track"]["cost"].as_f64().unwrap()), "{answer}");
}

#[test]
fn a_scene_that_is_saved_again_keeps_its_method_and_drops_limits_in_another_unit() {
    let desk = plain();
    let saved = |name: &str| serde_json::from_str::<Value>(&desk.read(name)).unwrap();
    let first = "solve plain.json --from 0,2 --to 8,2 --cost hiking --algorithm dijkstra";
    desk.json(&format!("{first} --isochrones 5min -o a.geojson --save-map a.json"));
    desk.json("solve a.json --save-map b.json");
    assert_eq!(
        (saved("b.json"), &saved("a.json")["isochrones"]),
        (saved("a.json"), &json!([300.0]))
    );

    desk.json("solve a.json --cost ground --save-map c.json");
    assert!(saved("c.json")["isochrones"].is_null());
    desk.run("solve a.json -o ./d.csv --save-map d.csv").refused(&["--output and --save-map"]);
}
