//! Files that are laid over a map: friction, barriers, trails, a picture, a track, and named points.
//!
//! Each may have its own coordinate system, and a raster its own cell size.

mod alignment;
mod drape;
mod features;
mod friction;
mod geojson;
mod gpx;
mod placing;
mod point_table;
mod points;
#[cfg(feature = "gui")]
mod recognise;
mod touched;
mod track;
mod underlay;

use std::path::{Path, PathBuf};

pub use drape::add_drape;
pub use friction::{Pricing, add_friction};
pub use points::{Point, read_points};
#[cfg(feature = "gui")]
pub(crate) use recognise::LayerFile;
pub use track::add_track;

use self::features::Features;
use self::touched::{Touch, mark_touched};
use super::FileError;
use super::error::{Result, refuse};
use crate::Progress;
use crate::map::{Layer, Tile};
use crate::scenario::{Scenario, Scene};

/// What there is to say about a file that was laid over a map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Added {
    /// What the file states that is not understood, or leaves out.
    pub notes: Vec<String>,
    /// The other files that were read with it, such as a `.prj`.
    pub companions: Vec<PathBuf>,
}

/// Blocks every cell that the lines and polygons of some GeoJSON or GPX files touch. On mountains
/// they join [`Map::barriers`](crate::map::Map::barriers), and on a grid they become walls.
pub fn add_barriers(
    scene: &mut Scene,
    paths: &[impl AsRef<Path>],
    progress: &Progress,
) -> Result<(), FileError> {
    let is_grid = scene.scenario == Scenario::Grid;
    let old = if is_grid { Some(scene.map.walls()) } else { scene.map.barriers() };
    let cells = touched_by(paths, Touch::Inside, old, scene, progress)?;
    let map = scene.map.clone();
    scene.map = if is_grid { map.with_walls(cells) } else { map.with_barriers(cells) };
    scene.rules.uses.barriers = true;
    Ok(())
}

/// Makes a trail of every cell that the lines of some GeoJSON or GPX files touch. On mountains they
/// join [`Map::trails`](crate::map::Map::trails). On a grid their walls go, and their weights are
/// multiplied by the rules' trail factor.
pub fn add_trails(
    scene: &mut Scene,
    paths: &[impl AsRef<Path>],
    progress: &Progress,
) -> Result<(), FileError> {
    let cells = touched_by(paths, Touch::Outline, scene.map.trails(), scene, progress)?;
    if scene.scenario == Scenario::Grid {
        for cell in cells.size().cells().filter(|&cell| cells[cell]) {
            let tile = scene.map.tile(cell);
            let weight = tile.weight * scene.rules.trail_factor as f32;
            scene.map.set_tile(cell, Tile { wall: false, weight, ..tile });
        }
    } else {
        scene.map = scene.map.clone().with_trails(cells);
    }
    scene.rules.uses.trails = true;
    Ok(())
}

const OFF_THE_MAP: &str = "it does not overlap the map";

fn check_scenario(scene: &Scene) -> Result<()> {
    if !scene.scenario.adds_costs() {
        refuse!("friction, barriers and trails are for grids and mountains only");
    }
    Ok(())
}

fn touched_by(
    paths: &[impl AsRef<Path>],
    touch: Touch,
    old: Option<&Layer<bool>>,
    scene: &Scene,
    progress: &Progress,
) -> Result<Layer<bool>, FileError> {
    let mut cells = old.cloned().unwrap_or_else(|| Layer::filled(scene.map.size(), false));
    for path in paths.iter().map(AsRef::as_ref) {
        let marked = check_scenario(scene)
            .and_then(|()| Features::read(path, progress))
            .and_then(|features| mark_touched(&features, touch, &scene.map, &mut cells, progress));
        marked.map_err(|fault| fault.in_file(path))?;
    }
    Ok(cells)
}
