//! Entities that block the cells that they cover.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use super::grid::{Grids, NavGrid, OnGrid};
use crate::map::Cell;
use crate::map::shapes::rectangle;

/// A rectangle of cells that are walls for as long as it is there. Obstacles may move and overlap.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// One corner.
    pub from: Cell,
    /// The opposite corner, which is covered too.
    pub to: Cell,
}

impl Obstacle {
    /// An obstacle of one cell.
    pub fn at(cell: Cell) -> Self {
        Self { from: cell, to: cell }
    }
}

/// What one grid knows of its obstacles.
#[derive(Default)]
pub(super) struct Obstacles {
    /// `None` until they have first been looked for.
    placed: Option<EntityHashMap<Obstacle>>,
    /// How many cover each cell that has any.
    counts: HashMap<Cell, i32>,
}

impl Obstacles {
    pub fn covers(&self, cell: Cell) -> bool {
        self.counts.contains_key(&cell)
    }

    pub fn covered(&self) -> impl Iterator<Item = Cell> {
        self.counts.keys().copied()
    }
}

type Moved = (With<Obstacle>, Or<(Changed<Obstacle>, Changed<OnGrid>)>);

pub(super) fn place(
    mut grids: Grids,
    obstacles: Query<(Entity, &Obstacle, Option<&OnGrid>)>,
    moved: Query<(), Moved>,
    mut removed: RemovedComponents<Obstacle>,
    mut unassigned: RemovedComponents<OnGrid>,
    mut only_grid: Local<Option<Entity>>,
) {
    let only = grids.0.single().ok().map(|(entity, _)| entity);
    let removals = removed.read().count() + unassigned.read().count();
    let has_news =
        std::mem::replace(&mut *only_grid, only) != only || removals > 0 || !moved.is_empty();
    for (entity, mut grid) in &mut grids.0 {
        if has_news || grid.obstacles.placed.is_none() {
            let own =
                obstacles.iter().filter(|(.., on)| on.map(|on| on.0).or(only) == Some(entity));
            replace(&mut grid, own.map(|(entity, &obstacle, _)| (entity, obstacle)).collect());
        }
    }
}

fn replace(grid: &mut NavGrid, new: EntityHashMap<Obstacle>) {
    let old = grid.obstacles.placed.take().unwrap_or_default();
    for (these, others, change) in [(&new, &old, 1), (&old, &new, -1)] {
        let differing = these.iter().filter(|&(entity, own)| others.get(entity) != Some(own));
        for (_, obstacle) in differing {
            for cell in rectangle(grid.map().size(), obstacle.from.into(), obstacle.to.into()) {
                let count = grid.obstacles.counts.entry(cell).or_default();
                *count += change;
                if *count == 0 {
                    grid.obstacles.counts.remove(&cell);
                }
                grid.refresh(cell);
            }
        }
    }
    grid.obstacles.placed = Some(new);
}
