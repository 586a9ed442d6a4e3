//! Which parts of a grid a unit can walk between.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::rules::Rules;
use super::scenarios::Scenario;
use super::scene::Scene;
use crate::map::{Bits, Cell, Regions};

/// The connected regions of the cells where a grid's unit may stand.
///
/// ```
/// # use pathscope::{map::*, scenario::*};
/// let mut scene = Scene::new(Scenario::Grid, Map::new(Size::new(5, 1)?));
/// scene.map.set_wall(Cell::new(3, 0), true);
///
/// let connectivity = scene.connectivity().ok_or("not a grid")?;
/// assert!(!connectivity.joins(Cell::new(0, 0), Cell::new(4, 0)));
/// assert_eq!(connectivity.regions()[0].cells, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Connectivity(Regions);

/// Cells that paths join to one another, and to no other cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Region {
    /// Its first cell in reading order.
    pub first: Cell,
    /// How many cells it has.
    pub cells: usize,
    /// The top left and bottom right corners of the rectangle that holds it.
    pub bounds: [Cell; 2],
}

impl Scene {
    /// The regions under this scene's moves and unit size. `None` except on a grid.
    pub fn connectivity(&self) -> Option<Connectivity> {
        (self.scenario == Scenario::Grid).then(|| {
            let corners = self.rules.corner_rule(self.scenario, &self.map);
            let unweighted = self.map.clone().with_weights(None);
            let free = Bits::of(unweighted.for_unit(self.rules.unit_size).walls(), |wall| !wall);
            Connectivity(Regions::new(free, Rules { corners, ..self.rules }.touching()))
        })
    }
}

impl Connectivity {
    /// Whether the unit may stand on a cell.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.0.cells.size().contains(cell) && self.0.cells.contains(cell)
    }

    /// Whether the unit may stand on both cells, and a path joins them.
    pub fn joins(&self, a: Cell, b: Cell) -> bool {
        self.is_free(a) && self.is_free(b) && self.0.joins(a, b)
    }

    pub(crate) fn free_cells(&self) -> &Bits {
        &self.0.cells
    }

    /// The free cells that are joined to one cell, or those that are not.
    pub(crate) fn cells_where(&self, origin: Cell, is_joined: bool) -> Bits {
        let own = self.is_free(origin).then(|| self.0.of(origin)).flatten();
        let mut cells = Bits::clear(self.0.cells.size());
        let runs = self.0.runs().filter(|run| (Some(run.0) == own) == is_joined);
        runs.for_each(|(_, y, columns)| cells.insert(y, columns));
        cells
    }

    /// Every region, largest first.
    pub fn regions(&self) -> Vec<Region> {
        let mut regions = BTreeMap::new();
        for (name, y, columns) in self.0.runs() {
            let first = Cell::new(columns.start, y);
            let region =
                regions.entry(name).or_insert(Region { first, cells: 0, bounds: [first; 2] });
            let [top_left, bottom_right] = &mut region.bounds;
            top_left.x = top_left.x.min(columns.start);
            *bottom_right = Cell::new(bottom_right.x.max(columns.end - 1), y);
            region.cells += columns.len();
        }
        let mut regions: Vec<Region> = regions.into_values().collect();
        regions.sort_by_key(|region| Reverse(region.cells));
        regions
    }
}
