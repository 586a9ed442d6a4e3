//! Crowds that follow a flow field.

use rand::RngExt;

use super::*;
use crate::map::generate::{random_cell, seeded};

impl Game {
    /// A frame in which the field is up to date.
    fn settled_frame(&mut self, goal: Entity) {
        self.frames(1);
        while self.get::<Flow>(goal).is_pending() {
            std::thread::sleep(Duration::from_micros(200));
            self.frames(1);
        }
    }
}

#[test]
fn a_crowd_keeps_apart_and_out_of_walls_and_follows_edits() {
    for (seed, side) in [(1, 1), (2, 1), (3, 2)] {
        let (mut rng, mut game) = (seeded(seed), Game::open(40, 24));
        let goal = game.spawn((FlowGoal(Cell::new(36, 12)), UnitSize(side)));
        let barrier = game.spawn(wall([20, 4], [20, 23]));
        let crowd = Vec::from_iter(Size::of(8 / side, 12 / side).cells().map(|cell| {
            let speed = WalkSpeed(rng.random_range(4.0..25.0));
            game.spawn((at(cell.x * side, cell.y * side + 9), Follows(goal), speed))
        }));
        for frame in 0..400 {
            if frame == 20 {
                game.insert(barrier, wall([20, 0], [20, 18]));
            } else if frame < 60 && frame % 3 == 0 {
                game.grid().set_wall(random_cell(&mut rng, Size::of(15, 24)), side == 1);
            }
            game.settled_frame(goal);
            let places = Vec::from_iter(crowd.iter().map(|&it| *game.get::<GridPosition>(it)));
            for (index, place) in places.iter().enumerate() {
                assert!(!game.is_wall(place.cell()), "seed {seed}, frame {frame}");
                let gap =
                    places[..index].iter().map(|it| it.0.distance(place.0)).fold(9.0, f32::min);
                assert!(gap > 0.7 * side as f32, "seed {seed}, frame {frame}: {gap}");
            }
        }
        assert!(crowd.iter().all(|&member| game.cell(member).x > 20), "seed {seed}");
        assert!(crowd.iter().any(|&member| game.cell(member) == Cell::new(36, 12)));
    }
}

#[test]
fn a_goal_in_a_wall_has_no_field_and_says_why() {
    let mut game = Game::open(5, 5);
    let goal = game.spawn(FlowGoal(Cell::new(2, 2)));
    game.spawn(Obstacle::at(Cell::new(2, 2)));
    game.settled_frame(goal);
    assert!(game.get::<Flow>(goal).error().unwrap().to_string().contains("2,2 is a wall"));
    game.insert(goal, FlowGoal(Cell::new(0, 0)));
    game.settled_frame(goal);
    let cost = game.get::<Flow>(goal).field().unwrap().cost(Cell::new(1, 1));
    assert!((cost - 2_f64.sqrt()).abs() < 1e-6);
}
