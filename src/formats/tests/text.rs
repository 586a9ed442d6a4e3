//! Drawn mazes, arrays from code, labelled tables and lists of points.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::map::generate::{random_cell, seeded};
use crate::map::{Size, Unit};
use crate::scenario::Scene;

const MAZE: &str = ".#.. / ...# / #...";

#[test]
fn every_way_of_writing_a_maze_gives_the_same_grid() {
    let spellings = [
        "S#..\n...#\n#..G\n",
        "\r\nA█  \r\n   █\r\n█  B  \r\n\r\n",
        "    P%\n       %\n    %  F",
        "S X . .\n. . . X\nX . . E\n",
        "S,#,.,.\n.,.,.,#\n#,.,.,G\n",
        "3 4\nS@..\n...@\n@..G\n",
        "4\n3\nS@..\n...@\n@..G\n",
        "3 4\nS 1 0 0\n0 0 0 1\n1 0 0 G\n",
        "```\nS#..\n\n...#\n\n#..G\n```",
        "S100\n0001\n100G\n",
        "S,1,0,0\n0,0,0,1\n1,0,0,G\n",
        "4 3\nS 1 0 0\n0 0 0 1\n1 0 0 G\n",
        "# start 0,0\n# goal 3,2\n0100\n0001\n1000\n",
        "maze = [\n  \"S#  \",\n  \"   #\",  # a wall\n  \"#  G\",\n]\n",
        "[['S', '#', ' ', ' '], [' ', ' ', ' ', '#'], ['#', ' ', ' ', 'G']]",
        "[['S', 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 'G']]",
    ];
    for text in spellings {
        let opened = open(text);
        assert_eq!((&*walls(&opened), opened.question), (MAZE, None), "{text}");
        let ends = (opened.scene.start, opened.scene.goal);
        assert_eq!(ends, (Some(Cell::new(0, 0)), Some(Cell::new(3, 2))), "{text}");
    }
}

#[test]
fn arrays_from_code_and_labelled_tables_give_their_cells() {
    let spellings = [
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0]]",
        "[[0 1\n  0 0]\n [0 0 0 1]\n [1 0 0 0]]",
        "import numpy as np\nmaze = np.array([[0, 1, 0, 0],\n[0, 0, 0, 1],\n[1, 0, 0, 0]], dtype='u1')",
        "// level 1\nint maze[3][4] = {\n {0,1,0,0}, /* top */\n {0,0,0,1},\n {1,0,0,0},\n};",
        "{{0,1,0,0},{0,0,0,1},{1,0,0,0}}",
        "let maze: [[u8; 4]; 3] = [[0,1,0,0],[0,0,0,1],[1,0,0,0]];",
        "var maze = new float[3][4] {{0f,1f,0f,0f},{0f,0f,0f,1f},{1f,0f,0f,0f}};",
        "A = [0 1 0 0; 0 0 0 1; 1 0 0 0];",
        "const level = [\n0,1,0,0,\n0,0,0,1,\n1,0,0,0\n];",
        "[0,1,0,0],\n[0,0,0,1],\n[1,0,0,0]",
        "((False,True,False,False),(False,False,False,True),(True,False,False,False))",
        "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,0,0,0\n",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n",
        "\t0\t1\t2\t3\n0\t0\t1\t0\t0\n1\t0\t0\t0\t1\n2\t1\t0\t0\t0\n",
        "Unnamed: 0,0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n",
        "   0  1  2  3\n0  0  1  0  0\n1  0  0  0  1\n2  1  0  0  0\n",
        "0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",0,0,0,1\n\"3\",1,0,0,0\n",
        "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 0 1 0 0\n\"2\" 0 0 0 1\n\"3\" 1 0 0 0\n",
        "```csv\n0.0,1.0,2.0,3.0\n0,1,0,0\n,,,\n0,0,0,1\n1,0,0,0\n,,,\n```",
        ",500,530,560,590\n90,FALSE,TRUE,FALSE,FALSE\n60,0,0,0,1\n30,1,0,0,0\n",
        "A;B;C;D\n0;1;0;0\n0;0;0;1\n1;0;0;0\n",
    ];
    for text in spellings {
        let opened =
            try_open("map", text, &ReadOptions::default()).map_err(|it| format!("{it}: {text}"));
        let opened = opened.unwrap();
        assert_eq!(
            (&*walls(&opened), opened.question, opened.notes),
            (MAZE, None, vec![]),
            "{text}"
        );
    }
    assert_eq!(heights(&open("[[1, 2], [30, 40]]")), "1 2 / 30 40");
    assert_eq!(heights(&open(",0,1,2\n0,,20,30\n1,40,50,\n")), "NaN 20 30 / 40 50 NaN");
    assert_eq!(heights(&open("0,1,2,3\n1,2,3,4\n20,30,40,50")), "0 1 2 3 / 1 2 3 4 / 20 30 40 50");
    assert_eq!(heights(&open("0,1,2\n,,\n,50,\n7,8,9\n")), "NaN NaN NaN / NaN 50 NaN / 7 8 9");
    assert_eq!(heights(&open("2\n30 40\n50 60")), "30 40 / 50 60");
    assert!(open("a = [[0, 1], [1, 0]]\nstart = (0, 0)").notes[0].contains("line 1"));
    assert_refused("maze = [\n[0, 1, 0],\n[0, 1],\n]", "line 3: expected 3 values");
    assert_refused("[[0, 1, 0], [0, 1", "not closed");
}

#[test]
fn digits_are_walls_or_costs_and_not_a_list_of_numbers() {
    assert_eq!(weights(&open("191\n2#S\n")), "1 9 1 / 2 # 1");
    assert!(open("0123\n4567\n").question.is_some());
    assert_eq!(heights(&open_as("0123\n4567\n", Reading::Heights)), "0 1 2 3 / 4 5 6 7");
    let list = try_open("hill_2x2.dat", "101\n110\n111\n100\n", &ReadOptions::default());
    assert_eq!(heights(&list.unwrap()), "101 110 / 111 100");
    assert_refused("0101010101\n010101010\n0101010101\n", "row 2: expected 10 digits, found 9");
}

#[test]
fn other_characters_and_repeated_letters_are_asked_about() {
    for text in ["S.~\n#.G", "S.G\n#.G", "S.A\n#.G"] {
        assert!(matches!(open(text).question, Some(Question::Meaning { .. })), "{text}");
    }
    let opened = open_as("+-+-+\n|S*G|\n+ +-+", Legend::walls("+-|,*"));
    assert_eq!(
        (&*walls(&opened), opened.scene.goal),
        ("##### / #.#.# / #.###", Some(Cell::new(3, 1)))
    );
    let opened = open_as("SGa\nbc~", "G=2,a-c=3,~=wall".parse::<Legend>().unwrap());
    assert_eq!((&*weights(&opened), opened.scene.goal), ("1 2 3 / 3 3 #", None));
    assert_refused("S,0,0\n0,S,0\n", "line 2: a second letter marks a start");
    assert_refused("5 9\n#..\n..#\n", "line 1: it gives the size as 5 and 9");
}

#[test]
fn points_in_any_order_fill_their_grid() {
    let mut rng = seeded(5);
    for _ in 0..20 {
        let (width, height, step) = (rng.random_range(2..40), rng.random_range(2..9), 1.0 / 1200.0);
        let mut lines = Vec::new();
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let (east, north) = (7.1 + f64::from(x) * step, 46.2 - f64::from(y) * step);
            lines.push(format!("{north:.6},{east:.6},{}\n", 100 * x + y));
        }
        lines.shuffle(&mut rng);
        let opened = open(format!("lat,lon,elevation\n{}", lines.concat()));
        let (map, heights) = (&opened.scene.map, opened.scene.map.elevation().unwrap());
        assert_eq!((map.size().width(), place(&opened).unit), (width, Unit::Degrees));
        assert!(map.size().cells().all(|cell| heights[cell] == (100 * cell.x + cell.y) as f32));
        assert_corner_at(map, 46.2, 7.1, 2e-6);
    }
    assert_eq!(heights(&open("30 30 5\n0 0 7\n0 30 9\n30 0 8\n")), "9 5 / 7 8");
    assert_eq!(heights(&open("x y z\n0 0 7\n30 0 8\n60 30 9\n")), "NaN NaN 9 / 7 8 NaN");
    assert_refused("x y z\n0 0 7\n1 0 8\n0 1 9\n0 0 6\n", "0, 0 is given twice");
    assert_refused("x,y,z,class\n0,0,7,2\n1,0,8,2\n", "needs three columns");
}

#[test]
fn a_grid_that_is_written_as_text_or_csv_opens_as_it_was() {
    let mut rng = seeded(9);
    for round in 0..3000 {
        let size = Size::of(rng.random_range(1..12), [1, 2, 3, 4, 9, 250][rng.random_range(0..6)]);
        let mut map = Map::new(size);
        for cell in size.cells() {
            let weight = match round % 4 {
                0 => 1.0,
                1 => rng.random_range(1..10) as f32,
                2 => (cell.x + cell.y * (round % 3)) as f32,
                _ => rng.random::<f32>() * 1e3,
            };
            let wall = Tile { wall: true, ..Tile::default() };
            map.set_tile(
                cell,
                if rng.random_bool(0.2) { wall } else { Tile { weight, ..<_>::default() } },
            );
        }
        let [start, goal] =
            [(); 2].map(|()| rng.random_bool(0.7).then(|| random_cell(&mut rng, size)));
        let scene = Scene { start, goal, ..Scene::new(Scenario::Grid, map) };
        for form in [GridTable::Text, GridTable::Csv] {
            let mut text = Vec::new();
            if form.write(&mut text, &scene).is_ok() {
                let opened = try_open("map", &text, &ReadOptions::default());
                let is_same = opened.is_ok_and(|it| it.question.is_none() && it.scene == scene);
                assert!(is_same, "{}", String::from_utf8_lossy(&text));
            }
        }
    }
}

#[test]
fn the_limit_on_rows_is_the_same_for_every_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        assert_refused(format!("#.{ending}").repeat(1_000_001), "limit of 1,000,000");
    }
    assert_eq!(open("#.\r\n".repeat(1_000_000)).scene.map.size().height(), 1_000_000);
}
