//! File work under way, and what happens when it ends.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use egui::Ui;
use pathscope::Progress;
use pathscope::document::{Job, Origin, Slot, Version, save_expansions};
use pathscope::formats::{self, FileError, Question, ReadOptions};
use pathscope::scenario::{Graph, Scenario, Scene};

use super::question::Pending;
use crate::app::action::{Action, Errand};
use crate::app::notices::Notices;
use crate::app::panels::progress_ui;
use crate::app::session::Work;
use crate::app::view::Views;
use crate::app::{Adjust, Launch, Pace};

/// A file to open, and how.
pub struct Request {
    pub path: PathBuf,
    pub options: ReadOptions,
    adjust: Option<Adjust>,
}

enum Done {
    Opened(Box<Scene>, Origin, PathBuf),
    Asked(Question, Request),
    Recovered(Box<Scene>),
    Generated(Slot, Box<Scene>),
    Saved { slot: Slot, lineage: Version, version: Version, path: PathBuf },
    Exported(PathBuf),
}

struct Task {
    title: String,
    writes: bool,
    job: Job<Result<Done, FileError>>,
}

#[derive(Resource, Default)]
pub struct Tasks(Vec<Task>);

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Tasks {
    fn spawn(
        &mut self,
        title: String,
        writes: bool,
        work: impl FnOnce(&Progress) -> Result<Done, FileError> + Send + 'static,
    ) {
        self.0.push(Task { title, writes, job: Job::spawn(work) });
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn open(&mut self, request: Request) {
        self.spawn(format!("Opening {}", name_of(&request.path)), false, move |progress| {
            let opened = formats::read(&request.path, &request.options, progress)?;
            if let Some(question) = opened.question {
                return Ok(Done::Asked(question, request));
            }
            let (origin, mut scene) = (Origin::of(&request.path, &opened), opened.scene);
            if let Some(query) = opened.queries.last().filter(|query| {
                [query.start, query.goal].iter().all(|&end| scene.map.size().contains(end))
            }) {
                (scene.start, scene.goal) = (Some(query.start), Some(query.goal));
            }
            request.adjust.map_or(Ok(()), |adjust| adjust(&mut scene, &request.path))?;
            scene.rules.check().map_err(|error| FileError::new(&request.path, error))?;
            Ok(Done::Opened(Box::new(scene), origin, request.path))
        });
    }

    /// A progress bar with Cancel for each task that has lasted long enough to be noticed.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.0.retain(|task| {
            let card = |ui: &mut Ui| {
                ui.label(&task.title);
                progress_ui(ui, task.job.fraction(), 220.0)
            };
            task.job.age() < Duration::from_millis(150)
                || !egui::Frame::popup(ui.style()).show(ui, card).inner
        });
    }
}

/// Does what the command line asks, once.
pub fn launch(
    mut commands: Commands,
    mut launch: ResMut<Launch>,
    mut tasks: ResMut<Tasks>,
    mut work: ResMut<Work>,
    mut views: ResMut<Views>,
    mut notices: ResMut<Notices>,
) {
    commands.remove_resource::<Launch>();
    views.wants_3d = launch.is_3d.unwrap_or(false);
    if let Some(path) = launch.file.take() {
        return tasks.open(Request {
            path,
            options: launch.options.clone(),
            adjust: launch.adjust.take(),
        });
    }
    if let Some(scenario) =
        launch.options.scenario.or(views.wants_3d.then_some(Scenario::Mountains))
    {
        let slot = work.slot_for(scenario);
        work.activate(slot);
    }
    let (mut scene, name) = (work.scene().clone(), PathBuf::from(&work.document().origin().name));
    scene.rules.cell_size = launch.options.cell_size.or(scene.rules.cell_size);
    let adjusted = launch.adjust.take().map_or(Ok(()), |adjust| adjust(&mut scene, &name));
    let off_the_map = scene.stops().find(|&stop| !scene.map.size().contains(stop));
    match (
        adjusted.and(scene.rules.check().map_err(|error| FileError::new(&name, error))),
        off_the_map,
    ) {
        (Err(error), _) => notices.warn(error),
        (_, Some(stop)) => notices.warn(format!("{stop} is off the {} map.", scene.map.size())),
        _ => work.document_mut().edit("options", |open| *open = scene),
    }
}

pub fn start(
    mut actions: MessageReader<Action>,
    mut tasks: ResMut<Tasks>,
    work: Res<Work>,
    mut notices: ResMut<Notices>,
) {
    let (slot, document) = (work.active(), work.document());
    for action in actions.read() {
        match action {
            Action::Open(path, options) => {
                tasks.open(Request { path: path.clone(), options: options.clone(), adjust: None })
            }
            Action::Do(Errand::Open, path) => {
                tasks.open(Request { path: path.clone(), options: default(), adjust: None })
            }
            Action::Recover(path) => {
                let path = path.clone();
                tasks.spawn("Opening earlier work".into(), false, move |progress| {
                    Ok(Done::Recovered(Box::new(formats::read(&path, &default(), progress)?.scene)))
                });
            }
            &Action::Generate(recipe) => {
                let Scene { rules, method, rivals, .. } = work.scene().clone();
                // Rules that block cells could cut the new map's ends apart, so only a grid keeps its own.
                let carried = move |new: Scene| Scene {
                    method,
                    rivals,
                    rules: if new.scenario == Scenario::Grid { rules } else { new.rules },
                    ..new
                };
                tasks.spawn(format!("Making a {} map", recipe.size), false, move |_| {
                    Ok(Done::Generated(slot, Box::new(carried(recipe.scene()))))
                });
            }
            &Action::Do(errand, ref path) => {
                if let Err(refusal) = document.origin().check_export(path) {
                    notices.warn(refusal);
                    continue;
                }
                let (scene, path, lineage, version) = (
                    document.scene().clone(),
                    path.clone(),
                    document.lineage(),
                    document.version(),
                );
                tasks.spawn(format!("Writing {}", name_of(&path)), true, move |progress| {
                    match errand {
                        Errand::Save => formats::save_scene(&path, &scene).map(|()| Done::Saved {
                            slot,
                            lineage,
                            version,
                            path,
                        }),
                        _ => export(errand, &path, &scene, progress).map(|()| Done::Exported(path)),
                    }
                });
            }
            _ => {}
        }
    }
}

fn export(
    errand: Errand,
    path: &Path,
    scene: &Scene,
    progress: &Progress,
) -> Result<(), FileError> {
    let graph = Graph::new(scene).map_err(|error| FileError::new(path, error))?;
    let Errand::Export(export) = errand else {
        return save_expansions(path, scene, &graph, progress);
    };
    let stops: Vec<_> = scene.stops().collect();
    let journey = graph.journey(&stops, scene.method.watchable(stops.len() > 1), progress).ok();
    export.write(
        path,
        scene,
        &graph,
        journey.and_then(|journey| journey.whole.route).as_ref(),
        progress,
    )
}

pub fn finish(
    mut tasks: ResMut<Tasks>,
    mut work: ResMut<Work>,
    mut pending: ResMut<Pending>,
    mut notices: ResMut<Notices>,
    mut pace: ResMut<Pace>,
) {
    let mut ended = Vec::new();
    tasks.0.retain_mut(|task| {
        task.job.take(Duration::ZERO).map(|result| ended.push(result)).is_none()
    });
    pace.at_least(Pace::Waiting, !tasks.0.is_empty());
    pace.at_least(Pace::Animating, !ended.is_empty());
    for result in ended {
        match result {
            Ok(Done::Opened(scene, origin, path)) => {
                origin.import.iter().for_each(|import| {
                    notices.tell(format!(
                        "Opened {} ({}) as {}.",
                        origin.name, import.format, scene.scenario
                    ))
                });
                work.remember(std::path::absolute(&path).unwrap_or(path));
                work.open(Slot::of(&scene), "opening", *scene, origin);
            }
            Ok(Done::Asked(question, request)) => pending.0 = Some((question, request)),
            Ok(Done::Recovered(scene)) => {
                work.open(Slot::of(&scene), "opening", *scene, Origin::named("Earlier work"))
            }
            Ok(Done::Generated(slot, scene)) => {
                work.open(slot, "new map", *scene, Origin::named(slot.scenario().title()))
            }
            Ok(Done::Saved { slot, lineage, version, path }) => {
                notices.tell(format!("Saved {}.", path.display()));
                work.document_in_mut(slot).mark_saved(lineage, version, &path);
                work.remember(path);
            }
            Ok(Done::Exported(path)) => notices.tell(format!("Wrote {}.", path.display())),
            Err(error) => notices.warn(error),
        }
    }
}

/// Closing the window lets a save or an export end first.
pub fn finish_writing(mut tasks: ResMut<Tasks>) {
    for mut task in tasks.0.drain(..).filter(|task| task.writes) {
        if let Some(Err(error)) = task.job.take(Duration::MAX) {
            error!("{error}");
        }
    }
}
