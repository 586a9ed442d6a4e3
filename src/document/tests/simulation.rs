//! A simulation gets on with its searches between one frame's work and the next.

use std::thread::sleep;
use std::time::Duration;

use crate::document::{Simulation, Workspace};

#[test]
fn recording_between_frames_alone_takes_the_trace_to_the_playhead() {
    let (work, mut simulation) = (Workspace::default(), Simulation::default());
    while simulation.current(work.document()).is_none() {
        simulation.tick(work.document(), None);
        simulation.start_next(work.document(), None);
    }
    simulation.playback.finish();
    let has_caught_up = (0..10_000).any(|_| {
        simulation.record_in_background(work.document());
        sleep(Duration::from_millis(1));
        simulation.stop_recording();
        simulation.step() == simulation.steps()
    });
    assert!(has_caught_up && simulation.steps() > 50_000);
}
