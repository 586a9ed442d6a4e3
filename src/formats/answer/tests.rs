use super::*;
use crate::map::{Map, Size};
use crate::scenario::Scenario;

const CELLS: [Cell; 3] = [Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 2)];

fn read(text: &str, kind: AnswerKind) -> Result<Vec<Cell>, String> {
    let blank = Scene::new(Scenario::Grid, Map::new(Size::of(6, 5)));
    let scene = Scene { start: Some(CELLS[0]), goal: Some(CELLS[2]), ..blank };
    parse(text, kind, &scene).map(|answer| answer.cells).map_err(|fault| fault.to_string())
}

#[test]
fn cells_may_be_written_in_many_ways() {
    for text in [
        "A1 B1 B3",
        "a1,b1,b3.",
        "A1-B1-B3",
        "A1 -> B1 → B3",
        "A 1\nb,1\nB 3",
        "S, B1, G",
        "S(A1) B1 G (1,2)",
        "1A 1b 3B",
        "1. A1 g=0 parent -\n2. B1 g=1 parent A1\n3. B3 g=3 parent=(1, 0)",
        "Step,Cell,g\n1,A1,0\n2,B1,1\n3,B3,3\n4,,\n5",
        "Order: A1 A2 B1 B3\nPath: A1 B1\nB3",
        "Path: A1 B1 B3\nOrder: A1 A2 B1 B3",
        "Ａ１，１，０　Ｂ３",
        "A1 1,0 B3",
        "0,0 1,0 1,2",
        "0,0-1,0-1,2",
        "0 0\r1 0\r\r1 2\r",
        "0;0\n1;0\n1;2\n;\n",
        "0.0\t0.0\n1.0\t0.0\n1.000e+00\t2.000e+00",
        "[(0, 0), (1, 0), (1, 2)]",
        "[\n [\n  0,\n  0\n ],\n [\n  1,\n  0\n ],\n [\n  1,\n  2\n ]\n]",
        "[(np.int64(0), np.int64(0)), (np.int64(1), np.int64(0)), (1, 2)]",
        r#"[{"x": 0, "y": 0}, {"y": 0, "x": 1}, {"x": 1, "y": 2}]"#,
        "- x: 0\n  y: 0\n- x: 1\n  y: 0\n- x: 1\n  y: 2",
        r#"{"path": ["A1", "B1", "B3"]}"#,
        "Node(row=0, col=0, g=0) Node(row=0, col=1, g=1) Node(row=2, col=1, g=3)",
        "1. A1\n2. B1\n3. B3",
        "1) 0,0 2) 1,0 3) (1,2)",
        "- 0,0\n- 1,0\n* 1,2",
        "1 0 0\n2 1 0\n3 1 2",
        "1 A1 0 4 4\n2 B1 1 3 4\n3 B3 2.4 0 2.4",
        "Step 1: expanding (0, 0) f=4\nStep 2: expanding (1, 0) f=4\nStep 3: (1, 2)",
        "A1 (4), B1 (4), B3 (5.4)",
        "Zoë Müller, group 3\nHomework 2\nStart: A1\nQ1: my path is A1, B1 and then B3\nTotal cost 3",
        "# my answer\nA1 B1 # along the top\nB3 // done",
        "x,y,cost\n0,0,0\n1,0,1\n1,2,3.5",
        "row,col\n0,0\n0,1\n2,1",
        "# (row, col)\n[(0, 0), (0, 1), (2, 1)]",
        "Answers\n\"Step\";\"Cell\";\"Parent\"\n1;A1;\n2;B1;A1\n3;\"1,2\";B1",
        "| step | cell | f |\n|---|---|---|\n| 1 | A1 | 4 |\n| 2 | B1 | 4 |\n| 3 | B3 | 4 |",
        "   x  y  g\n0  0  0  0\n1  1  0  1\n2  1  2  3",
    ] {
        assert_eq!(read(text, AnswerKind::Path), Ok(CELLS.into()), "{text}");
    }
    assert_eq!(read("Order: A1 B1\nB3\nPath: A1 B3", AnswerKind::Expansions), Ok(CELLS.into()));
    let solved = r#"{"found": true, "cost": 3, "path": [[0,0],[1,0],[1,2]], "legs": [[5,5]]}"#;
    assert_eq!(read(solved, AnswerKind::Path), Ok(CELLS.into()));
    assert_eq!(read("Ann Lee\nThere is no path.", AnswerKind::Path), Ok(Vec::new()));
}

#[test]
fn a_posthoc_trace_gives_its_expansions() {
    let yaml = "version: 1.4.0\nviews:\n  main:\n    - $: rect\n      x: ${{ $.x }}\nevents:
  - { type: source, id: 0, x: 0, y: 0 }
  - { type: expanding, id: 0, pId: null, x: 0, y: 0 }
  - { type: generating, id: 6, pId: 0, x: 0, y: 1 }
  - { type: closing, id: 0, x: 0, y: 0 }
  - type: expanding\n    id: b\n    x: 1\n    y: 0
  - { type: expand, x: 1, y: 2 }";
    let json = r#"{"events": [{"type": "close", "x": 0, "y": 0}, {"type": "close", "x": 1, "y": 0},
        {"id": 3}, {"type": "close", "variables": {"x": 1, "y": 2}}]}"#;
    for text in [yaml, json] {
        assert_eq!(read(text, AnswerKind::Expansions), Ok(CELLS.into()), "{text}");
    }
}

#[test]
fn a_bad_answer_is_refused_by_line() {
    for (text, parts) in [
        ("0,0\n1,0\nbanana\n1,2", ["line 3", "“banana”"]),
        ("0,0\n1,0\n\nbanana", ["line 4", "“banana”"]),
        ("0,0\n1\n1,2", ["line 2", "one number"]),
        ("0,0,0\n1,0,1\n1,2,3", ["line 1", "header"]),
        ("NaN,0\n1,0", ["line 1", "“NaN”"]),
        ("0,0\n-1,0", ["line 2", "-1 is off the map"]),
        ("0,0\n1.5,0", ["line 2", "1.5"]),
        ("A1 B0", ["line 1", "count from 1"]),
        ("popped A1\npushed B1\npopped B1", ["line 2", "“pushed”"]),
        ("Ann\nA1 B1 oops B3", ["line 2", "“oops”"]),
        ("x,y\n0,0\n1,", ["line 3", "“y”"]),
        (
            "events:\n  - { type: expand, x: 0, y: 0 }\n  - { type: expand, id: 7 }",
            ["line 3", "an x"],
        ),
        (
            "events:\n  - { type: expand, x: 0, y: 0 }\n  - { type: expand, x: a, y: 0 }",
            ["line 3", ""],
        ),
        ("", ["no cells", ""]),
    ] {
        let refusal = read(text, AnswerKind::Expansions).unwrap_err();
        assert!(parts.iter().all(|part| refusal.contains(part)), "{text}: {refusal}");
    }
}
