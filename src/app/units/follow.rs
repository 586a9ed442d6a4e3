//! Keeps the plugin's grid, and what its units are asked to do, the same as the open scene.

use bevy::prelude::*;

use super::{Leader, Muster, UnitSettings, Walker};
use crate::app::workspace::Work;
use crate::document::Version;
use crate::map::Cell;
use crate::plugin::*;
use crate::scenario::Scenario;

/// Another scene has no use for this one's units. The grid exists only while something needs it.
pub fn follow_map(
    mut commands: Commands,
    (work, settings): (Res<Work>, Res<UnitSettings>),
    musters: Res<Messages<Muster>>,
    grid: Option<Single<(Entity, &mut NavGrid)>>,
    units: Query<Entity, With<WalkSpeed>>,
    mut followed: Local<Option<(Version, Version)>>,
) {
    let (document, scene) = (work.document(), work.scene());
    let before = followed.replace((document.lineage(), document.version()));
    let is_same_scene = before.is_some_and(|(lineage, _)| lineage == document.lineage());
    let is_grid = scene.scenario == Scenario::Grid;
    if !is_same_scene || !is_grid {
        units.iter().for_each(|unit| commands.entity(unit).despawn());
    }
    let is_needed = is_grid && (settings.shows_flow || !units.is_empty() || !musters.is_empty());
    let new = || NavGrid::new(scene.map.clone()).with_rules(scene.rules);
    match grid.map(Single::into_inner) {
        None if is_needed => _ = commands.spawn(new()),
        Some((entity, _)) if !is_needed => commands.entity(entity).despawn(),
        Some((_, mut grid)) if !is_same_scene || grid.rules() != scene.rules => *grid = new(),
        Some((_, mut grid)) if before != *followed => grid.set_map(scene.map.clone()),
        _ => {}
    }
}

/// Walkers and the flow lead to the goal, and the leader is carried along with the start.
pub fn follow_ends(
    mut commands: Commands,
    work: Res<Work>,
    walkers: Query<(Entity, Option<&Destination>), With<Walker>>,
    leaders: Query<&mut GridPosition, With<Leader>>,
    mut start: Local<Option<Cell>>,
) {
    let scene = work.scene();
    let wanted = scene.goal.map(|cell| Destination { cell, method: scene.method });
    for (walker, destination) in walkers {
        set_or_remove::<_, Destination>(commands.entity(walker), destination, wanted);
    }
    if std::mem::replace(&mut *start, scene.start) != scene.start
        && let Some(start) = scene.start
    {
        leaders.into_iter().for_each(|mut position| *position = start.into());
    }
}

/// The entity that the crowd follows. It has a goal while the field is wanted.
#[derive(Component)]
pub struct CrowdGoal;

type Goal<'a> = (Entity, Option<&'a FlowGoal>, &'a mut UnitSize);

pub fn follow_settings(
    mut commands: Commands,
    (work, settings): (Res<Work>, Res<UnitSettings>),
    speeds: Query<&mut WalkSpeed>,
    walkers: Query<(Entity, Option<&Vision>, &mut UnitSize), With<Walker>>,
    goal: Single<Goal<'static>, (With<CrowdGoal>, Without<Walker>)>,
    crowd: Query<(), With<Follows>>,
) {
    let scene = work.scene();
    let speed = WalkSpeed(if settings.is_paused { 0.0 } else { settings.speed });
    speeds.into_iter().for_each(|mut own| _ = own.set_if_neq(speed));

    let (size, wanted) =
        (UnitSize(scene.rules.unit_size), settings.vision.map(|it| Vision(it as f32)));
    for (walker, vision, mut own_size) in walkers {
        own_size.set_if_neq(size);
        set_or_remove::<_, (Vision, Belief)>(commands.entity(walker), vision, wanted);
    }

    let (entity, goal, mut own_size) = goal.into_inner();
    own_size.set_if_neq(size);
    let has_flow = scene.scenario == Scenario::Grid && (settings.shows_flow || !crowd.is_empty());
    let wanted = scene.goal.filter(|_| has_flow).map(FlowGoal);
    set_or_remove::<_, (FlowGoal, Flow)>(commands.entity(entity), goal, wanted);
}

/// Leaves a component that is right untouched, since a change would start a search.
fn set_or_remove<C: Component + PartialEq, Removed: Bundle>(
    mut entity: EntityCommands,
    current: Option<&C>,
    wanted: Option<C>,
) {
    match wanted {
        _ if current == wanted.as_ref() => {}
        Some(wanted) => _ = entity.insert(wanted),
        None => _ = entity.remove::<Removed>(),
    }
}
