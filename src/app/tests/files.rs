//! Opening, saving, and coming back.

use std::fs;

use crate::document::{Export, Slot};
use crate::scenario::{Moves, Scenario, Scene};
use bevy::window::FileDragAndDrop;

use super::rig::{Rig, blank};
use crate::app::Launch;
use crate::app::editing::{AddObstacles, ClearMap};
use crate::app::files::{OpenFile, Output, WriteFile};
use crate::app::workspace::Show;

fn drop_file(rig: &mut Rig, path_buf: std::path::PathBuf) {
    rig.act(FileDragAndDrop::DroppedFile { window: rig.window, path_buf });
}

#[test]
fn a_dropped_file_opens_and_is_never_overwritten_and_a_bad_one_changes_nothing() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), Rig::launch(None));
    let [good, bad] = ["good.csv", "bad.csv"].map(|name| folder.path().join(name));
    fs::write(&good, "0,1,0\n0,0,0\n").unwrap();
    fs::write(&bad, "5,6,7\n5,six,7\n").unwrap();
    drop_file(&mut rig, good.clone());
    assert!(rig.shows("opened as grid") && rig.walls().len() == 1);

    let before = rig.scene().clone();
    drop_file(&mut rig, bad);
    assert!(["bad.csv", "line 2", "six"].iter().all(|part| rig.notices().contains(part)));
    rig.act(WriteFile(Output::Scene, good.clone()));
    assert!(rig.notices().contains("never overwritten") && *rig.scene() == before);
    assert_eq!(fs::read_to_string(good).unwrap(), "0,1,0\n0,0,0\n");
}

#[test]
fn a_grid_of_unknown_units_is_asked_about() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), Rig::launch(None));
    let path = folder.path().join("coarse.asc");
    fs::write(&path, "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\n1 2\n3 4\n")
        .unwrap();
    drop_file(&mut rig, path);
    rig.click("Metres");
    assert_eq!(rig.fact("Cell size"), "5 m");
}

#[test]
fn a_benchmark_lists_its_queries_with_the_published_length() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), Rig::launch(None));
    fs::write(folder.path().join("a.map"), "type octile\nheight 2\nwidth 4\nmap\n....\n....\n")
        .unwrap();
    let path = folder.path().join("a.map.scen");
    fs::write(&path, "version 1\n0 a.map 4 2 0 0 1 1 1.41421\n0 a.map 4 2 0 0 3 0 3\n").unwrap();
    drop_file(&mut rig, path);
    rig.click("0,0 to 1,1");
    assert_eq!((rig.fact("Published length"), rig.fact("Ours, which matches")), ("1.414", "1.414"));
}

#[test]
fn every_scenario_is_saved_and_exported() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), Rig::launch(None));
    for slot in [Slot::Grid, Slot::Mountains, Slot::Knight, Slot::MediumRoads] {
        let [scene, table, steps] =
            ["json", "csv", "steps"].map(|end| folder.path().join(format!("{slot}.{end}")));
        rig.act(Show::Slot(slot));
        rig.act(AddObstacles::Shapes(3));
        let (before, route) = (rig.scene().clone(), rig.finish().unwrap());
        rig.act(WriteFile(Output::Scene, scene.clone()));
        assert!(!rig.work().document().is_unsaved());
        rig.act(ClearMap);
        drop_file(&mut rig, scene);
        assert_eq!((rig.finish().as_ref(), rig.scene()), (Some(&route), &before));

        rig.act(WriteFile(Output::Export(Export::Csv), table.clone()));
        rig.act(WriteFile(Output::Expansions, steps.clone()));
        let rows = [table, steps].map(|path| fs::read_to_string(path).unwrap().lines().count() - 1);
        assert_eq!(rows, [route.cells.len(), rig.search().steps() as usize]);
    }
}

#[test]
fn the_command_line_is_obeyed_however_long_restoring_takes() {
    let mut rig = Rig::before_restoring();
    rig.resource::<Launch>().options.scenario = Some(Scenario::Knight);
    rig.idle(3);
    rig.restore(None);
    assert_eq!(rig.work().active(), Slot::Knight);
}

#[test]
fn a_scene_in_an_archive_is_read_again_with_its_own_rules() {
    let (mut rig, folder) = (Rig::launch(None), tempfile::tempdir().unwrap());
    let path = folder.path().join("room.json.gz");
    let write = |scene: &Scene| {
        let file = std::fs::File::create(&path).unwrap();
        let mut archive = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
        crate::formats::write_scene(&mut archive, scene).unwrap();
        archive.finish().unwrap();
    };
    let mut scene = blank(Scenario::Grid, 5, 4);
    write(&scene);
    rig.act(OpenFile::at(path.clone()));
    scene.rules.moves = Moves::Eight;
    write(&scene);
    rig.act(OpenFile::again(rig.work(), rig.work().active()).unwrap());
    assert_eq!(*rig.scene(), scene);
}
