//! Keeps a document's searches up to date with its edits, and steps them a little each frame.

use std::time::{Duration, Instant};

use super::{Detail, Document, Job, Playback, Run, Solution, Studies, Version};
use crate::Cancelled;
use crate::classroom::StudentWork;
use crate::picture::Moment;
use crate::scenario::{Graph, Overlays, Scene};

/// From this many cells, tracing a whole search is too slow to follow a drag, so routes come first.
const PREVIEW_FROM: usize = 150_000;
/// Up to this many, an outdated search is worth finishing: a stroke would otherwise show nothing.
const FINISH_UP_TO: usize = 2_000_000;
/// An outdated picture is shown no longer than this while the new one is on its way.
const GRACE: Duration = Duration::from_millis(200);
/// So many steps are recorded between one look at the time and the next.
const STEPS_AT_ONCE: usize = 256;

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

enum Task {
    Solving(Job<Result<Solution, Cancelled>>, Detail),
    Studying(Job<Studies>),
    /// Growing the trees from which a dragged end gets its route.
    Preparing(Job<()>),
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
    pub(super) deliveries: u64,
    pub(super) student: Option<StudentWork>,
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

    /// Does one frame's searching. End the frame with [`Simulation::start_next`].
    pub fn tick(&mut self, document: &Document, editing: Option<Editing>) {
        let is_new = self.lineage.replace(document.lineage()) != Some(document.lineage());
        if is_new {
            self.task = None;
            self.show(None);
        }
        self.receive(Duration::ZERO);
        self.drop_outdated(document);
        // An answer that is likely to be quick is worth waiting for: a frame drawn without it
        // would only delay the one that shows it.
        let is_awaited = is_new || editing == Some(Editing::Stop);
        let patience = match document.scene().map.size().area() {
            ..=FINISH_UP_TO if is_awaited => Some(35),
            _ if is_awaited && !is_new => Some(12),
            ..PREVIEW_FROM => Some(2),
            _ => None,
        };
        if let Some(patience) = patience.filter(|_| self.task.is_none()) {
            self.start_next(document, editing);
            self.receive(Duration::from_millis(patience));
        }
        if self.current(document).is_some() || self.playback.is_playing() {
            self.record();
        }
    }

    /// Starts whatever is still to be worked out, on a thread that may take this one's core.
    pub fn start_next(&mut self, document: &Document, editing: Option<Editing>) {
        let (scene, is_dragging) = (document.scene(), editing.is_some());
        // On a large map, each search of a stroke would be outdated before it had begun.
        let waits = editing == Some(Editing::Map) && scene.map.size().area() > FINISH_UP_TO;
        if self.task.is_some() || waits {
            return;
        }
        let traced = Detail::Traced(self.playback.step());
        let detail = match self.current(document) {
            None if self.playback.is_finished() && scene.map.size().area() >= PREVIEW_FROM => {
                Detail::Preview
            }
            None => traced,
            Some(solution) if solution.is_preview && is_dragging && self.playback.is_finished() => {
                return;
            }
            Some(solution) if solution.is_preview => traced,
            Some(Solution { studies: Some(_), .. }) if is_dragging => return,
            Some(Solution { studies: Some(_), .. }) => return self.prepare_ends(document),
            Some(solution) => {
                return self.task =
                    Some((document.version(), Task::Studying(Job::spawn(solution.study()))));
            }
        };
        let earlier = self
            .solution()
            .filter(|old| old.scene.rules == scene.rules && old.scene.estimates == scene.estimates);
        let earlier =
            earlier.and_then(|old| Some((old.graph.clone().ok()?, old.scene.map.clone())));
        let scene = scene.clone();
        let job = Job::spawn(move |progress| {
            let graph = match earlier {
                Some((mut graph, map)) => graph.update(&map, &scene.map).map(|()| graph),
                None => Graph::new(&scene),
            };
            Solution::new(scene, graph, detail, progress)
        });
        self.task = Some((document.version(), Task::Solving(job, detail)));
    }

    /// On a map too large to search at each move of a drag, either end's tree is grown while it rests.
    fn prepare_ends(&mut self, document: &Document) {
        let version = document.version();
        let is_new = self.prepared.replace(version) != Some(version);
        let Some(Solution { graph: Ok(graph), stops, .. }) = self.solution() else { return };
        let [start, goal] = stops[..] else { return };
        if is_new && graph.size().area() > FINISH_UP_TO && graph.scenario().adds_costs() {
            let graph = graph.clone();
            // If it fails, a drag searches instead.
            let job = Job::spawn(move |progress| {
                _ = graph
                    .prepare_start(start, progress)
                    .and_then(|()| graph.prepare_goal(goal, progress));
            });
            self.task = Some((version, Task::Preparing(job)));
        }
    }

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

    fn show(&mut self, solution: Option<(Version, Solution)>) {
        let old = std::mem::replace(&mut self.solution, solution);
        if old.as_ref().is_some_and(|(_, old)| old.scene.map.size().area() >= PREVIEW_FROM) {
            // Giving back its memory could take longer than a frame.
            std::thread::spawn(move || drop(old));
        }
        (self.outdated_since, self.deliveries) = (None, self.deliveries + 1);
    }

    fn receive(&mut self, patience: Duration) {
        match &mut self.task {
            Some((version, Task::Solving(job, _))) => {
                let (version, Some(solved)) = (*version, job.take(patience)) else { return };
                self.show(solved.ok().map(|solution| (version, solution)));
            }
            Some((_, Task::Studying(job))) => {
                let Some(studies) = job.take(patience) else { return };
                self.solution
                    .iter_mut()
                    .zip([studies])
                    .for_each(|((_, solution), studies)| solution.studies = Some(studies));
                self.deliveries += 1;
            }
            Some((_, Task::Preparing(job))) => {
                let Some(()) = job.take(patience) else { return };
            }
            None => {}
        }
        self.task = None;
    }

    fn drop_outdated(&mut self, document: &Document) {
        let (now, scene) = (document.version(), document.scene());
        let area = scene.map.size().area();
        let is_worth_finishing = |task: &Task| match *task {
            Task::Solving(ref job, detail) => {
                area <= FINISH_UP_TO
                    && job.age() < GRACE
                    && (area < PREVIEW_FROM || detail != Detail::Traced(u64::MAX))
            }
            Task::Studying(_) | Task::Preparing(_) => false,
        };
        self.task.take_if(|(version, task)| *version != now && !is_worth_finishing(task));

        let Some((version, solution)) =
            self.solution.as_mut().filter(|(version, _)| *version != now)
        else {
            return;
        };
        let with_new_overlays = Scene {
            overlays: scene.overlays,
            note: scene.note.clone(),
            seed: scene.seed,
            ..solution.scene.clone()
        };
        if with_new_overlays == *scene {
            let studied = |overlays: Overlays| {
                (overlays.walker, overlays.reach, overlays.corridor.is_some(), overlays.faults)
            };
            solution
                .studies
                .take_if(|_| studied(scene.overlays) != studied(solution.scene.overlays));
            (*version, solution.scene, self.task) = (now, with_new_overlays, None);
            (self.outdated_since, self.deliveries) = (None, self.deliveries + 1);
        } else if self.outdated_since.get_or_insert_with(Instant::now).elapsed() > GRACE {
            self.show(None);
        }
    }

    /// Steps the watched searches ahead of the playhead, and harder if it is waiting for them.
    fn record(&mut self) {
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
