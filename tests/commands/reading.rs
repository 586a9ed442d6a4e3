//! Saying what a file's values mean, and which part of it to read.

use serde_json::json;

use super::Desk;

const CODES: &str = "0,1,0,2\n0,1,0,0\n0,-1,0,0\n0,0,0,0\n";
const ENDS: &str = "--from 0,0 --to 2,0";

#[test]
fn a_doubtful_file_is_described_but_routed_only_once_it_has_a_reading() {
    let desk = Desk::new().with("level.csv", CODES);
    desk.run(&format!("solve level.csv {ENDS}")).refused(&[
        "level.csv",
        "0 (12), 1 (2)",
        "--walls",
    ]);
    desk.run("batch --map level.csv --random 3").refused(&["--legend"]);
    assert_eq!(desk.json("info level.csv")["values"][0], json!({ "value": "0", "cells": 12 }));

    for (options, cost, reading) in [
        ("--walls 1", 6.0, "1=wall,*=1"),
        ("--as walls --walls -1..-1,1", 8.0, "-1..-1=wall,1=wall,*=1"),
        ("--free 0", 8.0, "0=1,*=wall"),
        ("--as costs", 0.0, "costs"),
        ("--legend 1=3,*=0.5", 3.0, "1=3,*=0.5"),
    ] {
        let found = desk.json(&format!("solve level.csv {ENDS} {options}"));
        assert_eq!(
            (&found["cost"], &found["reading"]),
            (&json!(cost), &json!(reading)),
            "{options}"
        );
    }
    desk.run("info level.csv --as heights --walls 1").refused(&["--walls", "--as"]);
}

#[test]
fn tiles_are_one_map_and_none_of_them_is_overwritten() {
    let tile =
        |west| format!("ncols 2\nnrows 1\nxllcorner {west}\nyllcorner 4e6\ncellsize 30\n7 7\n");
    let desk = Desk::new().with("w.asc", &tile(500_000)).with("e.asc", &tile(500_060));
    assert_eq!(desk.json("solve e.asc w.asc --from 0,0 --to 3,0")["cost"], 90.0);
    assert_eq!(desk.json("info w.asc e.asc --crop 500040E,4000010N 2,0")["width"], 2);
    assert_eq!(desk.json("batch --map w.asc --map e.asc --random 2")["results"][1]["found"], true);
    desk.run("solve w.asc e.asc --from 0,0 -o e.asc").refused(&["e.asc", "never overwritten"]);
}
