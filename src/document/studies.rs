//! What takes further searches to find, once a scene's runs have their answers.

use std::sync::Arc;

use super::Solution;
use crate::Progress;
use crate::map::{Cell, Layer};
use crate::picture::Reach;
use crate::scenario::{Graph, HandMethod, Journey, Route, Scenario, Scene, Verdict};
use crate::search::{Algorithm, HeuristicFault, Method};

/// Verdicts, comparisons and surfaces.
#[derive(Default)]
pub struct Studies {
    /// For each run that found a route, how it compares with the best.
    pub verdicts: Vec<Option<Verdict>>,
    /// The walker's route, and how it compares with the best to where it stops.
    pub walker: Option<(Route, Verdict)>,
    /// The knight's hand method, and the exact answer.
    pub knight: Option<(HandMethod, Option<Route>)>,
    /// Where there is no path, the reachable cell closest to the stop that was missed.
    pub closest: Option<Cell>,
    /// Where there is no path, the rule that is the cause.
    pub barrier: Option<String>,
    /// Each cell's detour, as a percentage of the best route.
    pub corridor: Option<Layer<f32>>,
    /// The cost of reaching each cell.
    pub reach: Option<Reach>,
    /// The number of each cell's nearest start, where there are several.
    pub catchments: Option<Layer<u32>>,
    /// For each run that uses a heuristic, where that is at fault.
    pub faults: Vec<Option<Layer<Option<HeuristicFault>>>>,
}

type Answer = (Method, Option<Arc<Journey>>);

impl Solution {
    /// The work of studying this solution, which can be done on any thread.
    pub fn study(&self) -> impl FnOnce(&Progress) -> Studies + Send + use<> {
        let (scene, stops, graph) =
            (self.scene.clone(), self.stops.clone(), self.graph.clone().ok());
        let answers: Vec<Answer> =
            self.runs.iter().map(|run| (run.method, run.answer.clone().ok())).collect();
        move |progress| {
            graph.map_or_else(Studies::default, |graph| {
                Studies::new(&scene, stops, &graph, &answers, progress)
            })
        }
    }
}

impl Studies {
    /// Once cancelled, it leaves out whatever remains.
    fn new(
        scene: &Scene,
        stops: Vec<Cell>,
        graph: &Graph,
        answers: &[Answer],
        progress: &Progress,
    ) -> Self {
        let judge = |method, route: &Route| match graph.is_exact(method) {
            true => Some(Verdict::Optimal),
            false => graph.verdict(&stops, method, route, progress).ok(),
        };
        let verdicts = answers
            .iter()
            .map(|(method, journey)| judge(*method, journey.as_ref()?.whole.route.as_ref()?))
            .collect();
        let wanted = |is_on: bool| {
            scene.start.and(stops.first().copied()).filter(|_| {
                is_on
                    && progress.check().is_ok()
                    && stops.iter().all(|&stop| graph.check_end(stop).is_ok())
            })
        };
        let solve =
            |start, goal, algorithm: Algorithm| graph.solve(start, goal, algorithm).ok()?.route;
        let starts = Vec::from_iter(scene.starts());
        let catchments =
            wanted(starts.len() > 1).and_then(|_| graph.catchments(&starts, progress).ok());
        let failed_leg = answers
            .iter()
            .filter(|(method, _)| method.algorithm != Algorithm::Walker)
            .find_map(|(_, journey)| {
                let leg = journey.as_ref()?.legs().iter().position(|leg| leg.route.is_none())?;
                Some((*stops.get(leg)?, *stops.get(leg + 1)?))
            });
        let faults_of = |&(method, _): &Answer| {
            let start = wanted(scene.overlays.faults && method.algorithm.uses_heuristic())?;
            // A*'s moves are the map's own, and not jumps.
            let weight = if method.algorithm.uses_weight() { method.weight } else { 1.0 };
            let astar = Method { algorithm: Algorithm::Astar, weight, ..method };
            graph.watch(start, scene.goal, astar).ok()?.trace().phase_at(0).heuristic_faults()
        };
        Self {
            verdicts,
            faults: answers.iter().map(faults_of).collect(),
            walker: wanted(scene.overlays.walker).and_then(|start| {
                let walk = solve(start, None, Algorithm::Walker)?;
                judge(Algorithm::Walker.into(), &walk).map(|verdict| (walk, verdict))
            }),
            knight: wanted(scene.scenario == Scenario::Knight).zip(scene.goal).and_then(
                |(source, sink)| {
                    Some((
                        graph.hand_method(source, sink)?,
                        solve(source, Some(sink), Algorithm::Auto),
                    ))
                },
            ),
            closest: wanted(true)
                .and(failed_leg)
                .and_then(|(start, goal)| graph.closest_reachable(start, goal)),
            barrier: wanted(true)
                .and(failed_leg)
                .and_then(|(start, goal)| graph.barrier(start, goal)),
            corridor: wanted(scene.overlays.corridor.is_some())
                .and_then(|_| graph.corridor_from(&starts, &stops[1..], progress).ok()?),
            reach: wanted(scene.overlays.reach).and_then(|_| {
                let known = catchments.as_ref().map(|it| it.costs.clone());
                Some(Reach::new(known.or_else(|| graph.costs_from(&starts, progress).ok())?, scene))
            }),
            catchments: catchments.map(|it| it.nearest),
        }
    }
}
