//! What every elevation format shares: settling the units, and making the scene.

use geotiff_reader::transform::GeoTransform;

use super::coordinates::{FOOT, Stated, Statement, is_in_feet};
use super::error::{Result, refuse};
use super::frame::Frame;
use super::metadata::Metadata;
use super::{Format, GridUnit, Opened, Question, ReadOptions, VerticalUnit};
use crate::map::{Georeference, Layer, Map, Unit};
use crate::scenario::{Scenario, Scene};

/// An elevation as a layer keeps it. Values near the ends of the float range only ever mark
/// missing data, and every NaN becomes the same one so that equal maps compare equal.
#[inline]
pub(super) fn height(number: f64) -> f32 {
    if number.abs() < 1e30 { number as f32 } else { f32::NAN }
}

/// Makes a scene of elevations as a file gives them.
pub(super) fn open(
    mut heights: Layer<f32>,
    metadata: Metadata,
    format: Format,
    options: &ReadOptions,
) -> Result<Opened> {
    let (size, mut stated) = (heights.size(), metadata.stated);
    let (mut map, mut question, mut notes) = (Map::new(size), None, Vec::new());
    if let Some(transform) = metadata.transform {
        let frame = turn_north_up(transform, &mut heights)?;
        if let Some(units) = options.units {
            stated = stated.overruled_by(units);
        }
        let unit = match &stated.unit {
            Statement::Understood(unit) => Some(*unit),
            Statement::Absent => frame.evident_unit(size),
            Statement::Unknown(name) => {
                notes.push(format!("its unit, {name}, is not understood"));
                None
            }
        };
        frame.check(size, unit)?;
        question = (unit.is_none() && options.cell_size.is_none()).then_some(Question::Units);
        let Frame { west, north, cell_width, cell_height } = frame;
        let (unit, crs) = (unit.unwrap_or(Unit::Length(1.0)), stated.crs.take());
        map.georeference = Some(Georeference { west, north, cell_width, cell_height, unit, crs });
    }

    let is_in_feet = map.georeference.as_ref().is_some_and(|place| is_in_feet(place.unit));
    let metres = match (options.z_unit, &stated.metres_per_height) {
        (Some(VerticalUnit::Feet), _) => Some(FOOT),
        (Some(VerticalUnit::Metres), _) => Some(1.0),
        (None, Statement::Understood(metres)) => Some(*metres),
        (None, Statement::Absent) => (!is_in_feet).then_some(1.0),
        (None, Statement::Unknown(name)) => {
            notes.push(format!("the unit of its elevations, {name}, is not understood"));
            None
        }
    };
    question = question.or(metres.is_none().then_some(Question::VerticalUnit));
    convert(&mut heights, metres.unwrap_or(1.0), &stated);

    let scene = Scene::new(Scenario::Mountains, map.with_elevation(heights));
    Ok(Opened { question, notes, companions: metadata.sidecars, ..Opened::new(format, scene) })
}

fn convert(heights: &mut Layer<f32>, metres: f64, stated: &Stated) {
    let metres_up = if stated.is_depth { -metres } else { metres };
    if metres_up != 1.0 {
        // Adding 0 turns −0 into 0.
        let convert = |value: f32| height(f64::from(value) * metres_up + 0.0);
        heights.values_mut().iter_mut().for_each(|value| *value = convert(*value));
    }
}

/// Turns a south-up raster over, and says where it then lies.
fn turn_north_up(grid: GeoTransform, heights: &mut Layer<f32>) -> Result<Frame> {
    let (cell_width, cell_height) = (grid.pixel_width, grid.pixel_height.abs());
    let size = heights.size();
    let (columns, rows) = (f64::from(size.width()), f64::from(size.height()));
    let drift_in_cells =
        (grid.skew_x * rows / cell_width).abs().max((grid.skew_y * columns / cell_height).abs());
    if drift_in_cells > 0.01 || cell_width < 0.0 {
        refuse!("the raster is rotated or mirrored: make it north up first, with gdalwarp");
    }
    let mut north = grid.origin_y;
    if grid.pixel_height > 0.0 {
        north += rows * cell_height;
        heights.values_mut().reverse();
        heights.values_mut().chunks_exact_mut(size.width() as usize).for_each(<[f32]>::reverse);
    }
    Ok(Frame { west: grid.origin_x, north, cell_width, cell_height })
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
