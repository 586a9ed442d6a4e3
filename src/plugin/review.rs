//! Decides which units need a new route.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use super::damage::{Damage, is_near};
use super::grid::{Grids, OnGrid};
use super::planning::{Navigator, Queue, Request};
use super::unit::{Destination, GridPosition, NoPath, Plan, RouteProgress, UnitSize, WalkSpeed};
use super::vision::{Belief, Vision};

/// An entity that has asked for a route.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Unit {
    pub entity: Entity,
    pub destination: &'static Destination,
    pub position: &'static GridPosition,
    pub plan: &'static mut Plan,
    pub navigator: &'static mut Navigator,
    pub progress: &'static mut RouteProgress,
    pub belief: Option<&'static mut Belief>,
    pub on: Option<&'static OnGrid>,
    size: Option<&'static UnitSize>,
    has_vision: Has<Vision>,
    walks: Has<WalkSpeed>,
}

pub(super) fn review(mut grids: Grids, units: Query<Unit>, mut queue: ResMut<Queue>) {
    for mut unit in units {
        let Some(mut grid) = grids.get(unit.on) else {
            unit.navigator.request = None;
            unit.plan.set_if_neq(Plan::NoPath(NoPath::NoGrid));
            continue;
        };
        let request = Request {
            grid: grid.id,
            destination: *unit.destination,
            unit_size: UnitSize::of(unit.size),
            has_vision: unit.has_vision,
        };
        let is_new = unit.navigator.request.replace(request) != Some(request);
        let is_outdated = match unit.belief.as_ref().filter(|_| request.has_vision) {
            Some(belief) => belief.has_news && *unit.plan != Plan::Arrived,
            None if grid.was_edited => {
                let prepared = grid.bypass_change_detection().prepared(request.unit_size);
                prepared.damage.as_ref().is_some_and(|damage| unit.suffers(damage))
            }
            None => false,
        };
        if unit.has_strayed() || is_new || is_outdated {
            queue.join(&mut unit);
        } else if !unit.walks
            && unit.plan.route().is_some()
            && unit.position.cell() == request.destination.cell
        {
            *unit.plan = Plan::Arrived;
        }
        unit.navigator.position = *unit.position;
    }
}

impl UnitItem<'_, '_> {
    /// Whether some edits may have made its plan wrong.
    pub fn suffers(&self, damage: &Damage) -> bool {
        match &*self.plan {
            Plan::Found(route) => {
                damage.breaks(&route.cells, self.navigator.blocks, self.position.cell())
            }
            Plan::NoPath(NoPath::ShutIn) => damage.opens,
            Plan::NoPath(_) => true,
            Plan::Pending | Plan::Arrived => false,
        }
    }

    /// Whether the game has moved it to where its plan does not hold.
    fn has_strayed(&self) -> bool {
        let (was, here) = (self.navigator.position, self.position.cell());
        match self.plan.route() {
            _ if was == *self.position => false,
            _ if self.walks => true,
            _ if was.cell() == here => false,
            Some(route) => !route.cells.iter().any(|&cell| is_near(cell, here)),
            None => true,
        }
    }
}
