//! Keeps a workspace on disk, so that it comes back after a restart, a crash or a kill.
//!
//! Each running window locks a folder of its own. A manifest there names a scene file for each
//! slot. Scenes are written under new names before the manifest is replaced, so the roads and the
//! balance that paid for them always change together.

mod crash;
mod manifest;
mod restore;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use strum::VariantArray;

pub use self::crash::CrashMarker;
use self::manifest::{Kept, MANIFEST, Manifest, VERSION, scene_name};
use super::origin::modified;
use super::{Document, Slot, Version, Workspace};
use crate::formats::{self, FileError, write_atomically};
use crate::scenario::{Scenario, Scene};

const EARLIER: &str = "earlier";

/// What a workspace holds at one moment, to be written on any thread.
pub struct Snapshot {
    manifest: Manifest,
    scenes: Vec<(Slot, Version, Scene)>,
    displaced: Vec<Scene>,
}

impl Workspace {
    /// A [`Workspace::snapshot`] that is sure to be written, so that the next need not repeat its
    /// displaced scenes.
    pub fn take_snapshot(&mut self) -> Snapshot {
        let snapshot = self.snapshot();
        self.displaced.clear();
        snapshot
    }

    /// What the store needs. It shares the maps, and so costs little.
    pub fn snapshot(&self) -> Snapshot {
        let documents = || Slot::VARIANTS.iter().copied().zip(&self.documents);
        let kept = |document: &Document| Kept {
            generation: 0,
            origin: document.origin().clone(),
            is_unsaved: document.is_unsaved(),
        };
        let manifest = Manifest {
            version: VERSION,
            active: self.active,
            road_map: self.road_map,
            builder: self.builder.clone(),
            recent: self.recent.iter().filter_map(|path| Some(path.to_str()?.into())).collect(),
            preferences: self.preferences.clone(),
            documents: documents().map(|(slot, document)| (slot, kept(document))).collect(),
        };
        let scenes = documents()
            .map(|(slot, document)| (slot, document.version(), document.scene().clone()))
            .collect();
        Snapshot { manifest, scenes, displaced: self.displaced.clone() }
    }

    /// A value that changes whenever something that the store keeps does.
    pub fn fingerprint(&self) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        let documents: Vec<_> = self
            .documents
            .iter()
            .map(|document| (document.version(), document.is_unsaved(), &document.origin().name))
            .collect();
        let rest = (
            self.active as u8,
            &self.builder.name,
            self.builder.balance,
            &self.recent,
            &self.preferences,
        );
        BuildHasherDefault::<DefaultHasher>::default().hash_one((documents, rest))
    }
}

/// One window's folder of saved state.
pub struct Store {
    root: PathBuf,
    folder: PathBuf,
    /// `None` in a read-only folder that has no lock file.
    _lock: Option<File>,
    /// Something that could be neither read nor moved, and that a write might replace.
    obstacle: Option<FileError>,
    /// The version in each slot's file, and that file's generation.
    written: BTreeMap<Slot, (Version, u64)>,
    /// Displaced scenes that could not be written yet.
    displaced: Vec<Scene>,
}

impl Store {
    /// Takes the most recently used folder under `root` that no running window has, or a new one.
    pub fn open(root: &Path) -> Result<Self, FileError> {
        let numbered = |number: usize| root.join(format!("window-{number}"));
        let mut used: Vec<PathBuf> =
            (1..).map(numbered).take_while(|folder| folder.is_dir()).collect();
        let unused = (used.len() + 1..).map(numbered);
        used.sort_by_key(|folder| std::cmp::Reverse(modified(&folder.join(MANIFEST))));
        let claim = |folder: PathBuf| -> io::Result<Option<Self>> {
            fs::create_dir_all(&folder)?;
            let path = folder.join("lock");
            // Work in a read-only folder is still shown.
            let lock = File::create(&path).or_else(|_| File::open(&path)).ok();
            match lock.as_ref().map_or(Ok(()), File::try_lock) {
                Ok(()) => Ok(Some(Self {
                    root: root.into(),
                    folder,
                    _lock: lock,
                    obstacle: None,
                    written: BTreeMap::new(),
                    displaced: Vec::new(),
                })),
                Err(fs::TryLockError::WouldBlock) => Ok(None),
                Err(fs::TryLockError::Error(error)) => Err(error),
            }
        };
        let claimed = used.into_iter().chain(unused).find_map(|folder| claim(folder).transpose());
        claimed.expect("the folders never run out").map_err(|error| FileError::new(root, error))
    }

    /// What tells the next launch not to reopen a scene.
    pub fn crash_marker(&self) -> CrashMarker {
        CrashMarker::in_folder(&self.folder)
    }

    /// Whether each of a workspace's scenes is either here or in a file of the user's.
    pub fn has_every_edit(&self, work: &Workspace) -> bool {
        let is_safe = |(slot, document): (&Slot, &Document)| {
            let written = self.written.get(slot).map(|&(version, _)| version);
            !document.is_unsaved() || written == Some(document.version())
        };
        let has_displaced = !work.displaced.is_empty() || self.has_unwritten_scenes();
        !has_displaced && Slot::VARIANTS.iter().zip(&work.documents).all(is_safe)
    }

    /// Writes whatever has changed. After an error, what was kept before is still whole.
    pub fn keep(
        &mut self,
        Snapshot { mut manifest, scenes, displaced }: Snapshot,
    ) -> Result<(), FileError> {
        self.displaced.extend(displaced);
        self.obstacle.clone().map_or(Ok(()), Err)?;
        while let Some(scene) = self.displaced.first() {
            let folder = self.root.join(EARLIER);
            fs::create_dir_all(&folder).map_err(|error| FileError::new(&folder, error))?;
            formats::save_scene(&self.earlier_file(scene.scenario), scene)?;
            self.displaced.remove(0);
        }
        let (mut written, mut outdated) = (self.written.clone(), Vec::new());
        for ((slot, version, scene), kept) in
            scenes.into_iter().zip(manifest.documents.values_mut())
        {
            let before = written.get(&slot).copied();
            kept.generation = before.map_or(0, |(_, generation)| generation);
            if before.is_none_or(|(written, _)| written != version) {
                outdated.extend(before.map(|(_, generation)| self.scene_file(slot, generation)));
                // A slot's first write must not replace a file that the manifest had lost track of.
                let is_free =
                    |&next: &u64| before.is_some() || !self.scene_file(slot, next).exists();
                let mut later = (1..).map(|step| kept.generation.wrapping_add(step));
                kept.generation = later.find(is_free).unwrap_or_default();
                formats::save_scene(&self.scene_file(slot, kept.generation), &scene)?;
                written.insert(slot, (version, kept.generation));
            }
        }
        write_atomically(&self.folder.join(MANIFEST), |out| {
            Ok(serde_json::to_writer_pretty(out, &manifest)?)
        })?;
        self.written = written;
        // A file left behind does no harm.
        outdated.iter().for_each(|path| drop(fs::remove_file(path)));
        Ok(())
    }

    /// Whether it holds replaced scenes that it has failed to write.
    pub fn has_unwritten_scenes(&self) -> bool {
        !self.displaced.is_empty()
    }

    /// Unsaved scenes that were replaced, and those of other windows, latest first.
    pub fn earlier_work(&self) -> Vec<(PathBuf, SystemTime)> {
        let mut files = json_files(&self.root.join(EARLIER));
        let is_of_a_window = |folder: &PathBuf| {
            folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("window-"))
        };
        for folder in entries(&self.root).filter(|it| is_of_a_window(it) && *it != self.folder) {
            let manifest = Manifest::read(&folder).ok();
            let unsaved = manifest
                .iter()
                .flat_map(|manifest| &manifest.documents)
                .filter(|(_, kept)| kept.is_unsaved);
            files.extend(
                unsaved.map(|(&slot, kept)| folder.join(scene_name(slot, kept.generation))),
            );
        }
        let mut dated: Vec<_> =
            files.into_iter().filter_map(|path| modified(&path).map(|time| (path, time))).collect();
        dated.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        dated
    }

    fn scene_file(&self, slot: Slot, generation: u64) -> PathBuf {
        self.folder.join(scene_name(slot, generation))
    }

    fn earlier_file(&self, scenario: Scenario) -> PathBuf {
        self.root.join(EARLIER).join(format!("{scenario}-{}.json", stamp()))
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn json_files(folder: &Path) -> Vec<PathBuf> {
    entries(folder)
        .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
        .collect()
}

/// Names a file so that no other write will.
fn stamp() -> u128 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos()
}
