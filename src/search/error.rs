//! Why a search cannot start.

use super::{Algorithm, Outcome};
use crate::map::{Cell, Size};
use crate::number::count;
use crate::{Cancelled, OutOfMemory};

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SearchError {
    /// An end is off the map or on a blocked cell.
    #[error(transparent)]
    End(#[from] EndError),
    /// The algorithm does not apply here, for the reason given.
    #[error("{0} does not apply: {1}")]
    Inapplicable(Algorithm, &'static str),
    /// Routes cannot be smoothed here, for the reason given.
    #[error("smoothing does not apply: {0}")]
    Smoothing(&'static str),
    /// A flow field is asked for where there can be none.
    #[error("a flow field needs a grid with 4 or 8 moves")]
    FlowField,
    /// The algorithm aims at a goal, and there is none.
    #[error("{0} needs a goal")]
    NeedsGoal(Algorithm),
    /// A*'s weight is not a number from 0 to 1000.
    #[error("the weight is {0}, but must be from 0 to 1000")]
    Weight(f64),
    /// There are stops on the way, in a scenario whose legs do not add up.
    #[error("stops on the way are for grids and mountains only")]
    Stops,
    /// It visits cells again and again, and this map is too large for that.
    #[error(
        "{0} gave up after {limit} steps: it visits cells again and again, so try a smaller map, or astar",
        limit = count(Outcome::STEP_LIMIT)
    )]
    GaveUp(Algorithm),
    /// A surface or several starts are asked for, in a scenario whose costs do not add up.
    #[error("cost surfaces and several starts are for grids and mountains only")]
    Surface,
    /// A surface is asked for, from no cell.
    #[error("a surface needs a start")]
    NoStart,
    /// There is not enough memory for this search.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The caller cancelled it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A cell that cannot be an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{cell} is {}; {}",
    blocked.map_or(format!("off the {size} map"), |why| why.to_string()),
    nearest_free.map_or("the map has no free cell".into(), |cell| format!("the nearest free cell is {cell}"))
)]
pub struct EndError {
    /// The cell asked for.
    pub cell: Cell,
    /// What blocks it, or `None` if it is off the map.
    pub blocked: Option<Blocked>,
    /// The nearest cell that would do.
    pub nearest_free: Option<Cell>,
    size: Size,
}

impl EndError {
    /// Refuses a cell that is off the map, or that `blocked` gives a cause for.
    pub(crate) fn check(
        cell: Cell,
        size: Size,
        blocked: impl Fn(Cell) -> Option<Blocked>,
    ) -> Result<(), Self> {
        let cause = if size.contains(cell) { blocked(cell) } else { None };
        if size.contains(cell) && cause.is_none() {
            return Ok(());
        }
        let nearest_free = size.nearest(cell, |cell| blocked(cell).is_none());
        Err(Self { cell, blocked: cause, nearest_free, size })
    }
}

/// Why a cell cannot be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::FromRepr)]
#[repr(u8)]
pub enum Blocked {
    /// It holds a wall.
    #[strum(to_string = "a wall")]
    Wall,
    /// It holds a wall on a road map, or lies in a flat sea or a lake.
    #[strum(to_string = "water")]
    Water,
    /// It is the bed of the sea.
    #[strum(to_string = "below sea level")]
    Sea,
    /// It has no elevation.
    #[strum(to_string = "a cell with no data")]
    NoData,
    /// Its slope is over the limit.
    #[strum(to_string = "steeper than the slope limit")]
    Steep,
    /// It lies on a line or in an area that is to be avoided.
    #[strum(to_string = "on something to avoid")]
    Barrier,
    /// Its land cover is priced as a wall, or it has no friction.
    #[strum(to_string = "blocked by its friction")]
    Friction,
    /// It is free, but a large unit on it would cover a wall or leave the map.
    #[strum(to_string = "too tight for the unit")]
    TooTight,
}
