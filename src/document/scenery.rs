//! Keeps a document's backdrop up to date with its edits.

use std::time::Duration;

use super::{Document, Job, Version};
use crate::picture::Backdrop;

/// A backdrop that follows a document: at once after a stroke, and in the background after more.
#[derive(Default)]
pub struct Scenery {
    backdrop: Option<(Version, Backdrop)>,
    painting: Option<(Version, Job<Backdrop>)>,
    lineage: Option<Version>,
}

impl Scenery {
    /// The backdrop, once there is one of this document's map.
    pub fn backdrop_of(&self, document: &Document) -> Option<&Backdrop> {
        self.backdrop
            .as_ref()
            .filter(|_| self.lineage == Some(document.lineage()))
            .map(|(_, backdrop)| backdrop)
    }

    /// Changes whenever the backdrop does.
    pub fn appearance(&self) -> Option<(Version, bool)> {
        self.backdrop.as_ref().map(|(version, backdrop)| (*version, backdrop.is_reshaped()))
    }

    /// Whether a new backdrop is being painted.
    pub fn is_busy(&self) -> bool {
        self.painting.is_some()
    }

    /// Does one frame's work. Terrain keeps the scale of its colours while it `is_being_edited`.
    pub fn tick(&mut self, document: &Document, is_being_edited: bool) {
        if self.lineage.replace(document.lineage()) != Some(document.lineage()) {
            (self.backdrop, self.painting) = (None, None);
        }
        let mut patience = Duration::ZERO;
        if self.painting.is_none() {
            if !self.update(document) {
                self.start_painting(document);
                // Most maps are painted this soon, and then no blank frame shows.
                patience = Duration::from_millis(20);
            } else if !is_being_edited
                && self.backdrop_of(document).is_some_and(Backdrop::is_reshaped)
            {
                self.start_painting(document);
            }
        }
        if let Some((version, job)) = &mut self.painting
            && let Some(backdrop) = job.take(patience)
        {
            (self.backdrop, self.painting) = (Some((*version, backdrop)), None);
            self.tick(document, is_being_edited);
        }
    }

    /// Brings the backdrop up to date, unless there is none or it differs too much.
    fn update(&mut self, document: &Document) -> bool {
        let Some((version, backdrop)) = &mut self.backdrop else { return false };
        let is_current = *version == document.version() || backdrop.update(document.scene());
        if is_current {
            *version = document.version();
        }
        is_current
    }

    fn start_painting(&mut self, document: &Document) {
        let scene = document.scene().clone();
        self.painting = Some((document.version(), Job::spawn(move |_| Backdrop::new(&scene))));
    }
}
