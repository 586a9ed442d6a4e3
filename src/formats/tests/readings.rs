//! What values are taken to mean, and when the user is asked.

use super::*;
use crate::scenario::{Corners, Moves};

fn asked(text: &str) -> String {
    open(text).question.map_or_default(|question| question.to_string())
}

#[test]
fn a_table_that_could_be_a_maze_is_asked_about_with_its_values() {
    let question = asked(&"0,1,0,2\n0,1,0,0\n".repeat(2));
    assert!(question.contains("0 (10), 1 (4), 2 (2)") && question.contains("--as"), "{question}");
    for doubtful in [
        "0 255\n255 0",
        "0 0 100",
        "-1 -1 387\n-1 -1 52",
        "S 20 30\n40 50 G",
        "3 1\n0 1 0",
        "1,inf,1\n1,1,1",
        &"-1 0 0 100\n".repeat(3),
        "0000000\n0  0  0",
    ] {
        assert!(asked(doubtful).contains("--walls"), "{doubtful}");
    }
    for plain in ["0 1 2\n3 4 5", "255 255 255", "-2 -1 -1\n-1 70 80", "3 2\n0 1 2\n0 0 0"] {
        let opened = open(plain);
        assert_eq!((opened.question, opened.reading), (None, Some(Reading::Heights)), "{plain}");
    }
}

#[test]
fn a_placed_raster_of_a_few_values_is_asked_about() {
    let raster = |side: usize, distinct: usize| {
        let values: String =
            (0..side * side).map(|at| format!("{} ", at % distinct * 10)).collect();
        open(format!("ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 30\n{values}"))
    };
    assert!(matches!(raster(51, 16).question, Some(Question::Meaning { .. })));
    assert_eq!(
        [(51, 17), (51, 1), (50, 4)].map(|(a, b)| raster(a, b).question),
        [None, None, None]
    );
}

#[test]
fn either_side_can_be_named() {
    let text = "0 1 2 -1\n7 nan 3 0";
    assert_eq!(walls(&open_as(text, Legend::walls("1, 3-7"))), ".#.. / ###.");
    assert_eq!(walls(&open_as(text, Legend::free("..0"))), ".##. / ###.");
    assert_eq!(walls(&open_as(text, Legend::free("-1--1,nodata"))), "###. / #.##");
    assert_eq!(walls(&open_as(text, Reading::Walls)), ".### / ###.");
    assert!(open_as(text, Legend::walls("9")).notes[0].contains("no cell has"));
    assert!(open_as("1 2\n2 2\n1 1", Reading::Walls).question.is_some());
}

#[test]
fn costs_are_the_values_and_any_that_cannot_be_one_is_a_wall() {
    let opened = open_as("0 0.002 1e9\n-1 inf -1.#QNAN", Reading::Costs);
    assert_eq!(weights(&opened), "0 0.002 1000000000 / # # #");
    assert_eq!(opened.scene.rules.moves, Moves::Four);
}

#[test]
fn a_legend_prices_each_value_and_refuses_one_that_it_lacks() {
    let legend = |text: &str| text.parse::<Legend>().unwrap();
    let text = "10 30 50\n80 10 nan";
    assert_eq!(weights(&open_as(text, legend("10=2.5,80=wall,*=1"))), "2.5 1 1 / # 2.5 #");
    assert_eq!(weights(&open_as(text, legend("30=0, 0..100=4, nodata=7"))), "4 0 4 / 4 4 7");
    let refusal = |text, legend| try_open("t", text, &reading(legend)).unwrap_err().to_string();
    assert!(refusal(text, legend("10=2,80=wall")).contains("no cost is given for 30, 50"));
    assert!(refusal(text, legend("#00ff00=2,*=1")).contains("“#00ff00” names no value"));
    for mistake in ["10", "10=-1", "10=dear", "1=2,1=3", "=4", "1=inf"] {
        assert!(mistake.parse::<Legend>().is_err(), "{mistake}");
    }
    assert_eq!(legend(&legend("==2, =3,*=wall").to_string()), legend("==2,space=3,*=wall"));
}

#[test]
fn a_grid_with_a_cell_size_keeps_its_place_and_moves_diagonally() {
    let opened = open_as(grids::grid(5e5, 4e6, 30.0), Reading::Costs);
    assert_eq!((&*weights(&opened), place(&opened).cell_width), ("100 200 / 300 400", 30.0));
    let sized = ReadOptions { cell_size: Some(2.0), ..ReadOptions::default() };
    for opened in [opened, try_open("t", "0 1 0", &sized).unwrap()] {
        let rules = opened.scene.rules;
        assert_eq!((rules.moves, rules.corners), (Moves::Eight, Corners::Cut));
    }
}

#[test]
fn an_option_that_does_not_apply_is_refused_by_name() {
    let none = ReadOptions::default;
    let scene = r#"{"scenario": "grid", "size": [2, 2]}"#;
    let cases = [
        ("0 1 0", ReadOptions { band: Some(1), ..none() }, "--band"),
        ("0 1 0", ReadOptions { level: Some("A".into()), ..none() }, "--level"),
        ("0 1 0", ReadOptions { layers: vec!["A".into()], ..none() }, "--layer"),
        ("0 1 0", ReadOptions { entry: Some("A".into()), ..none() }, "--entry"),
        ("0 1 0", reading(Reading::Terrarium), "--as terrarium"),
        (
            "0 1 0",
            ReadOptions { scenario: Some(Scenario::Grid), ..reading(Reading::Heights) },
            "--scenario",
        ),
        (scene, reading(Reading::Costs), "--as"),
        (scene, ReadOptions { crop: Some(["0,0".into(), "1,1".into()]), ..none() }, "--crop"),
    ];
    for (text, options, name) in cases {
        let message = try_open("t", text, &options).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}
