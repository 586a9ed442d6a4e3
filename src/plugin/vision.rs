//! Fog of war: a unit that plans on what it has seen.

use std::task::Poll;

use bevy_ecs::prelude::*;

use super::grid::{Grids, NavGrid, OnGrid};
use super::planning::SLICE;
use super::unit::{GridPosition, NoPath, UnitSize};
use crate::map::{Bits, Cell, Map};
use crate::scenario::{Graph, Replanner, Route, SearchError};

/// The unit sees the cells within this many of its own, even behind walls, and takes all others for
/// open ground. It repairs its route by D* Lite as it learns. It always sees the adjacent cells.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(GridPosition, Belief)]
pub struct Vision(pub f32);

impl Vision {
    const ADJACENT: f32 = 1.5;

    fn radius(self) -> f32 {
        self.0.max(Self::ADJACENT)
    }

    /// How far the unit can go between two looks without touching a cell that it has not seen.
    pub(super) fn safe_distance(self) -> f32 {
        (self.radius() - Self::ADJACENT).max(0.45)
    }
}

/// What a unit with [`Vision`] knows. Insert a new one to make it forget.
#[derive(Component, Default)]
pub struct Belief {
    knowledge: Option<Box<Knowledge>>,
    /// Whether it has just seen something that it did not expect.
    pub(super) has_news: bool,
}

struct Knowledge {
    grid: u64,
    map: Map,
    seen: Bits,
    unit_size: u32,
    last_look: Option<(Cell, Vision)>,
    replanner: Option<Replanner>,
}

impl Belief {
    /// The map as it takes it to be, once it has looked.
    pub fn map(&self) -> Option<&Map> {
        Some(&self.knowledge.as_ref()?.map)
    }

    /// Whether it has ever seen a cell.
    pub fn has_seen(&self, cell: Cell) -> bool {
        let has_cell = |seen: &Bits| seen.size().contains(cell) && seen.contains(cell);
        self.knowledge.as_ref().is_some_and(|known| has_cell(&known.seen))
    }

    /// Its search, which can say what the last repair expanded.
    pub fn replanner(&self) -> Option<&Replanner> {
        self.knowledge.as_ref()?.replanner.as_ref()
    }

    /// Takes a few steps of its search, as [`Replanner::advance`] does.
    pub(super) fn advance(
        &mut self,
        grid: &NavGrid,
        start: Cell,
        goal: Cell,
    ) -> Result<Poll<Option<Route>>, NoPath> {
        let known = self.knowledge.as_mut().ok_or(NoPath::NoGrid)?;
        let replanner = match known.replanner.take() {
            Some(replanner) if replanner.ends()[1] == goal => replanner,
            Some(other) => other.graph().replanner(start, goal)?,
            None => Graph::new(&grid.scene(known.map.clone(), known.unit_size))?
                .replanner(start, goal)?,
        };
        let replanner = known.replanner.insert(replanner);
        let ends = replanner.move_start(start).and_then(|()| replanner.graph().check_end(goal));
        ends.map_err(SearchError::from)?;
        Ok(replanner.advance(SLICE))
    }
}

impl Knowledge {
    fn new(grid: &NavGrid, unit_size: u32) -> Box<Self> {
        let (map, seen) = (grid.map().blank(), Bits::clear(grid.map().size()));
        Box::new(Self { grid: grid.id, map, seen, unit_size, last_look: None, replanner: None })
    }

    /// Says whether anything in view is not as it was believed to be.
    fn look(&mut self, truth: &Map, from: Cell, vision: Vision) -> bool {
        let (before, size) = (self.map.clone(), truth.size());
        let last = from.moved(self.unit_size as i32 - 1, self.unit_size as i32 - 1);
        let reach = self.unit_size.saturating_add(vision.radius() as u32);
        for cell in size.cells_over(from, 1, reach) {
            let nearest = Cell::new(cell.x.max(from.x).min(last.x), cell.y.max(from.y).min(last.y));
            if cell.distance_squared(nearest) as f32 <= vision.radius().powi(2) {
                self.seen.set(cell, true);
                self.map.set_tile(cell, truth.tile(cell));
            }
        }
        let has_news = before != self.map;
        if has_news {
            // A new graph will then say what is wrong.
            self.replanner.take_if(|replanner| replanner.update(&before, &self.map).is_err());
        }
        has_news
    }
}

type Viewer<'a> =
    (&'a GridPosition, &'a Vision, &'a mut Belief, Option<&'a UnitSize>, Option<&'a OnGrid>);

pub(super) fn look(mut grids: Grids, units: Query<Viewer<'static>>) {
    for (position, &vision, mut belief, size, on) in units {
        let Some(grid) = grids.get(on) else { continue };
        let (view, unit_size) = ((position.cell(), vision), UnitSize::of(size));
        let Belief { knowledge, has_news } = belief.bypass_change_detection();
        knowledge.take_if(|known| known.grid != grid.id);
        *has_news = knowledge.is_none();
        let known = knowledge.get_or_insert_with(|| Knowledge::new(&grid, unit_size));
        if std::mem::replace(&mut known.unit_size, unit_size) != unit_size {
            (known.replanner, known.last_look) = (None, None);
        }
        if known.last_look.replace(view) != Some(view) || grid.was_edited {
            *has_news |= known.look(grid.map(), view.0, vision);
            belief.set_changed();
        }
    }
}
