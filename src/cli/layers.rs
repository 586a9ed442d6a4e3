//! The options that lay other files over a map.

use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::about;
use super::options::refuse_unused;
use super::waiting::with_bar;
use crate::Progress;
use crate::formats::{self, Added, FileError, Legend, Opened, Pricing};
use crate::scenario::Scene;

#[derive(Args, Clone)]
#[command(next_help_heading = "Layers over the map")]
pub struct LayerArgs {
    /// A raster that multiplies the cost of crossing each cell; no data blocks
    #[arg(long, value_name = "FILE")]
    friction: Option<PathBuf>,
    /// The friction of each of its classes, such as 10=2.5,80=wall,*=1
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true, requires = "friction")]
    friction_legend: Option<Legend>,
    /// GeoJSON or GPX whose lines and polygons block; repeat it for more
    #[arg(long, value_name = "FILE")]
    avoid: Vec<PathBuf>,
    /// GeoJSON or GPX whose lines are easier going, and bridge what blocks; repeat it for more
    #[arg(long, value_name = "FILE")]
    trails: Vec<PathBuf>,
    /// What a trail multiplies the friction by [default: 0.6]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true)]
    trail_factor: Option<f64>,
}

/// What lies over a map only to be seen.
#[derive(Args, Clone)]
#[command(next_help_heading = "Layers over the map")]
pub struct ViewArgs {
    /// Mountains: a GPX track, to draw and to price beside the route
    #[arg(long, value_name = "FILE")]
    pub track: Option<PathBuf>,
    /// Mountains: a georeferenced map or photograph, to drape over the ground in a picture
    #[arg(long, value_name = "FILE")]
    pub drape: Option<PathBuf>,
}

impl LayerArgs {
    /// `map` is the file that messages name.
    pub fn apply(
        &self,
        scene: &mut Scene,
        map: &Path,
        progress: &Progress,
    ) -> Result<Added, FileError> {
        let has_trails = !self.trails.is_empty() || scene.map.trails().is_some();
        refuse_unused(&[("--trail-factor", self.trail_factor.is_some(), has_trails, "--trails")])
            .map_err(about(map))?;
        scene.rules.trail_factor = self.trail_factor.unwrap_or(scene.rules.trail_factor);
        scene.rules.check().map_err(about(map))?;

        let mut added = Added::default();
        if let Some(path) = &self.friction {
            let pricing = self.friction_legend.as_ref().map_or(Pricing::Values, Pricing::Legend);
            gather(&mut added, path, formats::add_friction(scene, path, pricing, progress)?);
        }
        if !self.avoid.is_empty() {
            formats::add_barriers(scene, &self.avoid, progress)?;
        }
        if !self.trails.is_empty() {
            formats::add_trails(scene, &self.trails, progress)?;
        }
        added.companions.extend(self.avoid.iter().chain(&self.trails).cloned());
        Ok(added)
    }

    pub fn add_to(&self, opened: &mut Opened, map: &Path) -> Result<(), FileError> {
        let added =
            with_bar("Reading layers", |progress| self.apply(&mut opened.scene, map, progress))?;
        opened.notes.extend(added.notes);
        opened.companions.extend(added.companions);
        Ok(())
    }
}

impl ViewArgs {
    pub fn apply(&self, scene: &mut Scene, progress: &Progress) -> Result<Added, FileError> {
        let mut added = Added::default();
        if let Some(path) = &self.track {
            gather(&mut added, path, formats::add_track(scene, path, progress)?);
        }
        if let Some(path) = &self.drape {
            gather(&mut added, path, formats::add_drape(scene, path, progress)?);
        }
        Ok(added)
    }
}

/// Adds a file to those that were read, and its notes under its name.
fn gather(all: &mut Added, path: &Path, one: Added) {
    all.notes.extend(one.notes.iter().map(|note| format!("{}: {note}", path.display())));
    all.companions.extend(one.companions.into_iter().chain([path.into()]));
}
