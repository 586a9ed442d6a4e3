//! Names the scene that was open when a launch ended badly, so that the next does not end the same way.

use std::fs;
use std::path::{Path, PathBuf};

use strum::VariantArray;

use crate::document::Slot;

/// A file in a window's folder. Where it cannot be written, no work is kept there either.
#[derive(Clone)]
pub struct CrashMarker(PathBuf);

impl CrashMarker {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self(folder.join("crash"))
    }

    /// Until it is cleared, the next launch will not reopen this slot's scene.
    pub fn set(&self, slot: Slot) {
        let _ = fs::write(&self.0, slot.to_string());
    }

    /// Takes the mark off.
    pub fn clear(&self) {
        let _ = fs::remove_file(&self.0);
    }

    pub(super) fn slot(&self) -> Option<Slot> {
        let name = fs::read_to_string(&self.0).ok()?;
        Slot::VARIANTS.iter().copied().find(|slot| slot.to_string() == name)
    }
}
