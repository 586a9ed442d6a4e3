//! Where a scene came from, and where it is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::input::{Input, Stamp, any_path};
use crate::formats::{FileError, Format, Opened, Query, ReadOptions, spare_inputs};
use crate::map::Cell;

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
    /// The files that layers and starts were read from, which are never written to either.
    pub layer_files: Vec<String>,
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
    /// How it was read.
    #[serde(default)]
    pub(super) options: ReadOptions,
    /// Its file, or its tiles, as they were then.
    #[serde(default)]
    tiles: Vec<Stamp>,
    /// The other files that were read with it.
    #[serde(default)]
    companions: Vec<String>,
    /// Those files as they were then.
    #[serde(default)]
    companion_stamps: Vec<Stamp>,
    /// The start and the goal that it marked.
    #[serde(default)]
    pub(super) ends: [Option<Cell>; 2],
    /// A benchmark's queries.
    #[serde(skip)]
    pub queries: Arc<[Query]>,
    /// Its text, if it was pasted and has no file.
    #[serde(skip)]
    pasted: Option<Arc<str>>,
    #[serde(default)]
    is_pasted: bool,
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

    /// What has just been read.
    pub fn of(input: &Input, options: &ReadOptions, opened: &Opened) -> Self {
        let (mut origin, path) = (Self::default(), input.name());
        origin.saved_to(path);
        let (paths, pasted) = match input {
            Input::Files(paths) => (&paths[..], None),
            Input::Pasted(text) => (&[][..], Some(text.clone())),
        };
        // Save must not write over an archive that a scene came from.
        let is_scene_file =
            opened.format == Format::Scene && pasted.is_none() && !opened.is_from_archive;
        if !is_scene_file {
            let stamps =
                |paths: &[PathBuf]| paths.iter().map(|it| Stamp::of(&absolute(it))).collect();
            let name = |path: &PathBuf| absolute(path).to_string_lossy().into();
            origin.file = None;
            origin.import = Some(Import {
                path: absolute(path),
                format: opened.format.to_string(),
                options: options.clone(),
                tiles: stamps(paths),
                companions: opened.companions.iter().chain(paths).map(name).collect(),
                companion_stamps: stamps(&opened.companions),
                ends: [opened.scene.start, opened.scene.goal],
                queries: opened.queries.clone().into(),
                is_pasted: pasted.is_some(),
                pasted,
            });
        }
        origin
    }

    /// The map that was imported and how it was read, if it could be read in another way. A scene
    /// from an archive could not.
    pub fn imported(&self) -> Option<(Input, ReadOptions)> {
        let is_scene = self.import.as_ref()?.format == Format::Scene.to_string();
        self.import_input().filter(|_| !is_scene)
    }

    /// `None` where the input can no longer be had.
    fn import_input(&self) -> Option<(Input, ReadOptions)> {
        let import = self.import.as_ref()?;
        let input = match &import.tiles[..] {
            _ if import.is_pasted => Input::Pasted(import.pasted.clone()?),
            [] => Input::Files(vec![import.path.clone()]),
            tiles => Input::Files(tiles.iter().map(|tile| tile.path.clone()).collect()),
        };
        Some((input, import.options.clone()))
    }

    /// What to read to see the scene's file as it is now: its own, or else the one imported.
    pub fn input(&self) -> Option<(Input, ReadOptions)> {
        let own =
            |file: &SceneFile| (Input::Files(vec![file.path.clone()]), ReadOptions::default());
        self.file.as_ref().map(own).or_else(|| self.import_input())
    }

    /// The files of [`Origin::input`], as they were when last read or written here.
    pub fn stamps(&self) -> Vec<Stamp> {
        match (&self.file, &self.import) {
            (Some(file), _) => vec![Stamp { path: file.path.clone(), modified: file.modified }],
            (None, Some(import)) => [&import.tiles[..], &import.companion_stamps].concat(),
            (None, None) => Vec::new(),
        }
    }

    /// Whether something other than the scene may be written to a path.
    pub fn check_export(&self, path: &Path) -> Result<(), FileError> {
        let companions = self.import.iter().flat_map(|import| &import.companions);
        let mut inputs = Vec::from_iter(companions.chain(&self.layer_files).map(PathBuf::from));
        inputs.extend(self.import.as_ref().map(|import| import.path.clone()));
        spare_inputs(&inputs, path)
    }

    pub(super) fn add_input(&mut self, path: &Path) {
        let name = absolute(path).to_string_lossy().into_owned();
        if !self.layer_files.contains(&name) {
            self.layer_files.push(name);
        }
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
