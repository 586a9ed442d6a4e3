use quick_xml::events::Event;

use super::{boards, textbook};
use crate::classroom::{ExerciseError, Worksheet, WorksheetFormat, variants};
use crate::map::{Cell, Map, Size};
use crate::scenario::{Graph, Scenario, Scene};
use crate::search::{Algorithm, Estimate};

/// Each piece of text on a sheet, in the order drawn, with how far down its page it is.
fn texts(worksheet: &Worksheet, scene: &Scene) -> Vec<(String, f32)> {
    let printout = worksheet.lay_out(scene, &Default::default()).unwrap();
    let svg = String::from_utf8(printout.bytes(WorksheetFormat::Svg).unwrap()).unwrap();
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(&svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == "text" => {
                let y = tag.try_get_attribute("y").unwrap().unwrap().value.parse().unwrap();
                let text = reader.read_text(tag.name()).unwrap();
                texts.push((quick_xml::escape::unescape(&text).unwrap().into(), y));
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

fn words(worksheet: &Worksheet, scene: &Scene) -> String {
    Vec::from_iter(texts(worksheet, scene).into_iter().map(|(text, _)| text)).join(" ")
}

#[test]
fn only_the_key_has_the_answers() {
    let (scene, key) = (textbook(), Worksheet { is_key: true, ..Default::default() });
    let [blank, whole] = [&Worksheet::default(), &key].map(|sheet| words(sheet, &scene));
    let (third_row, path) = ("3 C2 1.4 3.4 4.8 B3 C1 (6.2),  B1 (7.6)", "B3 C2 C1 D1 E1 F2 F3");
    assert!(whole.contains(third_row) && whole.contains(path), "{whole}");
    assert!(!blank.contains("C2") && blank.contains("take the lowest h"), "{blank}");
    assert!(words(&Worksheet { last_step: Some(3), ..key }, &scene).ends_with(third_row));
}

#[test]
fn a_teachers_text_stays_text_and_estimates_are_shown() {
    let title = "<b>Поиск</b> & \"Ωμέγα\"";
    let estimates = vec![Estimate { cell: Cell::new(2, 1), h: 9.5 }];
    let scene = Scene { note: "a\0 ]]> </text>".into(), estimates, ..textbook() };
    let worksheet = Worksheet { title: Some(title.into()), ..Default::default() };
    let words = words(&worksheet, &scene);
    assert!([title, "a ]]> </text>", "h 9.5"].iter().all(|part| words.contains(part)), "{words}");
    assert_eq!(worksheet.warning(&scene, WorksheetFormat::Pdf), None);
    let scene = Scene { note: "探索".into(), ..scene };
    assert!(worksheet.warning(&scene, WorksheetFormat::Pdf).unwrap().contains("探索"));
}

#[test]
fn every_sheet_keeps_within_a_letter_page() {
    let mut tall = Scene::new(Scenario::Grid, Map::new(Size::of(40, 40)));
    (tall.start, tall.goal, tall.note) =
        (Some(Cell::new(0, 0)), Some(Cell::new(3, 3)), "a\n".repeat(10));
    for (board, index) in boards().take(6).chain([tall]).zip(0..) {
        let graph = Graph::new(&board).unwrap();
        for &algorithm in
            board.scenario.algorithms().iter().filter(|&&it| graph.refusal(it).is_none())
        {
            let scene = Scene { method: algorithm.into(), ..board.clone() };
            let worksheet =
                Worksheet { is_key: index % 2 == 0, last_step: Some(90), ..Default::default() };
            let refusal = worksheet.lay_out(&scene, &Default::default()).err();
            if !matches!(refusal, Some(ExerciseError::Unmarkable(_) | ExerciseError::AnyAngle)) {
                assert!(
                    texts(&worksheet, &scene).iter().all(|(_, y)| (36.0..774.0).contains(y)),
                    "{scene:?}"
                );
            }
        }
    }
}

#[test]
fn variants_differ_but_are_alike_in_difficulty() {
    for scene in boards().take(6).chain([textbook()]) {
        let expanded = |scene: &Scene| {
            let graph = Graph::new(scene).unwrap();
            let mut search = graph.watch(scene.start.unwrap(), scene.goal, scene.method).unwrap();
            let outcome = search.advance(usize::MAX).unwrap();
            assert!(outcome.route.is_some());
            outcome.expanded
        };
        let walls = |scene: &Scene| scene.map.walls().iter().filter(|&&wall| wall).count();
        let make = |count, seed| variants(&scene, count, seed, &Default::default()).unwrap();
        let (all, steps) = (make(6, 1), expanded(&scene));
        for (index, variant) in all.iter().enumerate() {
            assert!(!all[..index].contains(variant) && walls(variant) == walls(&scene));
            assert!(expanded(variant).abs_diff(steps) <= (steps / 10).max(1));
        }
        assert!(make(2, 1) == all[..2] && make(2, 2) != all[..2]);
    }
}

#[test]
fn a_board_too_small_for_its_variants_is_refused() {
    let mut scene = Scene::new(Scenario::Grid, Map::new(Size::of(2, 1)));
    (scene.start, scene.goal) = (Some(Cell::new(0, 0)), Some(Cell::new(1, 0)));
    scene.method = Algorithm::Bfs.into();
    let refusal = variants(&scene, 30, 1, &Default::default());
    assert!(matches!(refusal, Err(ExerciseError::TooFewVariants(..5))));
}
