//! Units that ask for routes, and walk them.

use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use rand::RngExt;

use super::*;
use crate::map::Layer;
use crate::map::generate::{random_cell, seeded};
use crate::search::Algorithm;

#[test]
fn a_route_is_found_again_only_when_an_edit_breaks_it() {
    let mut game = Game::open(20, 20);
    let unit = game.spawn((at(0, 0), to(9, 0)));
    let cost = |game: &mut Game| {
        game.frames(1);
        game.get::<Plan>(unit).route().map(|route| route.cost)
    };
    assert_eq!(cost(&mut game), Some(9.0));

    let changed =
        |game: &Game| game.app.world().entity(unit).get_ref::<Plan>().unwrap().last_changed();
    let found = changed(&game);
    game.spawn(wall([5, 5], [9, 9]));
    assert_eq!((cost(&mut game), changed(&game)), (Some(9.0), found));

    let [one, other] = [(); 2].map(|()| game.spawn(wall([3, 0], [3, 99])));
    assert_eq!((cost(&mut game), game.get(unit)), (None, &Plan::NoPath(NoPath::ShutIn)));
    game.app.world_mut().despawn(one);
    assert_eq!(cost(&mut game), None);
    game.insert(other, Obstacle::at(Cell::new(3, 0)));
    assert_eq!(cost(&mut game), Some(7.0 + 2.0 * 2_f64.sqrt()));

    game.app.world_mut().entity_mut(unit).remove::<Destination>();
    game.frames(1);
    assert!(game.app.world().get::<Plan>(unit).is_none());
}

#[test]
fn units_of_every_kind_keep_out_of_walls_that_come_and_go_and_then_arrive() {
    for seed in 0..30 {
        let (mut rng, size) = (seeded(seed), Size::of(24, 18));
        let mut game =
            Game::on(Map::new(size).with_walls(Layer::from_fn(size, |_| rng.random_bool(0.1))));
        game.app.insert_resource(SearchBudget([Duration::ZERO, Duration::MAX][seed as usize % 2]));
        let units = [0, 1, 2, 3, 4, 5].map(|kind| {
            let goal = Destination::new(random_cell(&mut rng, Size::of(23, 17)));
            let start = GridPosition::from(random_cell(&mut rng, Size::of(23, 17)));
            let unit = game.spawn((start, goal, WalkSpeed(rng.random_range(1.0..30.0))));
            match kind {
                1 => game.insert(unit, goal.smoothed()),
                2 => game.insert(unit, Destination { method: Algorithm::Theta.into(), ..goal }),
                3 | 4 => game.insert(unit, Vision(rng.random_range(0.0..6.0))),
                5 => game.insert(unit, UnitSize(2)),
                _ => {}
            }
            unit
        });
        for _ in 0..60 {
            let cell = random_cell(&mut rng, size);
            game.grid().set_wall(cell, rng.random_bool(0.6));
            let was_free = units.map(|unit| !game.is_wall(game.cell(unit)));
            game.frames(1);
            for (unit, was_free) in units.into_iter().zip(was_free) {
                assert!(!was_free || !game.is_wall(game.cell(unit)), "seed {seed}");
            }
        }
        game.frames(1500);
        for unit in units {
            let (here, goal) = (game.cell(unit), game.get::<Destination>(unit).cell);
            let side = UnitSize::of(game.app.world().get(unit));
            let belief = game.app.world().get::<Belief>(unit).and_then(Belief::map);
            let grid = game.get::<NavGrid>(game.grid);
            let regions =
                grid.scene(belief.unwrap_or(grid.map()).clone(), side).connectivity().unwrap();
            match game.get::<Plan>(unit) {
                Plan::Arrived => assert_eq!(here, goal),
                Plan::NoPath(_) => assert!(!regions.joins(here, goal), "seed {seed}"),
                plan => panic!("seed {seed}: {plan:?}"),
            }
        }
    }
}

#[test]
fn a_unit_in_fog_learns_of_a_wall_only_when_it_is_near_and_says_when_it_is_shut_in() {
    let mut game = Game::open(40, 9);
    game.spawn(wall([20, 0], [20, 8]));
    let unit = game.spawn((at(0, 4), to(39, 4), Vision(3.0), WalkSpeed(10.0)));
    game.frames(5);
    assert_eq!(game.get::<Plan>(unit).route().unwrap().cost, 39.0);
    assert!(!game.get::<Belief>(unit).has_seen(Cell::new(20, 4)));

    game.frames(60);
    assert_eq!(game.get::<Plan>(unit), &Plan::NoPath(NoPath::ShutIn));
    assert!(
        game.cell(unit).x >= 17
            && game.get::<Belief>(unit).map().unwrap().walls()[Cell::new(20, 0)]
    );

    game.insert(unit, at(30, 4));
    game.frames(20);
    assert_eq!((game.get(unit), game.cell(unit)), (&Plan::Arrived, Cell::new(39, 4)));
}

#[test]
fn a_spent_budget_leaves_units_waiting_and_an_edit_meanwhile_is_not_missed() {
    let mut game = Game::open(120, 120);
    game.app.insert_resource(SearchBudget(Duration::ZERO));
    let slow = Destination { method: Algorithm::Dijkstra.into(), ..to(119, 0) };
    let units = [(); 3].map(|()| game.spawn((at(0, 0), slow)));
    game.frames(10);
    assert!(units.iter().all(|&unit| game.get::<Plan>(unit) == &Plan::Pending));
    game.grid().set_wall(Cell::new(3, 0), true);
    game.frames(400);
    assert!(units.iter().all(|&unit| game.get::<Plan>(unit).route().unwrap().cost > 119.0));
}

#[test]
fn a_destination_that_moves_in_every_frame_is_still_approached() {
    let mut game = Game::open(60, 9);
    let unit = game.spawn((at(0, 4), WalkSpeed(2.0)));
    for frame in 0..100 {
        game.insert(unit, to(59, frame % 9).smoothed());
        game.frames(1);
    }
    assert!(game.cell(unit).x >= 19);
}

#[test]
fn each_unit_is_on_its_own_grid_and_its_transform_is_at_its_middle() {
    let mut game = Game::open(5, 5);
    let ground = Transform::from_xyz(100.0, 0.0, 0.0)
        .with_rotation(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2))
        .with_scale(Vec3::splat(2.0));
    let cellar = game.spawn(NavGrid::new(Map::new(Size::of(9, 9))).with_transform(ground));
    let lost = game.spawn((at(0, 0), to(1, 1)));
    let above = Transform::from_xyz(0.0, 7.0, 0.0);
    let unit = game.spawn((at(0, 0), to(7, 3), UnitSize(2), WalkSpeed(9.0), OnGrid(cellar), above));
    game.frames(15);
    assert_eq!(game.get::<Plan>(lost), &Plan::NoPath(NoPath::NoGrid));
    assert!(game.get::<Transform>(unit).translation.abs_diff_eq(Vec3::new(116.0, 7.0, 8.0), 1e-3));
    let grid = game.get::<NavGrid>(cellar);
    assert_eq!(grid.cell_at(grid.centre_of(Cell::new(8, 2))), Some(Cell::new(8, 2)));
    assert_eq!(grid.cell_at(Vec3::new(99.0, 0.0, 1.0)), None);
}

#[test]
fn a_route_over_a_cell_that_becomes_dear_is_found_again() {
    let mut game = Game::open(9, 3);
    let unit = game.spawn((at(0, 1), to(8, 1)));
    let mud = Cell::new(4, 1);
    let crosses_mud = |game: &Game| game.get::<Plan>(unit).route().unwrap().cells.contains(&mud);
    game.frames(2);
    assert!(crosses_mud(&game));
    game.grid().set_weight(mud, 9.0);
    game.frames(2);
    assert!(!crosses_mud(&game));
}
