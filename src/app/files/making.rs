//! Scenes that come from a generator, or from the store of earlier work.

use std::path::PathBuf;

use crate::document::{Origin, Slot};
use crate::formats;
use crate::scenario::{Recipe, Scenario, Scene};
use bevy::prelude::*;

use super::FileSystems;
use super::opening::check_memory;
use super::tasks::{Direction, Tasks};
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.add_message::<Recover>()
        .add_message::<Generate>()
        .add_systems(Update, (recover, generate).chain().in_set(FileSystems::Make));
}

/// Opens a scene that the store has kept. Save will not write back to that file.
#[derive(Message)]
pub struct Recover(pub PathBuf);

#[derive(Message)]
pub struct Generate(pub Recipe);

fn recover(mut requests: MessageReader<Recover>, mut tasks: ResMut<Tasks>) {
    for Recover(path) in requests.read() {
        let path = path.clone();
        tasks.spawn("Opening earlier work".into(), Direction::Read, move |progress| {
            let scene = formats::read(&path, &default(), progress)?.scene;
            check_memory(scene.map.size(), &path)?;
            Ok(move |world: &mut World| {
                let origin = Origin::named("Earlier work");
                world.resource_mut::<Work>().open(Slot::of(&scene), "opening", scene, origin);
            })
        });
    }
}

fn generate(mut requests: MessageReader<Generate>, mut tasks: ResMut<Tasks>, work: Res<Work>) {
    for &Generate(recipe) in requests.read() {
        let slot = work.active();
        let Scene { rules, method, rivals, .. } = work.scene().clone();
        tasks.spawn(format!("Making a {} map", recipe.size), Direction::Read, move |_| {
            check_memory(recipe.size, "New map".as_ref())?;
            let mut scene = Scene { method, rivals, ..recipe.scene() };
            // Rules that block cells could cut the new map's ends apart, so only a grid keeps its own.
            if scene.scenario == Scenario::Grid {
                scene.rules = rules;
            }
            Ok(move |world: &mut World| {
                let origin = Origin::named(slot.scenario().title());
                world.resource_mut::<Work>().open(slot, "new map", scene, origin);
            })
        });
    }
}
