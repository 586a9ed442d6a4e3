//! Undo and redo walk exactly through the states that there were.

use rand::RngExt;

use crate::document::{Origin, Slot, Workspace};
use crate::map::generate::{random_cell, seeded};
use crate::map::{Layer, Map, Place, Roads, Size, Tile};
use crate::scenario::{Recipe, Scenario, Scene};

#[test]
fn any_run_of_edits_undos_and_redos_matches_a_list_of_copies() {
    let (mut work, mut rng) = (Workspace::default(), seeded(1));
    work.activate(Slot::Grid);
    let (mut states, mut now) = (vec![work.scene().clone()], 0_usize);
    for _ in 0..1500 {
        let choice = rng.random_range(0..10);
        match choice {
            0..3 => now -= usize::from(work.undo().is_some()),
            3..5 => now += usize::from(work.redo().is_some()),
            5 => {
                let size = Size::of(rng.random_range(1..30), rng.random_range(1..30));
                let scene =
                    Recipe { size, seed: rng.random(), ..Recipe::new(Scenario::Grid) }.scene();
                work.open(Slot::Grid, "new map", scene, Origin::default());
            }
            _ => {
                for _ in 0..rng.random_range(1..4) {
                    work.document_mut().edit("walls", |scene| {
                        scene.seed = scene.seed.wrapping_add(1);
                        for _ in 0..1 << rng.random_range(0..10) {
                            let tile = Tile {
                                wall: rng.random(),
                                weight: rng.random_range(0.0..9.0),
                                ..Tile::default()
                            };
                            scene.map.set_tile(random_cell(&mut rng, scene.map.size()), tile);
                        }
                    });
                }
                work.document_mut().end_gesture();
            }
        }
        if choice >= 5 {
            now += 1;
            states.splice(now.., [work.scene().clone()]);
        }
        assert_eq!(*work.scene(), states[now]);
        assert_eq!(work.document().redo_label().is_some(), now + 1 < states.len());
    }
}

#[test]
fn only_hundreds_of_megabytes_of_history_make_it_forget() {
    let mut work = Workspace::default();
    for side in 2000..2030 {
        let scene = Scene::new(Scenario::Grid, Map::new(Size::of(side, 2000)));
        work.open(Slot::Grid, "new map", scene, Origin::default());
    }
    assert_eq!(std::iter::from_fn(|| work.undo()).count(), 2 + 256 / 16);
    assert_eq!(work.scene().map.size().width(), 2029 - 18);
}

#[test]
fn two_maps_differ_where_their_tiles_do_whichever_layers_they_have() {
    let mut rng = seeded(2);
    for _ in 0..60 {
        let size = Size::of(rng.random_range(1..150), rng.random_range(1..150));
        let heights = Layer::from_fn(size, |cell| if cell.x % 7 == 0 { f32::NAN } else { 0.0 });
        let mut maps = [(); 2].map(|()| Map::new(size).with_elevation(heights.clone()));
        for _ in 0..rng.random_range(0..12) {
            let mut tile = Tile::default();
            match rng.random_range(0..6) {
                5 => tile.elevation = 3.5,
                0 => tile.wall = true,
                1 => tile.weight = 0.5,
                2 => tile.capacity = 7,
                3 => tile.roads = Roads::EAST,
                _ => tile.place = Some(Place::Farm),
            }
            maps[rng.random_range(0..2)].set_tile(random_cell(&mut rng, size), tile);
        }
        let [a, b] = &maps;
        let unlike: Vec<_> = size.cells().filter(|&cell| a.tile(cell) != b.tile(cell)).collect();
        assert_eq!(a.differences(b, 20), Some(unlike));
    }
}
