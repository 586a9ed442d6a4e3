//! A scene's searches as pictures. Only one leg of each has a trace at a time, so that many stops
//! take no more memory than none.

use std::io;
use std::sync::Arc;

use super::{Detail, Run, Solution};
use crate::picture::{Backdrop, Figure, Footprint, Framing, Moment, Patch, figure_patch};
use crate::scenario::{Graph, Journey, Scene, Search};
use crate::search::Method;
use crate::{Cancelled, Progress};

/// A scene that has been searched and painted, of which any number of pictures can be made.
pub struct Film<'a> {
    solution: Solution,
    graph: &'a Graph,
    backdrop: Backdrop,
    framing: Framing,
    patch: Option<Patch>,
    playheads: Vec<Playhead>,
}

/// How far one pane's run has been played.
#[derive(Default)]
struct Playhead {
    leg: usize,
    search: Option<Search>,
    steps_before: u64,
    footprint: Option<Footprint>,
}

impl<'a> Film<'a> {
    /// Does all the searching that does not depend on a picture's size or step.
    pub fn new(scene: &Scene, graph: &'a Graph, progress: &Progress) -> Result<Self, Cancelled> {
        let solve = || {
            let mut solution =
                Solution::new(scene.clone(), Ok(graph.clone()), Detail::Answers, progress)?;
            solution.studies = Some(solution.study()(progress));
            Ok::<_, Cancelled>(solution)
        };
        let (solution, backdrop) = rayon::join(solve, || Backdrop::new(scene));
        let (framing, playheads) = (Framing::whole(1), Vec::new());
        Ok(Self { solution: solution?, graph, backdrop, framing, patch: None, playheads })
    }

    /// What a method found, if it is one of those that are shown.
    pub fn journey(&self, method: Method) -> Option<Arc<Journey>> {
        self.solution.runs.iter().find(|run| run.method == method)?.answer.clone().ok()
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.solution.scene
    }

    /// Rewinds, for pictures of the whole map whose longer side is about `side` pixels.
    pub(super) fn frame_whole(&mut self, side: u32) {
        let panes = self.solution.runs.len().max(1);
        self.playheads = (0..panes).map(|_| Playhead::default()).collect();
        self.framing = Framing::whole(side);
        self.patch = figure_patch(self.scene(), panes, self.framing);
    }

    /// Closes in on what was found, except in a race, which is about all that each method explores.
    /// It must come before any picture is made.
    pub(super) fn frame_results(&mut self) {
        if self.playheads.len() == 1 {
            let scene = &self.solution.scene;
            self.framing = self.framing.on_results(&self.solution.moment(scene, 0, u64::MAX));
            self.patch = figure_patch(scene, 1, self.framing);
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.solution.steps()
    }

    pub(super) fn picture_at<F: Figure>(
        &mut self,
        step: u64,
        progress: &Progress,
    ) -> io::Result<F> {
        // On a map of one route, the frontier would look like a road.
        if self.framing.has_subject() {
            let moment = Moment { times: None, ..self.solution.moment(self.scene(), 0, step) };
            let pane = (self.solution.caption(0, step), moment);
            return Ok(F::of(&self.backdrop, &[pane], self.framing));
        }
        for (playhead, run) in self.playheads.iter_mut().zip(&self.solution.runs) {
            while !playhead.advance_toward(step, run, self.graph, &self.patch) {
                progress.check().map_err(io::Error::other)?;
            }
        }
        let Self { solution, playheads, .. } = self;
        let panes = playheads.iter().enumerate().map(|(pane, playhead)| {
            let trace = playhead.search.as_ref().map(Search::trace);
            let own_step = (step - playhead.steps_before) as u32;
            let moment = Moment {
                traces: Vec::from_iter(trace.map(|trace| (trace, own_step.min(trace.steps())))),
                footprint: playhead.footprint.as_ref(),
                ..solution.moment(&solution.scene, pane, step)
            };
            (solution.caption(pane, step), moment)
        });
        Ok(F::of(&self.backdrop, &Vec::from_iter(panes), self.framing))
    }
}

impl Playhead {
    /// Does a little of the way to a step, and says whether it is there.
    fn advance_toward(
        &mut self,
        step: u64,
        run: &Run,
        graph: &Graph,
        patch: &Option<Patch>,
    ) -> bool {
        const STEPS_AT_ONCE: u64 = 1 << 14;
        if self.leg > 0 && step <= self.steps_before {
            *self = Self::default();
        }
        if self.search.is_none() && !run.is_too_long_to_trace() {
            self.search = run.watch_leg(self.leg, graph);
        }
        let Some(search) = &mut self.search else { return true };
        let recorded = self.steps_before + u64::from(search.trace().steps());
        if recorded >= step.min(run.steps()) {
            return true;
        }
        if search.outcome().is_none() {
            search.advance((step - recorded).min(STEPS_AT_ONCE) as usize);
            return false;
        }
        if let Some(patch) = patch {
            let footprint = self.footprint.get_or_insert_with(|| Footprint::new(patch.clone()));
            footprint.add(search.trace().phase_at(search.trace().steps()));
        }
        self.search = None;
        self.steps_before = recorded;
        self.leg += 1;
        false
    }
}
