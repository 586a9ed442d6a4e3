//! A way that somebody took, to set beside the best one.

use super::mountains::Survey;
use crate::map::Cell;
use crate::map::shapes::line;

/// A recorded walk over a map.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Track {
    /// What its file calls it.
    pub name: String,
    /// Each is adjacent to the one before.
    pub cells: Vec<Cell>,
}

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

impl Track {
    /// The track through some cells of a map, in straight lines.
    pub fn through(name: String, points: &[Cell]) -> Self {
        let lines = points.array_windows().flat_map(|&[from, to]| line(from.into(), to.into()));
        let mut walked = lines.map(|(x, y)| Cell::new(x as u32, y as u32)).peekable();
        let mut cells = Vec::from_iter(points.first().copied());
        while let (Some(cell), Some(&last)) = (walked.next(), cells.last()) {
            // A cell is left out if the next is one move from the last. To go round every corner would
            // make the track up to 41% longer than the walk, and a receiver at rest wanders.
            let is_passed = walked.peek().is_some_and(|&next| last.distance_squared(next) <= 2);
            if !is_passed && cell != last {
                cells.push(cell);
            }
        }
        Self { name, cells }
    }
}
