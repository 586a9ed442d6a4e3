//! One open scene, which remembers every edit.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use strum::VariantArray;

use super::history::{self, Entry};
use super::{LandLayer, Origin};
use crate::map::Cell;
use crate::scenario::Scene;

/// Names one state of one scene. No two different states have the same version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Version {
    fn next() -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self(ISSUED.fetch_add(1, Relaxed))
    }
}

/// All that undo brings back.
#[derive(Clone)]
pub(super) struct State {
    pub scene: Scene,
    pub version: Version,
    /// The version that this scene had when it was opened or made.
    lineage: Version,
    /// The version at which its map last changed.
    map_version: Version,
}

/// A scene being worked on.
pub struct Document {
    state: State,
    undo: Vec<Entry>,
    redo: Vec<Entry>,
    /// Whether the last edit belongs to a gesture that is still going on.
    is_in_gesture: bool,
    /// Undo does not unsave a file, so these are kept apart from the states.
    files: HashMap<Version, Files>,
}

/// One lineage's files.
struct Files {
    origin: Origin,
    /// The version that is in a file, or needs none.
    safe: Option<Version>,
    /// Whether its map had no edits when its first version was made.
    began_unedited: bool,
}

impl Document {
    const HISTORY_BYTES: usize = 256 << 20;

    /// A scene with no history. `has_work` says that it holds edits that no file does.
    pub fn new(scene: Scene, origin: Origin, has_work: bool) -> Self {
        let version = Version::next();
        let files = HashMap::from([(
            version,
            Files { origin, safe: (!has_work).then_some(version), began_unedited: !has_work },
        )]);
        Self {
            state: State { scene, version, lineage: version, map_version: version },
            undo: Vec::new(),
            redo: Vec::new(),
            is_in_gesture: false,
            files,
        }
    }

    /// The scene as it is now.
    pub fn scene(&self) -> &Scene {
        &self.state.scene
    }

    /// Its name and files.
    pub fn origin(&self) -> &Origin {
        &self.files[&self.state.lineage].origin
    }

    /// Changes whenever the scene does.
    pub fn version(&self) -> Version {
        self.state.version
    }

    /// Changes only when another scene takes this one's place.
    pub fn lineage(&self) -> Version {
        self.state.lineage
    }

    /// Whether it has edits that are in no file of the user's.
    pub fn is_unsaved(&self) -> bool {
        self.files[&self.state.lineage].safe != Some(self.state.version)
    }

    /// Whether reading its file again would lose something. An imported map keeps its ends and rules.
    pub fn would_lose_edits(&self) -> bool {
        let State { lineage, map_version, .. } = self.state;
        let Files { origin, began_unedited, .. } = &self.files[&lineage];
        let has_map_as_read = *began_unedited && map_version == lineage;
        let has_additions = self.scene().drape.is_some() || self.scene().track.is_some();
        self.is_unsaved() && (origin.file.is_some() || !has_map_as_read || has_additions)
    }

    /// Gives a new reading of the imported map this scene's ends, rules and methods. An end that
    /// the file itself has moved stays where the file has it.
    pub fn carry_over(&self, new: &mut Scene) {
        let (old, origin) = (self.scene(), self.origin());
        let Some(import) = &origin.import else { return };
        if origin.imported().is_none() {
            // A scene from an archive states its own ends and rules.
            return;
        }
        let size = new.map.size();
        let end = |marked: Option<Cell>, marked_before, own: Option<Cell>| {
            let own = own.filter(|&cell| size.contains(cell));
            if marked == marked_before { own.or(marked) } else { marked.or(own) }
        };
        new.start = end(new.start, import.ends[0], old.start);
        new.goal = end(new.goal, import.ends[1], old.goal);
        if new.scenario == old.scenario {
            new.via = old.via.iter().copied().filter(|&cell| size.contains(cell)).collect();
            new.estimates =
                old.estimates.iter().copied().filter(|it| size.contains(it.cell)).collect();
            let others = old.other_starts.iter().copied().filter(|&it| size.contains(it));
            new.set_starts(new.start.into_iter().chain(others));
            new.isochrones = old.isochrones.clone();
            if (size, &new.map.georeference) == (old.map.size(), &old.map.georeference) {
                new.names = old.names.clone();
                LandLayer::VARIANTS.iter().for_each(|layer| layer.copy(old, new));
            }
            if new.rules.cell_size == import.options.cell_size {
                new.rules = old.rules;
            }
            (new.method, new.rivals, new.overlays) = (old.method, old.rivals.clone(), old.overlays);
        }
    }

    /// Makes one edit. Until [`Document::end_gesture`], more with the same label join it.
    pub fn edit(&mut self, label: &'static str, change: impl FnOnce(&mut Scene)) {
        let mut scene = self.state.scene.clone();
        change(&mut scene);
        let has_new_map = scene.map != self.state.scene.map;
        if has_new_map || scene != self.state.scene {
            self.record(label, 0);
            self.state.version = Version::next();
            if has_new_map {
                self.state.map_version = self.state.version;
            }
            self.state.scene = scene;
        }
    }

    /// Ends a stroke or a drag, so that the next edit is undone apart from it.
    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// What undo would take back.
    pub fn undo_label(&self) -> Option<&'static str> {
        self.undo.last().map(|entry| entry.label)
    }

    /// What redo would do again.
    pub fn redo_label(&self) -> Option<&'static str> {
        self.redo.last().map(|entry| entry.label)
    }

    /// Notes that a version of this scene is now in a file.
    pub fn mark_saved(&mut self, lineage: Version, version: Version, path: &Path) {
        if let Some(files) = self.files.get_mut(&lineage) {
            files.safe = Some(version);
            files.origin.saved_to(path);
        }
    }

    /// Notes that a file has been read into the scene, so that no export replaces it.
    pub fn add_input(&mut self, path: &Path) {
        if let Some(files) = self.files.get_mut(&self.state.lineage) {
            files.origin.add_input(path);
        }
    }

    /// Puts another scene in this one's place, as one edit.
    pub(super) fn replace(&mut self, label: &'static str, scene: Scene, origin: Origin) {
        self.end_gesture();
        self.record(label, 0);
        self.end_gesture();
        let version = Version::next();
        self.files.insert(version, Files { origin, safe: Some(version), began_unedited: true });
        self.state = State { scene, version, lineage: version, map_version: version };
    }

    /// Begins or continues an edit, whose undoing adds `refund` to the balance.
    pub(super) fn record(&mut self, label: &'static str, refund: i64) {
        self.redo.clear();
        match self.undo.last_mut() {
            Some(last) if self.is_in_gesture && last.label == label => {
                return last.refund += refund;
            }
            Some(last) => last.compact(&self.state.scene.map),
            None => {}
        }
        self.undo.push(Entry::new(label, refund, self.state.clone()));
        history::trim(&mut self.undo, Self::HISTORY_BYTES);
        self.is_in_gesture = true;
    }

    /// Undoes or redoes one edit, unless there is none or the balance cannot pay for it.
    pub(super) fn travel(&mut self, is_undo: bool, balance: &mut u64) -> Option<()> {
        self.end_gesture();
        let (from, to) = if is_undo {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        *balance = balance.checked_add_signed(from.last()?.refund)?;
        to.push(from.pop()?.exchange(&mut self.state));
        Some(())
    }
}
