//! The terrain brush, and drawing on the relief.

use crate::map::{Cell, Layer, Size};
use crate::scenario::{Scenario, Scene};
use bevy::prelude::MouseButton;
use egui::{Key, Modifiers};

use super::rig::{Rig, blank};
use crate::app::editing::Toolbox;
use crate::app::ends::{End, PlaceEnd};
use crate::app::view::{Orbit, Sceneries};

/// Ground that rises a metre a cell to the east, from 500 m, with one cell of no data.
fn slope() -> Rig {
    let scene = blank(Scenario::Mountains, 60, 40);
    let height =
        |cell: Cell| if cell == Cell::new(30, 22) { f32::NAN } else { 500.0 + cell.x as f32 };
    let map = scene.map.clone().with_elevation(Layer::from_fn(Size::of(60, 40), height));
    let mut rig = Rig::showing(Scene { map, ..scene });
    let toolbox = rig.resource::<Toolbox>();
    (toolbox.terrain_width, toolbox.height) = (12, 100.0);
    rig
}

fn height(rig: &Rig, x: u32, y: u32) -> f32 {
    rig.scene().map.tile(Cell::new(x, y)).elevation
}

#[test]
fn a_stroke_raises_a_smooth_ridge_once_however_it_lingers_and_is_undone_whole() {
    let mut rig = slope();
    let before = rig.scene().clone();
    rig.click("Raise");
    rig.drag(&[(20, 20), (40, 20), (25, 20), (40, 20)]);
    let across = [20, 23, 26].map(|y| height(&rig, 35, y).round());
    assert_eq!(across, [535.0 + 100.0, 535.0 + 50.0, 535.0]);
    assert!(height(&rig, 30, 22).is_nan());
    let sceneries = rig.app.world().resource::<Sceneries>();
    assert_eq!(
        sceneries.backdrop(rig.work()).unwrap().land_range().map(|land| land.1.floor()),
        Some(640.0)
    );

    rig.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((rig.check_tiles(), rig.scene()), (60 * 40, &before));
}

#[test]
fn lowering_and_the_right_button_are_the_opposite_of_raising() {
    let mut rig = slope();
    rig.click("Lower");
    rig.drag(&[(10, 10)]);
    rig.drag_with(MouseButton::Right, &[(40, 10)]);
    assert_eq!([height(&rig, 10, 10), height(&rig, 40, 10)], [510.0 - 100.0, 540.0 + 100.0]);
}

#[test]
fn levelling_spreads_the_height_at_which_it_began() {
    let mut rig = slope();
    rig.click("Level");
    rig.drag(&[(10, 10), (40, 10)]);
    assert!((10..=40).all(|x| [8, 10, 12].iter().all(|&y| height(&rig, x, y) == 510.0)));
    assert_eq!(height(&rig, 40, 17), 540.0);

    rig.keys(&[Key::M]);
    rig.drag(&[(50, 30), (45, 35)]);
    assert_eq!([height(&rig, 45, 35), height(&rig, 44, 35)], [550.0, 544.0]);
}

#[test]
fn the_relief_turns_at_first_and_takes_walls_and_terrain_from_a_chosen_tool() {
    let mut rig = slope();
    rig.keys(&[Key::D]);
    rig.drag(&[(20, 20), (25, 20)]);
    assert!(*rig.resource::<Orbit>() != Orbit::default() && rig.walls().is_empty());

    rig.keys(&[Key::B]);
    rig.drag(&[(20, 10), (23, 10)]);
    assert_eq!(rig.walls(), Vec::from_iter((20..=23).map(|x| Cell::new(x, 10))));
    rig.click("Raise");
    rig.drag(&[(45, 30)]);
    assert_eq!(height(&rig, 45, 30), 645.0);

    rig.act(PlaceEnd(End::Start, Cell::new(30, 15)));
    rig.drag(&[(30, 15), (25, 30)]);
    assert_eq!(rig.scene().start, Some(Cell::new(25, 30)));
}
