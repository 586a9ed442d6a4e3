//! Reads the open file again when another program saves it, and asks first if that would cost edits.

use std::time::Duration;

use crate::Progress;
use crate::document::{Job, Stamp};
use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::opening::Overtaken;
use super::tasks::Tasks;
use super::{FileSystems, OpenFile};
use crate::app::schedule::{Pace, UiSystems};
use crate::app::ui::widgets::{button, modal_ui, note_ui};
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.init_resource::<Watch>()
        .add_systems(Update, (follow_origin, reload).chain().in_set(FileSystems::Watch))
        .add_systems(EguiPrimaryContextPass, ask.in_set(UiSystems::Dialogs));
}

#[derive(Resource, Default)]
struct Watch {
    /// The open scene's files, as they were when it was read or saved.
    read: Vec<Stamp>,
    /// The same files, as they were last seen.
    seen: Vec<Stamp>,
    /// It ends when they differ from that.
    job: Option<Job<Vec<Stamp>>>,
    is_asking: bool,
}

fn follow_origin(
    work: Res<Work>,
    mut watch: ResMut<Watch>,
    mut overtaken: MessageReader<Overtaken>,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
) {
    let stamps = work.document().origin().stamps();
    if overtaken.read().count() > 0 || stamps != watch.read {
        *watch = Watch { read: stamps.clone(), seen: stamps, ..default() };
    }
    if watch.job.is_none() && !watch.seen.is_empty() {
        let (seen, event_loop) = (watch.seen.clone(), event_loop.map(|proxy| (**proxy).clone()));
        let wait = move |progress: &Progress| await_change(seen, progress);
        watch.job = Some(Job::spawn_then(wait, move || {
            // It fails only once the window has closed.
            event_loop.inspect(|event_loop| _ = event_loop.send_event(WinitUserEvent::WakeUp));
        }));
    }
}

/// Looking is cheap, works on network drives too, and finds a file that was replaced by another.
fn await_change(known: Vec<Stamp>, progress: &Progress) -> Vec<Stamp> {
    const INTERVAL: Duration = Duration::from_millis(200);
    let mut before = known.clone();
    while progress.check().is_ok() {
        std::thread::sleep(INTERVAL);
        let now: Vec<Stamp> = known.iter().map(|stamp| Stamp::of(&stamp.path)).collect();
        // An editor has finished once the files are all there and have stopped changing.
        if now != known && now == before && now.iter().all(Stamp::exists) {
            break;
        }
        before = now;
    }
    before
}

fn reload(
    work: Res<Work>,
    tasks: Res<Tasks>,
    mut watch: ResMut<Watch>,
    mut requests: MessageWriter<OpenFile>,
    mut pace: ResMut<Pace>,
) {
    // A change may be our own save, which the scene does not know of until that has finished.
    let job = watch.job.as_mut().filter(|_| tasks.is_empty());
    let Some(seen) = job.and_then(|job| job.take(Duration::ZERO)) else { return };
    (watch.seen, watch.job) = (seen, None);
    // The request is read in the next frame, which no input may come to ask for.
    pace.at_least(Pace::Waiting);
    if work.document().would_lose_edits() {
        watch.is_asking = true;
    } else {
        let (request, replaces) =
            (OpenFile::again(&work, work.active()), Some(work.document().version()));
        requests.write_batch(request.map(|request| OpenFile { replaces, ..request }));
    }
}

fn ask(
    mut contexts: EguiContexts,
    work: If<Res<Work>>,
    mut watch: ResMut<Watch>,
    mut requests: MessageWriter<OpenFile>,
) -> Result {
    if !watch.is_asking {
        return Ok(());
    }
    let modal = modal_ui(contexts.ctx_mut()?, "changed file", |ui| {
        ui.set_width(360.0);
        ui.heading(format!("{} has changed", work.document().origin().name));
        ui.label("Another program has saved it, and you have edits here that are in no file.");
        note_ui(ui, "If you reload it, Undo brings your edits back.");
        ui.horizontal(|ui| {
            if button(ui, "Keep my edits", "Leave this map as it is") {
                ui.close();
            }
            if button(ui, "Reload", "Show the file as it is now") {
                requests.write_batch(OpenFile::again(&work, work.active()));
                ui.close();
            }
        });
    });
    watch.is_asking = !modal.should_close();
    Ok(())
}
