//! Writes what a search found, in the form that a file's name asks for.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use strum::VariantArray;

use super::film::Film;
use crate::formats::{self, FileError, RoutePoint, write_unless_cancelled};
use crate::map::Projection;
use crate::picture::{Raster, Svg, TextStyle, text_picture, write_gif, write_png};
use crate::scenario::{Graph, Route, Scene};
use crate::{Progress, memory};

/// A form in which a search can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Export {
    /// The search as a picture.
    Png,
    /// The same picture, as shapes and text.
    Svg,
    /// The search as an animation.
    Gif,
    /// The route for a GIS.
    GeoJson,
    /// The route for a GPS.
    Gpx,
    /// The route's cells with their running cost.
    Csv,
    /// The map and the route as text.
    Txt,
    /// The cost from the start to every cell or, with no start, from every cell to the goal.
    Tif,
    /// The same as an ASCII grid.
    Asc,
    /// The number of each cell's nearest start.
    Nearest,
    /// The percentage by which the best route through each cell exceeds the best route.
    Corridor,
    /// Polygons of what can be reached within the scene's limits.
    Isochrones,
}

/// The usual extension of its files.
impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
            Self::GeoJson | Self::Isochrones => "geojson",
            Self::Gpx => "gpx",
            Self::Csv => "csv",
            Self::Txt => "txt",
            Self::Tif | Self::Nearest | Self::Corridor => "tif",
            Self::Asc => "asc",
        })
    }
}

impl Export {
    /// The first form that a path's extension names.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named =
            |it: &Self| it.to_string() == extension || *it == Self::Tif && extension == "tiff";
        Self::VARIANTS.iter().copied().find(is_named).ok_or_else(|| {
            FileError::new(
                path,
                "the name must end in .png, .svg, .gif, .geojson, .gpx, .csv, .txt, .tif or .asc",
            )
        })
    }

    /// Whether it shows the search, and not only what was found.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Gif)
    }

    /// Whether it reads the map's layers. The others need only its size and place.
    pub fn shows_map(self) -> bool {
        self.is_picture() || self == Self::Txt
    }

    /// Whether there is nothing to write without a route.
    pub fn needs_route(self) -> bool {
        matches!(self, Self::GeoJson | Self::Gpx | Self::Csv | Self::Corridor)
    }

    /// Why a scene can never be written in this form, if it cannot.
    pub fn refusal(self, scene: &Scene) -> Option<String> {
        match self {
            _ if self.is_surface() && !scene.scenario.adds_costs() => {
                Some("a cost surface is for grids and mountains only".into())
            }
            _ if self.is_of_costs() && scene.start.or(scene.goal).is_none() => {
                Some("a cost surface needs a start or a goal".into())
            }
            Self::Nearest | Self::Corridor if scene.start.is_none() => {
                Some("this surface needs a start".into())
            }
            Self::Isochrones if scene.isochrones.is_empty() => {
                Some("no isochrones have been given".into())
            }
            Self::GeoJson | Self::Gpx | Self::Isochrones => {
                Projection::new(&scene.map).err().map(|unknown| unknown.to_string())
            }
            _ => None,
        }
    }

    /// Refuses, before any search, a file that could not be written or would harm another.
    pub fn check(self, path: &Path, scene: &Scene) -> Result<(), FileError> {
        self.refusal(scene).map_or(Ok(()), |reason| Err(FileError::new(path, reason)))?;
        if self.is_surface() && self != Self::Isochrones {
            formats::check_surface_path(path, &scene.map)?;
        } else if self.is_picture() {
            memory::check(scene.map.size(), memory::TO_SHOW)
                .map_err(|error| FileError::new(path, error))?;
        }
        formats::check_writable(path)
    }

    /// Writes a scene's search to a file, whole or not at all. `route` is what its method found. A
    /// still picture shows `step`, or else the end.
    pub fn write(
        self,
        path: &Path,
        scene: &Scene,
        graph: &Graph,
        route: Option<&Route>,
        step: Option<u64>,
        progress: &Progress,
    ) -> Result<(), FileError> {
        self.check(path, scene)?;
        if self.needs_route() && route.is_none() {
            return Err(FileError::new(path, "there is no route to write"));
        }
        let cells = route.map_or(&[][..], |route| &route.cells);
        let points = || {
            (route.into_iter())
                .flat_map(|route| route.points().iter().zip(graph.costs_along(route)))
                .map(|(&cell, cost)| RoutePoint { cell, cost, elevation: graph.elevation(cell) })
                .collect::<Vec<_>>()
        };
        match self {
            Self::GeoJson => write_unless_cancelled(path, progress, |out| {
                formats::write_geojson(out, scene, &points(), graph.survey(cells))
            }),
            Self::Gpx => write_unless_cancelled(path, progress, |out| {
                formats::write_gpx(out, scene, &points())
            }),
            Self::Csv => write_unless_cancelled(path, progress, |out| {
                formats::write_route_csv(out, scene, &points())
            }),
            Self::Txt => write_unless_cancelled(path, progress, |out| {
                out.write_all(text_picture(scene, graph, cells, TextStyle::PLAIN).as_bytes())
            }),
            Self::Png | Self::Svg | Self::Gif => {
                let film = Film::new(scene, graph, progress);
                let mut film = film.map_err(|error| FileError::of_search(path, error.into()))?;
                self.write_picture(path, &mut film, step, progress)
            }
            Self::Tif | Self::Asc | Self::Nearest | Self::Corridor | Self::Isochrones => {
                let values = self.surface(scene, graph, progress);
                let values = values.map_err(|error| FileError::of_search(path, error))?;
                values.map_or(Ok(()), |values| self.write_surface(path, scene, &values, progress))
            }
        }
    }

    /// The same for a picture of a scene that has been searched already.
    pub fn write_picture(
        self,
        path: &Path,
        film: &mut Film,
        step: Option<u64>,
        progress: &Progress,
    ) -> Result<(), FileError> {
        write_unless_cancelled(path, progress, |out| self.encode_picture(out, film, step, progress))
    }

    fn encode_picture(
        self,
        out: &mut dyn Write,
        film: &mut Film,
        step: Option<u64>,
        progress: &Progress,
    ) -> io::Result<()> {
        const GIF_FRAMES: u64 = 60;
        if self != Self::Gif {
            let size = film.scene().map.size();
            film.frame_whole((size.width().max(size.height()) + 20).clamp(1400, 2200));
            let step = step.unwrap_or(u64::MAX).min(film.steps());
            if step == film.steps() {
                film.frame_results();
            }
            if self == Self::Svg {
                return out.write_all(film.picture_at::<Svg>(step, progress)?.finish().as_bytes());
            }
            let picture: Raster = film.picture_at(step, progress)?;
            return write_png(out, picture.dimensions(), picture.pixels());
        }
        film.frame_whole(if film.scene().rivals.is_empty() { 720 } else { 1100 });
        let (steps, frames) = (film.steps(), film.steps().min(GIF_FRAMES));
        let frame = |frame: usize| film.picture_at(steps * frame as u64 / frames.max(1), progress);
        write_gif(out, frames as usize + 1, frame, progress)
    }
}
