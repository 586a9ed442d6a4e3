//! Keeps the searches up to date with a document's edits, by one background task at a time.

use std::time::{Duration, Instant};

use super::{Editing, Simulation};
use crate::Cancelled;
use crate::document::{Detail, Document, Job, Solution, Studies, Version};
use crate::scenario::{Graph, Overlays};

/// From this many cells, tracing a whole search is too slow to follow a drag, so routes come first.
const PREVIEW_FROM: usize = 150_000;
/// Up to this many, an outdated search is worth finishing: a stroke would otherwise show nothing.
const FINISH_UP_TO: usize = 2_000_000;
/// An outdated picture is shown no longer than this while the new one is on its way.
const GRACE: Duration = Duration::from_millis(200);

// How long a frame may wait for an answer.
const TWO_FRAMES: Duration = Duration::from_millis(35);
const MOST_OF_A_FRAME: Duration = Duration::from_millis(12);
const A_MOMENT: Duration = Duration::from_millis(2);

pub(super) enum Task {
    Solving(Job<Result<Solution, Cancelled>>, Detail),
    Studying(Job<Studies>),
    /// Growing the trees from which a dragged end gets its route.
    Preparing(Job<()>),
}

/// On a large map, each search of a stroke would be outdated before it had begun.
fn waits_for_stroke(document: &Document, editing: Option<Editing>) -> bool {
    editing == Some(Editing::Map) && document.scene().map.size().area() > FINISH_UP_TO
}

impl Simulation {
    /// Does one frame's searching. End the frame with [`Simulation::start_next`].
    pub fn tick(&mut self, document: &Document, editing: Option<Editing>) {
        let is_new = self.lineage.replace(document.lineage()) != Some(document.lineage());
        if is_new {
            self.task = None;
            self.show(None);
        }
        self.receive(Duration::ZERO);
        self.drop_outdated(document, editing);
        // An answer that is likely to be quick is worth waiting for: a frame drawn without it
        // would only delay the one that shows it.
        let is_awaited = is_new || editing == Some(Editing::Stop);
        let patience = match document.scene().map.size().area() {
            ..=FINISH_UP_TO if is_awaited => Some(TWO_FRAMES),
            _ if is_awaited && !is_new => Some(MOST_OF_A_FRAME),
            ..PREVIEW_FROM => Some(A_MOMENT),
            _ => None,
        };
        if let Some(patience) = patience.filter(|_| self.task.is_none()) {
            self.start_next(document, editing);
            self.receive(patience);
        }
        if self.current(document).is_some() || self.playback.is_playing() {
            self.record();
        }
    }

    /// Starts whatever is still to be worked out, on a thread that may take this one's core.
    pub fn start_next(&mut self, document: &Document, editing: Option<Editing>) {
        let (scene, is_dragging) = (document.scene(), editing.is_some());
        if self.task.is_some() || waits_for_stroke(document, editing) {
            return;
        }
        match self.current(document) {
            None if self.playback.is_finished() && scene.map.size().area() >= PREVIEW_FROM => {
                self.solve(document, Detail::Preview)
            }
            Some(solution) if solution.is_preview && is_dragging && self.playback.is_finished() => {
            }
            None | Some(Solution { is_preview: true, .. }) => {
                self.solve(document, Detail::Traced(self.playback.step()))
            }
            Some(solution @ Solution { studies: None, .. }) => {
                self.task = Some((document.version(), Task::Studying(Job::spawn(solution.study()))))
            }
            Some(_) if is_dragging => {}
            Some(_) => self.prepare_ends(document),
        }
    }

    fn solve(&mut self, document: &Document, detail: Detail) {
        let scene = document.scene();
        let earlier = self.solution().filter(|old| old.scene.has_rules_of(scene));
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

    fn drop_outdated(&mut self, document: &Document, editing: Option<Editing>) {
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
        if scene.has_searches_of(&solution.scene) {
            let studied = |overlays: Overlays| {
                (overlays.walker, overlays.reach, overlays.corridor.is_some(), overlays.faults)
            };
            solution
                .studies
                .take_if(|_| studied(scene.overlays) != studied(solution.scene.overlays));
            (*version, solution.scene, self.task) = (now, scene.clone(), None);
            (self.outdated_since, self.deliveries) = (None, self.deliveries + 1);
        } else if waits_for_stroke(document, editing)
            || self.outdated_since.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            self.show(None);
        }
    }
}
