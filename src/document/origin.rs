//! Where a scene came from, and where it is saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::formats::{FileError, Format, Opened, Query, spare_inputs};
use crate::scenario::Scenario;

/// A document's files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// What to call the scene.
    pub name: String,
    /// The scene file that Save writes to.
    pub file: Option<SceneFile>,
    /// The map that was imported, which is never written to.
    pub import: Option<Import>,
}

/// A scene file, as it was when last read or written here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SceneFile {
    /// Where it is.
    #[serde(with = "any_path")]
    pub path: PathBuf,
    modified: Option<SystemTime>,
}

/// A map file that was opened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Import {
    /// Where it is.
    #[serde(with = "any_path")]
    pub path: PathBuf,
    /// Its format's name.
    pub format: String,
    /// The scenarios that it could be opened as.
    pub opens_as: Vec<Scenario>,
    /// The other files that were read with it.
    #[serde(default)]
    companions: Vec<String>,
    /// A benchmark's queries.
    #[serde(skip)]
    pub queries: std::sync::Arc<[Query]>,
}

/// JSON has no way to hold a path that is not Unicode, and one such must not stop all saving.
mod any_path {
    use super::*;

    pub fn serialize<S: serde::Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
        path.to_string_lossy().serialize(out)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(input: D) -> Result<PathBuf, D::Error> {
        PathBuf::deserialize(input)
    }
}

pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

impl Origin {
    /// A scene that has no file.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// A file that has just been read.
    pub fn of(path: &Path, opened: &Opened) -> Self {
        let mut origin = Self::default();
        origin.saved_to(path);
        if opened.format != Format::Scene {
            let (format, queries) = (opened.format.to_string(), opened.queries.clone().into());
            origin.import = origin.file.take().map(|file| Import {
                path: file.path,
                format,
                opens_as: opened.opens_as.clone(),
                companions: Vec::from_iter(
                    opened.companions.iter().map(|path| absolute(path).to_string_lossy().into()),
                ),
                queries,
            });
        }
        origin
    }

    /// Whether something other than the scene may be written to a path.
    pub fn check_export(&self, path: &Path) -> Result<(), FileError> {
        let Some(import) = &self.import else { return Ok(()) };
        let companions = import.companions.iter().map(PathBuf::from);
        spare_inputs(&Vec::from_iter(companions.chain([import.path.clone()])), path)
    }

    /// The file that Save can write to without asking: the scene's own, unless another window or
    /// program has written to it since.
    pub fn own_file(&self) -> Option<&Path> {
        let file = self.file.as_ref()?;
        modified(&file.path).is_none_or(|now| Some(now) == file.modified).then_some(&file.path)
    }

    pub(super) fn saved_to(&mut self, path: &Path) {
        self.name = path.file_name().unwrap_or_default().to_string_lossy().into();
        self.file = Some(SceneFile { path: absolute(path), modified: modified(path) });
    }
}
