//! A student's work in the window: the quiz, a drawn path, and a file that is marked.

mod answers;
mod marks;

use std::time::Duration;

use crate::classroom::{Activity, StudentWork};
use crate::document::{Job, Slot};
use crate::scenario::Scene;
use bevy::prelude::*;

pub use answers::Respond;

use crate::app::editing::Toolbox;
use crate::app::schedule::{AppSystems, Pace, Phase};
use crate::app::search::Searches;
use crate::app::ui::Notices;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    let systems = (follow_requests, follow_scene, receive, answers::respond, lend_pointer).chain();
    let is_ready = in_state(Phase::Ready);
    app.init_resource::<Classroom>()
        .add_message::<Exercise>()
        .add_plugins((answers::plugin, marks::plugin))
        .add_systems(
            Update,
            systems.after(AppSystems::Follow).before(AppSystems::Search).run_if(is_ready),
        );
}

#[derive(Message, Clone, Debug)]
pub enum Exercise {
    Begin(Activity),
    /// From its beginning, reading any file again.
    Repeat,
    End,
}

/// The exercise under way. The student's work itself is with the searches, which draw it.
#[derive(Resource, Default)]
pub struct Classroom(Option<Session>);

struct Session {
    activity: Activity,
    slot: Slot,
    /// That of the scene's file. Opening another ends the exercise.
    name: String,
    /// The scene as it was set.
    scene: Scene,
    preparing: Option<Job<Result<StudentWork, String>>>,
}

impl Classroom {
    #[cfg(test)]
    pub fn is_preparing(&self) -> bool {
        self.0.as_ref().is_some_and(|session| session.preparing.is_some())
    }

    fn begin(&mut self, activity: Activity, work: &Work, searches: &mut Searches) {
        // Work on a map of the same size stays in view until its successor is ready.
        let can_stay = |old: &Session| {
            old.slot == work.active() && old.scene.map.size() == work.scene().map.size()
        };
        if !self.0.as_ref().is_some_and(can_stay) {
            self.end(searches);
        }
        let (task, scene) = (activity.clone(), work.scene().clone());
        self.0 = Some(Session {
            activity,
            slot: work.active(),
            name: work.document().origin().name.clone(),
            scene: scene.clone(),
            preparing: Some(Job::spawn(move |progress| {
                StudentWork::begin(&task, &scene, progress)
            })),
        });
    }

    fn end(&mut self, searches: &mut Searches) {
        if let Some(session) = self.0.take() {
            searches[session.slot].set_student(None);
        }
    }
}

fn follow_requests(
    mut requests: MessageReader<Exercise>,
    mut classroom: ResMut<Classroom>,
    mut searches: ResMut<Searches>,
    work: Res<Work>,
) {
    for request in requests.read() {
        let activity = match request {
            Exercise::Begin(activity) => Some(activity.clone()),
            Exercise::Repeat => classroom.0.as_ref().map(|session| session.activity.clone()),
            Exercise::End => None,
        };
        match activity {
            Some(activity) => classroom.begin(activity, &work, &mut searches),
            None => classroom.end(&mut searches),
        }
    }
}

/// An edit sets the exercise anew, since the answers so far were to another question.
fn follow_scene(mut classroom: ResMut<Classroom>, mut searches: ResMut<Searches>, work: Res<Work>) {
    let (Some(session), scene) = (&classroom.0, work.scene()) else { return };
    if session.slot != work.active() || session.name != work.document().origin().name {
        classroom.end(&mut searches);
    } else if !scene.has_searches_of(&session.scene) {
        let activity = session.activity.clone();
        classroom.begin(activity, &work, &mut searches);
    }
}

fn receive(
    mut classroom: ResMut<Classroom>,
    mut searches: ResMut<Searches>,
    mut notices: ResMut<Notices>,
    mut pace: ResMut<Pace>,
) {
    let Some(session) = &mut classroom.0 else { return };
    let age = session.preparing.as_ref().map_or_default(Job::age);
    // A classroom's board is ready this soon, and then no frame shows the wait.
    match pace.wait_for(&mut session.preparing, Duration::from_millis(20).saturating_sub(age)) {
        None => {}
        Some(Ok(student)) => searches[session.slot].set_student(Some(student)),
        Some(Err(refusal)) => {
            notices.warn(refusal);
            classroom.end(&mut searches);
        }
    }
}

fn lend_pointer(mut toolbox: ResMut<Toolbox>, searches: Res<Searches>, work: Res<Work>) {
    toolbox.is_answering = searches[work.active()].student().is_some_and(StudentWork::takes_clicks);
}
