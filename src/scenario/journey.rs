//! Routes through several stops.

use super::graph::Graph;
use crate::Progress;
use crate::map::Cell;
use crate::search::{Algorithm, ExpansionTimes, Method, Mode, Outcome, Query, Route, SearchError};

impl Graph {
    /// Solves each leg between consecutive stops. A single stop is a search with no goal.
    pub fn journey(
        &self,
        stops: &[Cell],
        method: Method,
        progress: &Progress,
    ) -> Result<Journey, SearchError> {
        self.timed_journey(stops, method, &mut None, progress)
    }

    /// The same, noting in any `times` when each cell is expanded.
    pub(crate) fn timed_journey(
        &self,
        stops: &[Cell],
        method: Method,
        times: &mut Option<ExpansionTimes>,
        progress: &Progress,
    ) -> Result<Journey, SearchError> {
        let mode = if times.is_some() { Mode::Timed } else { Mode::Whole };
        if stops.len() > 2 && !self.scenario().adds_costs() {
            return Err(SearchError::Stops);
        }
        let mut legs = Vec::new();
        for (start, goal) in Journey::legs_between(stops, method) {
            let search = self.begin(Query { start, goal, method }, mode)?;
            legs.push(search.finish_timed(times, progress)?.unless_given_up(method.algorithm)?);
        }
        Ok(Journey::new(self, legs))
    }
}

/// The searches between consecutive stops.
#[derive(Clone, Debug)]
pub struct Journey {
    /// Empty where the whole is one leg, whose route can be too long to keep twice.
    legs: Vec<Outcome>,
    /// All the legs together. It has a route only if every leg has.
    pub whole: Outcome,
}

impl From<Outcome> for Journey {
    fn from(whole: Outcome) -> Self {
        Self { legs: Vec::new(), whole }
    }
}

impl Journey {
    /// Each leg's start and goal. A lone stop has no goal, and nor has the walker.
    pub fn legs_between(
        stops: &[Cell],
        method: Method,
    ) -> impl Iterator<Item = (Cell, Option<Cell>)> {
        let stops = if method.algorithm == Algorithm::Walker {
            &stops[..stops.len().min(1)]
        } else {
            stops
        };
        let starts = stops.iter().take(stops.len().max(2) - 1);
        starts.enumerate().map(|(leg, &start)| (start, stops.get(leg + 1).copied()))
    }

    /// Each leg's outcome, in order.
    pub fn legs(&self) -> &[Outcome] {
        if self.legs.is_empty() { std::slice::from_ref(&self.whole) } else { &self.legs }
    }

    fn new(graph: &Graph, mut legs: Vec<Outcome>) -> Self {
        if legs.len() == 1 {
            return Self { whole: legs.remove(0), legs };
        }
        let routes: Option<Vec<&Route>> = legs.iter().map(|leg| leg.route.as_ref()).collect();
        let route = routes.and_then(|routes| {
            let joined = |part: fn(&Route) -> &[Cell]| {
                let onward = routes.iter().flat_map(|route| part(route).iter().skip(1));
                Vec::from_iter(
                    routes
                        .first()
                        .and_then(|first| part(first).first())
                        .into_iter()
                        .chain(onward)
                        .copied(),
                )
            };
            let (cells, waypoints) =
                (joined(|route| &route.cells), joined(|route| &route.waypoints));
            let cost = match waypoints.is_empty() {
                true => cells.first().map(|_| graph.prepared.price(&cells))?,
                false => routes.iter().map(|route| route.cost).sum(),
            };
            Some(Route { cells, cost, waypoints })
        });
        let whole = Outcome {
            route,
            expanded: legs.iter().map(|leg| leg.expanded).sum(),
            steps: legs.iter().map(|leg| leg.steps).sum(),
            time: legs.iter().map(|leg| leg.time).sum(),
            gave_up: false,
        };
        Self { legs, whole }
    }
}
