//! Files that are laid over the open terrain, and the pricing of their classes.

mod dropping;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::tasks::{Direction, Tasks};
use super::{FileSystems, name_of};
use crate::app::ui::Notices;
use crate::app::workspace::Work;
use crate::document::{LandLayer, Version};
use crate::formats::read_points;
use crate::scenario::Scene;

pub fn plugin(app: &mut App) {
    app.add_message::<AddLayer>()
        .add_message::<AddStarts>()
        .add_message::<ChangeLayer>()
        .add_message::<LayerAdded>()
        .add_plugins(dropping::plugin)
        .add_systems(Update, (change, add_layers, add_starts).chain().in_set(FileSystems::Layer));
}

#[derive(Message)]
pub struct AddLayer(pub LandLayer, pub PathBuf);

/// Makes the points in a file the starts.
#[derive(Message)]
pub struct AddStarts(pub PathBuf);

#[derive(Message)]
pub struct LayerAdded;

#[derive(Message, Clone, Copy)]
pub enum ChangeLayer {
    Remove(LandLayer),
    /// Gives a class of land cover a friction, or blocks it.
    Price(usize, Option<f32>),
}

fn change(mut changes: MessageReader<ChangeLayer>, mut work: ResMut<Work>) {
    for &change in changes.read() {
        match change {
            ChangeLayer::Remove(layer) => {
                work.document_mut().edit("layer", |scene| layer.remove(scene))
            }
            ChangeLayer::Price(class, friction) => {
                work.document_mut().edit("pricing", |scene| scene.price_class(class, friction))
            }
        }
    }
}

fn add_layers(mut requests: MessageReader<AddLayer>, mut tasks: ResMut<Tasks>, work: Res<Work>) {
    for AddLayer(layer, path) in requests.read() {
        let (layer, path, name) = (*layer, path.clone(), name_of(path));
        let (mut read, lineage) = (work.scene().clone(), work.document().lineage());
        tasks.spawn(format!("Reading {name}"), Direction::Read, move |progress| {
            let added = layer.read(&path, &mut read, progress)?;
            Ok(move |world: &mut World| {
                // Only this layer is taken, as the scene may have been edited meanwhile.
                let is_added = edit(world, lineage, &path, |scene| layer.add(&read, scene));
                if is_added {
                    let mut notices = world.resource_mut::<Notices>();
                    added.notes.iter().for_each(|note| notices.warn(format!("{name}: {note}.")));
                    if let Some(cover) = read.cover.filter(|_| layer == LandLayer::Friction) {
                        let is_unpriced = cover.classes.iter().all(|it| it.friction == Some(1.0));
                        let friction = if is_unpriced { "1" } else { "its own value" };
                        notices.tell(format!(
                            "Each class of {name} has a friction of {friction} until you price it."
                        ));
                    }
                    world.write_message(LayerAdded);
                }
            })
        });
    }
}

fn add_starts(mut requests: MessageReader<AddStarts>, mut tasks: ResMut<Tasks>, work: Res<Work>) {
    for AddStarts(path) in requests.read() {
        let (path, name) = (path.clone(), name_of(path));
        let (map, lineage) = (work.scene().map.clone(), work.document().lineage());
        tasks.spawn(format!("Reading {name}"), Direction::Read, move |_| {
            let points = read_points(&path, &map)?;
            Ok(move |world: &mut World| {
                edit(world, lineage, &path, |scene| {
                    scene.set_starts(points.iter().map(|point| point.cell));
                    scene.names =
                        points.into_iter().map(|point| (point.cell, point.name)).collect();
                });
            })
        });
    }
}

/// Edits the scene that a file was read for, as a step of its own, if that is still the open one.
fn edit(world: &mut World, lineage: Version, path: &Path, change: impl FnOnce(&mut Scene)) -> bool {
    let mut work = world.resource_mut::<Work>();
    let document = work.document_mut();
    if document.lineage() != lineage {
        let name = name_of(path);
        world
            .resource_mut::<Notices>()
            .warn(format!("{name} was not added, as its map is no longer shown."));
        return false;
    }
    document.add_input(path);
    document.end_gesture();
    document.edit("layer", change);
    document.end_gesture();
    true
}
