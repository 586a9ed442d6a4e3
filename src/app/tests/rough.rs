//! Thousands of random actions, none of which may panic or leave a wrong answer.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use pathscope::Progress;
use pathscope::document::{EXAMPLES, Slot};
use pathscope::map::generate::{Obstacles, Random, random_cell, seeded};
use pathscope::map::{Cell, Size};
use pathscope::scenario::{Corners, CostModel, Graph, Moves, Recipe, Scene};
use pathscope::search::{Algorithm, Method};
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::rig::Rig;
use crate::app::action::{Action, Stop, Transport};
use crate::app::editing::{Material, Toolbox};
use crate::app::view::Views;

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
                (Some(any(rng, CostModel::VARIANTS)), any(rng, &[0.0, 400.0, 9000.0]))
        }
        4 => (scene.overlays.walker, scene.overlays.reach) = rng.random(),
        _ => scene.overlays.corridor = any(rng, &[None, Some(0.0), Some(5.0)]),
    }
    scene
}

fn action(rng: &mut Random, rig: &Rig) -> Action {
    let stop =
        any(rng, &[Stop::Start, Stop::Start, Stop::Goal, Stop::Goal, Stop::Via(0), Stop::Via(9)]);
    match rng.random_range(0..24) {
        0..2 => Action::Show(any(rng, Slot::VARIANTS)),
        2..5 => Action::Undo,
        5 => Action::Redo,
        6..10 => Action::Amend("rules", Box::new(amended(rng, rig.scene().clone()))),
        10..14 => Action::Place(stop, random_cell(rng, rig.scene().map.size())),
        14..16 => Action::Generate(recipe(rng, rig.work().active())),
        16 => Action::Example(rng.random_range(0..EXAMPLES.len())),
        17..20 => Action::Playback(Transport::Seek(rng.random_range(0..300))),
        20 => Action::AddBlocks(rng.random()),
        21 => Action::AddShapes(rng.random()),
        _ => any(rng, &[Action::Clear, Action::Build, Action::Board(4), Action::ResetEnds]),
    }
}

fn meddle(rng: &mut Random, rig: &mut Rig) {
    use Key::*;
    let room = rig.resource::<Views>().room;
    let on_map = room.lerp_inside(Vec2::new(rng.random(), rng.random()));
    match rng.random_range(0..40) {
        0..14 => {
            // Several in one frame, so that a switch can overtake a load.
            for _ in 0..rng.random_range(1..3) {
                let action = action(rng, rig);
                rig.app.world_mut().write_message(action);
            }
            rig.idle(1);
        }
        14..22 => rig.frame(vec![Event::PointerMoved(on_map)]),
        22..29 => rig.button(
            on_map,
            any(rng, &[PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary]),
            rng.random(),
        ),
        29..36 => {
            let keys = [
                Space, End, Home, Comma, Period, J, F, Plus, Minus, D, N, ArrowLeft, ArrowDown, S,
                G, V, W, Escape, B, L, M, K, E, H, T, Q,
            ];
            rig.press(Modifiers::NONE, any(rng, &keys));
        }
        36 => rig.resource::<Toolbox>().material = any(rng, &[Material::Wall, Material::Own]),
        37 => {
            rig.size = Vec2::from(any(
                rng,
                &[[0.0, 0.0], [30.0, 900.0], [800.0, 600.0], [1400.0, 900.0], [1400.0, 900.0]],
            ))
        }
        _ => {
            // Below the menus, whose items open the file dialog.
            let at = Pos2::new(rng.random_range(0.0..250.0), rng.random_range(50.0..900.0));
            [true, false]
                .into_iter()
                .for_each(|pressed| rig.button(at, PointerButton::Primary, pressed));
        }
    }
}

#[test]
fn after_any_actions_tiles_equal_the_map_and_answers_equal_a_fresh_solve() {
    let (mut rig, mut rng, mut routes) = (Rig::launch(None), seeded(8), 0);
    for &slot in Slot::VARIANTS {
        rig.act(Action::Show(slot));
        rig.act(Action::Generate(recipe(&mut rng, slot)));
    }
    for _ in 0..300 {
        (0..20).for_each(|_| meddle(&mut rng, &mut rig));
        rig.frame(vec![Event::WindowFocused(false)]);
        rig.finish();
        rig.wait(|rig| !rig.solution().is_preview);
        rig.check_tiles();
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

#[test]
fn no_two_systems_are_in_an_ambiguous_order() {
    let mut app = bevy::prelude::App::new();
    app.add_plugins(crate::app::plugin);
    let initialized = app.world_mut().schedule_scope(crate::app::Frame, |world, schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        });
        schedule
            .initialize(world)
            .map(drop)
            .map_err(|error| error.to_string(schedule.graph(), world))
    });
    assert_eq!(initialized, Ok(()));
}
