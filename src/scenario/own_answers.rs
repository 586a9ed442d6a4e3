//! The questions that only one scenario answers.

use std::any::Any;
use std::sync::Arc;

use super::graph::Graph;
use super::grid::{Grid, Plane};
use super::knight::{HandMethod, Knight};
use super::mountains::{Mountains, Survey};
use crate::map::Cell;
use crate::search::{Algorithm, Method, Route};

impl Graph {
    /// The distance, climb and time of one of this graph's paths. `None` except on mountains.
    pub fn survey(&self, path: &[Cell]) -> Option<Survey> {
        Some(self.prepared_as::<Mountains>()?.ground().survey(path))
    }

    /// The length of one of this graph's paths in metres, on mountains and on a grid that
    /// [measures metres](super::Scene::measures_metres).
    pub fn distance(&self, path: &[Cell]) -> Option<f64> {
        let on_grid = || self.prepared_as::<Grid>()?.distance(path);
        self.survey(path).map(|survey| survey.distance).or_else(on_grid)
    }

    /// How many cells are taken for water. `None` except on mountains.
    pub fn water_cells(&self) -> Option<usize> {
        Some(self.prepared_as::<Mountains>()?.water_cells())
    }

    /// A free cell's elevation in metres. `None` except on mountains.
    pub fn elevation(&self, cell: Cell) -> Option<f32> {
        let ground = self.prepared_as::<Mountains>()?.ground();
        self.size().contains(cell).then(|| ground.height(cell)).filter(|height| !height.is_nan())
    }

    /// The first of a knight's path's narrowest moves. `None` in other scenarios.
    pub fn bottleneck(&self, path: &[Cell]) -> Option<[Cell; 2]> {
        self.prepared_as::<Knight>()?.bottleneck(path)
    }

    /// Works the knight's hand method. `None` in other scenarios, or unless both cells are free.
    pub fn hand_method(&self, source: Cell, sink: Cell) -> Option<HandMethod> {
        let knight = self.prepared_as::<Knight>()?;
        self.check_end(source).and(self.check_end(sink)).ok()?;
        Some(knight.hand_method(source, sink, &self.engine))
    }

    /// Whether the line between the centres of two cells of a grid touches no blocked cell, even at a
    /// corner.
    pub fn is_in_sight(&self, from: Cell, to: Cell) -> bool {
        self.is_free(from)
            && self.is_free(to)
            && self.grid().is_some_and(|it| it.is_clear(from, to))
    }

    /// Whether a grid has a move from one cell to an adjacent one.
    pub(crate) fn allows(&self, from: Cell, to: Cell) -> bool {
        self.is_free(from) && self.grid().is_some_and(|grid| grid.allows(from, to))
    }

    /// The cost so far at each of a route's [points](Route::points).
    pub fn costs_along(&self, route: &Route) -> Vec<f64> {
        let plane = route.waypoints.first().and_then(|_| self.plane(Algorithm::Theta.into()));
        let Some(plane) = plane else { return self.running_costs(&route.cells) };
        let sums = route.waypoints.windows(2).scan(0.0, |sum, line| {
            *sum += plane.price(line);
            Some(*sum)
        });
        std::iter::once(0.0).chain(sums).collect()
    }

    /// A route's [distance](Graph::distance), which for an any-angle one is that of its lines.
    pub fn distance_of(&self, route: &Route) -> Option<f64> {
        self.grid().map_or_else(|| self.distance(&route.cells), |grid| grid.distance_of(route))
    }

    /// The graph whose moves a method searches.
    pub(crate) fn for_method(&self, method: Method) -> Self {
        let mut graph = self.clone();
        if let Some(plane) = method.is_any_angle().then(|| self.plane(method)).flatten() {
            graph.prepared = plane.grid;
            graph.regions = Arc::new(None.into());
            graph.trees = Arc::default();
        }
        graph
    }

    pub(super) fn grid(&self) -> Option<&Grid> {
        self.prepared_as()
    }

    pub(super) fn plane(&self, method: Method) -> Option<Plane> {
        let prepared: Arc<dyn Any + Send + Sync> = self.prepared.clone();
        Plane::new(&prepared.downcast().ok()?, method)
    }

    pub(super) fn prepared_as<T: Any>(&self) -> Option<&T> {
        (&*self.prepared as &dyn Any).downcast_ref()
    }
}
