//! `worksheet` and `check`.

use super::{Desk, ROOM};

const BEST: &str = "A1 B1 B2 B3 C3 D3 D2 D1 E1";

#[test]
fn an_answer_gets_its_status_and_its_first_fault() {
    let desk = Desk::new().with("room.json", ROOM).with("best.txt", BEST);
    let desk = desk.with("wall.txt", "A1\nB1\nC1\n").with("bad.txt", "0,0\n1,0\n1\n");
    assert_eq!(desk.json("check room.json --path best.txt")["path"]["cost"], 8.0);
    for (option, words) in
        [("--path", "Move 2, from B1 to C1"), ("--expansions", "Step 3 is wrong")]
    {
        let ran = desk.run(&format!("check room.json {option} wall.txt"));
        assert!(
            ran.status == 1 && ran.out.contains(words) && ran.out.contains("line 3"),
            "{}",
            ran.out
        );
        desk.run(&format!("check room.json {option} bad.txt")).refused(&["bad.txt", "line 3"]);
    }
    assert_eq!(desk.json("check room.json --expansions wall.txt --step 2")["correct"], true);
}

#[test]
fn what_solve_writes_is_marked_right() {
    let desk = Desk::new().with("room.json", ROOM);
    let solved = desk.json("solve room.json -o route.csv").to_string();
    let desk = desk.with("route.json", &solved);
    for answer in ["route.csv", "route.json"] {
        assert_eq!(desk.json(&format!("check room.json --path {answer}"))["correct"], true);
    }
}

#[test]
fn a_variant_is_marked_against_its_own_board() {
    let desk = Desk::new().with("room.json", ROOM);
    let made = desk.json("worksheet room.json --variants 3 --seed 5 --key -o key.svg -o key.pdf");
    assert_eq!(made["pages"], 3);
    assert!(std::fs::read(desk.path("key.pdf")).unwrap().starts_with(b"%PDF"));
    let key = desk.read("key.svg");
    let after_label = key.split(">Path</text>").nth(3).unwrap();
    let desk = desk.with("third.txt", after_label.split(['>', '<']).nth(2).unwrap());
    let check =
        |number| desk.run(&format!("check room.json --variant {number} --seed 5 --path third.txt"));
    assert_eq!([check(3).status, check(1).status], [0, 1]);
}

#[test]
fn what_cannot_be_a_worksheet_is_refused() {
    let desk = Desk::new().with("room.json", ROOM);
    desk.json("generate grid --size 41x9 -o wide.json");
    desk.run("worksheet wide.json -o a.pdf").refused(&["40×40"]);
    desk.run("worksheet room.json -o a.png").refused(&[".pdf or .svg"]);
    desk.run("worksheet room.json --algorithm astar,bfs -o a.pdf").refused(&["one --algorithm"]);
    assert!(!desk.path("a.pdf").exists());
}

#[test]
fn a_picture_is_exported_at_a_step_as_svg() {
    let desk = Desk::new().with("room.json", ROOM);
    desk.json("solve room.json --step 3 -o third.svg");
    let svg = desk.read("third.svg");
    assert!(svg.contains("step 3</text>") && svg.contains("<rect") && !svg.contains("<image"));
    desk.run("solve room.json --step 3 -o a.gif").refused(&["--step"]);
}
