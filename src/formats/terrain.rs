//! What every elevation format shares: settling the units, and making the scene.

use super::coordinates::{FOOT, Stated, is_in_feet};
use super::error::{Result, refuse};
use super::{Format, GridUnit, Opened, Question, ReadOptions, VerticalUnit};
use crate::map::{Georeference, Layer, Map, Size, Unit};
use crate::scenario::{Scenario, Scene};

/// An elevation as a layer keeps it. Values near the ends of the float range only ever mark
/// missing data, and every NaN becomes the same one so that equal maps compare equal.
#[inline]
pub(super) fn height(number: f64) -> f32 {
    if number.abs() < 1e30 { number as f32 } else { f32::NAN }
}

/// Where a north-up raster lies, in a unit yet to be settled.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub west: f64,
    pub north: f64,
    pub cell_width: f64,
    pub cell_height: f64,
}

impl Frame {
    pub fn check(self, size: Size, unit: Option<Unit>) -> Result<()> {
        let (east, south) = self.far_edges(size);
        if !(self.cell_width > 0.0 && self.cell_height > 0.0) {
            refuse!("the cell size must be above 0, not {}×{}", self.cell_width, self.cell_height);
        }
        if !(east.is_finite() && south.is_finite()) {
            refuse!("the corner and the cell size must be finite");
        }
        let cell = self.cell_width.max(self.cell_height);
        if unit == Some(Unit::Degrees) && !self.could_be_degrees(size, cell) {
            let Self { west, north, .. } = self;
            refuse!("{west} to {east} east and {south} to {north} north cannot be in degrees");
        }
        Ok(())
    }

    /// The east and south edges.
    fn far_edges(self, size: Size) -> (f64, f64) {
        let east = self.west + f64::from(size.width()) * self.cell_width;
        (east, self.north - f64::from(size.height()) * self.cell_height)
    }

    /// Whether a corner, or the centre of a corner cell, is at 0,0.
    fn starts_at_origin(self, size: Size) -> bool {
        let (east, south) = self.far_edges(size);
        [0.0, 0.5].into_iter().any(|inset| {
            let at_zero = |low: f64, high: f64, cell: f64| {
                (low + inset * cell).abs().min((high - inset * cell).abs()) < cell * 1e-6
            };
            at_zero(self.west, east, self.cell_width)
                && at_zero(south, self.north, self.cell_height)
        })
    }

    /// Global grids centre their outer cells on the poles and the date line, so may overhang them.
    fn could_be_degrees(self, size: Size, overhang: f64) -> bool {
        let (east, south) = self.far_edges(size);
        let slack = overhang + 1e-3;
        (self.west >= -360.0 - slack && east <= 360.0 + slack)
            && east - self.west <= 360.0 + 2.0 * slack
            && (south >= -90.0 - slack && self.north <= 90.0 + slack)
    }

    /// The unit of a grid that states none, where its numbers give it away.
    fn evident_unit(self, size: Size) -> Option<Unit> {
        let cell = self.cell_width.max(self.cell_height);
        if self.starts_at_origin(size) || !self.could_be_degrees(size, cell.min(1.0) / 2.0) {
            return Some(Unit::Length(1.0));
        }
        (cell < 1.0).then_some(Unit::Degrees)
    }
}

/// Elevations as a file gives them.
pub(super) struct Terrain {
    pub heights: Layer<f32>,
    pub frame: Option<Frame>,
    pub stated: Stated,
}

impl Terrain {
    /// Elevations with no place and no cell size.
    pub fn unplaced(heights: Layer<f32>) -> Self {
        Self { heights, frame: None, stated: Stated::default() }
    }

    pub fn open(mut self, format: Format, options: &ReadOptions) -> Result<Opened> {
        let size = self.heights.size();
        let mut map = Map::new(size);
        let mut question = None;
        if let Some(frame) = self.frame {
            let Frame { west, north, cell_width, cell_height } = frame;
            let unit = (self.stated.unit)
                .or(options.units.map(Unit::from))
                .or_else(|| frame.evident_unit(size));
            frame.check(size, unit)?;
            question = (unit.is_none() && options.cell_size.is_none()).then_some(Question::Units);
            let (unit, crs) = (unit.unwrap_or(Unit::Length(1.0)), self.stated.crs);
            map.georeference =
                Some(Georeference { west, north, cell_width, cell_height, unit, crs });
        }
        let chosen = options.z_unit.map(|unit| if unit == VerticalUnit::Feet { FOOT } else { 1.0 });
        match chosen.or(self.stated.metres_per_height) {
            Some(metres) if metres != 1.0 => (self.heights.values_mut().iter_mut())
                .for_each(|value| *value = height(f64::from(*value) * metres)),
            None if map.georeference.as_ref().is_some_and(|place| is_in_feet(place.unit)) => {
                question = Some(Question::VerticalUnit);
            }
            _ => {}
        }
        let scene = Scene::new(Scenario::Mountains, map.with_elevation(self.heights));
        Ok(Opened { question, ..Opened::new(format, scene) })
    }
}

impl From<GridUnit> for Unit {
    fn from(unit: GridUnit) -> Self {
        match unit {
            GridUnit::Degrees => Self::Degrees,
            GridUnit::Metres => Self::Length(1.0),
            GridUnit::Feet => Self::Length(FOOT),
        }
    }
}
