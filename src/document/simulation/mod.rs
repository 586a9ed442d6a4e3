//! A document's searches with their playhead, and what each pane shows of them.

mod lines;
mod recording;
mod students;
mod tasks;

use std::time::{Duration, Instant};

use self::tasks::Task;
use super::{Document, Job, Playback, Run, Solution, Version};
use crate::classroom::StudentWork;
use crate::picture::Moment;
use crate::scenario::Scene;

/// What a gesture that is still going on is changing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    /// Where a stop is.
    Stop,
    /// The cells.
    Map,
}

/// All that decides what the searches show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// How many times new results have arrived.
    pub deliveries: u64,
    step: u64,
    /// The pane and the line, partway through a step.
    line: Option<(usize, usize)>,
}

/// One document's searches and their playhead.
#[derive(Default)]
pub struct Simulation {
    /// The playhead that all its runs share.
    pub playback: Playback,
    /// The pane whose pseudo-code the playhead goes by.
    pub followed_pane: usize,
    solution: Option<(Version, Solution)>,
    task: Option<(Version, Task)>,
    recording: Option<Job<(Version, Solution)>>,
    lineage: Option<Version>,
    outdated_since: Option<Instant>,
    /// The scene whose ends have been prepared for dragging.
    prepared: Option<Version>,
    deliveries: u64,
    student: Option<StudentWork>,
}

impl Simulation {
    /// The searches to show. For a moment after an edit they may be of the scene before it.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref().map(|(_, solution)| solution)
    }

    /// The searches of the document exactly as it is now, once they are ready.
    pub fn current(&self, document: &Document) -> Option<&Solution> {
        self.solution
            .as_ref()
            .filter(|(version, _)| *version == document.version())
            .map(|(_, solution)| solution)
    }

    /// The step to show.
    pub fn step(&self) -> u64 {
        let unfinished = self.solution().filter(|solution| solution.recorded() < solution.steps());
        self.playback.step().min(unfinished.map_or(self.steps(), Solution::recorded))
    }

    /// How many steps there are.
    pub fn steps(&self) -> u64 {
        let students = self.student.as_ref().map_or(0, StudentWork::steps);
        self.solution().map_or(0, |solution| solution.steps().max(students))
    }

    /// Changes whenever what the searches show does.
    pub fn appearance(&self) -> Appearance {
        let line = self.playback.line().map(|line| (self.followed_pane, line));
        Appearance { deliveries: self.deliveries, step: self.step(), line }
    }

    /// Whether a later [`Simulation::tick`] may change something by itself.
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
            || self.is_moving()
            || self.solution().is_none_or(|solution| solution.studies.is_none())
    }

    /// Whether the playhead or the watched searches need every frame they can get.
    pub fn is_moving(&self) -> bool {
        self.solution().is_some_and(|solution| {
            solution.recorded() < solution.steps()
                || self.playback.is_playing() && solution.steps() > 0
        })
    }

    /// Whether the playhead has passed a run's end. On a huge map the trace can be far behind it,
    /// and the answer need not wait.
    pub fn has_ended(&self, run: &Run) -> bool {
        let step = self.playback.step();
        step > run.steps() || step == run.steps() && self.playback.line().is_none()
    }

    /// What one pane shows now, over the document's scene.
    pub fn moment<'a>(&'a self, scene: &'a Scene, pane: usize) -> Moment<'a> {
        if let Some(student) = self.student.as_ref().filter(|student| student.pane() == pane) {
            return student.moment(scene, self.step());
        }
        let Some(solution) = self.solution() else { return Moment::still(scene) };
        let moment = solution.moment(scene, pane, self.step());
        if self.playback.line().is_some() && pane == self.followed_pane {
            let before = solution.moment(scene, pane, self.step().saturating_sub(1));
            let mut partway = Moment { traces: moment.traces, ..before };
            self.rewind_to_line(&mut partway);
            return partway;
        }
        if moment.is_finished || !solution.runs.get(pane).is_some_and(|run| self.has_ended(run)) {
            return moment;
        }
        let Moment { routes, bottleneck, .. } = solution.moment(scene, pane, u64::MAX);
        Moment { routes, bottleneck, ..moment }
    }

    /// Moves the playhead on, if it is playing.
    pub fn play(&mut self, elapsed: Duration) {
        self.playback.advance(elapsed, self.steps());
    }
}
