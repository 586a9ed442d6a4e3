//! Crowds, which follow a flow field from cell to cell and keep out of one another's way.

use std::collections::BTreeMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_time::Time;

use super::flow::Flow;
use super::grid::{Grids, OnGrid};
use super::unit::{GridPosition, UnitSize, WalkSpeed};
use crate::map::{Bits, Cell};
use crate::scenario::{FlowField, Graph};

/// Joins the crowd of the entity with that [`FlowGoal`](super::FlowGoal). A member takes the best
/// move toward the goal that no other member is in the way of, and waits if there is none. One that a
/// wall is built on jumps to the nearest free cell.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(GridPosition, Stride, WalkSpeed = WalkSpeed(4.0))]
pub struct Follows(pub Entity);

/// A member holds both cells of its move until it has made it.
#[derive(Component, Default)]
pub(super) struct Stride {
    from: Cell,
    to: Cell,
    /// Where the plugin last left it, once it has checked that place for walls.
    position: Option<GridPosition>,
}

impl Stride {
    fn resting(position: GridPosition) -> Self {
        Self { from: position.cell(), to: position.cell(), position: None }
    }
}

/// What the members of one crowd share.
struct Crowd<'a> {
    grid: u64,
    graph: Graph,
    field: Option<&'a FlowField>,
    side: u32,
    /// Whether the field may lead through walls that have been built since.
    is_field_old: bool,
    /// Whether moves that were begun may have become illegal in this frame.
    has_new_walls: bool,
    /// False once a member has found no free cell, since each such search covers the map.
    has_room: bool,
}

type Goal<'a> = (Entity, Ref<'a, Flow>, Option<&'a UnitSize>, Option<&'a OnGrid>);

pub(super) fn advance(
    time: Res<Time>,
    mut grids: Grids,
    goals: Query<Goal<'static>>,
    mut members: Query<(Ref<Follows>, &mut GridPosition, &mut Stride, &WalkSpeed)>,
) {
    let mut crowds = EntityHashMap::default();
    // It is made anew in each frame, so that it is right whoever has been moved or despawned.
    let mut held = BTreeMap::new();
    for (entity, flow, size, on) in goals {
        let (Some(mut grid), side) = (grids.get(on), UnitSize::of(size)) else { continue };
        let Ok(graph) = grid.bypass_change_detection().prepared(side).graph.clone() else {
            continue;
        };
        held.entry(grid.id).or_insert_with(|| Bits::clear(graph.size()));
        let crowd = Crowd {
            grid: grid.id,
            graph,
            side,
            is_field_old: flow.is_pending(),
            has_new_walls: grid.was_edited || flow.is_changed(),
            field: flow.into_inner().field(),
            has_room: true,
        };
        crowds.insert(entity, crowd);
    }
    for (follows, position, mut stride, _) in &mut members {
        let Some(crowd) = crowds.get(&follows.0) else { continue };
        let Some(held) = held.get_mut(&crowd.grid) else { continue };
        if stride.position != Some(*position) || follows.is_changed() {
            *stride = Stride::resting(*position);
        }
        crowd.hold(stride.from, held);
        crowd.hold(stride.to, held);
    }
    for (follows, mut position, mut stride, speed) in &mut members {
        let Some(crowd) = crowds.get_mut(&follows.0) else { continue };
        let Some(held) = held.get_mut(&crowd.grid) else { continue };
        let mut moved = *position;
        if crowd.has_new_walls || stride.position.is_none() {
            crowd.avoid_new_walls(&mut moved, &mut stride, held);
        }
        let mut distance = speed.distance_in(time.delta_secs());
        while moved.approach(stride.to, &mut distance) {
            stride.from = stride.to;
            let Some(next) = crowd.next(stride.from, held).filter(|_| distance > 0.0) else {
                break;
            };
            crowd.hold(next, held);
            stride.to = next;
        }
        stride.position = Some(moved);
        position.set_if_neq(moved);
    }
}

impl Crowd<'_> {
    /// The cells under a member.
    fn under(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side as i32;
        (0..side).flat_map(move |dy| (0..side).map(move |dx| cell.moved(dx, dy)))
    }

    fn hold(&self, cell: Cell, held: &mut Bits) {
        let size = held.size();
        self.under(cell).filter(|&it| size.contains(it)).for_each(|it| held.set(it, true));
    }

    /// Whether nobody is on a free cell, but for a member that stands at `own`.
    fn is_vacant(&self, cell: Cell, own: Cell, held: &Bits) -> bool {
        let is_own =
            |it: Cell| it.x.wrapping_sub(own.x) < self.side && it.y.wrapping_sub(own.y) < self.side;
        self.under(cell).all(|it| !held.contains(it) || is_own(it))
    }

    fn next(&self, from: Cell, held: &Bits) -> Option<Cell> {
        let is_vacant = |cell| self.is_vacant(cell, from, held);
        // Two members that cross diagonally would meet in the middle.
        let can_pass =
            |to: Cell| is_vacant(Cell::new(from.x, to.y)) || is_vacant(Cell::new(to.x, from.y));
        let is_legal = |to| !self.is_field_old || self.graph.allows(from, to);
        self.field?.next_where(from, |to| is_vacant(to) && can_pass(to) && is_legal(to))
    }

    fn avoid_new_walls(
        &mut self,
        position: &mut GridPosition,
        stride: &mut Stride,
        held: &mut Bits,
    ) {
        let Stride { from, to, .. } = *stride;
        if self.graph.is_free(to) && (from == to || self.graph.allows(from, to)) {
            return;
        }
        let here = position.cell();
        let ends = if here == to { [to, from] } else { [from, to] };
        let is_refuge = |cell| self.graph.is_free(cell) && self.is_vacant(cell, here, held);
        let own = ends.into_iter().find(|&cell| self.graph.is_free(cell));
        let refuge =
            own.or_else(|| self.has_room.then(|| self.graph.size().nearest(here, is_refuge))?);
        self.has_room &= refuge.is_some();
        let refuge = refuge.unwrap_or(here);
        self.hold(refuge, held);
        *position = refuge.into();
        *stride = Stride::resting(*position);
    }
}
