//! The workspace: restored at launch, and kept on disk as it changes.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use pathscope::document::{Job, Slot, Store, Workspace};
use pathscope::formats::FileError;
use strum::VariantArray;

use super::notices::Notices;
use super::{Egui, Frame, Pace, Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<EarlierWork>()
        .add_systems(Frame, restore.in_set(Stage::Start).run_if(resource_exists::<Restoring>))
        .add_systems(Frame, keep.in_set(Stage::Keep).run_if(resource_exists::<Keeper>))
        .add_systems(
            Last,
            keep_before_exit.run_if(on_message::<AppExit>.and_then(resource_exists::<Keeper>)),
        );
}

#[derive(Resource, Deref, DerefMut)]
pub struct Work(pub Workspace);

/// Something that each slot has its own of.
#[derive(Resource, Default)]
pub struct PerSlot<T: Send + Sync + 'static>([T; Slot::VARIANTS.len()]);

impl<T: Send + Sync> std::ops::Index<Slot> for PerSlot<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.0[slot as usize]
    }
}

impl<T: Send + Sync> std::ops::IndexMut<Slot> for PerSlot<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot as usize]
    }
}

/// Unsaved scenes that the store holds and this window does not show.
#[derive(Resource, Default, Deref)]
pub struct EarlierWork(Vec<(PathBuf, SystemTime)>);

type Restored = (Workspace, Option<Store>, Vec<String>);

#[derive(Resource)]
pub struct Restoring(Job<Restored>);

impl Restoring {
    /// Starts reading the state kept under `root`.
    pub fn start(root: Option<PathBuf>) -> Self {
        Self(Job::spawn(move |_| {
            let restore = |root: PathBuf| {
                let mut store = Store::open(&root).map_err(|error| error.to_string())?;
                let (workspace, messages) = store.restore().map_err(|error| error.to_string())?;
                Ok((workspace, Some(store), messages))
            };
            root.ok_or("there is no home folder".to_string()).and_then(restore).unwrap_or_else(
                |cause| {
                    (
                        Workspace::default(),
                        None,
                        vec![format!(
                            "Work will not outlast this window unless you save it: {cause}."
                        )],
                    )
                },
            )
        }))
    }
}

fn restore(
    mut commands: Commands,
    mut restoring: ResMut<Restoring>,
    mut notices: ResMut<Notices>,
    mut pace: ResMut<Pace>,
    egui: Res<Egui>,
) {
    let Some((workspace, store, messages)) = restoring.0.take(Duration::from_millis(50)) else {
        egui::Area::new("restoring".into())
            .anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
            .show(&egui, |ui| ui.label("Restoring your work…"));
        return *pace = Pace::Waiting;
    };
    messages.into_iter().for_each(|message| notices.warn(message));
    if let Some(store) = store {
        commands.insert_resource(EarlierWork(store.earlier_work()));
        commands.insert_resource(Keeper {
            store: Some(store),
            writing: None,
            kept: Some(workspace.fingerprint()),
            due: None,
            has_failed: false,
        });
    }
    commands.insert_resource(Work(workspace));
    commands.remove_resource::<Restoring>();
}

type Written = (Store, Result<(), FileError>, Vec<(PathBuf, SystemTime)>);

#[derive(Resource)]
struct Keeper {
    /// `None` while a job is writing to it.
    store: Option<Store>,
    writing: Option<Job<Written>>,
    /// The fingerprint of what is on disk, or on its way there.
    kept: Option<u64>,
    due: Option<f64>,
    has_failed: bool,
}

impl Keeper {
    fn start_writing(&mut self, work: &mut Workspace) {
        if let Some(mut store) = self.store.take() {
            let snapshot = work.snapshot();
            (self.kept, self.due) = (Some(work.fingerprint()), None);
            self.writing = Some(Job::spawn(move |_| {
                let (result, earlier) = (store.keep(snapshot), store.earlier_work());
                (store, result, earlier)
            }));
        }
    }

    fn finish_writing(
        &mut self,
        patience: Duration,
    ) -> Option<(Result<(), FileError>, EarlierWork)> {
        let (store, result, earlier) = self.writing.as_mut()?.take(patience)?;
        (self.store, self.writing) = (Some(store), None);
        self.kept = self.kept.filter(|_| result.is_ok());
        Some((result, EarlierWork(earlier)))
    }
}

fn keep(
    mut keeper: ResMut<Keeper>,
    mut work: ResMut<Work>,
    mut earlier: ResMut<EarlierWork>,
    mut notices: ResMut<Notices>,
    mut pace: ResMut<Pace>,
    egui: Res<Egui>,
) {
    /// Seconds from a change to its being written: in a gesture, after one, and after a failure.
    const DELAYS: [f64; 3] = [3.0, 0.25, 10.0];
    if let Some((result, found)) = keeper.finish_writing(Duration::ZERO) {
        *earlier = found;
        if !std::mem::replace(&mut keeper.has_failed, result.is_err()) {
            result.unwrap_or_else(|error| {
                notices.warn(format!(
                    "Your work could not be kept for next time, so save it yourself. {error}."
                ))
            });
        }
    }
    if keeper.kept != Some(work.fingerprint()) {
        let (now, is_in_gesture) = egui.input(|input| (input.time, input.pointer.any_down()));
        let delay = DELAYS[if keeper.has_failed { 2 } else { usize::from(!is_in_gesture) }];
        let due = keeper.due.map_or(now + delay, |due| due.min(now + delay));
        keeper.due = Some(due);
        if now >= due {
            keeper.start_writing(&mut work);
        }
        pace.at_least(Pace::Waiting, !keeper.has_failed);
    }
    pace.at_least(Pace::Waiting, keeper.writing.is_some());
}

fn keep_before_exit(mut keeper: ResMut<Keeper>, mut work: ResMut<Work>) {
    keeper.finish_writing(Duration::MAX);
    if keeper.kept != Some(work.fingerprint()) {
        keeper.start_writing(&mut work);
    }
    if let Some((Err(error), _)) = keeper.finish_writing(Duration::MAX) {
        error!("your work could not be kept: {error}");
    }
}
