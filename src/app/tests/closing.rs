//! Closing loses nothing, and neither does a slow frame.

use std::fs;
use std::path::{Path, PathBuf};

use crate::document::Export;
use crate::map::Cell;
use crate::scenario::Scenario;
use bevy::prelude::{AppExit, MouseButton};
use egui::{Key, Modifiers};

use super::rig::{Rig, blank};
use crate::app::files::{Output, WriteFile};

fn has_exited(rig: &Rig) -> bool {
    rig.app.should_exit().is_some()
}

fn close(mut rig: Rig) {
    rig.queue_close();
    rig.wait(has_exited);
}

/// Puts a file in the place of the saved state's folder, and gives where that has gone.
fn obstruct(home: &Path) -> PathBuf {
    let (folder, aside) = (home.join("window-1"), home.join("aside"));
    fs::rename(&folder, &aside).unwrap();
    fs::write(folder, "").unwrap();
    aside
}

#[test]
fn an_edit_in_the_frame_of_the_close_button_comes_back() {
    let home = tempfile::tempdir().unwrap();
    let mut rig = Rig::launch(Some(home.path()));
    rig.open(blank(Scenario::Roads, 8, 6));
    rig.point(rig.place_of("Build for $12"));
    rig.queue_button(MouseButton::Left, true);
    rig.queue_button(MouseButton::Left, false);
    close(rig);

    let mut rig = Rig::launch(Some(home.path()));
    assert_eq!((rig.finish().unwrap().cost, rig.work().builder().balance), (0.0, 99_988));
}

#[test]
fn closing_and_a_sudden_exit_both_finish_an_export_and_keep_the_work() {
    for is_sudden in [false, true] {
        let home = tempfile::tempdir().unwrap();
        let (mut rig, path) = (Rig::launch(Some(home.path())), home.path().join("search.gif"));
        rig.open(blank(Scenario::Grid, 4, 3));
        rig.send(WriteFile(Output::Export(Export::Gif), path.clone()));
        if is_sudden {
            rig.send(AppExit::error());
            rig.idle(1);
        }
        close(rig);
        assert!(fs::read(path).unwrap().starts_with(b"GIF89a"));
        assert_eq!(*Rig::launch(Some(home.path())).scene(), blank(Scenario::Grid, 4, 3));
    }
}

#[test]
fn an_edit_comes_back_after_an_exit_that_has_no_last_frame() {
    let home = tempfile::tempdir().unwrap();
    let mut rig = Rig::launch(Some(home.path()));
    rig.open(blank(Scenario::Grid, 5, 5));
    let at = rig.at(2, 2);
    rig.point(at);
    rig.queue_button(MouseButton::Left, true);
    rig.wait(|rig| !rig.walls().is_empty());
    rig.app.world_mut().clear_all();
    assert_eq!(Rig::launch(Some(home.path())).walls(), [Cell::new(2, 2)]);
}

#[test]
fn closing_asks_when_work_cannot_be_kept_and_keeping_is_retried_unasked() {
    let home = tempfile::tempdir().unwrap();
    let mut rig = Rig::launch(Some(home.path()));
    let aside = obstruct(home.path());
    rig.open(blank(Scenario::Grid, 5, 5));
    rig.drag(&[(2, 2)]);
    rig.queue_close();
    rig.wait(|rig| rig.shows("Close anyway"));
    rig.settle();
    rig.click("Cancel");
    assert!(!has_exited(&rig) && !rig.shows("Close anyway"));

    fs::remove_file(home.path().join("window-1")).unwrap();
    fs::rename(aside, home.path().join("window-1")).unwrap();
    rig.wait(|rig| rig.notices() == "Your work is being kept again.");
    drop(rig);
    assert_eq!(Rig::launch(Some(home.path())).walls(), [Cell::new(2, 2)]);
}

#[test]
fn with_nowhere_to_keep_work_closing_asks_only_about_unsaved_edits() {
    close(Rig::showing(blank(Scenario::Grid, 5, 5)));

    let mut rig = Rig::showing(blank(Scenario::Grid, 5, 5));
    rig.drag(&[(2, 2)]);
    rig.queue_close();
    rig.settle();
    assert!(rig.shows("Not saved: Test.") && !has_exited(&rig));
    rig.point(rig.place_of("Close anyway"));
    rig.queue_button(MouseButton::Left, true);
    rig.queue_button(MouseButton::Left, false);
    rig.wait(has_exited);
}

#[test]
fn a_save_that_fails_while_closing_keeps_the_window_open() {
    let home = tempfile::tempdir().unwrap();
    let mut rig = Rig::launch(Some(home.path()));
    rig.send(WriteFile(Output::Scene, home.path().join("no such folder/scene.json")));
    rig.queue_close();
    rig.wait(|rig| rig.shows("A file could not be written") || has_exited(rig));
    assert!(!has_exited(&rig));
}

#[test]
fn keys_and_clicks_that_arrive_in_one_frame_all_act_as_if_typed_slowly() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) =
        (Rig::showing(blank(Scenario::Grid, 30, 30)), folder.path().join("a.json"));
    rig.act(WriteFile(Output::Scene, path.clone()));
    for (x, y) in [(3, 3), (9, 4)] {
        let at = rig.at(x, y);
        rig.queue_point(at);
        rig.queue_button(MouseButton::Left, true);
        rig.queue_button(MouseButton::Left, false);
    }
    rig.queue_key(Modifiers::COMMAND, Key::Z);
    rig.queue_text("r12,13\n20,21\n");
    rig.queue_key(Modifiers::COMMAND, Key::S);
    rig.settle();

    let saved = crate::formats::read(&path, &Default::default(), &Default::default()).unwrap();
    assert_eq!(Vec::from_iter(saved.scene.stops()), [Cell::new(12, 13), Cell::new(20, 21)]);
    assert_eq!((&saved.scene, rig.walls()), (rig.scene(), vec![Cell::new(3, 3)]));
}

#[test]
fn fast_typing_replaces_what_the_boxes_of_the_ends_held() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 30, 30));
    rig.queue_point(rig.place_of("0,0"));
    rig.queue_button(MouseButton::Left, true);
    rig.queue_button(MouseButton::Left, false);
    rig.queue_text("12,13\t20,21\n");
    rig.settle();
    assert_eq!(Vec::from_iter(rig.scene().stops()), [Cell::new(12, 13), Cell::new(20, 21)]);
}
