//! The questions that only one scenario answers.

use std::any::Any;

use super::graph::Graph;
use super::grid::Grid;
use super::knight::{HandMethod, Knight};
use super::mountains::{Mountains, Survey};
use crate::map::Cell;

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

    pub(super) fn prepared_as<T: Any>(&self) -> Option<&T> {
        (&*self.prepared as &dyn Any).downcast_ref()
    }
}
