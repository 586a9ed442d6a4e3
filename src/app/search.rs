//! The search resource: each slot's runs, stepped every frame.

use crate::document::{Simulation, Speed, Version, is_lesson};
use crate::search::{Algorithm, Method};
use bevy::prelude::*;

use crate::app::schedule::{AppSystems, Pace, Phase};
use crate::app::workspace::{CrashGuard, EditInProgress, PerSlot, Work};

pub fn plugin(app: &mut App) {
    let is_ready = || in_state(Phase::Ready);
    app.init_resource::<Searches>()
        .add_message::<Transport>()
        .add_systems(
            Update,
            (play, play_what_is_new, transport, guard, step).chain().in_set(AppSystems::Search),
        )
        .add_systems(Last, search_between_frames.run_if(is_ready()))
        .add_systems(First, rejoin.run_if(is_ready()));
}

/// On a map of more cells, a search takes seconds before it can be played, so its route is shown first.
const ANSWER_FIRST_FROM: usize = 30_000_000;

pub type Searches = PerSlot<Simulation>;

/// The playback controls.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Toggle,
    Pause,
    Restart,
    Finish,
    StepBy(i64),
    /// Between stepping by expansion and by line of pseudo-code.
    ToggleLines,
    Seek(u64),
    SetSpeed(Speed),
}

/// What makes a search a new one, and not the same one after an edit.
#[derive(PartialEq)]
struct Subject {
    lineage: Version,
    algorithms: Vec<Algorithm>,
    has_start: bool,
    has_aim: bool,
}

/// Bevy's clock counts a stall as a quarter of a second, so it skips little of what there was to watch.
fn play(work: Res<Work>, time: Res<Time>, mut searches: ResMut<Searches>) {
    searches[work.active()].play(time.delta());
}

/// A new scene, a new method or a first goal starts the search playing from its beginning.
/// A lesson waits until its note has been read.
fn play_what_is_new(
    work: Res<Work>,
    mut searches: ResMut<Searches>,
    mut subjects: Local<PerSlot<Option<Subject>>>,
) {
    let (scene, slot) = (work.scene(), work.active());
    let needs_no_goal = !scene.method.algorithm.needs_goal() && scene.method != Method::default();
    let subject = Subject {
        lineage: work.document().lineage(),
        algorithms: scene.methods().map(|method| method.algorithm).collect(),
        has_start: scene.start.is_some(),
        has_aim: scene.stops().count() > 1 || scene.overlays.reach || needs_no_goal,
    };
    if subjects[slot].as_ref() != Some(&subject) {
        searches[slot].playback.restart();
        let is_opened = subjects[slot].as_ref().is_none_or(|old| old.lineage != subject.lineage);
        if !subject.has_start || !subject.has_aim || is_opened && is_lesson(scene) {
            searches[slot].playback.seek(0, 0);
        } else if scene.map.size().area() > ANSWER_FIRST_FROM {
            searches[slot].playback.finish();
        }
        subjects[slot] = Some(subject);
    }
}

fn transport(
    mut controls: MessageReader<Transport>,
    work: Res<Work>,
    mut searches: ResMut<Searches>,
) {
    let search = &mut searches[work.active()];
    let steps = search.steps();
    for &control in controls.read() {
        let playback = &mut search.playback;
        match control {
            Transport::Toggle => playback.toggle(),
            Transport::Pause => playback.pause(),
            Transport::Restart => playback.restart(),
            Transport::Finish => playback.finish(),
            Transport::StepBy(change) => search.step_by(change),
            Transport::ToggleLines => playback.goes_by_line.toggle(),
            Transport::Seek(step) => playback.seek(step, steps),
            Transport::SetSpeed(speed) => playback.speed = speed,
        }
    }
}

/// A large map takes more memory until its search has been recorded and studied.
fn guard(mut guard: If<ResMut<CrashGuard>>, work: Res<Work>, searches: Res<Searches>) {
    const LARGE: usize = 4096 * 4096;
    let solution = searches[work.active()].current(work.document());
    let is_whole = solution.is_some_and(|it| it.studies.is_some() && it.recorded() == it.steps());
    guard.watch(work.active(), work.scene().map.size().area() > LARGE && !is_whole);
}

fn step(
    work: Res<Work>,
    edit: Res<EditInProgress>,
    mut searches: ResMut<Searches>,
    mut pace: ResMut<Pace>,
) {
    let search = &mut searches[work.active()];
    search.tick(work.document(), edit.0);
    if search.is_moving() || search.is_busy() && edit.is_some() {
        pace.at_least(Pace::Animating);
    } else if search.is_busy() || search.current(work.document()).is_none() {
        pace.at_least(Pace::Waiting);
    }
}

/// Between frames this thread mostly waits for the GPU or the display, which the search can use.
fn search_between_frames(
    work: Res<Work>,
    edit: Res<EditInProgress>,
    mut searches: ResMut<Searches>,
) {
    let search = &mut searches[work.active()];
    search.start_next(work.document(), edit.0);
    search.record_in_background(work.document());
}

fn rejoin(work: Res<Work>, mut searches: ResMut<Searches>) {
    searches[work.active()].stop_recording();
}
