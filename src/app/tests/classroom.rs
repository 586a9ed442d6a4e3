//! The quiz, a drawn path, a student's trace and worksheets.

use crate::classroom::{Activity, StudentWork, WorksheetFormat};
use crate::document::{EXAMPLES, Export};
use crate::formats::AnswerKind;
use bevy::prelude::*;
use egui::{Key, Modifiers};

use super::rig::Rig;
use crate::app::classroom::{Classroom, Exercise};
use crate::app::files::{Output, WriteFile};
use crate::app::search::Transport;
use crate::app::view::Pane;

/// A* from B3 to F3, round a wall from D2 to D4.
fn textbook() -> Rig {
    Rig::showing(EXAMPLES.iter().find(|it| it.title == "Textbook A*").unwrap().scene())
}

impl Rig {
    fn await_exercise(&mut self) {
        self.settle();
        self.wait(|rig| !rig.app.world().resource::<Classroom>().is_preparing());
        self.settle();
    }

    fn begin(&mut self, activity: Activity) {
        self.send(Exercise::Begin(activity));
        self.await_exercise();
    }

    fn click_cells(&mut self, cells: &[(u32, u32)]) {
        cells.iter().for_each(|&cell| self.drag(&[cell]));
    }
}

#[test]
fn the_quiz_explains_a_wrong_click_and_allows_either_side_of_a_tie() {
    let mut rig = textbook();
    let scene = rig.scene().clone();
    rig.click("Class");
    rig.click("Quiz");
    rig.await_exercise();
    assert!(rig.shows("expands first") && !rig.shows("6.8"), "the result would give it away");
    rig.click_cells(&[(1, 2), (2, 2), (1, 1)]);
    assert!(rig.shows("B2 has f = 1 + 4.4 = 5.4") && rig.shows("wrong"));
    rig.click_cells(&[(2, 3)]);
    assert!(rig.shows("C4 is right. So would C2 have been.") && rig.shows("2 of 3 right"));

    rig.press(Modifiers::NONE, Key::P);
    rig.keys(&[Key::PageDown]);
    assert!(rig.shows("Step 4 is C2."));
    rig.keys(&[Key::PageUp]);
    assert!(rig.shows("2 of 3 right"));
    rig.keys(&[Key::PageDown; 14]);
    assert!(rig.shows("That ends the search"));
    rig.keys(&[Key::P]);
    rig.click("Close");
    assert!(rig.search().student().is_none() && *rig.scene() == scene);

    rig.click("Quiz");
    rig.await_exercise();
    assert!(rig.search().student().is_some());
    rig.keys(&[Key::Escape]);
    assert!(rig.search().student().is_none());
}

#[test]
fn a_drawn_path_is_marked_and_paints_no_wall() {
    let mut rig = textbook();
    let walls = rig.walls();
    rig.begin(Activity::DrawPath);
    rig.click_cells(&[(5, 2)]);
    assert!(rig.shows("Move 2, from C3 to D3, is illegal"));
    rig.click_cells(&[(2, 0), (5, 0), (5, 2)]);
    assert!(rig.shows("dearer than the best, 6.8"));
    rig.drag(&[(1, 2), (2, 1), (2, 0), (4, 0), (5, 1), (5, 2)]);
    assert!(rig.shows("Right: it is a best path"));
    assert_eq!(rig.walls(), walls);
}

#[test]
fn a_trace_plays_beside_the_search_and_is_marked_again_after_an_edit() {
    let (mut rig, folder) = (textbook(), tempfile::tempdir().unwrap());
    let path = folder.path().join("ann.txt");
    std::fs::write(&path, "1,2\n2,2\n1,1\n".to_string() + &"0,0\n".repeat(20)).unwrap();
    rig.begin(Activity::MarkFile {
        kind: AnswerKind::Expansions,
        path: path.clone(),
        last_step: None,
    });
    assert!(rig.shows("Step 3 is wrong") && rig.shows("line 3"));
    assert_eq!((rig.count::<Pane>(), rig.search().steps()), (2, 23));
    rig.act(Transport::Seek(2));
    assert!(rig.shows("ann.txt · step 2"));
    rig.click("Show the step");
    assert!(rig.shows("ann.txt · wrong from step 3") && rig.search().step() == 3);

    rig.click_cells(&[(2, 2)]);
    rig.await_exercise();
    assert!(rig.shows("Step 2 is wrong: C3 is a wall"));

    std::fs::write(&path, "1,2\n").unwrap();
    rig.click("Reload");
    rig.await_exercise();
    rig.click("Show the step");
    assert!(rig.shows("Step 2 is missing") && rig.shows("wrong from step 2"));

    std::fs::write(&path, "1,2\n9,9\n").unwrap();
    rig.click("Reload");
    rig.await_exercise();
    assert!(rig.notices().contains("line 2: 9,9 is off"), "{}", rig.notices());
    assert_eq!(rig.count::<Pane>(), 1);
}

#[test]
fn another_scene_ends_the_exercise() {
    let mut rig = textbook();
    rig.begin(Activity::Quiz);
    assert!(matches!(rig.search().student(), Some(StudentWork::Quiz(_))));
    rig.keys(&[Key::Num3, Key::Num1]);
    assert!(rig.search().student().is_none());
}

#[test]
fn a_key_and_a_vector_picture_are_written() {
    let (mut rig, folder) = (textbook(), tempfile::tempdir().unwrap());
    let [key, picture] = ["key.svg", "picture.svg"].map(|name| folder.path().join(name));
    rig.act(WriteFile(
        Output::Worksheet { format: WorksheetFormat::Svg, is_key: true },
        key.clone(),
    ));
    rig.act(Transport::Seek(4));
    rig.act(WriteFile(Output::Export(Export::Svg), picture.clone()));
    assert!(std::fs::read_to_string(key).unwrap().contains("B3 C2 C1 D1 E1 F2 F3"));
    assert!(std::fs::read_to_string(picture).unwrap().contains("step 4"));
}

#[test]
fn an_answer_is_marked_only_as_far_as_its_worksheet_goes() {
    let (mut rig, folder) = (textbook(), tempfile::tempdir().unwrap());
    let (kind, path) = (AnswerKind::Expansions, folder.path().join("three.txt"));
    std::fs::write(&path, "B3 C3 C2").unwrap();
    for (last_step, is_right) in [(None, false), (Some(3), true)] {
        rig.begin(Activity::MarkFile { kind, path: path.clone(), last_step });
        assert_eq!(rig.search().student().unwrap().feedback().is_right, Some(is_right));
    }
}
