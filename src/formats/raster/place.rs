//! Turns what a file says of its place into a georeference, with north at the top.

use super::{Dataset, Extent, Window};
use crate::formats::GridUnit;
use crate::formats::coordinates::{FOOT, Statement};
use crate::formats::error::{Result, refuse};
use crate::formats::frame::Frame;
use crate::map::{Cell, Georeference, Unit};

/// `units` is the user's word on the unit of its coordinates.
pub fn settle(mut dataset: Dataset, units: Option<GridUnit>) -> Result<Dataset> {
    let (extent, metadata) = (dataset.extent, std::mem::take(&mut dataset.metadata));
    let description = &mut dataset.description;
    description.companions.extend(metadata.sidecars);
    description.stated = metadata.stated;
    let Some(grid) = metadata.transform else { return Ok(dataset) };

    let (cell_width, cell_height) = (grid.pixel_width, grid.pixel_height.abs());
    let (columns, rows) = (f64::from(extent.width), f64::from(extent.height));
    let drift_in_cells =
        (grid.skew_x * rows / cell_width).abs().max((grid.skew_y * columns / cell_height).abs());
    if drift_in_cells > 0.01 || cell_width < 0.0 {
        refuse!("the raster is rotated or mirrored: make it north up first, with gdalwarp");
    }
    let is_south_up = grid.pixel_height > 0.0;
    let (west, north) =
        (grid.origin_x, grid.origin_y + if is_south_up { rows * cell_height } else { 0.0 });
    let frame = Frame { west, north, cell_width, cell_height };

    if let Some(units) = units {
        description.stated = description.stated.clone().overruled_by(units);
    }
    let unit = match &description.stated.unit {
        Statement::Understood(unit) => Some(*unit),
        Statement::Absent => frame.evident_unit(extent),
        Statement::Unknown(name) => {
            description.notes.push(format!("its unit, {name}, is not understood"));
            None
        }
    };
    frame.check(extent, unit)?;
    description.lacks_unit = unit.is_none();
    let (unit, crs) = (unit.unwrap_or(Unit::Length(1.0)), description.stated.crs.clone());
    description.georeference =
        Some(Georeference { west, north, cell_width, cell_height, unit, crs });
    Ok(if is_south_up { turned_over(dataset) } else { dataset })
}

fn turned_over(dataset: Dataset) -> Dataset {
    let Dataset { extent: extent @ Extent { height, .. }, description, read, .. } = dataset;
    Dataset::deferred(extent, description, move |Window { corner, size }| {
        let corner = Cell::new(corner.x, height - corner.y - size.height());
        let mut values = read(Window { corner, size })?;
        values.flip();
        Ok(values)
    })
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
