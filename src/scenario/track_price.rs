//! What a recorded walk comes to under a scene's rules.

use super::graph::Graph;
use super::mountains::{Ground, Survey};
use super::rules::Moves;
use super::scenarios::Scenario;
use super::scene::Scene;
use crate::map::Cell;
use crate::number::{count, distance, grouped};

/// What a track comes to under a scene's rules.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TrackPrice {
    /// Its cost, as if nothing blocked it. It is NaN if the track crosses a cell with no elevation.
    pub cost: f64,
    /// Its distance, climb and time.
    #[cfg_attr(feature = "serde", serde(rename = "ground"))]
    pub survey: Survey,
    /// How many of its cells a route may not enter.
    pub blocked_cells: usize,
}

impl TrackPrice {
    /// In a line, for the scene that it is of.
    pub(crate) fn describe(&self, scene: &Scene) -> String {
        let length = distance(self.survey.distance);
        if self.cost.is_nan() {
            return format!("{length}, with no cost: it crosses cells that have no elevation");
        }
        let figures = format!(
            "{}{} for {length} and {} m of ascent",
            if scene.measures_seconds() { "" } else { "cost " },
            scene.cost_label(self.cost),
            grouped(self.survey.ascent, 0)
        );
        match self.blocked_cells {
            0 => figures,
            cells => format!("{figures}, with {} of its cells blocked", count(cells)),
        }
    }
}

impl Graph {
    /// The price of the track of this graph's scene. `None` if it has none, or except on mountains.
    pub fn track_price(&self, scene: &Scene) -> Option<TrackPrice> {
        let cells = &scene.track.as_ref().filter(|_| scene.scenario == Scenario::Mountains)?.cells;
        let ground = Ground::new(&scene.map, scene.rules);
        let path = match scene.rules.moves {
            Moves::Sixteen => &with_knight_moves(cells, &ground),
            _ => cells,
        };
        let blocked_cells = cells.iter().filter(|&&cell| self.blocked(cell).is_some()).count();
        Some(TrackPrice { cost: ground.price(path), survey: ground.survey(path), blocked_cells })
    }
}

/// A path with a knight's move in place of two wherever that is cheaper. Without those it would seem
/// dearer than a route along the same line.
fn with_knight_moves(cells: &[Cell], ground: &Ground) -> Vec<Cell> {
    // The least cost as far as each cell, and the index of the cell before.
    let mut best: Vec<(f64, Option<usize>)> = Vec::with_capacity(cells.len());
    for (index, &cell) in cells.iter().enumerate() {
        let after = |last: usize| (best[last].0 + ground.price(&[cells[last], cell]), Some(last));
        let plain = index.checked_sub(1).map_or((0.0, None), after);
        let leap = index.checked_sub(2).filter(|&last| cells[last].distance_squared(cell) == 5);
        best.push(leap.map(after).filter(|leap| leap.0 < plain.0).unwrap_or(plain));
    }
    let indices = std::iter::successors(cells.len().checked_sub(1), |&index| best[index].1);
    let mut path = Vec::from_iter(indices.map(|index| cells[index]));
    path.reverse();
    path
}
