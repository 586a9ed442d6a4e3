//! Nothing that is given is passed over, and no file that was not named is touched.

use super::{Desk, ROOM};

const HILL: &str = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n10 12 11\n";

#[test]
fn an_option_that_would_have_no_effect_is_refused_by_name() {
    let desk = Desk::new().with("room.json", ROOM).with("hill.asc", HILL);
    for option in [
        "--corners cut",
        "--diagonal 1",
        "--cost hiking",
        "--climb 3",
        "--water none",
        "--sea-level 1",
        "--max-grade 8%",
        "--max-slope 9",
        "--heuristic zero",
        "--weight 2",
        "--walker -o a.png",
        "--ties oldest --algorithm auto",
        "--units m",
        "--z-unit ft",
        "--band 1",
    ] {
        let name = option.split(' ').next().unwrap();
        desk.run(&format!("solve room.json {option}")).refused(&[name, "does not apply"]);
    }
    for option in [
        "--climb 3 --cost hiking",
        "--water none --cost classic",
        "--corridor 3 -o a.asc",
        "--reach -o a.csv",
        "--weights enter",
    ] {
        let name = option.split(' ').next().unwrap();
        desk.run(&format!("solve hill.asc --from 0,0 --to 2,0 {option}"))
            .refused(&[name, "does not apply"]);
    }
}

#[test]
fn a_layer_that_the_scenario_cannot_use_is_refused_unless_that_is_asked_for() {
    let scene = r#"{"scenario": "mountains", "start": [0, 0], "goal": [1, 0], "weights": ["19"]}"#;
    let desk = Desk::new().with("s.json", scene);
    desk.run("solve s.json").refused(&["weights", "--scenario mountains"]);
    let result = desk.json("solve s.json --scenario mountains");
    assert!(result["cost"] == 1840.0 && result["warnings"][0].to_string().contains("weights"));
}

#[test]
fn a_result_says_what_it_assumed_and_why_there_is_no_path() {
    let desk =
        Desk::new().with("strait.asc", &HILL.replace(" 12 ", " -12 ")).with("old.csv", "old");
    let ran = desk.run("solve strait.asc --from 0,0 --to 2,0 -o old.csv");
    for part in ["no path: the goal is across water", "ArcGIS ASCII grid", "30 m", "1 cell"] {
        assert!(ran.out.contains(part), "{}", ran.out);
    }
    assert!(ran.status == 1 && ran.error.contains("old.csv was not written, and still holds"));
    assert_eq!(desk.json("solve strait.asc --from 0,0 --to 2,0 --water none")["water_cells"], 0);
}

#[test]
fn other_files_are_never_replaced() {
    let map = "type octile\nheight 1\nwidth 2\nmap\n..\n";
    let desk = Desk::new().with("m.txt", map).with("m.scen", "version 1\n0 m.txt 2 1 0 0 1 0 1\n");
    desk.run("solve m.scen --from 0,0 --to 1,0 -o m.txt").refused(&["never overwritten"]);
    desk.run("generate grid -o m.txt").refused(&["not a plain grid"]);
    desk.run("generate grid -o m.scen").refused(&[".json"]);
    let desk = desk.with("notes", "Not JSON");
    desk.run("generate grid -o notes").refused(&["not a scene"]);
    desk.run("generate grid -o dem.tif").refused(&[".json"]);
    assert!(desk.read("m.txt") == map && !desk.path("dem.tif").exists());
}

#[test]
fn a_bad_output_is_found_before_any_work() {
    let desk = Desk::new().with("room.json", ROOM).with("blocked.txt", "0 0 2 0");
    desk.run("batch blocked.txt --map room.json -o nowhere/r.csv").refused(&["nowhere"]);
    desk.run("solve room.json -o r.csv -o nowhere/r.txt").refused(&["nowhere"]);
    assert!(!desk.path("r.csv").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_map_that_does_not_fit_in_memory_gets_a_message() {
    let desk = Desk::new().with("huge.json", r#"{"scenario": "roads", "size": [16000, 16000]}"#);
    for line in ["solve huge.json --from 0,0 --to 9,9", "generate mountains --size 16000 -o a.json"]
    {
        let script = format!("ulimit -v 1500000; exec \"$0\" {line}");
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_pathscope")]).current_dir(&desk.0);
        super::Ran::of(limited.stderr(std::process::Stdio::piped()).spawn().unwrap())
            .refused(&["memory"]);
    }
}
