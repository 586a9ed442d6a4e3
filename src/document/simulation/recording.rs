//! Steps the watched searches, a little in each frame and more between frames.

use std::time::{Duration, Instant};

use super::Simulation;
use crate::document::{Document, Job};

/// So many steps are recorded between one look at the time and the next.
const STEPS_AT_ONCE: usize = 256;

impl Simulation {
    /// Has another thread step the watched searches, unless they are well ahead of the playhead: on
    /// a large map, a frame's own share would leave them far behind it. There is no solution to
    /// show until [`Simulation::stop_recording`].
    pub fn record_in_background(&mut self, document: &Document) {
        let wanted = self.playback.step().saturating_add(self.steps() / 40).min(self.steps());
        let behind = self.solution.take_if(|(version, solution)| {
            *version == document.version() && solution.recorded() < wanted
        });
        self.recording = behind.map(|(version, mut solution)| {
            Job::spawn(move |progress| {
                while progress.check().is_ok() && solution.record(STEPS_AT_ONCE) {}
                (version, solution)
            })
        });
    }

    /// Takes the watched searches back from the other thread, if it has them.
    pub fn stop_recording(&mut self) {
        if let Some(mut job) = self.recording.take() {
            job.cancel();
            self.solution = job.take(Duration::MAX);
        }
    }

    /// Steps the watched searches ahead of the playhead, and harder if it is waiting for them.
    pub(super) fn record(&mut self) {
        let Some((_, solution)) = &mut self.solution else { return };
        let began = Instant::now();
        loop {
            let is_behind = solution.recorded() < self.playback.step();
            let budget = Duration::from_micros(if is_behind { 1000 } else { 300 });
            if began.elapsed() > budget || !solution.record(STEPS_AT_ONCE) {
                break;
            }
        }
    }
}
