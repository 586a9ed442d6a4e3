//! Changes to a scene as a whole: its settings, its history, and which one is shown.

use crate::document::{EXAMPLES, Origin, Slot};
use crate::scenario::{Builder, Scene};
use bevy::prelude::*;

use super::Work;
use crate::app::schedule::AppSystems;
use crate::app::ui::Notices;

pub fn plugin(app: &mut App) {
    app.add_message::<Amend>()
        .add_message::<SetBuilder>()
        .add_message::<History>()
        .add_message::<Show>()
        .add_systems(Update, (amend, set_builder).chain().in_set(AppSystems::Amend))
        .add_systems(Update, (travel, show).chain().in_set(AppSystems::Switch));
}

/// Gives the open scene another's ends, rules, methods and overlays.
#[derive(Message)]
pub struct Amend {
    /// What undo calls the edit.
    pub label: &'static str,
    pub scene: Scene,
}

#[derive(Message)]
pub struct SetBuilder(pub Builder);

#[derive(Message, Clone, Copy)]
pub enum History {
    Undo,
    Redo,
}

#[derive(Message, Clone, Copy)]
pub enum Show {
    Slot(Slot),
    /// By its place in [`EXAMPLES`].
    Example(usize),
    /// The 8×8 board with this seed, and no ends.
    Board(u64),
}

fn amend(mut amendments: MessageReader<Amend>, mut work: ResMut<Work>) {
    for Amend { label, scene: amended } in amendments.read() {
        work.document_mut()
            .edit(label, |scene| *scene = Scene { map: scene.map.clone(), ..amended.clone() });
    }
}

fn set_builder(mut builders: MessageReader<SetBuilder>, mut work: ResMut<Work>) {
    for SetBuilder(builder) in builders.read() {
        work.set_builder(builder.clone());
    }
}

fn travel(mut steps: MessageReader<History>, mut work: ResMut<Work>, mut notices: ResMut<Notices>) {
    for step in steps.read() {
        let (verb, label, done) = match step {
            History::Undo => ("undo", work.document().undo_label(), work.undo()),
            History::Redo => ("redo", work.document().redo_label(), work.redo()),
        };
        if let (Some(label), None) = (label, done) {
            notices.tell(format!("The balance is too low to {verb} this {label}."));
        }
    }
}

fn show(mut requests: MessageReader<Show>, mut work: ResMut<Work>) {
    for request in requests.read() {
        match *request {
            Show::Slot(slot) => work.activate(slot),
            Show::Example(index) => {
                let example = &EXAMPLES[index];
                let scene = example.scene();
                work.open(Slot::of(&scene), "example", scene, Origin::named(example.title));
            }
            Show::Board(seed) => {
                let scene = Scene { start: None, goal: None, ..Scene::board(seed) };
                work.open(Slot::Grid, "board", scene, Origin::named("8×8 board"));
            }
        }
    }
}
