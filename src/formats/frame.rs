//! Where a north-up raster lies, in a unit yet to be settled.

use super::error::{Result, refuse};
use super::raster::Extent;
use crate::map::Unit;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub west: f64,
    pub north: f64,
    pub cell_width: f64,
    pub cell_height: f64,
}

impl Frame {
    pub fn check(self, size: Extent, unit: Option<Unit>) -> Result<()> {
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
    fn far_edges(self, size: Extent) -> (f64, f64) {
        let east = self.west + f64::from(size.width) * self.cell_width;
        (east, self.north - f64::from(size.height) * self.cell_height)
    }

    /// Whether a corner, or the centre of a corner cell, is at 0,0.
    fn starts_at_origin(self, size: Extent) -> bool {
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
    fn could_be_degrees(self, size: Extent, overhang: f64) -> bool {
        let (east, south) = self.far_edges(size);
        let slack = overhang + 1e-3;
        (self.west >= -360.0 - slack && east <= 360.0 + slack)
            && east - self.west <= 360.0 + 2.0 * slack
            && (south >= -90.0 - slack && self.north <= 90.0 + slack)
    }

    /// The unit of a grid that states none, where its numbers give it away.
    pub fn evident_unit(self, size: Extent) -> Option<Unit> {
        let cell = self.cell_width.max(self.cell_height);
        if !self.could_be_degrees(size, cell.min(1.0) / 2.0) {
            return Some(Unit::Length(1.0));
        }
        // Nobody lays a site out in cells of 0.008333 m, but 0.5 can be metres as well as degrees.
        let is_whole = |number: f64| number > 0.5 && (number / number.round() - 1.0).abs() < 1e-5;
        let is_arc_seconds = cell < 1.0 && is_whole(cell * 3600.0) && !is_whole(cell * 10_000.0);
        let goes_round = (self.far_edges(size).0 - self.west - 360.0).abs() <= cell * 1.001;
        if self.starts_at_origin(size) {
            (!is_arc_seconds).then_some(Unit::Length(1.0))
        } else {
            (cell < 0.01 || is_arc_seconds || cell < 1.0 && goes_round).then_some(Unit::Degrees)
        }
    }
}
