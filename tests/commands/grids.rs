//! Grids with real weights or a place, and grids written as text.

use serde_json::Value;

use super::{Desk, ROOM};

/// Cells of 30 m in UTM zone 33. `{}` is for its rules.
const PLACED: &str = r#"{"scenario": "grid", "start": [0, 0], "goal": [2, 0], "rules": {},
    "weights": [[0.5, 1e6, 0.5], [0, 0, 0]],
    "georeference": {"west": 500000, "north": 5000000, "cell_width": 30, "cell_height": 30,
                     "unit": {"length": 1}, "crs": {"epsg": 32633}}}"#;

#[test]
fn a_placed_grid_is_measured_in_metres_and_exported_as_mountains_are() {
    let desk = Desk::new().with("s.json", &PLACED.replace("{}", r#"{"lengths": "metres"}"#));
    let found = desk.json("solve s.json --to 500075E,4999985N -o r.geojson -o r.gpx -o r.csv -o c.asc -o r.txt -o r.png");
    assert_eq!(
        [&found["cost"], &found["cell_size_m"][0], &found["distance_m"]],
        [15.0, 30.0, 120.0]
    );
    let collection: Value = serde_json::from_str(&desk.read("r.geojson")).unwrap();
    assert_eq!(collection["features"][0]["properties"]["distance_m"], 120.0);
    assert_eq!(desk.read("r.gpx").matches("<trkpt").count(), 5);
    assert!(desk.read("r.csv").starts_with("x,y,cost,easting,northing,latitude,longitude"));
    assert!(desk.read("c.asc").ends_with("7.5 7.5 7.5\n") && desk.path("c.prj").exists());
    assert!(desk.read("r.txt").contains("S 9 G") && desk.read("r.txt").contains("0 to 1e6"));
    desk.run("solve s.json --save-map m.csv").refused(&["m.csv", "cell size", "scene"]);
}

#[test]
fn a_scene_that_does_not_ask_for_metres_keeps_its_result_in_cells() {
    let desk = Desk::new().with("s.json", PLACED);
    let found = desk.json("solve s.json --save-map again.json");
    assert!(found["cost"] == 0.5 && found["lengths"] == "cells", "{found}");
    assert_eq!(desk.json("solve again.json")["cost"], 0.5);
    assert_eq!(desk.json("solve again.json --lengths metres")["cost"], 15.0);
}

#[test]
fn a_grid_is_written_as_text_or_csv_by_its_name() {
    let desk = Desk::new().with("room.json", ROOM);
    desk.json("solve room.json --to 4,1 --save-map room.txt");
    assert_eq!(desk.read("room.txt"), "S.#..\n..#.G\n.....\n");
    desk.json("generate grid --size 3x2 -o open.csv");
    assert_eq!(desk.read("open.csv"), "S,0,0\n0,0,G\n");
    desk.run("generate grid --moves 8 -o m.txt").refused(&["m.txt", "no rules"]);
    desk.run("generate knight -o m.txt").refused(&["m.txt", "only a grid"]);
    desk.run("solve room.json --lengths cells").refused(&["--lengths", "cell size"]);
    desk.run("solve room.json --save-map room.json").refused(&["never overwritten"]);
}
