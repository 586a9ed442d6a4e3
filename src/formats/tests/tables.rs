use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

#[test]
fn every_spelling_of_a_table_reads_alike() {
    let utf16: Vec<u8> =
        "\u{feff}5\t80\t9\r\n7\t-3\t6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [&[u8]; _] = [
        b"3 2\n5 80 9\n7 -3 6\n",
        b"3\n2\n    5   80    9\n    7   -3    6",
        b"3 2 5 80 9 7 -3 6",
        b"3 2\n5 80\n9 7 -3\n6\n",
        b"\xef\xbb\xbf3,2,\r\n5,80,9\r\n,,\r\n7, -3, 6\r\n\r\n",
        b"5\t80\t9\r7\t-3\t6\r",
        b"sep=;\n5,0;80;9\n;;\n7;-3,0;6\n",
        b"5,0\t80,0\t9,0\n7,0\t-3,0\t6,0\n",
        b"# metres\n\"5\",\"8e1\",\"+9\"\n\"7.\",\"-3\",\"6\"\n",
        &utf16,
    ];
    for text in spellings {
        assert_eq!(heights(&open(text)), "5 80 9 / 7 -3 6", "{}", text.escape_ascii());
    }
}

#[test]
fn the_name_gives_the_size_where_it_matches_the_count() {
    let named = |name, text| heights(&try_open(name, text, &ReadOptions::default()).unwrap());
    assert_eq!(named("hill_3x2.dat", "1 2 3 4 5 6"), "1 2 3 / 4 5 6");
    assert_eq!(named("map-1-2-3.dat", "1\n2\n3\n4\n5\n6"), "1 2 / 3 4 / 5 6");
    assert_eq!(named("hill_4x2.dat", "1 2 3 4 5 6"), "1 2 3 4 5 6");
    assert_eq!(named("rows-2-3.dat", "1 2 3\n4 5 6"), "1 2 3 / 4 5 6");
    assert_eq!(named("level_2_6.txt", "1 2 3 4\n5 6 7 8\n9 8 7 6"), "1 2 3 4 / 5 6 7 8 / 9 8 7 6");
    let wrapped = "7 8 9 7\n".repeat(150);
    let opened = try_open("hill_30x20.dat", wrapped, &ReadOptions::default()).unwrap();
    assert_eq!(opened.scene.map.size().width(), 30);
}

#[test]
fn the_mark_that_is_not_decimal_groups_thousands() {
    assert_eq!(heights(&open("120;135;1.400\n110;5,5;1.250")), "120 135 1400 / 110 5.5 1250");
    assert_eq!(heights(&open("1.400,5;7;-2.000\n")), "1400.5 7 -2000");
    assert_eq!(heights(&open("1,400;5.5;1,250.25\n")), "1400 5.5 1250.25");
    assert_eq!(heights(&open("1.400;2.500;3.125\n")), "1.4 2.5 3.125");
    assert_eq!(heights(&open("1,400;2;3\n")), "1.4 2 3");
    assert_refused("120;135;1.400\n110;55;1.250", "thousands or decimals");
    assert_refused("1.400;2.500;3.000\n".repeat(9000) + "5,5;1;2", "line 9001");
}

#[test]
fn narrow_tables_are_not_taken_for_headers_or_points() {
    assert_eq!(heights(&open("30 40\n50 60\n")), "30 40 / 50 60");
    assert_eq!(heights(&open("2 2\n30 40\n50 60\n")), "30 40 / 50 60");
    assert_eq!(heights(&open("7\n8\n9\n")), "7 / 8 / 9");
    assert_eq!(heights(&open("1 2 3\n4 5 6\n7 8 9\n9 9 9")), "1 2 3 / 4 5 6 / 7 8 9 / 9 9 9");
}

#[test]
fn the_scenario_follows_the_values_unless_it_is_chosen() {
    assert_eq!(walls(&open("0,1,0\n0,0,1\n")), ".#. / ..#");
    assert_eq!(open("3 1\n0 2 0\n").reading, Some(Reading::Heights));
    let as_grid = try_open("t", "0 7 0\n-1 0 0", &as_scenario(Scenario::Grid)).unwrap();
    assert_eq!(walls(&as_grid), ".#. / #..");

    let knight = as_scenario(Scenario::Knight);
    let board = try_open("t", "3 1\n999999999 4.0 0", &knight).unwrap().scene.map;
    assert_eq!(*board.capacity().unwrap().values(), [999_999_999, 4, 0]);
    let negative = try_open("t", "3 1\n2 -4 6 8 10 12", &knight).unwrap_err().to_string();
    assert!(negative.contains("line 2: “-4” is not a capacity"), "{negative}");
    let roads = try_open("t", "1 2 3", &as_scenario(Scenario::Roads)).unwrap_err().to_string();
    assert!(roads.ends_with("opens as grid or mountains or knight, not as roads"), "{roads}");
}

#[test]
fn bad_tables_are_refused_with_the_place_and_the_cause() {
    assert_refused("", "empty");
    assert_refused(" \n,,\n", "no numbers");
    assert_refused("3 2\r\n1 2 3\r\n\r\n4 five 6\r\n", "line 4: “five” is not a number");
    assert_refused("#N/A,2,3\n4,5,6", "line 1: “#N/A”");
    assert_refused("1 2 3\n4 5-1 6", "“5-1”");
    assert_refused("1 2 3\n4 - 6", "“-”");
    assert_refused("4 3\n1 2 3 4\n5\n", "expected 12 values for 4×3 cells, found 5");
    assert_refused("1 2 3\n4 5 6\n7 8\n", "line 3: expected 3 values as on line 1, found 2");
    assert_refused("1,,3,4\n5,6,,8\n", "line 1: value 2 is empty");
    assert_refused("1,200\t1,300\t900\n", "thousands");
    assert_refused("2 3\n1 2 3\n4 5 6\n", "swapped");
    assert_refused("3 2\n1 2\n3 4\n5 6\n", "swapped");
    assert_refused("900000 900000\n1 2 3\n", "over the limit");
    assert_refused("X,Y,Z\n1,2,3\n", "X Y Z");
    assert_refused(
        "500012 4100007 70\n500100 4100950 81\n500031 4100400 9\n500700 4100002 5",
        "X Y Z",
    );
    assert_refused(b"\x7fELF\x02\x01\x01\0", "not a format");
}

#[test]
fn the_fast_scanner_agrees_with_the_standard_parser() {
    let mut rng = Pcg64::seed_from_u64(1);
    let (mut text, mut expected) = (String::from("300 200\r\n"), Vec::new());
    for _ in 0..300 * 200 {
        let limit = 10i64.pow(if rng.random_bool(0.05) { 10 } else { rng.random_range(1..8) });
        let whole = rng.random_range(-limit..limit);
        let word = if rng.random_bool(0.03) { format!("{whole}.25") } else { whole.to_string() };
        expected.push(word.parse::<f32>().unwrap());
        text += &word;
        text +=
            if rng.random_bool(0.01) { "\r\n" } else { &"        \t"[rng.random_range(0..9)..] };
    }
    assert_eq!(*open(&text).scene.map.elevation().unwrap().values(), expected);
    assert_refused(text.clone() + "\r\nx", &format!("line {}:", text.matches('\n').count() + 2));
}

#[test]
fn reading_reports_progress_and_can_be_cancelled() {
    let progress = Progress::default();
    let read = || read_bytes("t".as_ref(), b"1 2 3", &ReadOptions::default(), &progress);
    assert!(read().is_ok());
    assert_eq!(progress.fraction(), 1.0);
    progress.cancel();
    assert!(read().unwrap_err().is_cancelled());
}
