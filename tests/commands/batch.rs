//! `batch`.

use super::{Desk, ROOM};

#[test]
fn a_published_length_that_differs_is_status_1() {
    let scen = "version 1\n0 maps/a.map 3 2 0 0 2 1 2.414\n0 maps/a.map 3 2 0 0 2 0 5\n";
    let desk = Desk::new()
        .with("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
        .with("a.scen", scen);
    let ran = desk.run("batch a.scen -o out.csv");
    assert!(ran.status == 1 && ran.out.contains("but 5 is published"));
    assert_eq!(desk.read("out.csv").lines().count(), 3);
}

#[test]
fn threads_and_methods_change_no_exact_answer() {
    let desk = Desk::new();
    desk.json("generate grid --size 90x70 --obstacles blocks --moves 8 -o g.json");
    let costs = |options: &str| {
        let report = desk.json(&format!("batch --map g.json --random 200 --seed 3 {options}"));
        report["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| (result["cost"].as_f64(), result["moves"].as_u64()))
            .collect::<Vec<_>>()
    };
    let plain = costs("--threads 1 --algorithm dijkstra");
    assert!(
        plain.len() == 200
            && ["--threads 3", "--algorithm astar", "--algorithm jps"]
                .iter()
                .all(|options| costs(options) == plain)
    );
    let race = desk.json("batch --map g.json --random 200 --algorithm astar,greedy");
    assert!(
        race["algorithms"][0]["not_optimal"] == 0
            && race["algorithms"][1]["mean_excess_percent"].as_f64() > Some(0.0)
    );
}

#[test]
fn a_bad_query_is_refused_by_its_line() {
    let desk = Desk::new().with("room.json", ROOM).with("q.txt", "0 0 4 0\n0 0 2 1\n");
    desk.run("batch q.txt --map room.json").refused(&["q.txt", "line 2", "2,1 is a wall"]);
}

#[test]
fn only_the_first_mismatches_are_listed_beside_a_comparison() {
    let desk = Desk::new()
        .with("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
        .with("a.scen", &"0 a.map 3 2 0 0 2 1 2.414\n".repeat(30));
    let ran = desk.run("batch a.scen --moves 4 --algorithm astar,jps");
    assert_eq!(ran.out.matches("is published").count(), 10);
    assert!(ran.out.contains("60 answers differ") && ran.out.contains("--moves 8"), "{}", ran.out);
}
