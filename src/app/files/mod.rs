//! Opening, generating, saving and exporting, all in the background.

mod dialog;
mod question;
mod tasks;

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

pub use tasks::Tasks;

use super::action::Action;
use super::{Frame, Launch, Stage};

pub fn plugin(app: &mut App) {
    let systems = (
        open_dropped,
        dialog::choose,
        question::ask,
        tasks::launch.run_if(resource_exists::<Launch>),
        tasks::start,
        tasks::finish,
    );
    app.init_resource::<Tasks>()
        .init_resource::<dialog::Dialog>()
        .init_resource::<question::Pending>()
        .add_message::<FileDragAndDrop>()
        .add_systems(Frame, systems.chain().in_set(Stage::Files))
        .add_systems(Last, tasks::finish_writing.run_if(on_message::<AppExit>));
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut actions: MessageWriter<Action>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            actions.write(Action::Open(path_buf.clone(), default()));
        }
    }
}
