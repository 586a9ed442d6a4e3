//! The search resource: each slot's runs, stepped every frame.

use std::time::Duration;

use bevy::prelude::*;
use pathscope::document::{Scenery, Simulation, Version};
use pathscope::search::Method;

use super::action::{Action, Transport};
use super::editing::Gesture;
use super::session::{PerSlot, Work};
use super::{Egui, Frame, Pace, Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<Searches>()
        .init_resource::<Sceneries>()
        .add_systems(Frame, play.in_set(Stage::Panels).before(super::panels::show))
        .add_systems(Frame, (play_what_is_new, transport, step).chain().in_set(Stage::Search))
        .add_systems(Frame, search_on.in_set(Stage::Background));
}

pub type Searches = PerSlot<Simulation>;
pub type Sceneries = PerSlot<Scenery>;

/// What makes a search a new one, and not the same one after an edit.
#[derive(PartialEq)]
struct Subject {
    lineage: Version,
    methods: Vec<Method>,
    has_ends: (bool, bool),
}

/// A new scene, a new method or a first goal starts the search playing from its beginning.
fn play_what_is_new(
    work: Res<Work>,
    mut searches: ResMut<Searches>,
    mut subjects: Local<PerSlot<Option<Subject>>>,
) {
    let (scene, slot) = (work.scene(), work.active());
    let has_ends = (
        scene.start.is_some(),
        scene.stops().count() > 1
            || scene.overlays.reach
            || !scene.method.algorithm.needs_goal() && scene.method != Method::default(),
    );
    let methods = scene.methods().map(|method| method.algorithm.into()).collect();
    let subject = Some(Subject { lineage: work.document().lineage(), methods, has_ends });
    if subjects[slot] != subject {
        subjects[slot] = subject;
        searches[slot].playback.restart();
        if has_ends != (true, true) {
            searches[slot].playback.seek(0, 0);
        }
    }
}

fn transport(mut actions: MessageReader<Action>, work: Res<Work>, mut searches: ResMut<Searches>) {
    let search = &mut searches[work.active()];
    for action in actions.read() {
        let (step, steps) = (search.playback.step().min(search.steps()), search.steps());
        match *action {
            Action::Playback(Transport::Toggle) => search.playback.toggle(),
            Action::Playback(Transport::Restart) => search.playback.restart(),
            Action::Playback(Transport::Finish) => search.playback.finish(),
            Action::Playback(Transport::StepBy(change)) => {
                search.playback.seek(step.saturating_add_signed(change), steps)
            }
            Action::Playback(Transport::Seek(step)) => search.playback.seek(step, steps),
            Action::Playback(Transport::SetSpeed(speed)) => search.playback.speed = speed,
            _ => {}
        }
    }
}

/// Before the panels, so that they and the map show the same step.
pub fn play(
    work: Res<Work>,
    egui: Res<Egui>,
    mut searches: ResMut<Searches>,
    mut playing_since: Local<Option<f64>>,
) {
    /// A longer frame is a stall, and should not skip what was there to watch.
    const LONGEST_FRAME: f64 = 0.25;
    let (search, now) = (&mut searches[work.active()], egui.input(|input| input.time));
    search.play(Duration::from_secs_f64(
        playing_since.map_or(0.0, |then| (now - then).clamp(0.0, LONGEST_FRAME)),
    ));
    *playing_since = search.playback.is_playing().then_some(now);
}

fn step(
    work: Res<Work>,
    gesture: Res<Gesture>,
    mut searches: ResMut<Searches>,
    mut sceneries: ResMut<Sceneries>,
    mut pace: ResMut<Pace>,
) {
    let (search, scenery) = (&mut searches[work.active()], &mut sceneries[work.active()]);
    let before = (search.appearance(), scenery.version());
    scenery.tick(work.document());
    search.tick(work.document(), gesture.editing());
    // The panels were drawn before this, and need another frame to catch up.
    let has_changed = before != (search.appearance(), scenery.version());
    pace.at_least(Pace::Animating, has_changed);
    pace.at_least(Pace::Waiting, scenery.is_busy());
}

/// Last of all, so that a new thread does not hold up the rest of the frame's work.
fn search_on(
    work: Res<Work>,
    gesture: Res<Gesture>,
    mut searches: ResMut<Searches>,
    mut pace: ResMut<Pace>,
) {
    let search = &mut searches[work.active()];
    search.start_next(work.document(), gesture.editing());
    pace.at_least(Pace::Waiting, search.is_busy());
    pace.at_least(
        Pace::Animating,
        search.is_moving() || search.is_busy() && gesture.editing().is_some(),
    );
}
