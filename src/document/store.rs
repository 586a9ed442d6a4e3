//! Keeps a workspace on disk, so that it comes back after a restart, a crash or a kill.
//!
//! Each running window locks a folder of its own. A manifest there names a scene file for each
//! slot. Scenes are written under new names before the manifest is replaced, so the roads and the
//! balance that paid for them always change together.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::origin::modified;
use super::{Document, Origin, Slot, Version, Workspace};
use crate::formats::{self, FileError, write_atomically};
use crate::scenario::{Builder, Scenario, Scene};

const MANIFEST: &str = "workspace.json";
const EARLIER: &str = "earlier";
const VERSION: u64 = 1;

#[derive(Clone, Serialize, Deserialize)]
struct Manifest {
    version: u64,
    active: Slot,
    road_map: Slot,
    builder: Builder,
    recent: Vec<String>,
    preferences: serde_json::Value,
    documents: BTreeMap<Slot, Kept>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    /// Numbers the scene's file.
    generation: u64,
    origin: Origin,
    is_unsaved: bool,
}

/// What a workspace holds at one moment, to be written on any thread.
pub struct Snapshot {
    manifest: Manifest,
    scenes: Vec<(Slot, Version, Scene)>,
    displaced: Vec<Scene>,
}

impl Workspace {
    /// Takes what the store needs, including the scenes displaced since the last time.
    pub fn snapshot(&mut self) -> Snapshot {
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
        Snapshot { manifest, scenes, displaced: std::mem::take(&mut self.displaced) }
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
    _lock: File,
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
            let lock = File::create(folder.join("lock"))?;
            match lock.try_lock() {
                Ok(()) => Ok(Some(Self {
                    root: root.into(),
                    folder,
                    _lock: lock,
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

    /// The workspace as it was last kept, and a message for each thing that had to be set aside.
    /// An error means that something unreadable is still in the way, so nothing may be written.
    pub fn restore(&mut self) -> Result<(Workspace, Vec<String>), FileError> {
        let (path, mut messages) = (self.folder.join(MANIFEST), Vec::new());
        let manifest = match fs::read(&path).map(|bytes| parse_manifest(&bytes)) {
            Ok(Ok(manifest)) => manifest,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok((Workspace::default(), messages));
            }
            Ok(Err(cause)) => {
                return Ok((
                    Workspace::default(),
                    vec![self.set_aside(&json_files(&self.folder), FileError::new(path, cause))?],
                ));
            }
            Err(error) => return Err(FileError::new(path, error)),
        };
        let mut documents = Vec::new();
        for &slot in Slot::VARIANTS {
            let Some(kept) = manifest.documents.get(&slot) else {
                documents.push(slot.first_document());
                continue;
            };
            let path = self.scene_file(slot, kept.generation);
            let options =
                formats::ReadOptions { scenario: Some(slot.scenario()), ..Default::default() };
            documents.push(match formats::read(&path, &options, &Default::default()) {
                Ok(opened) => {
                    let document =
                        Document::new(opened.scene, kept.origin.clone(), kept.is_unsaved);
                    self.written.insert(slot, (document.version(), kept.generation));
                    document
                }
                Err(error) => {
                    messages.push(self.set_aside(&[path], error)?);
                    slot.first_document()
                }
            });
        }
        let Manifest { active, road_map, mut builder, recent, preferences, .. } = manifest;
        builder.balance = builder.balance.min(i64::MAX as u64 / 2);
        let road_map =
            if road_map.scenario() == Scenario::Roads { road_map } else { Slot::LargeRoads };
        let recent = recent.into_iter().map(PathBuf::from).collect();
        Ok((
            Workspace {
                active,
                road_map,
                builder,
                recent,
                preferences,
                ..Workspace::with_documents(documents)
            },
            messages,
        ))
    }

    /// Writes whatever has changed. After an error, what was kept before is still whole.
    pub fn keep(
        &mut self,
        Snapshot { mut manifest, scenes, displaced }: Snapshot,
    ) -> Result<(), FileError> {
        self.displaced.extend(displaced);
        while let Some(scene) = self.displaced.first() {
            let folder = self.root.join(EARLIER);
            fs::create_dir_all(&folder).map_err(|error| FileError::new(&folder, error))?;
            formats::save_scene(
                &folder.join(format!("{}-{}.json", scene.scenario, stamp())),
                scene,
            )?;
            self.displaced.remove(0);
        }
        let (mut written, mut outdated) = (self.written.clone(), Vec::new());
        for ((slot, version, scene), kept) in
            scenes.into_iter().zip(manifest.documents.values_mut())
        {
            let before = written.get(&slot).copied();
            kept.generation = before.map_or(0, |(_, generation)| generation);
            if before.is_none_or(|(written, _)| written != version) {
                outdated.push(self.scene_file(slot, kept.generation));
                kept.generation = kept.generation.wrapping_add(1);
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
        for folder in entries(&self.root).filter(|folder| *folder != self.folder) {
            let manifest =
                fs::read(folder.join(MANIFEST)).ok().and_then(|bytes| parse_manifest(&bytes).ok());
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

    fn set_aside(&self, files: &[PathBuf], cause: FileError) -> Result<String, FileError> {
        let refuge = self.root.join(format!("set-aside-{}", stamp()));
        for file in files.iter().filter(|file| file.exists()) {
            let moved = fs::create_dir_all(&refuge)
                .and_then(|()| fs::rename(file, refuge.join(file.file_name().unwrap_or_default())));
            moved.map_err(|error| FileError::new(file, error))?;
        }
        let whereabouts = if refuge.exists() {
            format!(" It has been set aside in {}.", refuge.display())
        } else {
            String::new()
        };
        Ok(format!("Some saved work could not be restored. {cause}.{whereabouts}"))
    }
}

fn parse_manifest(bytes: &[u8]) -> Result<Manifest, String> {
    let value: serde_json::Value =
        serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    match value["version"].as_u64() {
        Some(newer) if newer > VERSION => {
            Err(format!("it is version {newer}, from a newer Pathscope"))
        }
        _ => serde_json::from_value(value).map_err(|error| error.to_string()),
    }
}

fn scene_name(slot: Slot, generation: u64) -> String {
    format!("{slot}-{generation}.json")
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
