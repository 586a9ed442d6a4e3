//! What a map is read from, and how to tell that it has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// What a map is read from.
#[derive(Clone, Debug)]
pub enum Input {
    /// One file, or several tiles.
    Files(Vec<PathBuf>),
    /// Text from the clipboard.
    Pasted(Arc<str>),
}

impl Input {
    /// What messages call it.
    pub fn name(&self) -> &Path {
        match self {
            Self::Files(paths) => paths.first().map_or("".as_ref(), PathBuf::as_path),
            Self::Pasted(_) => "Pasted text".as_ref(),
        }
    }

    #[cfg(feature = "gui")]
    pub(crate) fn decode(
        &self,
        options: &crate::formats::ReadOptions,
        progress: &crate::Progress,
    ) -> Result<crate::formats::Contents, crate::formats::FileError> {
        use crate::formats::Contents;
        match self {
            Self::Files(paths) => Contents::of_files(paths, options, progress),
            Self::Pasted(text) => {
                Contents::of_bytes(self.name(), text.as_bytes(), options, progress)
            }
        }
    }
}

/// A file, and when it had last been written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// Where it is.
    #[serde(with = "any_path")]
    pub path: PathBuf,
    pub(super) modified: Option<SystemTime>,
}

impl Stamp {
    /// A file as it is now.
    pub fn of(path: &Path) -> Self {
        // A pipe cannot be read again.
        let modified = super::origin::modified(path).filter(|_| path.is_file());
        Self { path: path.into(), modified }
    }

    /// Whether the file was there.
    pub fn exists(&self) -> bool {
        self.modified.is_some()
    }
}

/// JSON has no way to hold a path that is not Unicode, and one such must not stop all saving.
pub(super) mod any_path {
    use super::*;

    pub fn serialize<S: serde::Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
        path.to_string_lossy().serialize(out)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(input: D) -> Result<PathBuf, D::Error> {
        PathBuf::deserialize(input)
    }
}
