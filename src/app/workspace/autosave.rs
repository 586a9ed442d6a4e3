//! Keeps the workspace on disk as it changes, and tries again when that fails.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::document::{Job, Snapshot, Store, Workspace};
use crate::formats::FileError;
use crate::scenario::Builder;
use bevy::prelude::*;

use super::{EditInProgress, Work};
use crate::app::schedule::{AppSystems, Pace, Phase};
use crate::app::ui::{Notices, UiInput};

/// From a change to its being written.
const USUAL_DELAY: Duration = Duration::from_millis(250);
/// The same during a stroke or a drag, and after a failure.
const LONG_DELAY: Duration = Duration::from_secs(3);
/// A map of more cells takes a good part of a second to write.
const SLOW_TO_WRITE_FROM: usize = 10_000_000;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (finish_writing, write_when_due).chain().in_set(AutosaveSystems).in_set(AppSystems::Keep),
    )
    .add_systems(Last, hold_unwritten.run_if(in_state(Phase::Ready)));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AutosaveSystems;

/// Unsaved scenes that the store holds and this window does not show.
#[derive(Resource, Deref)]
pub struct EarlierWork(pub Vec<(PathBuf, SystemTime)>);

pub enum SaveStatus<'a> {
    /// Nothing would be lost if the window closed now.
    Safe,
    Pending,
    /// With its cause.
    Failed(&'a str),
}

/// What a write put on disk.
struct Kept {
    fingerprint: u64,
    builder: Builder,
}

impl Kept {
    fn of(work: &Workspace) -> Self {
        Self { fingerprint: work.fingerprint(), builder: work.builder().clone() }
    }
}

struct Written {
    store: Store,
    result: Result<Kept, FileError>,
    earlier: EarlierWork,
}

#[derive(Resource)]
pub struct Autosave {
    /// `None` while `writing` has it, and where there is nowhere to write.
    store: Option<Store>,
    writing: Option<Job<Written>>,
    kept: Kept,
    failure: Option<String>,
    /// When to write next, since the launch.
    due: Option<Duration>,
    /// The work as the last frame left it, if that is not yet on disk.
    unwritten: Option<Snapshot>,
}

impl Autosave {
    /// Takes the store that `work` came from, or the reason why there is none.
    pub(super) fn new(store: Result<Store, String>, work: &Workspace) -> Self {
        let failure = store.as_ref().err().cloned();
        let kept = Kept::of(work);
        Self { store: store.ok(), writing: None, kept, failure, due: None, unwritten: None }
    }

    pub fn status(&self, work: &Workspace) -> SaveStatus<'_> {
        let is_at_risk = work.has_unsaved_scenes()
            || *work.builder() != self.kept.builder
            || self.store.as_ref().is_some_and(Store::has_unwritten_scenes);
        match &self.failure {
            _ if self.writing.is_some() => SaveStatus::Pending,
            Some(cause) if is_at_risk => SaveStatus::Failed(cause),
            None if self.is_behind(work) => SaveStatus::Pending,
            _ => SaveStatus::Safe,
        }
    }

    /// Starts writing whatever has changed, unless a write is under way.
    pub fn write_now(&mut self, work: &mut Workspace) {
        if self.is_behind(work)
            && let Some(mut store) = self.store.take()
        {
            let (snapshot, kept) = (work.take_snapshot(), Kept::of(work));
            self.due = None;
            self.writing = Some(Job::spawn(move |_| Written {
                result: store.keep(snapshot).map(|()| kept),
                earlier: EarlierWork(store.earlier_work()),
                store,
            }));
        }
    }

    /// Whether a crash now would lose nothing that the user has made.
    fn has_every_edit(&self, work: &Workspace) -> bool {
        *work.builder() == self.kept.builder
            && self.store.as_ref().is_some_and(|store| store.has_every_edit(work))
    }

    fn is_behind(&self, work: &Workspace) -> bool {
        self.failure.is_some() || self.kept.fingerprint != work.fingerprint()
    }

    fn finish(&mut self, patience: Duration) -> Option<EarlierWork> {
        let Written { store, result, earlier } = Job::finish(&mut self.writing, patience)?;
        self.store = Some(store);
        self.failure = result.map(|kept| self.kept = kept).err().map(|error| error.to_string());
        Some(earlier)
    }
}

fn finish_writing(
    mut autosave: ResMut<Autosave>,
    mut earlier: ResMut<EarlierWork>,
    mut notices: ResMut<Notices>,
) {
    const WARNING: &str = "Your work could not be kept for next time, so save it yourself.";
    let had_failed = autosave.failure.is_some();
    let Some(found) = autosave.finish(Duration::ZERO) else { return };
    *earlier = found;
    match &autosave.failure {
        Some(cause) if !had_failed => notices.warn(format!("{WARNING} {cause}.")),
        None if had_failed => {
            notices.withdraw(WARNING);
            notices.tell("Your work is being kept again.");
        }
        _ => {}
    }
}

fn write_when_due(
    mut autosave: ResMut<Autosave>,
    mut work: ResMut<Work>,
    mut pace: ResMut<Pace>,
    edit: Res<EditInProgress>,
    ui: Res<UiInput>,
    time: Res<Time<Real>>,
) {
    if autosave.store.is_some() && autosave.is_behind(&work) {
        let can_wait = autosave.failure.is_some() || edit.is_some() || ui.is_dragging;
        let latest = time.elapsed() + if can_wait { LONG_DELAY } else { USUAL_DELAY };
        let due = autosave.due.map_or(latest, |due| due.min(latest));
        autosave.due = Some(due);
        // To copy a map that is safe in its own file would slow the work that the user is waiting for.
        let is_slow = work.scene().map.size().area() > SLOW_TO_WRITE_FROM;
        let gives_way = is_slow && *pace >= Pace::Waiting && autosave.has_every_edit(&work);
        if time.elapsed() >= due && !gives_way {
            autosave.write_now(&mut work);
        }
        pace.at_least(Pace::Dozing);
    }
    if autosave.writing.is_some() {
        pace.at_least(Pace::Dozing);
    }
}

fn hold_unwritten(mut autosave: ResMut<Autosave>, work: Res<Work>) {
    autosave.unwritten = autosave.is_behind(&work).then(|| work.snapshot());
}

/// For an exit that does not wait. The GPU may fail, and Quit on macOS drops the world with no last frame.
impl Drop for Autosave {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        self.finish(Duration::MAX);
        if let Some((store, snapshot)) = self.store.as_mut().zip(self.unwritten.take())
            && let Err(error) = store.keep(snapshot)
        {
            error!("{error}");
        }
    }
}
