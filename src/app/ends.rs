//! The start, the goal and the stops between them are entities.
//!
//! Any system may spawn, move or despawn one, and that edits the open scene.

use crate::map::Cell;
use crate::scenario::Scene;
use bevy::prelude::*;

use crate::app::schedule::AppSystems;
use crate::app::search::Searches;
use crate::app::tiles::{CommitTiles, FollowTiles};
use crate::app::ui::Notices;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.init_resource::<AgreedEnds>()
        .add_message::<PlaceEnd>()
        .add_message::<ResetEnds>()
        .add_systems(Update, (reset, place).chain().in_set(EndSystems).in_set(AppSystems::Edit))
        .add_systems(Update, commit.in_set(AppSystems::Commit).after(CommitTiles))
        .add_systems(Update, follow_scene.in_set(AppSystems::Follow).after(FollowTiles));
}

/// The systems that place and reset ends.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EndSystems;

/// They sort in the order in which a route visits them.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Start,
    /// By its place among the other starts.
    OtherStart(usize),
    /// By its place among the stops.
    Via(usize),
    Goal,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub struct OnCell(pub Cell);

/// Puts an end on a cell, unless that is blocked.
#[derive(Message)]
pub struct PlaceEnd(pub End, pub Cell);

/// Removes every end.
#[derive(Message)]
pub struct ResetEnds;

/// The ends as the entities and the scene last agreed on them. Entities that differ have been edited.
#[derive(Resource, Default)]
struct AgreedEnds(Vec<(End, Cell)>);

fn ends_of(scene: &Scene) -> Vec<(End, Cell)> {
    let start = scene.start.map(|cell| (End::Start, cell));
    let via = scene.via.iter().enumerate().map(|(index, &cell)| (End::Via(index), cell));
    let goal = scene.goal.map(|cell| (End::Goal, cell));
    let others =
        scene.other_starts.iter().enumerate().map(|(index, &cell)| (End::OtherStart(index), cell));
    start.into_iter().chain(others).chain(via).chain(goal).collect()
}

fn reset(
    mut commands: Commands,
    mut requests: MessageReader<ResetEnds>,
    ends: Query<Entity, With<End>>,
) {
    if requests.read().count() > 0 {
        ends.iter().for_each(|end| commands.entity(end).despawn());
    }
}

fn place(
    mut commands: Commands,
    mut requests: MessageReader<PlaceEnd>,
    mut ends: Query<(&End, &mut OnCell)>,
    mut notices: ResMut<Notices>,
    work: Res<Work>,
    searches: Res<Searches>,
) {
    for &PlaceEnd(end, cell) in requests.read() {
        // Until a large map's graph is ready, the result panel is what names a blocked end.
        if let Some(solution) = searches[work.active()].solution()
            && solution.is_of_map(work.scene())
            && let Ok(graph) = &solution.graph
            && let Err(refusal) = graph.check_end(cell)
        {
            notices.tell(format!("{refusal}."));
            continue;
        }
        match ends.iter_mut().find(|(own, _)| **own == end) {
            Some((_, mut position)) => position.0 = cell,
            None => _ = commands.spawn((end, OnCell(cell))),
        }
    }
}

fn commit(ends: Query<(&End, &OnCell)>, agreed: Res<AgreedEnds>, mut work: ResMut<Work>) {
    let mut placed: Vec<(End, Cell)> = ends.iter().map(|(&end, cell)| (end, cell.0)).collect();
    placed.sort_by_key(|&(end, _)| end);
    placed.dedup_by_key(|&mut (end, _)| end);
    let size = work.scene().map.size();
    let has_left_the_map = |end: &(End, Cell)| !size.contains(end.1) && !agreed.0.contains(end);
    if placed == agreed.0 || placed.iter().any(has_left_the_map) {
        return;
    }
    work.document_mut().edit("ends", |scene| {
        (scene.start, scene.other_starts, scene.goal, scene.via) = default();
        for (end, cell) in placed {
            match end {
                End::Start | End::OtherStart(_) if scene.start.is_none() => {
                    scene.start = Some(cell)
                }
                End::OtherStart(_) if scene.scenario.adds_costs() => scene.other_starts.push(cell),
                End::Via(_) if scene.scenario.adds_costs() => scene.via.push(cell),
                End::Start | End::OtherStart(_) | End::Via(_) => {}
                End::Goal => scene.goal = Some(cell),
            }
        }
    });
}

fn follow_scene(
    mut commands: Commands,
    mut ends: Query<(Entity, &End, &mut OnCell)>,
    mut agreed: ResMut<AgreedEnds>,
    work: Res<Work>,
) {
    agreed.0 = ends_of(work.scene());
    let mut missing = agreed.0.clone();
    for (entity, end, mut position) in &mut ends {
        match missing.iter().position(|(own, _)| own == end) {
            Some(index) => _ = position.set_if_neq(OnCell(missing.swap_remove(index).1)),
            None => commands.entity(entity).despawn(),
        }
    }
    for (end, cell) in missing {
        commands.spawn((end, OnCell(cell)));
    }
}
