//! Finds the routes that are asked for, in turn and within the frame's budget.

use std::collections::VecDeque;
use std::task::Poll;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_platform::time::Instant;

use super::damage::{Blocks, Damage};
use super::grid::{Grids, NavGrid};
use super::review::{Unit, UnitItem};
use super::unit::{Destination, GridPosition, NoPath, Plan, RouteProgress};
use crate::map::Map;
use crate::scenario::{Graph, Route, Search};

/// How many cells are expanded between two looks at the clock.
pub(super) const SLICE: usize = 256;

/// How long each frame may spend searching, which is 2 ms by default. Units that it does not reach
/// wait their turn, and every frame makes a little progress.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchBudget(pub Duration);

impl Default for SearchBudget {
    fn default() -> Self {
        Self(Duration::from_millis(2))
    }
}

/// All that a route depends on, but for the map's cells and the unit's position.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Request {
    pub grid: u64,
    pub destination: Destination,
    pub unit_size: u32,
    pub has_vision: bool,
}

/// What the plugin keeps for each unit.
#[derive(Component, Default)]
pub(super) struct Navigator {
    pub request: Option<Request>,
    /// Where the plugin last saw the unit.
    pub position: GridPosition,
    /// Its place in the queue.
    ticket: Option<u64>,
    /// A search under way, and the map that it is of.
    search: Option<Box<(Search, Map)>>,
    pub blocks: Blocks,
}

/// One search runs at a time, so that many units take no more memory than one.
#[derive(Resource, Default)]
pub(super) struct Queue {
    waiting: VecDeque<(Entity, u64)>,
    tickets: u64,
}

impl Queue {
    /// A unit that is waiting keeps its place. One whose search had begun goes to the back, or a
    /// destination that never stops moving would hold up everybody.
    pub fn join(&mut self, unit: &mut UnitItem) {
        unit.plan.set_if_neq(Plan::Pending);
        if unit.navigator.search.take().is_some() || unit.navigator.ticket.is_none() {
            self.tickets += 1;
            unit.navigator.ticket = Some(self.tickets);
            self.waiting.push_back((unit.entity, self.tickets));
        }
    }
}

pub(super) fn plan(
    mut grids: Grids,
    mut units: Query<Unit>,
    mut queue: ResMut<Queue>,
    budget: Res<SearchBudget>,
) {
    let began = Instant::now();
    while let Some(&(entity, ticket)) = queue.waiting.front() {
        let unit = units.get_mut(entity).ok().filter(|unit| unit.navigator.ticket == Some(ticket));
        let Some(mut unit) = unit else {
            queue.waiting.pop_front();
            continue;
        };
        let answer = match grids.get(unit.on).zip(unit.navigator.request) {
            Some((mut grid, request)) => {
                advance(&mut unit, grid.bypass_change_detection(), request)
            }
            None => Err(NoPath::NoGrid),
        };
        if let Some(route) = answer.transpose() {
            let searched = unit.navigator.search.take().map(|search| search.1);
            unit.navigator.ticket = None;
            *unit.plan = route.map_or_else(Plan::NoPath, Plan::Found);
            // The map may have been edited while the search ran.
            if let Some(((searched, grid), request)) =
                searched.zip(grids.get(unit.on)).zip(unit.navigator.request)
                && searched != grid.prepared_map
                && unit.suffers(&Damage::between(&searched, &grid.prepared_map, request.unit_size))
            {
                queue.join(&mut unit);
            }
        }
        if began.elapsed() >= budget.0 {
            break;
        }
    }
}

/// Takes a few steps of a unit's search, and gives its route if that is found.
fn advance(
    unit: &mut UnitItem,
    grid: &mut NavGrid,
    request: Request,
) -> Result<Option<Route>, NoPath> {
    let graph = grid.prepared(request.unit_size).graph.clone()?;
    let (start, Destination { cell: goal, method }) =
        (unit.position.foothold(&graph), request.destination);
    let answer = match (&mut unit.belief, &mut unit.navigator.search) {
        (Some(belief), _) if request.has_vision => belief.advance(grid, start, goal)?,
        (_, Some(search)) => match search.0.advance(SLICE) {
            Some(outcome) => Poll::Ready(outcome.clone().unless_given_up(method.algorithm)?.route),
            None => Poll::Pending,
        },
        (_, search) => {
            *search =
                Some(Box::new((graph.search(start, goal, method)?, grid.prepared_map.clone())));
            Poll::Pending
        }
    };
    let Poll::Ready(route) = answer else { return Ok(None) };
    let route = route.ok_or(NoPath::ShutIn)?;
    unit.navigator.blocks = Blocks::of(&route.cells, graph.size());
    let first = usize::from(can_skip_start(&route, *unit.position, &graph));
    *unit.progress = RouteProgress::toward(&route, first);
    Ok(Some(route))
}

/// A unit between cells need not go back to the centre of its first if it can see the next point.
fn can_skip_start(route: &Route, position: GridPosition, graph: &Graph) -> bool {
    let sees = |&point| position.between().into_iter().all(|cell| graph.is_in_sight(cell, point));
    route.points().get(1).is_some_and(sees)
}
