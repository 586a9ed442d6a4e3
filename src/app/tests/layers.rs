//! Files that are dropped on terrain, painted friction, and several starts.

use std::path::Path;

use bevy::prelude::{Entity, MouseButton};
use bevy::window::FileDragAndDrop;

use super::rig::{Rig, blank};
use crate::app::editing::{Material, Tool, Toolbox};
use crate::app::ends::{End, PlaceEnd};
use crate::app::files::{ChangeLayer, OpenFile, Output, WriteFile};
use crate::app::workspace::{History, Work};
use crate::document::{Export, Input};
use crate::map::{Cell, Crs, Georeference, Layer, Unit};
use crate::scenario::{Scenario, Scene};

/// Nine columns and five rows of 100 m, level, at the equator, to be crossed from west to east.
fn plain() -> Rig {
    let mut scene = blank(Scenario::Mountains, 9, 5);
    scene.map = scene.map.clone().with_elevation(Layer::filled(scene.map.size(), 10.0));
    let (unit, crs) = (Unit::Length(1.0), Some(Crs::Epsg(32631)));
    scene.map.georeference = Some(Georeference {
        west: 5e5,
        north: 500.0,
        cell_width: 100.0,
        cell_height: 100.0,
        unit,
        crs,
    });
    Rig::showing(Scene { start: Some(Cell::new(0, 2)), goal: Some(Cell::new(8, 2)), ..scene })
}

fn drop_file(rig: &mut Rig, folder: &Path, name: &str, text: &str) {
    std::fs::write(folder.join(name), text).unwrap();
    rig.act(FileDragAndDrop::DroppedFile {
        window: Entity::PLACEHOLDER,
        path_buf: folder.join(name),
    });
    rig.idle(3);
    rig.settle();
}

fn press(rig: &mut Rig, name: &str) {
    rig.stroke(MouseButton::Left, &[rig.place_of(name)]);
    rig.idle(3);
    rig.settle();
}

fn cost(rig: &mut Rig) -> Option<f64> {
    rig.finish().map(|route| route.cost.round())
}

#[test]
fn dropped_land_cover_is_priced_painted_over_switched_off_and_undone() {
    let (mut rig, folder) = (plain(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("cover.prj"), "EPSG:32631").unwrap();
    let cover = "ncols 2\nnrows 1\nxllcorner 500000\nyllcorner 0\ncellsize 500\n10 30\n";
    drop_file(&mut rig, folder.path(), "cover.asc", cover);
    // The tools have a "Friction" too, and the dialog's is above its "Picture".
    let answer = egui::pos2(rig.place_of("Picture").x, rig.place_of("each cell's cost").y);
    rig.stroke(MouseButton::Left, &[answer]);
    rig.idle(3);
    rig.settle();
    assert!(rig.shows("Blocks") && cost(&mut rig) == Some(800.0));
    rig.act(ChangeLayer::Price(0, Some(3.0)));
    assert_eq!(cost(&mut rig), Some(1700.0));
    assert!(!rig.shows("painted"));

    let toolbox = rig.resource::<Toolbox>();
    (toolbox.tool, toolbox.material, toolbox.weight) = (Tool::Rectangle, Material::Friction, 2.0);
    let column = [rig.at(2, 0), rig.at(2, 4)];
    rig.stroke(MouseButton::Left, &column);
    rig.act(ChangeLayer::Price(0, Some(5.0)));
    assert_eq!(cost(&mut rig), Some(2300.0));
    assert!(rig.shows("painted") && !rig.shows("impassable"));
    let mut repriced = rig.scene().clone();
    // The price passes through that of the paint.
    repriced.price_class(0, Some(2.0));
    repriced.price_class(0, Some(5.0));
    assert_eq!(repriced, *rig.scene());
    rig.stroke(MouseButton::Right, &column);
    assert_eq!(cost(&mut rig), Some(2600.0));
    assert!(!rig.shows("painted"));
    rig.check_tiles();

    (0..5).for_each(|_| rig.act(History::Undo));
    assert_eq!((cost(&mut rig), &rig.scene().cover), (Some(800.0), &None));
}

#[test]
fn a_river_blocks_until_it_is_switched_off_and_a_track_is_priced() {
    let (mut rig, folder) = (plain(), tempfile::tempdir().unwrap());
    let river = r#"{"type": "LineString", "coordinates": [[3.004, -1], [3.004, 1]]}"#;
    drop_file(&mut rig, folder.path(), "river.geojson", river);
    press(&mut rig, "Barriers");
    assert_eq!(cost(&mut rig), None);
    press(&mut rig, "Barriers");
    assert_eq!(cost(&mut rig), Some(800.0));

    let walk = r#"<gpx><trk><name>Ours</name><trkseg>
        <trkpt lat="0.002" lon="3.0005"/><trkpt lat="0.002" lon="3.003"/></trkseg></trk></gpx>"#;
    drop_file(&mut rig, folder.path(), "walk.gpx", walk);
    assert!(rig.shows("Ours") && rig.shows("300 for 300 m"));
    rig.act(WriteFile(Output::Export(Export::Gpx), folder.path().join("walk.gpx")));
    assert!(rig.notices().contains("never overwritten"), "{}", rig.notices());
    assert_eq!(std::fs::read_to_string(folder.path().join("walk.gpx")).unwrap(), walk);
    drop_file(&mut rig, folder.path(), "far.gpx", &walk.replace("3.00", "4.00"));
    assert!(rig.notices().contains("far.gpx: it does not overlap"), "{}", rig.notices());
}

#[test]
fn the_route_is_from_the_nearest_start_and_each_has_its_catchment() {
    let mut rig = plain();
    rig.act(PlaceEnd(End::OtherStart(0), Cell::new(5, 2)));
    assert_eq!(cost(&mut rig), Some(300.0));
    let catchments = rig.solution().studies.as_ref().unwrap().catchments.as_ref().unwrap();
    assert_eq!(catchments.row(2), [1, 1, 1, 2, 2, 2, 2, 2, 2]);
}

#[test]
fn a_dropped_table_of_points_gives_named_starts() {
    let (mut rig, folder) = (plain(), tempfile::tempdir().unwrap());
    drop_file(&mut rig, folder.path(), "huts.csv", "name,column,row\nWest,1,2\nEast,6,2\n");
    // The tools have a "Starts" too.
    let answer = egui::pos2(rig.place_of("Another map").x, rig.place_of("share out the map").y);
    rig.stroke(MouseButton::Left, &[answer]);
    rig.idle(3);
    rig.settle();
    assert_eq!(cost(&mut rig), Some(200.0));
    assert_eq!(rig.scene().name_of(Cell::new(6, 2)), Some("East"));
}

#[test]
fn a_map_that_is_read_again_keeps_its_ends_and_layers_although_it_was_saved() {
    let (mut rig, folder) = (plain(), tempfile::tempdir().unwrap());
    let path = folder.path().join("ground.asc");
    let grid =
        "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n1.5 2.5 3.5\n4.5 5.5 6.5\n";
    std::fs::write(&path, grid).unwrap();
    rig.act(OpenFile::at(path.clone()));
    rig.act(PlaceEnd(End::Start, Cell::new(1, 1)));
    rig.resource::<Work>().document_mut().edit("layer", |scene| {
        scene.map = scene.map.clone().with_trails(Layer::filled(scene.map.size(), true));
    });
    rig.act(WriteFile(Output::Scene, folder.path().join("saved.json")));

    let (before, reopens) = (rig.scene().clone(), Some(rig.work().active()));
    rig.act(OpenFile { reopens, ..OpenFile::of(Input::Files(vec![path])) });
    assert!(rig.notices().contains("Read ground.asc again"), "{}", rig.notices());
    assert_eq!((rig.scene(), before.map.size().area()), (&before, 6));
}
