//! Reads a workspace back, and moves what cannot be reopened out of harm's way.

use std::fs;
use std::path::{Path, PathBuf};

use strum::VariantArray;

use super::manifest::{Kept, MANIFEST, Manifest, ManifestError};
use super::{Store, json_files, stamp};
use crate::document::{Document, Slot, Workspace};
use crate::formats::{self, FileError, ReadOptions};
use crate::memory;
use crate::scenario::{Scenario, Scene};

const NOT_RESTORED: &str = "Some saved work could not be restored.";

enum Unopened {
    /// It is whole, but would end this launch or ended the last, for the reason given.
    Dangerous(String),
    Damaged(FileError),
}

impl Store {
    /// The workspace as it was last kept, and a message for each thing that was not reopened.
    pub fn restore(&mut self) -> (Workspace, Vec<String>) {
        let manifest = match Manifest::read(&self.folder) {
            Ok(manifest) => manifest,
            Err(ManifestError::Invalid(cause)) => {
                let cause = FileError::new(self.folder.join(MANIFEST), cause);
                return (
                    Workspace::default(),
                    vec![self.set_aside(&json_files(&self.folder), cause)],
                );
            }
            Err(ManifestError::Unreadable(error)) => {
                let cause = FileError::new(self.folder.join(MANIFEST), error);
                self.obstacle = Some(cause.clone());
                return (Workspace::default(), vec![format!("{NOT_RESTORED} {cause}.")]);
            }
        };

        let (mut documents, mut messages) = (Vec::new(), Vec::new());
        for &slot in Slot::VARIANTS {
            let reopened = manifest.documents.get(&slot).map(|kept| self.reopen(slot, kept));
            let document =
                reopened.and_then(|it| it.map_err(|message| messages.push(message)).ok());
            documents.push(document.unwrap_or_else(|| slot.first_document()));
        }
        if self.obstacle.is_none() {
            self.crash_marker().clear();
        }

        let Manifest { active, road_map, mut builder, recent, preferences, .. } = manifest;
        builder.balance = builder.balance.min(i64::MAX as u64 / 2);
        let road_map =
            if road_map.scenario() == Scenario::Roads { road_map } else { Slot::LargeRoads };
        let recent = recent.into_iter().map(PathBuf::from).collect();
        let rest = Workspace::with_documents(documents);
        (Workspace { active, road_map, builder, recent, preferences, ..rest }, messages)
    }

    /// A slot's document, or the message that says where it has gone.
    fn reopen(&mut self, slot: Slot, kept: &Kept) -> Result<Document, String> {
        let path = self.scene_file(slot, kept.generation);
        match self.read_scene(slot, &path) {
            Ok(scene) => {
                let document = Document::new(scene, kept.origin.clone(), kept.is_unsaved);
                self.written.insert(slot, (document.version(), kept.generation));
                Ok(document)
            }
            Err(Unopened::Damaged(cause)) => Err(self.set_aside(&[path], cause)),
            Err(Unopened::Dangerous(reason)) => {
                let place = match self.move_file(&path, &self.earlier_file(slot.scenario())) {
                    true => "under Open, as earlier unsaved work".into(),
                    false => format!("in {}", path.display()),
                };
                Err(format!("{} was not reopened: {reason}. It is {place}.", kept.origin.name))
            }
        }
    }

    fn read_scene(&self, slot: Slot, path: &Path) -> Result<Scene, Unopened> {
        if self.crash_marker().slot() == Some(slot) {
            return Err(Unopened::Dangerous(
                "Pathscope stopped unexpectedly while it was open".into(),
            ));
        }
        let too_large = || Unopened::Dangerous("there is not enough memory for it".into());
        let options = ReadOptions { scenario: Some(slot.scenario()), ..Default::default() };
        let opened = formats::read(path, &options, &Default::default()).map_err(|error| {
            if error.is_out_of_memory() { too_large() } else { Unopened::Damaged(error) }
        })?;
        memory::check(opened.scene.map.size(), memory::TO_SHOW).map_err(|_| too_large())?;
        Ok(opened.scene)
    }

    fn set_aside(&mut self, files: &[PathBuf], cause: FileError) -> String {
        let refuge = self.root.join(format!("set-aside-{}", stamp()));
        let mut has_moved = false;
        for file in files.iter().filter(|file| file.exists()) {
            has_moved |= self.move_file(file, &refuge.join(file.file_name().unwrap_or_default()));
        }
        match has_moved {
            true => {
                format!("{NOT_RESTORED} {cause}. It has been set aside in {}.", refuge.display())
            }
            false => format!("{NOT_RESTORED} {cause}."),
        }
    }

    /// Returns whether it moved. A file that stays is an obstacle to keeping any more work.
    fn move_file(&mut self, from: &Path, to: &Path) -> bool {
        let moved =
            to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to));
        if let Err(error) = &moved {
            self.obstacle = Some(FileError::new(from, error));
        }
        moved.is_ok()
    }
}
