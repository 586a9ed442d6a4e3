//! The file that names a window's scenes, and holds the rest of its state.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::json_files;
use crate::document::origin::modified;
use crate::document::{Origin, Slot};
use crate::scenario::Builder;

pub(super) const MANIFEST: &str = "workspace.json";
pub(super) const VERSION: u64 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub version: u64,
    pub active: Slot,
    pub road_map: Slot,
    pub builder: Builder,
    pub recent: Vec<String>,
    pub preferences: serde_json::Value,
    pub documents: BTreeMap<Slot, Kept>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Kept {
    /// Numbers the scene's file.
    pub generation: u64,
    pub origin: Origin,
    pub is_unsaved: bool,
}

pub(super) enum ManifestError {
    /// Damaged, or of a newer version.
    Invalid(String),
    Unreadable(io::Error),
}

impl Manifest {
    /// A folder's manifest. If it has none, one is made up of the scenes that are there.
    pub fn read(folder: &Path) -> Result<Self, ManifestError> {
        match fs::read(folder.join(MANIFEST)) {
            Ok(bytes) => Self::parse(&bytes).map_err(ManifestError::Invalid),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::of_scenes_in(folder)),
            Err(error) => Err(ManifestError::Unreadable(error)),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let value: serde_json::Value =
            serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
        match value["version"].as_u64() {
            Some(newer) if newer > VERSION => {
                Err(format!("it is version {newer}, from a newer Pathscope"))
            }
            _ => serde_json::from_value(value).map_err(|error| error.to_string()),
        }
    }

    /// Nothing then shows which scenes are saved elsewhere, so all count as unsaved.
    fn of_scenes_in(folder: &Path) -> Self {
        let files = json_files(folder);
        let latest = |slot: Slot| {
            let generations = files.iter().filter_map(|file| {
                file.file_name()?
                    .to_str()?
                    .strip_circumfix(&format!("{slot}-"), ".json")?
                    .parse()
                    .ok()
            });
            let origin = Origin::named(slot.scenario().title());
            Some((slot, Kept { generation: generations.max()?, origin, is_unsaved: true }))
        };
        let documents: BTreeMap<Slot, Kept> =
            Slot::VARIANTS.iter().copied().filter_map(latest).collect();
        let edited = documents.iter().filter(|(_, kept)| kept.generation > 1);
        let edited_last = edited
            .max_by_key(|&(&slot, kept)| modified(&folder.join(scene_name(slot, kept.generation))));
        Self {
            version: VERSION,
            active: edited_last.map_or(Slot::Mountains, |(&slot, _)| slot),
            road_map: Slot::LargeRoads,
            builder: Builder::default(),
            recent: Vec::new(),
            preferences: serde_json::Value::Null,
            documents,
        }
    }
}

pub(super) fn scene_name(slot: Slot, generation: u64) -> String {
    format!("{slot}-{generation}.json")
}
