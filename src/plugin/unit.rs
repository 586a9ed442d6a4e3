//! The components with which a unit asks for a route, and receives it.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use super::planning::Navigator;
use crate::map::Cell;
use crate::scenario::{Graph, Route, RuleError, SearchError};
use crate::search::{Algorithm, Method};

/// Where a unit is, in columns and rows. Whole numbers are the centres of cells. For a large unit it
/// is that of its top left cell. Change it to put the unit somewhere else.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct GridPosition(pub Vec2);

impl GridPosition {
    /// The cell that it is in.
    pub fn cell(self) -> Cell {
        Cell::new((self.0.x + 0.5) as u32, (self.0.y + 0.5) as u32)
    }

    /// The cells whose centres it lies between, some of which may be the same.
    pub(super) fn between(self) -> [Cell; 4] {
        let (low, high) = (self.0.floor().as_uvec2(), self.0.ceil().as_uvec2());
        [[low.x, low.y], [high.x, low.y], [low.x, high.y], [high.x, high.y]].map(Cell::from)
    }

    /// The cell to set out from. A unit on the edge of a new wall backs out of it.
    pub(super) fn foothold(self, graph: &Graph) -> Cell {
        let distance = |cell: &Cell| Self::from(*cell).0.distance_squared(self.0);
        let free = self.between().into_iter().filter(|&cell| graph.is_free(cell));
        free.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(self.cell())
    }

    /// Goes toward a cell's centre for at most `distance`, less what it covers. True if it is there.
    pub(super) fn approach(&mut self, cell: Cell, distance: &mut f32) -> bool {
        let target = Self::from(cell).0;
        let gap = self.0.distance(target);
        let arrives = gap <= *distance;
        self.0 = if arrives { target } else { self.0 + (target - self.0) * (*distance / gap) };
        *distance = (*distance - gap).max(0.0);
        arrives
    }
}

impl From<Cell> for GridPosition {
    fn from(cell: Cell) -> Self {
        Self(Vec2::new(cell.x as f32, cell.y as f32))
    }
}

/// Asks for a route from the unit's [`GridPosition`]. The answer comes in its [`Plan`].
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(GridPosition, Plan, RouteProgress, Navigator)]
pub struct Destination {
    /// Where to go.
    pub cell: Cell,
    /// How to search. A unit with [`Vision`](super::Vision) always uses D* Lite.
    pub method: Method,
}

impl Destination {
    /// Asks for a best route, by the fastest method.
    pub fn new(cell: Cell) -> Self {
        Self { cell, method: Algorithm::Auto.into() }
    }

    /// Asks for that route with its corners cut short by straight lines that touch no wall.
    pub fn smoothed(self) -> Self {
        Self { method: Method { smooth: true, ..self.method }, ..self }
    }
}

/// The answer to a [`Destination`], kept up to date as the map changes. It goes when that does.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub enum Plan {
    /// The unit waits for its search.
    #[default]
    Pending,
    /// Its route, from where it was when that was found.
    Found(Route),
    /// It is at its destination.
    Arrived,
    /// It stands still, and tries again when a wall is removed.
    NoPath(NoPath),
}

impl Plan {
    /// The route that is being followed.
    pub fn route(&self) -> Option<&Route> {
        if let Self::Found(route) = self { Some(route) } else { None }
    }
}

/// How far along its route the plugin has walked a unit.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct RouteProgress {
    /// The index of the point that it is walking to.
    next: usize,
    /// That point. To read it from each unit's route in every frame would miss the cache.
    pub(super) target: Option<Cell>,
}

impl RouteProgress {
    pub(super) fn toward(route: &Route, next: usize) -> Self {
        Self { next, target: route.points().get(next).copied() }
    }

    pub(super) fn onward(self, route: &Route) -> Self {
        Self::toward(route, self.next + 1)
    }

    /// The [points](Route::points) of its plan that it has still to walk to, next first.
    pub fn ahead(self, plan: &Plan) -> &[Cell] {
        plan.route().and_then(|route| route.points().get(self.next..)).unwrap_or_default()
    }
}

/// Why a unit has no route.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoPath {
    /// Walls separate it from its destination.
    #[error("walls shut it off from its destination")]
    ShutIn,
    /// It or its destination is on a blocked cell, or its method does not apply.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The grid has a weight or a rule that is out of range.
    #[error(transparent)]
    Rules(#[from] RuleError),
    /// It has no [`OnGrid`](super::OnGrid) that names a grid, and there is not exactly one.
    #[error("it is on no grid")]
    NoGrid,
}

/// The unit is this many cells a side. Without it, a unit is one cell.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitSize(pub u32);

impl UnitSize {
    pub(super) fn of(size: Option<&Self>) -> u32 {
        size.map_or(1, |size| size.0.max(1))
    }
}

/// Has the plugin walk the unit, at so many cells a second, and keep its `Transform` at its middle.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct WalkSpeed(pub f32);

impl WalkSpeed {
    pub(super) fn distance_in(self, seconds: f32) -> f32 {
        (self.0 * seconds).max(0.0)
    }
}

pub(super) fn forget_plan(removal: On<Remove<Destination>>, mut commands: Commands) {
    commands.entity(removal.entity).try_remove::<(Plan, RouteProgress, Navigator)>();
}
