//! The options that `worksheet` and `check` share, which say what the exercise is.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::Stops;
use super::reading::ReadingArgs;
use super::settings::Settings;
use super::{Failure, Result};
use crate::formats::{FileError, Opened};

#[derive(Args)]
pub struct Exercise {
    /// A map or a scene
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    stops: Stops,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Exercise {
    /// The file that messages name.
    pub fn file(&self) -> &Path {
        &self.files[0]
    }

    /// Opens the scene, with the options applied. It has a start, and a goal unless it needs none.
    pub fn open(&self) -> Result<Opened> {
        if self.settings.algorithm.len() > 1 {
            return Err(Failure::Usage("an exercise is for one --algorithm".into()));
        }
        let mut opened = self.reading.open_for_routing(&self.files)?;
        let scene = &mut opened.scene;
        scene.rivals.clear();
        self.stops.apply(scene, self.file())?;
        self.settings.apply(scene).map_err(Failure::Usage)?;
        let missing = match (scene.start, scene.goal) {
            _ if !scene.other_starts.is_empty() => {
                "an exercise has one start; choose it with --from X,Y"
            }
            (None, _) => "it has no start; give one with --from X,Y",
            (_, None) if scene.method.algorithm.needs_goal() => {
                "it has no goal; give one with --to X,Y"
            }
            _ => return Ok(opened),
        };
        Err(FileError::new(self.file(), missing).into())
    }
}

/// Parses a number from 1 to `most`.
pub fn up_to(most: usize) -> clap::builder::RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}
