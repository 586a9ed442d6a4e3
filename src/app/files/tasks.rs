//! File work under way.

use std::time::Duration;

use crate::Progress;
use crate::document::Job;
use crate::formats::FileError;
use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;
use bevy::window::ExitSystems;
use egui::Ui;

use super::FileSystems;
use crate::app::schedule::Pace;
use crate::app::ui::Notices;
use crate::app::ui::widgets::progress_ui;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tasks>()
        .add_message::<WriteFailed>()
        .add_systems(Update, finish.in_set(FileSystems::Finish))
        .add_systems(Last, finish_writing.after(ExitSystems).run_if(on_message::<AppExit>));
}

/// With its cause.
#[derive(Message)]
pub struct WriteFailed(pub String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Read,
    Write,
}

struct Task {
    title: String,
    direction: Direction,
    /// It gives what is then to be done to the world.
    job: Job<Result<CommandQueue, FileError>>,
}

#[derive(Resource, Default)]
pub struct Tasks(Vec<Task>);

impl Tasks {
    /// Does `work` on another thread, and then runs the command that it returns.
    pub(super) fn spawn<Then: FnOnce(&mut World) + Send + 'static>(
        &mut self,
        title: String,
        direction: Direction,
        work: impl FnOnce(&Progress) -> Result<Then, FileError> + Send + 'static,
    ) {
        let job = Job::spawn(|progress| {
            let mut queue = CommandQueue::default();
            queue.push(work(progress)?);
            Ok(queue)
        });
        self.0.push(Task { title, direction, job });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_writing(&self) -> bool {
        self.0.iter().any(|task| task.direction == Direction::Write)
    }

    /// A progress bar with Cancel for each task that has lasted long enough to be noticed.
    pub fn ui(&mut self, ui: &mut Ui) {
        let is_shown = |task: &&mut Task| {
            !task.job.is_cancelled() && task.job.age() >= Duration::from_millis(150)
        };
        for task in self.0.iter_mut().filter(is_shown) {
            let card = |ui: &mut Ui| {
                ui.label(&task.title);
                progress_ui(ui, task.job.fraction(), 220.0)
            };
            if egui::Frame::popup(ui.style()).show(ui, card).inner {
                task.job.cancel();
            }
        }
        // A write may be too far on to stop, and the user must then hear of it.
        self.0.retain(|task| !task.job.is_cancelled() || task.direction == Direction::Write);
    }
}

fn finish(
    mut commands: Commands,
    mut tasks: ResMut<Tasks>,
    mut notices: ResMut<Notices>,
    mut failures: MessageWriter<WriteFailed>,
    mut pace: ResMut<Pace>,
) {
    tasks.0.retain_mut(|task| {
        match task.job.take(Duration::ZERO) {
            None => return true,
            Some(Ok(mut queue)) => commands.append(&mut queue),
            Some(Err(_)) if task.job.is_cancelled() => {}
            Some(Err(error)) => {
                if task.direction == Direction::Write {
                    failures.write(WriteFailed(error.to_string()));
                }
                notices.warn(error);
            }
        }
        false
    });
    if !tasks.is_empty() {
        pace.at_least(Pace::Waiting);
    }
}

/// For an exit that did not wait, as when the GPU fails.
fn finish_writing(mut commands: Commands, mut tasks: ResMut<Tasks>) {
    for mut task in tasks.0.drain(..).filter(|task| task.direction == Direction::Write) {
        match task.job.take(Duration::MAX) {
            Some(Ok(mut queue)) => commands.append(&mut queue),
            Some(Err(error)) => error!("{error}"),
            None => {}
        }
    }
}
