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

#[test]
fn a_search_too_long_to_trace_is_drawn_at_any_step() {
    use crate::document::{Detail, Solution};
    use crate::map::{Cell, Map, Size};
    use crate::picture::{Backdrop, Patch, compose};
    use crate::scenario::{Graph, Scenario, Scene};

    let size = Size::of(1500, 1400);
    let (start, goal) = (Some(Cell::new(0, 0)), Some(Cell::new(1499, 1399)));
    let scene = Scene { start, goal, ..Scene::new(Scenario::Grid, Map::new(size)) };
    let detail = Detail::Traced(u64::MAX);
    let solution =
        Solution::new(scene.clone(), Graph::new(&scene), detail, &Default::default()).unwrap();
    assert!(solution.runs[0].is_too_long_to_trace() && solution.recorded() == size.area() as u64);

    let (backdrop, patch) = (Backdrop::new(&scene), Patch::whole(size));
    let picture = |step| {
        let mut texels = vec![[0; 4]; patch.size().area()];
        compose(&backdrop, &solution.moment(&scene, 0, step), &patch, &mut texels);
        texels
    };
    let blank = picture(0);
    for part in [0.1, 0.5, 1.0] {
        let drawn = picture((part * size.area() as f64) as u64);
        let tinted = drawn.iter().zip(&blank).filter(|(a, b)| a[..3] != b[..3]).count();
        assert!((tinted as f64 / blank.len() as f64 - part).abs() < 0.01, "{part}: {tinted}");
    }
}
