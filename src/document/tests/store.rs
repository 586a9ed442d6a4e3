//! No work is lost between launches.

use std::fs;
use std::path::{Path, PathBuf};

use strum::VariantArray;

use crate::document::{EXAMPLES, Origin, Slot, Store, Workspace};
use crate::formats;
use crate::map::{Cell, Size};
use crate::scenario::{Corners, Scenario, Scene};

fn launch(root: &Path) -> (Store, Workspace, Vec<String>) {
    let mut store = Store::open(root).unwrap();
    let (work, messages) = store.restore();
    (store, work, messages)
}

fn draw_wall(work: &mut Workspace, slot: Slot, x: u32) {
    work.activate(slot);
    let cell = Cell::new(x, 0);
    work.document_mut().edit("walls", |scene| scene.map.set_wall(cell, !scene.map.walls()[cell]));
}

fn set_aside(root: &Path, name: &str) -> PathBuf {
    let folders = fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path());
    folders
        .filter(|folder| folder.to_string_lossy().contains("set-aside"))
        .map(|folder| folder.join(name))
        .find(|path| path.exists())
        .unwrap()
}

#[test]
fn every_slot_comes_back() {
    let root = tempfile::tempdir().unwrap();
    let (mut store, mut work, _) = launch(root.path());
    for (&slot, x) in Slot::VARIANTS.iter().zip(0..) {
        draw_wall(&mut work, slot, x);
        store.keep(work.take_snapshot()).unwrap();
    }
    drop(store);
    let (_, back, messages) = launch(root.path());
    assert_eq!((back.active(), messages.len()), (work.active(), 0));
    for &slot in Slot::VARIANTS {
        assert_eq!(back.document_in(slot).scene(), work.document_in(slot).scene());
        assert!(back.document_in(slot).is_unsaved());
    }
}

#[test]
fn damaged_or_newer_state_is_set_aside_whole_and_reported() {
    for (name, text, cause) in [
        ("workspace.json", r#"{"version": 2}"#, "newer"),
        ("workspace.json", "{", "line 1"),
        ("grid-1.json", "{", "grid-1.json"),
    ] {
        let root = tempfile::tempdir().unwrap();
        let (mut store, mut work, _) = launch(root.path());
        draw_wall(&mut work, Slot::Knight, 3);
        store.keep(work.take_snapshot()).unwrap();
        drop(store);
        fs::write(root.path().join("window-1").join(name), text).unwrap();

        let (mut store, mut back, messages) = launch(root.path());
        store.keep(back.take_snapshot()).unwrap();
        assert!(messages[0].contains(cause) && messages[0].contains("set aside"), "{messages:?}");
        assert_eq!(fs::read_to_string(set_aside(root.path(), name)).unwrap(), text);
        assert!(back.scene() == work.scene() || set_aside(root.path(), "knight-1.json").exists());
    }
}

#[test]
fn replaced_work_and_another_windows_can_be_opened_again() {
    let root = tempfile::tempdir().unwrap();
    let [(mut first, mut work, _), (mut second, mut other, _)] =
        [(); 2].map(|()| launch(root.path()));
    draw_wall(&mut work, Slot::Grid, 1);
    draw_wall(&mut other, Slot::Grid, 2);
    let replaced = work.scene().clone();
    work.open(Slot::Grid, "example", EXAMPLES[0].scene(), Origin::default());
    first.keep(work.take_snapshot()).unwrap();
    second.keep(other.take_snapshot()).unwrap();

    let read = |(path, _): (PathBuf, _)| {
        formats::read(&path, &Default::default(), &Default::default()).unwrap().scene
    };
    let earlier: Vec<_> = first.earlier_work().into_iter().map(read).collect();
    assert!(earlier.len() == 2 && earlier.contains(&replaced) && earlier.contains(other.scene()));
    work.undo().unwrap();
    assert_eq!(*work.scene(), replaced);
}

/// A folder whose grid has an unsaved wall, and that grid.
fn folder_with_work() -> (tempfile::TempDir, Scene) {
    let root = tempfile::tempdir().unwrap();
    let (mut store, mut work, _) = launch(root.path());
    draw_wall(&mut work, Slot::Grid, 3);
    store.keep(work.take_snapshot()).unwrap();
    (root, work.scene().clone())
}

#[test]
fn scenes_outlast_the_loss_of_their_manifest() {
    let (root, scene) = folder_with_work();
    fs::remove_file(root.path().join("window-1/workspace.json")).unwrap();
    for _ in 0..2 {
        let (mut store, mut work, _) = launch(root.path());
        assert_eq!(*work.document_in(Slot::Grid).scene(), scene);
        draw_wall(&mut work, Slot::Knight, 1);
        store.keep(work.take_snapshot()).unwrap();
    }
}

/// Root can write to a read-only folder, but nobody can create a file where a folder is.
#[test]
fn work_is_shown_where_not_even_the_lock_can_be_written() {
    let (root, scene) = folder_with_work();
    let lock = root.path().join("window-1/lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    assert_eq!(*launch(root.path()).1.scene(), scene);
}

#[test]
fn a_scene_that_ended_a_launch_is_kept_but_not_reopened() {
    let (root, scene) = folder_with_work();
    launch(root.path()).0.crash_marker().set(Slot::Grid);
    let (mut store, mut work, messages) = launch(root.path());
    assert!(*work.scene() != scene && messages[0].contains("stopped unexpectedly"), "{messages:?}");
    let kept = formats::read(&store.earlier_work()[0].0, &Default::default(), &Default::default());
    assert_eq!(kept.unwrap().scene, scene);
    store.keep(work.take_snapshot()).unwrap();
    drop(store);
    assert!(launch(root.path()).2.is_empty());
}

#[test]
fn the_saved_state_of_the_first_release_opens_whole() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/state/window-1");
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("window-1")).unwrap();
    for file in fs::read_dir(released).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), root.path().join("window-1").join(file.file_name())).unwrap();
    }

    let (_, work, messages) = launch(root.path());
    assert_eq!((messages.len(), work.active()), (0, Slot::Grid), "{messages:?}");
    assert_eq!(work.slot_for(Scenario::Roads), Slot::MediumRoads);
    assert_eq!((work.builder().name.as_str(), work.builder().balance), ("Zoë", 4321));
    assert_eq!(work.recent, [Path::new("maps/level.json")]);
    assert_eq!(work.preferences["scale"], 1.25);
    for (&slot, seed) in Slot::VARIANTS.iter().zip(1..) {
        let (document, name) = (work.document_in(slot), format!("Old {slot}"));
        assert_eq!((&document.origin().name, document.scene().seed), (&name, seed));
        assert_eq!(document.scene().map.size(), Size::of(6, 4));
        assert_eq!(document.is_unsaved(), slot == Slot::Grid);
    }
    let methods = Vec::from_iter(work.scene().methods().map(|method| method.title()));
    assert!(methods == ["A*", "Breadth-first"] && work.scene().map.walls()[Cell::new(3, 1)]);
    let rules = work.document_in(Slot::Mountains).scene().rules;
    assert_eq!((rules.corners, rules.sea_level), (Corners::Squeeze, Some(0.0)));
}
