//! What every format decodes to: a raster of values, perhaps with a place.

mod counts;
mod crop;
mod dataset;
mod kind;
mod mosaic;
mod parts;
mod place;
mod values;

use std::path::PathBuf;

pub(crate) use counts::Count;
pub(super) use dataset::{Dataset, Extent, Window};
pub(crate) use kind::ValueKind;
pub(super) use mosaic::read_tiles;
pub use parts::{PartKind, Parts};
pub(super) use place::settle;
pub(crate) use values::Values;
pub(super) use values::{GREATEST_VALUE, to_value};

use super::coordinates::Stated;
use super::{Format, Query, Reading};
use crate::map::{Cell, Georeference};

/// A file's values, with all that it says about them. Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Raster {
    pub values: Values,
    pub description: Description,
}

#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub format: Format,
    pub kind: ValueKind,
    /// What the values mean, where the format or the file defines that.
    pub(super) stated_reading: Option<Reading>,
    /// The system and the units that the file states.
    pub(super) stated: Stated,
    pub georeference: Option<Georeference>,
    /// Whether the georeference is in metres only for want of knowing better.
    pub(super) lacks_unit: bool,
    /// A colour as `0xrrggbb` for each value from 0, or none.
    pub colour_table: Vec<u32>,
    pub(super) start: Option<Cell>,
    pub(super) goal: Option<Cell>,
    pub parts: Vec<Parts>,
    pub(super) queries: Vec<Query>,
    pub notes: Vec<String>,
    pub(super) companions: Vec<PathBuf>,
    pub(super) is_from_archive: bool,
}

impl Raster {
    /// The ends that letters mark among a table's numbers. They have no value, but are open ground.
    pub fn lettered_ends(&self) -> impl Iterator<Item = Cell> {
        let ends = self.description.start.into_iter().chain(self.description.goal);
        ends.filter(|&end| self.values.at(end).is_nan())
    }

    /// Every so many of its cells, so that no side has more than `most`.
    #[cfg(feature = "gui")]
    pub(super) fn sampled(&self, most: u32) -> Self {
        let (size, mut description) = (self.values.size(), self.description.clone());
        let step = size.width().max(size.height()).div_ceil(most);
        for end in [&mut description.start, &mut description.goal].into_iter().flatten() {
            *end = Cell::new(end.x / step, end.y / step);
        }
        if let Some(place) = &mut description.georeference {
            place.cell_width *= f64::from(step);
            place.cell_height *= f64::from(step);
        }
        Self { values: self.values.sampled(step), description }
    }
}

impl Description {
    pub(super) fn new(format: Format, kind: ValueKind) -> Self {
        Self {
            format,
            kind,
            stated_reading: None,
            stated: Stated::default(),
            georeference: None,
            lacks_unit: false,
            colour_table: Vec::new(),
            start: None,
            goal: None,
            parts: Vec::new(),
            queries: Vec::new(),
            notes: Vec::new(),
            companions: Vec::new(),
            is_from_archive: false,
        }
    }

    pub(super) fn meaning(self, reading: impl Into<Option<Reading>>) -> Self {
        Self { stated_reading: reading.into(), ..self }
    }
}
