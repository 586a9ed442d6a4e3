//! The import sheet, pasted text, several tiles, and files that change while they are open.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::MouseButton;
use bevy::window::FileDragAndDrop;

use super::rig::Rig;
use crate::app::editing::PaintCells;
use crate::app::ends::{End, PlaceEnd};
use crate::app::files::OpenFile;
use crate::app::tiles::Paint;
use crate::app::workspace::History;
use crate::document::Input;
use crate::map::Cell;
use crate::scenario::Scenario;

const CODES: &str = "0,1,0,2\n0,1,0,0\n0,0,0,0\n";

fn opening(folder: &Path, name: &str, text: &str) -> (Rig, PathBuf) {
    let (mut rig, path) = (Rig::launch(None), folder.join(name));
    fs::write(&path, text).unwrap();
    rig.act(OpenFile::at(path.clone()));
    (rig, path)
}

/// As an editor does, however coarse the disk's clock is.
fn save_again(path: &Path, text: &str) {
    let later = path.metadata().unwrap().modified().unwrap() + Duration::from_secs(5);
    fs::write(path, text).unwrap();
    File::options().write(true).open(path).unwrap().set_modified(later).unwrap();
}

/// Ticks the box of the sheet's row that has so many cells.
fn tick(rig: &mut Rig, cells: &str) {
    let (column, row) = (rig.place_of("Blocks").x, rig.place_of(cells).y);
    rig.stroke(MouseButton::Left, &[egui::pos2(column - 10.0, row)]);
}

#[test]
fn the_sheet_prices_each_value_and_a_file_can_be_read_another_way() {
    let folder = tempfile::tempdir().unwrap();
    let text = ["0,1,0,2\n", &"0,1,0,0\n".repeat(776)].concat();
    let (mut rig, _) = opening(folder.path(), "level.csv", &text);
    assert!(rig.shows("could be codes") && rig.scene().scenario == Scenario::Mountains);
    tick(&mut rig, "777");
    rig.click("Open this map");
    assert_eq!(rig.walls(), [Cell::new(3, 0)]);

    rig.act(PlaceEnd(End::Start, Cell::new(2, 1)));
    rig.click("Read another way…");
    rig.click("Costs");
    rig.click("Open this map");
    let scene = rig.scene();
    assert_eq!((scene.map.tile(Cell::new(3, 0)).weight, scene.start), (2.0, Some(Cell::new(2, 1))));
}

#[test]
fn pasted_text_opens_and_tiles_that_are_dropped_together_are_one_map() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), Rig::launch(None));
    rig.act(OpenFile::of(Input::Pasted("S#G\n...".into())));
    assert_eq!(rig.finish().unwrap().moves(), 4);

    for west in [500_060, 500_000] {
        let path_buf = folder.path().join(format!("{west}.asc"));
        let header = format!("ncols 2\nnrows 1\nxllcorner {west}\nyllcorner 4e6\ncellsize 30\n");
        fs::write(&path_buf, header + "70 80\n").unwrap();
        rig.send(FileDragAndDrop::DroppedFile { window: rig.window, path_buf });
    }
    rig.settle();
    assert_eq!(*rig.scene().map.elevation().unwrap().values(), [70.0, 80.0, 70.0, 80.0]);
}

#[test]
fn a_saved_file_is_read_again_with_its_reading_and_ends() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) = opening(folder.path(), "level.csv", CODES);
    rig.click("Swap walls and floor");
    rig.click("Open this map");
    rig.act(PlaceEnd(End::Start, Cell::new(1, 0)));
    assert_eq!(rig.walls().len(), 9);

    save_again(&path, &CODES.replace("0,0,0,0", "1,1,1,1"));
    rig.wait(|rig| rig.walls().len() == 5);
    assert_eq!(rig.scene().start, Some(Cell::new(1, 0)));

    save_again(&path, "0,1,five\n");
    rig.wait(|rig| rig.notices().contains("five"));
    save_again(&path, &CODES.replace('2', "7"));
    rig.wait(|rig| rig.shows("Open this map"));
    assert_eq!(rig.walls().len(), 5);
}

#[test]
fn edits_are_never_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, path) = opening(folder.path(), "maze.txt", "S..\n..G\n");
    let [drawn, saved] = [Cell::new(1, 0), Cell::new(1, 1)];
    rig.act(PaintCells(Paint::Wall(true), vec![drawn]));
    for (answer, walls) in [("Keep my edits", drawn), ("Reload", saved)] {
        save_again(&path, "..S\n.#G\n");
        rig.wait(|rig| rig.shows("maze.txt has changed"));
        rig.settle();
        rig.click(answer);
        assert_eq!(rig.walls(), [walls]);
    }
    assert_eq!(rig.scene().start, Some(Cell::new(2, 0)));
    rig.act(History::Undo);
    assert_eq!(rig.walls(), [drawn]);
}
