//! The frames of an `App` with 10,000 units and nothing else, at sixty a second. A wall is built in
//! every tenth.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use pathscope::map::generate::{random_cell, seeded};
use pathscope::plugin::*;

use crate::levels::Level;
use crate::{percentile, timed};

const UNITS: usize = 10_000;
const FRAMES: usize = 600;
const FRAME: Duration = Duration::from_micros(16_667);

pub fn print(levels: impl Iterator<Item = Level>) {
    println!("| Map | Units | Median frame, ms | 99th percentile, ms | Under way |");
    println!("|---|---|--:|--:|--:|");
    for level in levels {
        for (name, is_crowd) in [("One crowd", true), ("A route each", false)] {
            let (frames, moved) = run(&level, is_crowd);
            let [median, slow] = [50, 99].map(|percent| percentile(frames.clone(), percent));
            println!("| {} | {name} | {median:.2} | {slow:.2} | {moved} |", level.name);
        }
    }
}

/// Each frame's time, and how many units have left their first cell.
fn run(level: &Level, is_crowd: bool) -> (Vec<f64>, usize) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PathscopePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let (world, size, mut rng) = (app.world_mut(), level.scene.map.size(), seeded(2));
    let grid = world.spawn(NavGrid::new(level.scene.map.clone())).id();
    let goal = level.queries[0].1;
    let flow = is_crowd.then(|| world.spawn(FlowGoal(goal)).id());

    let (regions, mut taken) = (level.scene.connectivity().unwrap(), HashSet::new());
    let cells = std::iter::repeat_with(|| random_cell(&mut rng, size));
    let mut cells =
        cells.filter(|&cell| regions.joins(cell, goal) && cell != goal && taken.insert(cell));
    let mut units = Vec::new();
    for _ in 0..UNITS {
        let start = cells.next().unwrap();
        let mut unit =
            world.spawn((GridPosition::from(start), WalkSpeed(6.0), Transform::default()));
        match flow {
            Some(flow) => unit.insert(Follows(flow)),
            None => unit.insert(Destination::new(cells.next().unwrap())),
        };
        units.push((unit.id(), start));
    }

    // Every unit has its route before the timing begins.
    app.insert_resource(SearchBudget(Duration::MAX)).update();
    app.insert_resource(SearchBudget::default());

    let position = |app: &App, unit| *app.world().get::<GridPosition>(unit).unwrap();
    let mut frames = Vec::new();
    for frame in 0..FRAMES {
        if frame % 10 == 0 {
            app.world_mut().get_mut::<NavGrid>(grid).unwrap().set_wall(cells.next().unwrap(), true);
        }
        let began = Instant::now();
        frames.push(timed(|| app.update()).1);
        let mut places = HashMap::new();
        for own in units.iter().map(|&(unit, _)| position(&app, unit)) {
            assert!(!level.scene.map.walls()[own.cell()]);
            let other = places.insert(own.cell(), own).filter(|_| is_crowd);
            assert!(other.is_none_or(|other| other.0.distance(own.0) > 0.7), "two members touch");
        }
        std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
    }
    (frames, units.iter().filter(|&&(unit, start)| position(&app, unit).cell() != start).count())
}
