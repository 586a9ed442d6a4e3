//! Walks units along their routes, and shows where they are in the world.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;

use super::crowd::Follows;
use super::grid::{Grids, OnGrid};
use super::planning::Navigator;
use super::unit::{GridPosition, Plan, RouteProgress, UnitSize, WalkSpeed};
use super::vision::Vision;

type Walker<'a> = (
    &'a mut GridPosition,
    &'a mut Plan,
    &'a mut RouteProgress,
    &'a mut Navigator,
    &'a WalkSpeed,
    Option<&'a Vision>,
);

pub(super) fn walk(time: Res<Time>, units: Query<Walker<'static>>) {
    for (mut position, mut plan, mut progress, mut navigator, speed, vision) in units {
        let Some(route) = plan.route() else { continue };
        let limit = vision.map_or(f32::INFINITY, |vision| vision.safe_distance());
        let mut distance = speed.distance_in(time.delta_secs()).min(limit);
        while let Some(point) = progress.target
            && navigator.position.approach(point, &mut distance)
        {
            *progress = progress.onward(route);
        }
        position.set_if_neq(navigator.position);
        if progress.target.is_none() {
            *plan = Plan::Arrived;
        }
    }
}

type Shown<'a> = (Entity, &'a GridPosition, &'a mut Transform, Option<&'a Follows>);

pub(super) fn place_in_world(
    mut grids: Grids,
    units: Query<Shown<'static>, With<WalkSpeed>>,
    settings: Query<(Option<&UnitSize>, Option<&OnGrid>)>,
) {
    for (entity, position, mut transform, follows) in units {
        let Ok((size, on)) = settings.get(follows.map_or(entity, |goal| goal.0)) else { continue };
        let Some(grid) = grids.get(on) else { continue };
        let middle = position.0 + UnitSize::of(size) as f32 / 2.0;
        let translation = grid.moved_to(transform.translation, middle);
        transform.set_if_neq(Transform { translation, ..*transform });
    }
}
