//! Saving the open scene, and exporting from it.

use std::path::{Path, PathBuf};

use crate::Progress;
use crate::classroom::{Worksheet, WorksheetFormat};
use crate::document::{Export, save_expansions};
use crate::formats::{self, FileError, GridTable, write_unless_cancelled};
use crate::scenario::{Graph, Scene};
use bevy::prelude::*;

use super::tasks::{Direction, Tasks};
use super::{FileSystems, name_of};
use crate::app::search::Searches;
use crate::app::ui::Notices;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.init_resource::<WorksheetOptions>()
        .add_message::<WriteFile>()
        .add_systems(Update, start.in_set(FileSystems::Write));
}

/// What a file is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Scene,
    Export(Export),
    /// A grid in a plain form that opens again.
    Grid(GridTable),
    /// A table of the search's steps.
    Expansions,
    Worksheet {
        format: WorksheetFormat,
        is_key: bool,
    },
}

/// What the next worksheet is to be like.
#[derive(Resource, Default)]
pub struct WorksheetOptions(pub Worksheet);

#[derive(Message)]
pub struct WriteFile(pub Output, pub PathBuf);

fn start(
    mut requests: MessageReader<WriteFile>,
    mut tasks: ResMut<Tasks>,
    mut notices: ResMut<Notices>,
    work: Res<Work>,
    searches: Res<Searches>,
    options: Res<WorksheetOptions>,
) {
    let (slot, document) = (work.active(), work.document());
    let (lineage, version) = (document.lineage(), document.version());
    let step = searches[slot].playback.step();
    for &WriteFile(output, ref path) in requests.read() {
        if let Err(refusal) = document.origin().check_export(path) {
            notices.warn(refusal);
            continue;
        }
        if let Output::Worksheet { format, .. } = output {
            options.0.warning(document.scene(), format).inspect(|warning| notices.warn(warning));
        }
        let worksheet = options.0.clone();
        let (scene, path) = (document.scene().clone(), path.clone());
        tasks.spawn(format!("Writing {}", name_of(&path)), Direction::Write, move |progress| {
            write(output, &path, &scene, step, worksheet, progress)?;
            Ok(move |world: &mut World| {
                let verb = if output == Output::Scene { "Saved" } else { "Wrote" };
                world.resource_mut::<Notices>().tell(format!("{verb} {}.", path.display()));
                if output == Output::Scene {
                    let mut work = world.resource_mut::<Work>();
                    work.document_in_mut(slot).mark_saved(lineage, version, &path);
                    work.remember(path);
                }
            })
        });
    }
}

fn write(
    output: Output,
    path: &Path,
    scene: &Scene,
    step: u64,
    worksheet: Worksheet,
    progress: &Progress,
) -> Result<(), FileError> {
    let graph = || Graph::new(scene).map_err(|error| FileError::new(path, error));
    match output {
        Output::Scene => {
            formats::check_scene_path(path)?;
            write_unless_cancelled(path, progress, |out| formats::write_scene(out, scene))
        }
        Output::Grid(table) => {
            write_unless_cancelled(path, progress, |out| table.write(out, scene))
        }
        Output::Expansions => save_expansions(path, scene, &graph()?, progress),
        Output::Worksheet { is_key, .. } => {
            let printout = Worksheet { is_key, ..worksheet }.lay_out(scene, progress);
            printout.map_err(|error| FileError::new(path, error))?.save(path)
        }
        Output::Export(export) => {
            let graph = graph()?;
            if export.is_surface() && !export.needs_route() {
                return export.write(path, scene, &graph, None, None, progress);
            }
            let stops = graph
                .stops_of(scene, progress)
                .map_err(|error| FileError::of_search(path, error))?;
            let journey = graph.journey(&stops, scene.watchable(scene.method), progress);
            let route = journey.ok().and_then(|journey| journey.whole.route);
            export.write(path, scene, &graph, route.as_ref(), Some(step), progress)
        }
    }
}
