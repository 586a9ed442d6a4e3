//! A picture of the same ground as a map.

use std::path::Path;

use super::Added;
use super::underlay::{Samples, Underlay};
use crate::Progress;
use crate::formats::FileError;
use crate::formats::error::{Result, refuse};
use crate::formats::raster::{Description, Values};
use crate::map::Cell;
use crate::scenario::{Drape, Scenario, Scene};

/// It is saved with its scene, so it is kept to this many colours, or to one a cell.
const MOST_COLOURS: usize = 1 << 22;

/// Gives mountains a [drape](Scene::drape): a georeferenced map or photograph. A raster of numbers,
/// such as a hillshade, is drawn in greys from its least to its greatest.
pub fn add_drape(scene: &mut Scene, path: &Path, progress: &Progress) -> Result<Added, FileError> {
    add(scene, path, progress).map_err(|fault| fault.in_file(path))
}

fn add(scene: &mut Scene, path: &Path, progress: &Progress) -> Result<Added> {
    if scene.scenario != Scenario::Mountains {
        refuse!("a picture can be draped over mountains only");
    }
    let underlay = Underlay::open(path, &scene.map, progress)?;
    let cells = underlay.overlap.clone();
    let finest = (MOST_COLOURS / cells.area()).isqrt() as u32;
    let scale = ((underlay.fineness() - 0.01).ceil() as u32).min(finest).max(1);
    let Samples { values, description, .. } = underlay.sample(&cells, scale, progress)?;
    let Description { kind, colour_table, notes, companions, .. } = description;

    let [least, greatest] =
        [f32::min, f32::max].map(|pick| values.iter().copied().fold(f32::NAN, pick));
    let grey = |value: f32| ((value - least) / (greatest - least) * 255.0) as u32 * 0x01_01_01;
    let colours = Values::Plain(values).map(|value| match kind.colour(value) {
        Some(colour) => colour,
        None if value.is_nan() => Drape::CLEAR,
        None => colour_table.get(value as usize).copied().unwrap_or_else(|| grey(value)),
    });
    let corner = Cell::new(cells.columns.start, cells.rows.start);
    (scene.drape, scene.overlays.drape) = (Some(Drape { colours, corner, scale }), true);
    Ok(Added { notes, companions })
}
