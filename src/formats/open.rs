//! The ways to open a file, and what they give.

use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::{FileError, Format, Parts, Query, Question, ReadOptions, Reading};
use crate::Progress;
use crate::scenario::{Scenario, Scene};

/// A file that has been read.
#[derive(Clone, Debug)]
pub struct Opened {
    /// What it holds, with any ends that it marks.
    pub scene: Scene,
    /// What kind of file it is.
    pub format: Format,
    /// What its values were taken to mean. A scene and a knight's board need no reading.
    pub reading: Option<Reading>,
    /// The layers, levels or bands that it has, and which were read.
    pub parts: Vec<Parts>,
    /// The scenarios that [`ReadOptions::scenario`] can open it as.
    pub opens_as: Vec<Scenario>,
    /// What the user must answer before a route over it means anything.
    pub question: Option<Question>,
    /// The queries of a `.scen`.
    pub queries: Vec<Query>,
    /// What the file states that is not understood, or holds that is not used.
    pub notes: Vec<String>,
    /// The other files that were read with it, such as a `.prj`.
    pub companions: Vec<PathBuf>,
    /// Whether it was unpacked from a zip or a gzip archive.
    pub is_from_archive: bool,
}

impl Opened {
    pub(super) fn new(format: Format, scene: Scene) -> Self {
        let (reading, parts, question, queries, notes, companions, is_from_archive) =
            Default::default();
        let opens_as = vec![scene.scenario];
        Self {
            scene,
            format,
            reading,
            parts,
            opens_as,
            question,
            queries,
            notes,
            companions,
            is_from_archive,
        }
    }
}

/// Opens a map or a scene of any [`Format`].
pub fn read(path: &Path, options: &ReadOptions, progress: &Progress) -> Result<Opened, FileError> {
    read_mosaic(&[path], options, progress)
}

/// Opens adjoining tiles as one map. They must share a coordinate system and a cell size.
pub fn read_mosaic(
    paths: &[impl AsRef<Path>],
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, FileError> {
    Contents::of_files(paths, options, progress)?.open(options)
}

/// Opens bytes in memory as [`read`] would a file called `name`, with no other file beside it.
pub fn read_bytes(
    name: &Path,
    bytes: &[u8],
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, FileError> {
    Contents::of_bytes(name, bytes, options, progress)?.open(options)
}

/// Where [`default_terrain`] is, and whose data it is.
pub const DEFAULT_TERRAIN_CREDIT: &str = "Cumberland Mountains, Tennessee. Public-domain SRTM elevations, from matplotlib's sample data.";

/// The mountains that Pathscope starts with.
pub fn default_terrain() -> Scene {
    default_terrain_with(&ReadOptions::default())
}

pub(crate) fn default_terrain_with(options: &ReadOptions) -> Scene {
    let bytes = include_bytes!("../../assets/jacksboro.tif");
    let opened = read_bytes("jacksboro.tif".as_ref(), bytes, options, &<_>::default());
    Scene {
        note: DEFAULT_TERRAIN_CREDIT.into(),
        ..opened.expect("the embedded terrain is a valid GeoTIFF").scene
    }
}
