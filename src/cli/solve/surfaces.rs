//! The options that choose a surface, and the searches that write one.

use std::path::Path;
use std::time::Instant;

use clap::{Args, ValueEnum};

use crate::cli::failure::about;
use crate::cli::options::refuse_unused;
use crate::cli::waiting::with_bar;
use crate::document::{Export, parse_isochrones};
use crate::formats::FileError;
use crate::map::Layer;
use crate::scenario::{Graph, Outcome, Scene};

#[derive(Args)]
pub struct SurfaceArgs {
    /// What a .tif or an .asc holds [default: cost]
    #[arg(long)]
    surface: Option<Kind>,
    /// Limits such as 1h,2h: a .geojson gets polygons of what is within each, and a picture their outlines
    #[arg(long, value_name = "COSTS", allow_hyphen_values = true)]
    isochrones: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// The cost from the nearest start or, with only --to, to the goal
    Cost,
    /// Which start is the nearest, numbered from 1
    Nearest,
    /// The percentage by which the best route through a cell exceeds the best route
    Corridor,
}

impl SurfaceArgs {
    /// The form that a file's name and these options ask for.
    pub fn export(&self, path: &Path) -> Result<Export, FileError> {
        Ok(match (Export::of(path)?, self.surface) {
            (Export::Tif | Export::Asc, Some(Kind::Nearest)) => Export::Nearest,
            (Export::Tif | Export::Asc, Some(Kind::Corridor)) => Export::Corridor,
            (Export::GeoJson, _) if self.isochrones.is_some() => Export::Isochrones,
            (export, _) => export,
        })
    }

    pub fn apply(&self, scene: &mut Scene, exports: &[Export]) -> Result<(), String> {
        let has_raster = exports.iter().any(|&it| it.is_surface() && it != Export::Isochrones);
        let has_picture = exports.iter().any(|it| it.is_picture());
        let shows_limits =
            scene.scenario.adds_costs() && (has_picture || exports.contains(&Export::Isochrones));
        refuse_unused(&[
            (
                "--surface",
                self.surface.is_some(),
                has_raster,
                "an --output that ends in .tif or .asc",
            ),
            (
                "--isochrones",
                self.isochrones.is_some(),
                shows_limits,
                "a .geojson or a picture of a grid or mountains",
            ),
        ])?;
        if exports.iter().filter(|&&it| it == Export::Isochrones).count() > 1 {
            return Err("with --isochrones, a .geojson gets the polygons; write the route as a .gpx, or by another command".into());
        }
        if let Some(text) = &self.isochrones {
            scene.isochrones =
                parse_isochrones(text, scene).map_err(|it| format!("--isochrones: {it}"))?;
            scene.overlays.reach |= has_picture;
        }
        Ok(())
    }
}

/// Writes surfaces, with one search for all those in a row that have the same values.
#[derive(Default)]
pub struct Surfaces {
    last: Option<(Export, Layer<f32>)>,
    /// What the first search did.
    pub outcome: Option<Outcome>,
}

impl Surfaces {
    /// `map` is the file that a message about the search names.
    pub fn write(
        &mut self,
        export: Export,
        path: &Path,
        scene: &Scene,
        graph: &Graph,
        map: &Path,
    ) -> Result<(), FileError> {
        self.last
            .take_if(|(last, _)| *last != export && !(last.is_of_costs() && export.is_of_costs()));
        if self.last.is_none() {
            let began = Instant::now();
            let values = with_bar("Searching", |progress| export.surface(scene, graph, progress));
            let Some(values) = values.map_err(about(map))? else { return Ok(()) };
            let time = began.elapsed();
            let expanded = values.values().iter().filter(|value| value.is_finite()).count();
            self.outcome.get_or_insert(Outcome {
                route: None,
                expanded,
                steps: expanded,
                time,
                gave_up: false,
            });
            self.last = Some((export, values));
        }
        self.last.iter().try_for_each(|(_, values)| {
            export.write_surface(path, scene, values, &Default::default())
        })
    }
}
