//! The plugin in a headless `App`, whose frames are a tenth of a second apart.

mod crowds;
mod units;

use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use super::*;

struct Game {
    app: App,
    grid: Entity,
}

impl Game {
    fn on(map: Map) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, PathscopePlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .insert_resource(SearchBudget(Duration::MAX));
        let grid = app.world_mut().spawn(NavGrid::new(map)).id();
        Self { app, grid }
    }

    fn open(width: u32, height: u32) -> Self {
        Self::on(Map::new(Size::of(width, height)))
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get(entity).unwrap()
    }

    fn grid(&mut self) -> Mut<'_, NavGrid> {
        self.app.world_mut().get_mut(self.grid).unwrap()
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    fn cell(&self, unit: Entity) -> Cell {
        self.get::<GridPosition>(unit).cell()
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.get::<NavGrid>(self.grid).map().walls()[cell]
    }
}

fn at(x: u32, y: u32) -> GridPosition {
    Cell::new(x, y).into()
}

fn to(x: u32, y: u32) -> Destination {
    Destination::new(Cell::new(x, y))
}

fn wall(from: [u32; 2], to: [u32; 2]) -> Obstacle {
    Obstacle { from: from.into(), to: to.into() }
}
