//! Any-angle routes, large units and regions.

use serde_json::json;

use super::{Desk, ROOM};

#[test]
fn an_any_angle_route_has_waypoints_that_keep_clear_of_the_corner() {
    let desk = Desk::new().with("s.json", ROOM);
    for method in ["--algorithm theta", "--smooth"] {
        let found = desk.json(&format!("solve s.json {method} -o r.csv"));
        assert_eq!(found["waypoints"], json!([[0, 0], [1, 2], [3, 2], [4, 0]]));
        assert!((found["cost"].as_f64().unwrap() - 2.0 - 2.0 * 5_f64.sqrt()).abs() < 1e-12);
        assert_eq!((&found["moves"], desk.read("r.csv").lines().count()), (&json!(8), 5));
        desk.run(&format!("solve s.json {method} --moves 8 --corners cut")).refused(&["--corners"]);
        desk.run(&format!("solve s.json {method} --moves 16")).refused(&["4 or 8 moves"]);
    }
}

#[test]
fn a_large_unit_is_told_that_the_door_is_too_narrow() {
    let desk = Desk::new().with("s.json", ROOM);
    let ran = desk.run("solve s.json --unit-size 2 --to 3,0");
    assert!(ran.status == 1 && ran.out.contains("no way is wide enough for a unit of 2×2"));
    desk.run("solve s.json --unit-size 2").refused(&["4,0 is too tight for the unit", "3,0"]);
    desk.run("solve s.json --unit-size 0").refused(&["unit size"]);
}

#[test]
fn info_lists_the_regions_that_are_cut_off() {
    let desk = Desk::new().with("s.json", ROOM);
    assert_eq!(desk.json("info s.json --connected")["reachable"], true);
    let line = "info s.json --unit-size 2 --to 3,0";
    let cut_off = json!([{ "first": [3, 0], "cells": 2, "bounds": [[3, 0], [3, 1]] }]);
    assert_eq!(desk.json(line)["cut_off"], cut_off);
    assert_eq!(desk.run(&format!("{line} --connected")).status, 1);
}
