//! `pathscope solve`: one route.

mod answer;
mod surfaces;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Export, Film};
use crate::formats::{FileError, spare_inputs};
use crate::scenario::{Graph, Scenario, Scene};
use crate::search::{Algorithm, Method};
use clap::Args;

use self::answer::{Answer, Report};
use self::surfaces::{SurfaceArgs, Surfaces};
use super::facts::Facts;
use super::failure::about;
use super::layers::{LayerArgs, ViewArgs};
use super::options::{RACE_LIMIT, Stops, refuse_unused};
use super::reading::ReadingArgs;
use super::settings::Settings;
use super::waiting::with_bar;
use super::{Failure, Result, Status, map_file, shed, write_json};

#[derive(Args)]
pub struct Solve {
    /// A map or a scene, or several tiles that adjoin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write a .png, .svg, .gif, .geojson, .gpx, .csv, .txt, .tif or .asc; repeat it for more
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Also write the map and its ends: a .json scene or, for a grid, a .txt or a .csv that opens again
    #[arg(long, value_name = "FILE")]
    save_map: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// In a .png or an .svg, show the search after so many steps
    #[arg(long, value_name = "N")]
    step: Option<u64>,
    /// In a picture, draw the walker's route too
    #[arg(long)]
    walker: bool,
    /// In a picture, shade the cells on some route this close to the best
    #[arg(long, value_name = "PERCENT")]
    corridor: Option<f64>,
    /// In a picture, draw contours of equal cost from the start
    #[arg(long)]
    reach: bool,
    #[command(flatten)]
    surfaces: SurfaceArgs,
    #[command(flatten)]
    stops: Stops,
    #[command(flatten)]
    layers: LayerArgs,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Solve {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let exports: Vec<Export> = self
            .output
            .iter()
            .map(|path| self.surfaces.export(path))
            .collect::<std::result::Result<_, _>>()?;
        let mut opened = self.reading.open_for_routing(&self.files)?;
        let chosen_method = self.set_up(&mut opened.scene, &exports)?;
        self.layers.add_to(&mut opened, self.file())?;
        let seen =
            with_bar("Reading layers", |progress| self.view.apply(&mut opened.scene, progress))?;
        opened.notes.extend(seen.notes);
        opened.companions.extend(seen.companions.into_iter().chain(self.stops.files()));
        for (export, path) in exports.iter().zip(&self.output) {
            spare_inputs(opened.companions.iter().chain(&self.files), path)?;
            export.check(path, &opened.scene)?;
        }
        if let Some(path) = &self.save_map {
            spare_inputs(opened.companions.iter().chain(&self.files), path)?;
            if self.output.iter().any(|output| is_same_place(output, path)) {
                return Err(
                    FileError::new(path, "it is named by both --output and --save-map").into()
                );
            }
            map_file::check(path)?;
        }

        let graph = Graph::new(&opened.scene).map_err(about(self.file()))?;
        for end in opened.scene.starts().chain(opened.scene.stops()) {
            let Err(error) = graph.check_end(end) else { continue };
            let name = opened.scene.name_of(end).map_or_default(|name| format!("“{name}”: "));
            // The search checks the others, as far as it uses them.
            if self.save_map.is_some() || !name.is_empty() {
                return Err(FileError::new(self.file(), name + &error.to_string()).into());
            }
        }
        if let Some(path) = &self.save_map {
            map_file::save(path, &Scene { method: chosen_method, ..opened.scene.clone() })?;
        }
        let mut assumed = Facts::assumed(&opened, &graph);
        assumed.add_track(&opened.scene, &graph);
        let mut scene = opened.scene;
        if let Some(index) = exports.iter().position(|&it| it == Export::Isochrones) {
            let limits = Vec::from_iter(scene.isochrones.iter().map(|&it| scene.cost_label(it)));
            let text =
                format!("{}, as polygons in {}", limits.join(", "), self.output[index].display());
            assumed.lines.push(("isochrones", text));
        }
        if !exports.iter().any(|export| export.shows_map()) {
            shed(&mut scene.map);
            scene.cover = None;
        }
        let (mut surfaces, mut outputs) = (Surfaces::default(), exports.iter().zip(&self.output));
        if is_only_surfaces(&scene, &exports) {
            outputs.try_for_each(|(&export, path)| {
                surfaces.write(export, path, &scene, &graph, self.file())
            })?;
        }
        let has_picture = exports.iter().any(|export| export.is_picture());
        let film = has_picture.then(|| with_bar("Searching", |it| Film::new(&scene, &graph, it)));
        let mut film = film.transpose().map_err(about(self.file()))?;
        let answers = scene.methods().map(|method| {
            let of_surface = surfaces.outcome.take().map(|outcome| Arc::new(outcome.into()));
            let searched = of_surface.or_else(|| film.as_ref()?.journey(method));
            Answer::new(&scene, &graph, method, &assumed, searched)
        });
        let answers =
            answers.collect::<std::result::Result<Vec<_>, _>>().map_err(about(self.file()))?;

        let route = answers[0].route();
        for (&export, path) in outputs {
            let can_write = route.is_some() || !export.needs_route();
            if can_write && export.is_surface() {
                surfaces.write(export, path, &scene, &graph, self.file())?;
            } else if let Some(film) = film.as_mut().filter(|_| export.is_picture()) {
                with_bar("Drawing", |progress| {
                    export.write_picture(path, film, self.step, progress)
                })?;
            } else if can_write {
                with_bar("Writing", |progress| {
                    export.write(path, &scene, &graph, route, self.step, progress)
                })?;
            } else {
                let old = if path.is_file() { ", and still holds what it did before" } else { "" };
                let _ = writeln!(
                    io::stderr(),
                    "pathscope: there is no path, so {} was not written{old}",
                    path.display()
                );
            }
        }
        if self.json {
            let rivals = answers[1..].iter().map(Answer::report).collect();
            write_json(out, &Report { rivals, ..answers[0].report() })?;
        } else {
            for (index, answer) in answers.iter().enumerate() {
                if index > 0 {
                    writeln!(out)?;
                }
                answer.write_text(out)?;
            }
        }
        Ok(if route.is_none() && answers[0].has_goal() { Status::NotFound } else { Status::Done })
    }

    /// The file that messages name.
    fn file(&self) -> &Path {
        &self.files[0]
    }

    /// Applies the options to a scene, which must then have the ends that its outputs need. It gives
    /// the method as it was chosen, since the scene may get an equivalent that suits the outputs.
    fn set_up(&self, scene: &mut Scene, exports: &[Export]) -> Result<Method> {
        let has_picture = exports.iter().any(|export| export.is_picture());
        self.stops.apply(scene, self.file())?;
        self.settings.apply(scene).map_err(Failure::Usage)?;
        self.add_overlays(scene, has_picture).map_err(Failure::Usage)?;
        let has_still = exports.iter().any(|export| matches!(export, Export::Png | Export::Svg));
        refuse_unused(&[("--step", self.step.is_some(), has_still, "a .png or an .svg")])
            .map_err(Failure::Usage)?;
        self.surfaces.apply(scene, exports).map_err(Failure::Usage)?;
        let keeps_drape = has_picture || self.save_map.is_some();
        refuse_unused(&[(
            "--drape",
            self.view.drape.is_some(),
            keeps_drape,
            "a picture, or --save-map",
        )])
        .map_err(Failure::Usage)?;
        let chosen_method = scene.method;
        if !has_picture {
            self.settings.prefer_auto(scene);
        } else if scene.rivals.len() > Scene::MAX_RIVALS {
            return Err(Failure::Usage(RACE_LIMIT.into()));
        } else {
            // What is printed is then what is drawn.
            scene.method = scene.watchable(scene.method);
        }

        let walks = scene.method.algorithm == Algorithm::Walker;
        let needs_no_goal =
            walks || scene.overlays.reach || exports.iter().any(|it| it.is_surface());
        let is_inward =
            scene.goal.is_some() && scene.via.is_empty() && is_only_surfaces(scene, exports);
        if scene.start.is_none() && !is_inward {
            return Err(
                FileError::new(self.file(), "it has no start; give one with --from X,Y").into()
            );
        } else if scene.goal.is_none() && !needs_no_goal {
            return Err(
                FileError::new(self.file(), "it has no goal; give one with --to X,Y").into()
            );
        }
        match exports.iter().position(|export| export.needs_route()) {
            Some(index) if scene.goal.is_none() && !walks => {
                Err(FileError::new(&self.output[index], "a route needs a goal").into())
            }
            _ => Ok(chosen_method),
        }
    }

    fn add_overlays(
        &self,
        scene: &mut Scene,
        has_picture: bool,
    ) -> std::result::Result<(), String> {
        if self.corridor.is_some_and(|percent| !(0.0..=1000.0).contains(&percent)) {
            return Err("--corridor must be a percentage from 0 to 1000".into());
        }
        let shows_terrain = has_picture && scene.scenario == Scenario::Mountains;
        let shows_costs = has_picture && scene.scenario.adds_costs();
        refuse_unused(&[
            ("--walker", self.walker, shows_terrain, "a .png, .svg or .gif of mountains"),
            ("--reach", self.reach, shows_costs, "a .png, .svg or .gif of a grid or mountains"),
            (
                "--corridor",
                self.corridor.is_some(),
                shows_costs && scene.goal.is_some(),
                "a .png, .svg or .gif of a route over a grid or mountains",
            ),
        ])?;
        scene.overlays.walker |= self.walker;
        scene.overlays.reach |= self.reach;
        scene.overlays.corridor = self.corridor.or(scene.overlays.corridor);
        Ok(())
    }
}

/// Whether two names are of one file, which need not exist yet.
fn is_same_place(one: &Path, other: &Path) -> bool {
    let folder = |path: &Path| std::path::absolute(path).ok()?.parent()?.canonicalize().ok();
    one.file_name() == other.file_name() && folder(one) == folder(other)
}

/// Whether the searches that the surfaces take are all that is asked for.
fn is_only_surfaces(scene: &Scene, exports: &[Export]) -> bool {
    scene.stops().count() == 1
        && scene.methods().eq([Algorithm::Auto.into()])
        && !exports.is_empty()
        && exports.iter().all(|export| export.is_surface() && !export.needs_route())
}
