//! Puts units on the map, and takes them off.

use bevy::prelude::*;
use rand::seq::IteratorRandom;

use super::follow::CrowdGoal;
use super::{Leader, UnitSettings, Walker};
use crate::app::search::Transport;
use crate::app::ui::Notices;
use crate::app::workspace::Work;
use crate::map::Cell;
use crate::map::generate::{Random, seeded};
use crate::number::count;
use crate::plugin::*;
use crate::scenario::Scene;

pub const MOST_UNITS: usize = 10_000;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Muster {
    /// A new leader, at the start.
    One,
    /// Ten more walkers, anywhere.
    Squad,
    /// A crowd in place of the last.
    Crowd,
    Dismiss,
}

pub fn muster(
    mut commands: Commands,
    mut orders: MessageReader<Muster>,
    (work, mut settings, mut notices): (Res<Work>, ResMut<UnitSettings>, ResMut<Notices>),
    units: Query<(Entity, Has<Leader>, Has<Follows>), With<WalkSpeed>>,
    goal: Single<Entity, With<CrowdGoal>>,
    mut rng: Local<Option<Random>>,
) {
    let Some(&order) = orders.read().last() else { return };
    let (scene, rng) = (work.scene(), rng.get_or_insert_with(|| seeded(1)));
    for (unit, is_leader, is_in_crowd) in units {
        match order {
            Muster::One if is_leader => _ = commands.entity(unit).remove::<Leader>(),
            Muster::Crowd if is_in_crowd => commands.entity(unit).despawn(),
            Muster::Dismiss => commands.entity(unit).despawn(),
            _ => {}
        }
    }
    let walker = |cell: Cell| (Walker, GridPosition::from(cell), WalkSpeed(0.0), UnitSize(1));
    match order {
        Muster::One => {
            commands.spawn_batch(Vec::from_iter(scene.start.map(|it| (Leader, walker(it)))))
        }
        Muster::Squad => {
            commands.spawn_batch(Vec::from_iter(places(scene, 10, rng).into_iter().map(walker)))
        }
        Muster::Crowd => {
            let (places, goal) = (places(scene, settings.crowd_size, rng), Follows(*goal));
            if places.len() < settings.crowd_size {
                notices.tell(format!(
                    "There is room for {} to move within reach of the goal.",
                    count(places.len())
                ));
            }
            commands
                .spawn_batch(places.into_iter().map(move |cell| (GridPosition::from(cell), goal)));
        }
        Muster::Dismiss => return,
    }
    settings.is_paused = false;
    // The search's own colours and route would hide theirs.
    commands.write_message(Transport::Seek(0));
}

/// Random places from which the goal can be reached, no two of which overlap.
fn places(scene: &Scene, wanted: usize, rng: &mut Random) -> Vec<Cell> {
    let Some((connectivity, goal)) = scene.connectivity().zip(scene.goal) else {
        return Vec::new();
    };
    let (side, reached) = (scene.rules.unit_size, connectivity.cells_where(goal, true));
    let is_place = |cell: &Cell| {
        cell.x.is_multiple_of(side) && cell.y.is_multiple_of(side) && reached.contains(*cell)
    };
    let all = || scene.map.size().cells().filter(is_place);
    // With every place taken, nobody could move.
    all().sample(rng, wanted.min(all().count().div_ceil(2)))
}
