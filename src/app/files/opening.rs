//! Opens files and pasted text, or hands them on to be asked about.

use std::path::Path;
use std::sync::Arc;

use crate::document::{Input, Origin, Slot, Version};
use crate::formats::{Contents, FileError, Opened, Question, ReadOptions};
use crate::map::Size;
use crate::scenario::{Scenario, Scene};
use crate::{Progress, memory};
use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::tasks::{Direction, Tasks};
use super::{FileSystems, name_of};
use crate::app::search::Transport;
use crate::app::ui::Notices;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.add_message::<OpenFile>()
        .add_message::<Dropped>()
        .add_message::<Paste>()
        .add_message::<NeedsReading>()
        .add_message::<Overtaken>()
        .add_systems(
            Update,
            (open_dropped, paste.run_if(on_message::<Paste>), open)
                .chain()
                .in_set(FileSystems::Open),
        );
}

/// Applies the command line's ends, rules and layers to a scene from the named file. It gives any
/// notes on those layers.
pub type Adjust =
    Arc<dyn Fn(&mut Scene, &Path, &Progress) -> Result<Vec<String>, FileError> + Send + Sync>;

#[derive(Message, Clone)]
pub struct OpenFile {
    pub input: Input,
    pub options: ReadOptions,
    pub adjust: Option<Adjust>,
    /// Whether to show the import sheet even if the file's meaning is plain.
    pub shows_sheet: bool,
    /// The slot that has this file open already, and whose ends and rules are to stay.
    pub reopens: Option<Slot>,
    /// Where nobody was asked, the only version of that slot's scene that may be replaced.
    pub replaces: Option<Version>,
}

impl OpenFile {
    pub fn of(input: Input) -> Self {
        Self {
            input,
            options: default(),
            adjust: None,
            shows_sheet: false,
            reopens: None,
            replaces: None,
        }
    }

    pub fn at(path: std::path::PathBuf) -> Self {
        Self::of(Input::Files(vec![path]))
    }

    /// Reads a slot's file again as it was read before, if it has one.
    pub fn again(work: &Work, slot: Slot) -> Option<Self> {
        let (input, options) = work.document_in(slot).origin().input()?;
        Some(Self { options, reopens: Some(slot), ..Self::of(input) })
    }
}

/// Files that were dropped together on terrain.
#[derive(Message)]
pub struct Dropped(pub Vec<std::path::PathBuf>);

/// Opens the text on the clipboard.
#[derive(Message)]
pub struct Paste;

/// A file whose values the user must give a meaning.
#[derive(Message)]
pub struct NeedsReading {
    pub request: OpenFile,
    pub contents: Contents,
}

/// A file was not reloaded, because its scene was edited while it was being read.
#[derive(Message)]
pub struct Overtaken;

/// A file that cannot be opened until the user names its units.
#[derive(Resource)]
pub struct Unanswered {
    pub question: Question,
    /// What was not understood.
    pub notes: Vec<String>,
    pub request: OpenFile,
}

/// Files that are dropped together are the tiles of one map, unless they are layers for terrain.
fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    (mut requests, mut on_terrain): (MessageWriter<OpenFile>, MessageWriter<Dropped>),
    work: Res<Work>,
) {
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let paths: Vec<_> = paths.collect();
    match work.scene().scenario {
        _ if paths.is_empty() => {}
        Scenario::Mountains => _ = on_terrain.write(Dropped(paths)),
        _ => _ = requests.write(OpenFile::of(Input::Files(paths))),
    }
}

fn paste(
    mut clipboard: ResMut<EguiClipboard>,
    mut requests: MessageWriter<OpenFile>,
    mut notices: ResMut<Notices>,
) {
    match clipboard.get_text().filter(|text| !text.trim().is_empty()) {
        Some(text) => _ = requests.write(OpenFile::of(Input::Pasted(text.into()))),
        None => notices.tell("Copy a drawn maze, a table or an array, and then paste it here."),
    }
}

fn open(
    mut requests: MessageReader<OpenFile>,
    mut tasks: ResMut<Tasks>,
    mut transport: MessageWriter<Transport>,
) {
    for request in requests.read().cloned() {
        // To go on playing a scene that is being left would slow the reading.
        if request.reopens.is_none() {
            transport.write(Transport::Pause);
        }
        let title = format!("Opening {}", name_of(request.input.name()));
        tasks.spawn(title, Direction::Read, |progress| {
            let outcome = read(&request, progress)?;
            Ok(move |world: &mut World| match outcome {
                Outcome::Opened(opened) => show(world, *opened, request),
                Outcome::NeedsReading(contents) => {
                    world.write_message(NeedsReading { request, contents });
                }
                Outcome::NeedsUnits(question, notes) => {
                    world.insert_resource(Unanswered { question, notes, request });
                }
            })
        });
    }
}

enum Outcome {
    Opened(Box<Opened>),
    NeedsReading(Contents),
    NeedsUnits(Question, Vec<String>),
}

fn read(request: &OpenFile, progress: &Progress) -> Result<Outcome, FileError> {
    let (name, options) = (request.input.name(), &request.options);
    let contents = request.input.decode(options, progress)?;
    if let Some(raster) = contents.raster() {
        check_memory(raster.values.size(), name)?;
        if request.shows_sheet || raster.is_in_doubt(options) {
            return Ok(Outcome::NeedsReading(contents));
        }
    }
    // An editor may have added a value that the reading has no cost for.
    let to_ask_about =
        (request.reopens.is_some() && contents.raster().is_some()).then(|| contents.clone());
    let mut opened = match (contents.open(options), to_ask_about) {
        (Err(_), Some(contents)) => return Ok(Outcome::NeedsReading(contents)),
        (opened, _) => opened?,
    };
    match opened.question.take() {
        None => {}
        Some(question @ (Question::Units | Question::VerticalUnit)) => {
            return Ok(Outcome::NeedsUnits(question, opened.notes));
        }
        Some(question) => return Err(FileError::new(name, question)),
    }
    let scene = &mut opened.scene;
    check_memory(scene.map.size(), name)?;
    if let Some(query) = opened.queries.last()
        && [query.start, query.goal].iter().all(|&end| scene.map.size().contains(end))
    {
        scene.start = Some(query.start);
        scene.goal = Some(query.goal);
    }
    if let Some(adjust) = &request.adjust {
        opened.notes.extend(adjust(scene, name, progress)?);
    }
    scene.rules.check().map_err(|error| FileError::new(name, error))?;
    Ok(Outcome::Opened(Box::new(opened)))
}

pub(super) fn check_memory(size: Size, name: &Path) -> Result<(), FileError> {
    memory::check(size, memory::TO_SHOW).map_err(|error| FileError::new(name, error))
}

fn show(world: &mut World, opened: Opened, request: OpenFile) {
    if let Some((slot, version)) = request.reopens.zip(request.replaces)
        && world.resource::<Work>().document_in(slot).version() != version
    {
        world.write_message(Overtaken);
        return;
    }
    let mut origin = Origin::of(&request.input, &request.options, &opened);
    let (Opened { mut scene, notes, .. }, name) = (opened, &origin.name);
    let mut notices = world.resource_mut::<Notices>();
    match &origin.import {
        _ if request.reopens.is_some() => notices.tell(format!("Read {name} again.")),
        Some(import) => {
            notices.tell(format!("Opened {name} ({}) as {}.", import.format, scene.scenario))
        }
        None => {}
    }
    notes.iter().for_each(|note| notices.warn(format!("{name}: {note}.")));

    let mut work = world.resource_mut::<Work>();
    if let Input::Files(paths) = &request.input
        && let [path] = &paths[..]
    {
        work.remember(std::path::absolute(path).unwrap_or_else(|_| path.clone()));
    }
    // A scene file has its own ends and layers.
    if let Some(slot) = request.reopens.filter(|_| origin.import.is_some()) {
        origin.layer_files = work.document_in(slot).origin().layer_files.clone();
        work.document_in(slot).carry_over(&mut scene);
    }
    work.open(request.reopens.unwrap_or(Slot::of(&scene)), "opening", scene, origin);
}
