//! A lesson: pseudo-code line by line, the projector, and estimates set by hand.

use crate::document::EXAMPLES;
use crate::map::Cell;
use crate::search::Estimate;
use bevy::prelude::MouseButton;
use egui::Key;

use super::rig::Rig;
use crate::app::editing::Toolbox;
use crate::app::workspace::{History, Show};

fn textbook() -> Rig {
    let mut rig = Rig::launch(None);
    let index = EXAMPLES.iter().position(|example| example.title == "Textbook A*").unwrap();
    rig.act(Show::Example(index));
    rig
}

#[test]
fn a_lesson_opens_paused_and_steps_by_line_both_ways() {
    let mut rig = textbook();
    rig.idle(30);
    assert!(rig.search().step() == 0 && rig.shows("open the start"));

    rig.keys(&[Key::I]);
    let is_open = |rig: &Rig| rig.search().moment(rig.scene(), 0).state(Cell::new(1, 1)).is_some();
    let lines = [
        ("n = B3, g = 0, h = 4, f = 4", false),
        ("is B3 the goal? no", false),
        ("m = B2", false),
        ("0 + 1 < ∞? yes", false),
        ("g(B2) = 1, parent(B2) = B3", true),
    ];
    for (values, has_opened) in lines {
        rig.keys(&[Key::PageDown]);
        assert!(rig.shows(values) && is_open(&rig) == has_opened, "{values}");
    }
    for (values, has_opened) in lines.into_iter().rev().skip(1) {
        rig.keys(&[Key::PageUp]);
        assert!(rig.shows(values) && is_open(&rig) == has_opened, "{values}");
    }

    rig.keys(&[Key::End, Key::PageUp]);
    assert!(rig.search().moment(rig.scene(), 0).routes.is_empty() && rig.shows("n = F3"));
    rig.keys(&[Key::PageDown]);
    assert!(rig.search().playback.is_finished() && rig.shows("is F3 the goal? yes"));
}

#[test]
fn the_projector_shows_the_narration_and_the_open_list_alone() {
    let mut rig = textbook();
    rig.keys(&[Key::P, Key::PageDown]);
    assert!(rig.shows("Settled B3") && rig.shows("C3") && !rig.shows("Examples"));
    rig.keys(&[Key::Escape]);
    assert!(rig.shows("Examples"));
}

#[test]
fn a_click_runs_to_a_cell_or_sets_its_estimate() {
    let mut rig = textbook();
    rig.click("Run to");
    rig.drag(&[(2, 1)]);
    assert!(rig.shows("Settled C2"));
    rig.drag(&[(6, 4)]);
    assert!(rig.notices().contains("A* never expands G5"));

    rig.click("Set h");
    rig.resource::<Toolbox>().estimate = 50.0;
    rig.drag(&[(3, 0)]);
    assert_eq!(rig.scene().estimates, [Estimate { cell: Cell::new(3, 0), h: 50.0 }]);
    assert!(rig.finish().unwrap().cells.contains(&Cell::new(3, 4)));
    rig.drag_with(MouseButton::Right, &[(3, 0)]);
    assert!(rig.finish().unwrap().cells.contains(&Cell::new(3, 0)));
    rig.act(History::Undo);
    assert_eq!(rig.scene().estimates.len(), 1);
}
