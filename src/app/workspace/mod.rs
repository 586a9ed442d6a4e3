//! The open scenes: restored at launch, switched and undone, and kept on disk as they change.

mod autosave;
mod crash_guard;
mod restore;
mod scenes;

use std::ops::{Index, IndexMut};

use crate::document::{Editing, Slot, Workspace};
use crate::scenario::Scenario;
use bevy::prelude::*;
use strum::VariantArray;

pub use autosave::{Autosave, AutosaveSystems, EarlierWork, SaveStatus};
pub use crash_guard::CrashGuard;
pub use restore::Restoring;
pub use scenes::{Amend, History, SetBuilder, Show};

use crate::app::schedule::AppSystems;
use crate::app::ui::UiInput;

pub fn plugin(app: &mut App) {
    app.add_plugins((restore::plugin, autosave::plugin, scenes::plugin))
        .insert_state(ActiveScenario(Scenario::Mountains))
        .init_resource::<EditInProgress>()
        .add_systems(Update, end_gesture.after(AppSystems::Commit).before(AppSystems::Switch))
        .add_systems(Update, enter_scenario.in_set(AppSystems::Transition));
}

#[derive(Resource, Deref, DerefMut)]
pub struct Work(pub Workspace);

/// The scenario of the scene that is shown. It follows [`Work`]; send [`Show`] to change it.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActiveScenario(pub Scenario);

/// What the pointer is changing, from its press until its release.
#[derive(Resource, Default, Deref)]
pub struct EditInProgress(pub Option<Editing>);

/// Something that each slot has its own of.
#[derive(Resource, Default)]
pub struct PerSlot<T: Send + Sync + 'static>([T; Slot::VARIANTS.len()]);

impl<T: Send + Sync> Index<Slot> for PerSlot<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.0[slot as usize]
    }
}

impl<T: Send + Sync> IndexMut<Slot> for PerSlot<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot as usize]
    }
}

/// Everything between a press and its release, on the map or on a slider, is undone as one edit.
fn end_gesture(work: If<ResMut<Work>>, edit: Res<EditInProgress>, ui: Res<UiInput>) {
    if edit.is_none() && !ui.is_dragging {
        work.into_inner().document_mut().end_gesture();
    }
}

/// Bevy would change state only in the next frame, and this one would show the new scene in the
/// old one's view.
fn enter_scenario(world: &mut World) {
    let scenario = ActiveScenario(world.resource::<Work>().scene().scenario);
    if *world.resource::<State<ActiveScenario>>() != scenario {
        world.insert_resource(NextState::Pending(scenario));
    }
    world.run_schedule(StateTransition);
}
