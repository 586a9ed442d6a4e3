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

    /// The version of the document that the backdrop shows.
    pub fn version(&self) -> Option<Version> {
        self.backdrop.as_ref().map(|&(version, _)| version)
    }

    /// Whether a new backdrop is being painted.
    pub fn is_busy(&self) -> bool {
        self.painting.is_some()
    }

    /// Does one frame's work.
    pub fn tick(&mut self, document: &Document) {
        if self.lineage.replace(document.lineage()) != Some(document.lineage()) {
            (self.backdrop, self.painting) = (None, None);
        }
        let mut patience = Duration::ZERO;
        if self.painting.is_none() && self.version() != Some(document.version()) {
            if let Some((version, backdrop)) = &mut self.backdrop
                && backdrop.update(document.scene())
            {
                return *version = document.version();
            }
            let scene = document.scene().clone();
            self.painting = Some((document.version(), Job::spawn(move |_| Backdrop::new(&scene))));
            // Most maps are painted this soon, and then no blank frame shows.
            patience = Duration::from_millis(20);
        }
        if let Some((version, job)) = &mut self.painting
            && let Some(backdrop) = job.take(patience)
        {
            (self.backdrop, self.painting) = (Some((*version, backdrop)), None);
            self.tick(document);
        }
    }
}
