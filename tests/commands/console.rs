//! `console`.

use pathscope::map::generate::seeded;
use rand::seq::IndexedRandom;

use super::Desk;

#[test]
fn a_path_goes_round_typed_walls() {
    let ran = Desk::new().run_with("console", b"a\n0,0 7,7\nB\n10,0\nc\na\n5,0 5,3\n\nq\nD\n");
    assert!(ran.status == 0 && ran.out.contains("cost 18 in 18 moves"), "{}", ran.out);
    assert!(!ran.out.contains('\u{1b}'), "colour is for terminals");
}

#[test]
fn another_algorithm_can_be_chosen() {
    let ran = Desk::new()
        .run_with("console", b"f\na\n4x3\nq\na\n0,0\nb\n2,0\ng\ndfs\nd\na\n2,0\nb\n0,0\nd\n");
    assert!(
        ran.out.contains("A) Dijkstra") && ran.out.contains("seed 1, Depth-first"),
        "{}",
        ran.out
    );
    assert!(ran.out.contains("dearer than the best, 2, because depth-first"), "{}", ran.out);
}

#[test]
fn no_input_crashes_it() {
    let words: [&[u8]; 24] = [
        b"a",
        b"A",
        b"b",
        b"B",
        b"c",
        b"C",
        b"d",
        b"e",
        b"f",
        b"g",
        b"q",
        b"",
        b"",
        b"0,0",
        b"3,4 9,9",
        b"1x1",
        b"7x3",
        b"-1,5",
        b"99999999999999999999,1",
        b"40",
        b"B3",
        b"\xff\xfe\0",
        "٣,٤ é".as_bytes(),
        b"1e308,nan",
    ];
    let (desk, mut rng) = (Desk::new(), seeded(1));
    for _ in 0..150 {
        let input =
            (0..150).map(|_| *words.choose(&mut rng).unwrap()).collect::<Vec<_>>().join(&b'\n');
        let ran = desk.run_with("console", &input);
        assert_eq!((ran.status, ran.error.as_str()), (0, ""), "{}", input.escape_ascii());
    }
}
