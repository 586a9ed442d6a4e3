//! A scene's searches: one run for each pane, with its answer and its trace.

use std::sync::Arc;
use std::time::Duration;

use super::studies::Studies;
use crate::map::Cell;
use crate::number::{amount, count};
use crate::picture::Moment;
use crate::scenario::{
    Graph, Journey, Route, RuleError, Scenario, Scene, Search, SearchError, TrackPrice, Verdict,
};
use crate::search::{Algorithm, ExpansionTimes, Method, Trace};
use crate::{Cancelled, Progress};

const SHORT_SEARCH: Duration = Duration::from_millis(20);
/// The most steps that a trace is kept of. Each takes about 60 bytes, and ten times as long as unwatched.
const LONGEST_TRACE: usize = 2_000_000;

/// One method's search through all of a scene's stops.
pub struct Run {
    /// The method, as it is watched.
    pub method: Method,
    /// What it finds, from a search that was not slowed by watching; or why it cannot run.
    pub answer: Result<Arc<Journey>, SearchError>,
    /// The start and the goal of each leg.
    ends: Vec<(Cell, Option<Cell>)>,
    /// The watched searches. Each begins when the one before has ended, and takes over its memory.
    legs: Vec<Search>,
    /// What a search of more than [`LONGEST_TRACE`] steps has in place of those.
    times: Option<ExpansionTimes>,
}

impl Run {
    fn new(
        graph: &Graph,
        stops: &[Cell],
        method: Method,
        detail: Detail,
        progress: &Progress,
    ) -> Self {
        let ends = Vec::from_iter(Journey::legs_between(stops, method));
        let is_previewed = detail == Detail::Preview && stops.len() > 1 && graph.is_exact(method);
        let searched = if is_previewed { Algorithm::Auto.into() } else { method };
        let may_be_long =
            detail != Detail::Preview && graph.size().area() * ends.len() > LONGEST_TRACE;
        let mut times = may_be_long.then(|| ExpansionTimes::new(graph.size(), ends.len()));
        let answer = graph.timed_journey(stops, searched, &mut times, progress);
        times.take_if(|_| !answer.as_ref().is_ok_and(|it| it.whole.steps > LONGEST_TRACE));
        Self { method, answer: answer.map(Arc::new), ends, legs: Vec::new(), times }
    }

    fn refused(method: Method, error: SearchError) -> Self {
        Self { method, answer: Err(error), ends: Vec::new(), legs: Vec::new(), times: None }
    }

    /// Whether it is too long for a trace, so that only its picture can be followed.
    pub fn is_too_long_to_trace(&self) -> bool {
        self.times.is_some()
    }

    /// The route through every stop, if there is one.
    pub fn route(&self) -> Option<&Route> {
        self.answer.as_ref().ok()?.whole.route.as_ref()
    }

    /// How many steps it takes in all.
    pub fn steps(&self) -> u64 {
        self.answer.as_ref().map_or(0, |journey| journey.whole.steps as u64)
    }

    /// The most cells that were open at once, so far.
    pub fn largest_frontier(&self) -> usize {
        self.legs.iter().map(|leg| leg.trace().largest_frontier()).max().unwrap_or(0)
    }

    /// The trace of each leg begun by `step`, with that leg's own step.
    pub fn traces_at(&self, mut step: u64) -> Vec<(&Trace, u32)> {
        let mut traces = Vec::new();
        for trace in self.legs.iter().map(Search::trace) {
            let own = step.min(trace.steps().into());
            traces.push((trace, own as u32));
            step -= own;
            if step == 0 {
                break;
            }
        }
        traces
    }

    /// The step at which a cell was first settled, if it has been yet.
    pub fn step_that_settled(&self, cell: Cell) -> Option<u64> {
        if let Some(times) = &self.times {
            return times.step_after(cell);
        }
        let mut before = 0;
        self.legs.iter().map(Search::trace).find_map(|trace| {
            let settled = trace.phases().iter().find_map(|phase| phase.mark(cell).settled());
            let leg_began = std::mem::replace(&mut before, u64::from(trace.steps()));
            before += leg_began;
            settled.map(|step| leg_began + u64::from(step))
        })
    }

    fn recorded(&self) -> u64 {
        self.legs.iter().map(|leg| u64::from(leg.trace().steps())).sum()
    }

    /// A new watched search of a leg, if there is such a leg.
    pub(super) fn watch_leg(&self, leg: usize, graph: &Graph) -> Option<Search> {
        let &(start, goal) = self.ends.get(leg).filter(|_| self.answer.is_ok())?;
        graph.watch(start, goal, self.method).ok()
    }

    /// Whether its trace has steps still to come.
    pub fn is_recording(&self) -> bool {
        self.legs.last().is_some_and(|leg| leg.outcome().is_none())
    }

    fn record(&mut self, budget: usize, graph: &Graph) {
        if self.legs.last_mut().is_some_and(|leg| leg.advance(budget).is_some()) {
            self.legs.extend(self.watch_leg(self.legs.len(), graph));
        }
    }
}

/// How much of a [`Solution`] to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only the routes, by the fastest method that gives the same cost.
    Preview,
    /// The answers, with no traces.
    Answers,
    /// The answers, and the traces as far as this step.
    Traced(u64),
}

/// Everything found about one state of a scene.
pub struct Solution {
    /// The scene as it was searched.
    pub scene: Scene,
    /// Its stops, from whichever start is the nearest.
    pub stops: Vec<Cell>,
    /// Its map under its rules.
    pub graph: Result<Graph, RuleError>,
    /// The method's run, then its rivals'. There are none until the scene has the ends it needs.
    pub runs: Vec<Run>,
    /// What its track comes to, if it has one.
    pub track_price: Option<TrackPrice>,
    /// Whether this is only a [`Detail::Preview`].
    pub is_preview: bool,
    /// What takes further searches to find, once that is done.
    pub studies: Option<Studies>,
}

impl Solution {
    /// Searches a scene. `graph` must be of its map and rules.
    pub fn new(
        scene: Scene,
        graph: Result<Graph, RuleError>,
        detail: Detail,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut runs = Vec::new();
        let mut stops = Vec::from_iter(scene.stops());
        if let (Ok(graph), Some(_)) = (&graph, scene.start) {
            let chosen = graph.stops_of(&scene, progress).map(|chosen| stops = chosen);
            for method in scene.methods().map(|method| scene.watchable(method)) {
                let new_run = || match &chosen {
                    Ok(()) => Run::new(graph, &stops, method, detail, progress),
                    Err(error) => Run::refused(method, error.clone()),
                };
                let mut run = new_run();
                // A race compares times, and a short search's first is mostly that of getting memory.
                if !scene.rivals.is_empty()
                    && detail != Detail::Preview
                    && run.answer.as_ref().is_ok_and(|first| first.whole.time < SHORT_SEARCH)
                {
                    run = new_run();
                }
                progress.check()?;
                if matches!(detail, Detail::Traced(_)) && !run.is_too_long_to_trace() {
                    run.legs.extend(run.watch_leg(0, graph));
                }
                runs.push(run);
            }
        }
        let mut solution = Self {
            track_price: graph.as_ref().ok().and_then(|graph| graph.track_price(&scene)),
            scene,
            stops,
            graph,
            runs,
            is_preview: detail == Detail::Preview,
            studies: None,
        };
        while matches!(detail, Detail::Traced(step) if solution.recorded() < step)
            && solution.record(1 << 14)
        {
            progress.check()?;
        }
        Ok(solution)
    }

    /// Whether its graph is of a scene's map and rules.
    pub fn is_of_map(&self, scene: &Scene) -> bool {
        self.scene.has_rules_of(scene) && self.scene.map.differences(&scene.map, 0).is_some()
    }

    /// The steps of the longest run.
    pub fn steps(&self) -> u64 {
        self.runs.iter().map(Run::steps).max().unwrap_or(0)
    }

    /// The step up to which every run can be shown.
    pub fn recorded(&self) -> u64 {
        let unfinished = self.runs.iter().filter(|run| run.is_recording());
        unfinished.map(Run::recorded).min().unwrap_or(self.steps())
    }

    /// Takes up to `budget` more steps of every watched search. False if all had ended.
    pub fn record(&mut self, budget: usize) -> bool {
        let Ok(graph) = &self.graph else { return false };
        let unfinished = self.runs.iter_mut().filter(|run| run.is_recording());
        unfinished.map(|run| run.record(budget, graph)).count() > 0
    }

    /// What one pane shows at a step, over `scene`, which may have been edited since.
    pub fn moment<'a>(&'a self, scene: &'a Scene, pane: usize, step: u64) -> Moment<'a> {
        let mut moment = Moment::still(scene);
        let Some((run, Ok(journey))) = self.runs.get(pane).map(|run| (run, &run.answer)) else {
            return moment;
        };
        let mut ends_at = 0;
        let ended = journey.legs().iter().take_while(|leg| {
            ends_at += leg.steps as u64;
            ends_at <= step
        });
        moment.routes = ended.filter_map(|leg| Some(leg.route.as_ref()?.points())).collect();
        moment.bottleneck =
            self.graph.as_ref().ok().and_then(|graph| graph.bottleneck(moment.routes.first()?));
        moment.traces = run.traces_at(step);
        moment.times = run.times.as_ref().map(|times| (times, step.min(run.steps())));
        moment.is_finished = step >= run.steps();
        if let Some(studies) = &self.studies {
            moment.comparison = studies
                .walker
                .as_ref()
                .filter(|_| run.method.algorithm != Algorithm::Walker)
                .map(|(walk, _)| (&walk.cells[..], "walker"));
            moment.faults = studies.faults.get(pane).and_then(Option::as_ref);
            if moment.is_finished {
                if let Some(Verdict::Missed { best, .. }) = &studies.verdicts[pane] {
                    moment.comparison.get_or_insert((&best.cells, "best"));
                }
                moment.closest = studies.closest;
                moment.corridor = studies
                    .corridor
                    .as_ref()
                    .zip(scene.overlays.corridor.map(|percent| percent as f32));
                moment.reach = studies.reach.as_ref();
                moment.catchments = studies.catchments.as_ref();
            }
        }
        moment
    }

    /// One line on a pane's run at a step: its name, then its progress or its result.
    pub fn caption(&self, pane: usize, step: u64) -> String {
        let Some(run) = self.runs.get(pane) else { return self.scene.scenario.title().into() };
        let state = match (&run.answer, run.route()) {
            (Err(error), _) => error.to_string(),
            _ if step < run.steps() => format!("step {}", count(step as usize)),
            (Ok(journey), route) => {
                let result = route.map_or(self.without_route().into(), |route| {
                    match self.scene.measures_seconds() {
                        true => format!("{} on foot", self.scene.cost_label(route.cost)),
                        false => describe(self.scene.scenario, route),
                    }
                });
                if self.is_preview {
                    result
                } else {
                    format!("{result} · {} explored", count(journey.whole.expanded))
                }
            }
        };
        format!("{} · {state}", run.method.title())
    }

    /// What to call a search that ended with no route.
    pub fn without_route(&self) -> &'static str {
        if self.scene.stops().count() > 1 { "no path" } else { "all within reach" }
    }
}

/// A route's value and length in a few words.
pub fn describe(scenario: Scenario, route: &Route) -> String {
    let unit = scenario.declaration().currency;
    let (steps, name) =
        (route.points().len() - 1, if route.waypoints.is_empty() { "move" } else { "line" });
    let plural = if steps == 1 { "" } else { "s" };
    format!(
        "{} {unit}{} in {} {name}{plural}",
        scenario.measure(),
        amount(route.cost),
        count(steps)
    )
}
