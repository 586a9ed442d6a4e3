//! Marks the scene that is open when the window panics or runs out of memory.

use crate::document::{CrashMarker, Slot};
use bevy::prelude::*;

/// Each window has one if it has a folder to keep its work in.
#[derive(Resource)]
pub struct CrashGuard {
    marker: CrashMarker,
    /// The slot that is shown.
    slot: Option<Slot>,
    is_marked: bool,
}

impl CrashGuard {
    pub(super) fn new(marker: CrashMarker) -> Self {
        Self { marker, slot: None, is_marked: false }
    }

    /// A program that runs out of memory is ended with no warning, so the mark is made beforehand,
    /// for as long as there `is_risk` of that.
    pub fn watch(&mut self, slot: Slot, is_risk: bool) {
        if (self.slot.replace(slot), self.is_marked) == (Some(slot), is_risk) {
            return;
        }
        self.is_marked = is_risk;
        if is_risk { self.marker.set(slot) } else { self.marker.clear() }
    }
}

/// A panic unwinds through the app and drops this.
impl Drop for CrashGuard {
    fn drop(&mut self) {
        match self.slot.filter(|_| std::thread::panicking()) {
            Some(slot) => self.marker.set(slot),
            None if self.is_marked => self.marker.clear(),
            None => {}
        }
    }
}
