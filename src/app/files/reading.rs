//! Scenes that come from a file or from a generator.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Origin, Slot};
use crate::formats::{self, FileError, Opened, Question, ReadOptions};
use crate::map::Size;
use crate::scenario::{Recipe, Scenario, Scene};
use crate::{Progress, memory};
use bevy::prelude::*;

use super::tasks::{Direction, Tasks};
use super::{FileSystems, name_of};
use crate::app::ui::Notices;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.add_message::<OpenFile>().add_message::<Recover>().add_message::<Generate>().add_systems(
        Update,
        (open_dropped, open, recover, generate).chain().in_set(FileSystems::Read),
    );
}

/// Applies the command line's ends and rules to a scene from the named file.
pub type Adjust = Arc<dyn Fn(&mut Scene, &Path) -> Result<(), FileError> + Send + Sync>;

#[derive(Message, Clone)]
pub struct OpenFile {
    pub path: PathBuf,
    pub options: ReadOptions,
    pub adjust: Option<Adjust>,
}

impl OpenFile {
    pub fn at(path: PathBuf) -> Self {
        Self { path, options: default(), adjust: None }
    }
}

/// Opens a scene that the store has kept. Save will not write back to that file.
#[derive(Message)]
pub struct Recover(pub PathBuf);

#[derive(Message)]
pub struct Generate(pub Recipe);

/// A file that cannot be opened until the user answers.
#[derive(Resource)]
pub struct Unanswered {
    pub question: Question,
    /// What was not understood.
    pub notes: Vec<String>,
    pub request: OpenFile,
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut requests: MessageWriter<OpenFile>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            requests.write(OpenFile::at(path_buf.clone()));
        }
    }
}

fn open(mut requests: MessageReader<OpenFile>, mut tasks: ResMut<Tasks>) {
    for request in requests.read().cloned() {
        tasks.spawn(format!("Opening {}", name_of(&request.path)), Direction::Read, |progress| {
            let opened = read(&request, progress)?;
            Ok(move |world: &mut World| match opened.question {
                Some(question) => {
                    world.insert_resource(Unanswered { question, notes: opened.notes, request })
                }
                None => show(world, opened, request.path),
            })
        });
    }
}

fn read(request: &OpenFile, progress: &Progress) -> Result<Opened, FileError> {
    let mut opened = formats::read(&request.path, &request.options, progress)?;
    let scene = &mut opened.scene;
    check_memory(scene.map.size(), &request.path)?;
    if let Some(query) = opened.queries.last()
        && [query.start, query.goal].iter().all(|&end| scene.map.size().contains(end))
    {
        scene.start = Some(query.start);
        scene.goal = Some(query.goal);
    }
    if let Some(adjust) = request.adjust.as_ref().filter(|_| opened.question.is_none()) {
        adjust(scene, &request.path)?;
    }
    scene.rules.check().map_err(|error| FileError::new(&request.path, error))?;
    Ok(opened)
}

fn check_memory(size: Size, name: &Path) -> Result<(), FileError> {
    memory::check(size, memory::TO_WATCH).map_err(|error| FileError::new(name, error))
}

fn show(world: &mut World, opened: Opened, path: PathBuf) {
    let origin = Origin::of(&path, &opened);
    let (Opened { scene, notes, .. }, name) = (opened, &origin.name);
    let mut notices = world.resource_mut::<Notices>();
    if let Some(import) = &origin.import {
        notices.tell(format!("Opened {name} ({}) as {}.", import.format, scene.scenario));
    }
    notes.iter().for_each(|note| notices.warn(format!("{name}: {note}.")));
    let mut work = world.resource_mut::<Work>();
    work.remember(std::path::absolute(&path).unwrap_or(path));
    work.open(Slot::of(&scene), "opening", scene, origin);
}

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
