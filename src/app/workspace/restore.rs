//! Brings back the work of the last launch.

use std::path::PathBuf;
use std::time::Duration;

use crate::document::{Job, Store, Workspace};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Autosave, CrashGuard, EarlierWork, Work};
use crate::app::schedule::{Pace, Phase};
use crate::app::ui::Notices;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, finish.run_if(resource_exists::<Restoring>))
        .add_systems(EguiPrimaryContextPass, waiting_ui.run_if(in_state(Phase::Restoring)));
}

struct Restored {
    workspace: Workspace,
    /// Or why there is none.
    store: Result<Store, String>,
    warnings: Vec<String>,
}

#[derive(Resource)]
pub struct Restoring(Job<Restored>);

impl Restoring {
    /// Starts reading the state kept under `root`.
    pub fn start(root: Option<PathBuf>) -> Self {
        Self(Job::spawn(move |_| {
            read(root).unwrap_or_else(|cause| Restored {
                workspace: Workspace::default(),
                warnings: vec![format!(
                    "Work will not outlast this window unless you save it: {cause}."
                )],
                store: Err(cause),
            })
        }))
    }
}

fn read(root: Option<PathBuf>) -> Result<Restored, String> {
    let root = root.ok_or("there is no home folder")?;
    let mut store = Store::open(&root).map_err(|error| error.to_string())?;
    let (workspace, warnings) = store.restore();
    Ok(Restored { workspace, store: Ok(store), warnings })
}

fn finish(
    mut commands: Commands,
    mut restoring: ResMut<Restoring>,
    mut notices: ResMut<Notices>,
    mut phase: ResMut<NextState<Phase>>,
    mut pace: ResMut<Pace>,
) {
    let Some(Restored { workspace, store, warnings }) = restoring.0.take(Duration::from_millis(50))
    else {
        return pace.at_least(Pace::Waiting);
    };
    for warning in warnings {
        notices.warn(warning);
    }
    commands.insert_resource(EarlierWork(store.as_ref().map_or_default(Store::earlier_work)));
    if let Ok(store) = &store {
        commands.insert_resource(CrashGuard::new(store.crash_marker()));
    }
    commands.insert_resource(Autosave::new(store, &workspace));
    commands.insert_resource(Work(workspace));
    commands.remove_resource::<Restoring>();
    phase.set(Phase::Ready);
}

fn waiting_ui(mut contexts: EguiContexts) -> Result {
    egui::Area::new("restoring".into())
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
        .show(contexts.ctx_mut()?, |ui| ui.label("Restoring your work…"));
    Ok(())
}
