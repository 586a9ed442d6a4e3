//! `pathscope [FILE]`: hands over to the window.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::layers::{LayerArgs, ViewArgs};
use super::options::Stops;
use super::reading::ReadingArgs;
use super::settings::Settings;
use super::{Failure, Result};

#[derive(Args)]
pub struct Window {
    /// A map, its tiles or a scene to open in the window; with both ends given, it starts playing
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to show mountains
    #[arg(long)]
    view: Option<View>,
    /// Play a list of expanded cells, or a Posthoc trace, beside the search, and mark it
    #[arg(long, value_name = "FILE", requires = "files")]
    trace: Option<PathBuf>,
    /// Write each frame's times to this file, as CSV
    #[arg(long, value_name = "FILE")]
    frame_log: Option<PathBuf>,
    #[command(flatten)]
    stops: Stops,
    #[command(flatten)]
    layers: LayerArgs,
    #[command(flatten)]
    seen: ViewArgs,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum View {
    Flat,
    #[value(name = "3d")]
    Relief,
}

const INSTEAD: &str =
    "The commands, such as solve and worksheet, need no window: see pathscope --help.";

impl Window {
    #[cfg(not(feature = "gui"))]
    pub fn run(self) -> Result {
        Err(Failure::Usage(format!("this build has no window. {INSTEAD}")))
    }

    #[cfg(feature = "gui")]
    pub fn run(self) -> Result {
        let Self { files, view, trace, frame_log, stops, layers, seen, settings, reading } = self;
        if settings.algorithm.len() > 1 + crate::scenario::Scene::MAX_RIVALS {
            return Err(Failure::Usage(super::options::RACE_LIMIT.into()));
        }
        for file in &files {
            file.metadata().map_err(super::failure::about(file))?;
        }
        let adjust: crate::app::Adjust = std::sync::Arc::new(move |scene, name, progress| {
            settings.apply(scene).map_err(super::failure::about(name))?;
            let mut notes = layers.apply(scene, name, progress)?.notes;
            notes.extend(seen.apply(scene, progress)?.notes);
            stops.apply(scene, name)?;
            Ok(notes)
        });
        if let Some(trace) = &trace {
            if trace.exists() && !trace.is_file() {
                let cause = "a trace is read again when it is reloaded, so it must be a file";
                return Err(crate::formats::FileError::new(trace, cause).into());
            }
            // A bad one is refused here, where the program that wrote it can be run again.
            let mut scene = reading.open_for_routing(&files)?.scene;
            adjust(&mut scene, &files[0], &Default::default())?;
            crate::formats::Answer::read_trace(trace, &scene)?;
        }
        let is_3d = view == Some(View::Relief);
        let launch = crate::app::Launch {
            files,
            options: reading.options().map_err(Failure::Usage)?,
            adjust: Some(adjust),
            is_3d,
            trace,
            frame_log,
        };
        crate::app::run(launch)
            .map(|()| super::Status::Done)
            .map_err(|cause| Failure::Usage(format!("cannot show a window: {cause}. {INSTEAD}")))
    }
}
