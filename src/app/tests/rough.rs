//! Thousands of random actions, none of which may panic or leave a wrong answer.

use crate::Progress;
use crate::document::{EXAMPLES, Slot};
use crate::map::generate::{Obstacles, Random, random_cell, seeded};
use crate::map::{Cell, Size};
use crate::scenario::{Corners, CostModel, Graph, Moves, Recipe, Scene};
use crate::search::{Algorithm, Method};
use bevy::prelude::MouseButton;
use egui::{Key, Modifiers, Pos2, Vec2};
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::rig::Rig;
use crate::app::editing::{AddObstacles, BuildRoad, ClearMap, Material, Toolbox};
use crate::app::ends::{End, PlaceEnd, ResetEnds};
use crate::app::files::Generate;
use crate::app::search::Transport;
use crate::app::view::MapArea;
use crate::app::workspace::{Amend, History, Show};

fn any<T: Clone>(rng: &mut Random, options: &[T]) -> T {
    options.choose(rng).unwrap().clone()
}

fn recipe(rng: &mut Random, slot: Slot) -> Recipe {
    let [width, height] = [(); 2].map(|()| any(rng, &[1, 1, 2, 3, 8, 20, 45]));
    Recipe {
        scenario: slot.scenario(),
        size: Size::of(width, height),
        seed: rng.random(),
        obstacles: any(rng, Obstacles::VARIANTS),
    }
}

fn amended(rng: &mut Random, mut scene: Scene) -> Scene {
    let method = |rng: &mut Random| Method::from(any(rng, Algorithm::VARIANTS));
    match rng.random_range(0..6) {
        0 => scene.method = method(rng),
        1 => scene.rivals = (0..rng.random_range(0..4)).map(|_| method(rng)).collect(),
        2 => {
            (scene.rules.moves, scene.rules.corners) =
                (any(rng, Moves::VARIANTS), any(rng, Corners::VARIANTS))
        }
        3 => {
            (scene.rules.cost, scene.rules.sea_level) =
                (Some(any(rng, CostModel::VARIANTS)), any(rng, &[None, Some(400.0), Some(9000.0)]))
        }
        4 => (scene.overlays.walker, scene.overlays.reach) = rng.random(),
        _ => scene.overlays.corridor = any(rng, &[None, Some(0.0), Some(5.0)]),
    }
    scene
}

fn send_any(rng: &mut Random, rig: &mut Rig) {
    let end = any(rng, &[End::Start, End::Start, End::Goal, End::Goal, End::Via(0), End::Via(9)]);
    match rng.random_range(0..26) {
        0..2 => rig.send(Show::Slot(any(rng, Slot::VARIANTS))),
        2..5 => rig.send(History::Undo),
        5 => rig.send(History::Redo),
        6..10 => rig.send(Amend { label: "rules", scene: amended(rng, rig.scene().clone()) }),
        10..14 => rig.send(PlaceEnd(end, random_cell(rng, rig.scene().map.size()))),
        14..16 => rig.send(Generate(recipe(rng, rig.work().active()))),
        16 => rig.send(Show::Example(rng.random_range(0..EXAMPLES.len()))),
        17..20 => rig.send(Transport::Seek(rng.random_range(0..300))),
        20 => rig.send(AddObstacles::Blocks(rng.random())),
        21 => rig.send(AddObstacles::Shapes(rng.random())),
        22 => rig.send(ClearMap),
        23 => rig.send(BuildRoad),
        24 => rig.send(Show::Board(4)),
        _ => rig.send(ResetEnds),
    }
}

fn meddle(rng: &mut Random, rig: &mut Rig) {
    use Key::*;
    let room = rig.resource::<MapArea>().0;
    let on_map = room.lerp_inside(Vec2::new(rng.random(), rng.random()));
    match rng.random_range(0..40) {
        0..14 => {
            // Several in one frame, so that a switch can overtake a load.
            for _ in 0..rng.random_range(1..3) {
                send_any(rng, rig);
            }
            rig.idle(1);
        }
        14..22 => rig.point(on_map),
        22..29 => {
            rig.point(on_map);
            let button = any(rng, &[MouseButton::Left, MouseButton::Left, MouseButton::Right]);
            rig.button(button, rng.random());
        }
        29..36 => {
            let keys = [
                Space, End, Home, Comma, Period, J, F, Plus, Minus, D, N, ArrowLeft, ArrowDown, S,
                G, V, W, Escape, B, L, M, K, E, H, T, Q,
            ];
            rig.press(Modifiers::NONE, any(rng, &keys));
        }
        36 => {
            let offered = Material::offered_by(rig.scene().scenario);
            rig.resource::<Toolbox>().material = any(rng, &offered);
        }
        37 => {
            let sizes =
                [(0.0, 0.0), (30.0, 900.0), (800.0, 600.0), (1400.0, 900.0), (1400.0, 900.0)];
            let (width, height) = any(rng, &sizes);
            rig.resize(width, height);
        }
        _ => {
            // Below the menus, whose items open the file dialog.
            let at = Pos2::new(rng.random_range(0.0..250.0), rng.random_range(50.0..900.0));
            rig.point(at);
            rig.button(MouseButton::Left, true);
            rig.button(MouseButton::Left, false);
        }
    }
}

#[test]
fn after_any_actions_tiles_equal_the_map_and_answers_equal_a_fresh_solve() {
    let (mut rig, mut rng, mut routes) = (Rig::launch(None), seeded(8), 0);
    for &slot in Slot::VARIANTS {
        rig.act(Show::Slot(slot));
        rig.act(Generate(recipe(&mut rng, slot)));
    }
    for _ in 0..300 {
        (0..20).for_each(|_| meddle(&mut rng, &mut rig));
        rig.lose_focus();
        rig.finish();
        rig.wait(|rig| !rig.solution().is_preview);
        let area = rig.scene().map.size().area();
        rig.wait(|rig| rig.tile_count() == area);
        assert_eq!(rig.check_tiles(), area);
        let scene = rig.scene();
        let (graph, stops): (_, Vec<Cell>) = (Graph::new(scene).unwrap(), scene.stops().collect());
        for run in &rig.solution().runs {
            let fresh = graph.journey(&stops, run.method, &Progress::default());
            assert_eq!(run.route(), fresh.ok().and_then(|journey| journey.whole.route).as_ref());
            routes += usize::from(run.route().is_some());
        }
    }
    assert!(routes > 100, "only {routes} routes were checked");
}
