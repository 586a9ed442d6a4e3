//! A search under way, and what it finds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Graph;
use super::rulebook::Rulebook;
use crate::map::Cell;
use crate::search::{Algorithm, AnyKernel, Method, Trace};
use crate::{Cancelled, Progress};

/// A path and its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Every cell visited, both ends included.
    pub cells: Vec<Cell>,
    /// The cost; for the knight the flow, and on roads the price in dollars.
    pub cost: f64,
}

impl Route {
    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.cells.len() - 1
    }
}

/// How a search ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// `None` where there is no path, or there was no goal.
    pub route: Option<Route>,
    /// How many cells were settled.
    pub expanded: usize,
    /// How many steps it takes when watched: `expanded`, and any that back up.
    pub steps: usize,
    /// The time spent searching.
    pub time: Duration,
}

/// A resumable search, from [`Graph::search`] or [`Graph::watch`]. However its work is divided
/// between calls, and whether or not it is watched, it ends the same way.
pub struct Search {
    state: State,
    rulebook: Arc<dyn Rulebook>,
    trace: Trace,
    is_watched: bool,
    time: Duration,
}

enum State {
    Running(AnyKernel),
    Ended(Outcome),
}

impl Search {
    /// Steps between two looks at whether to stop: a few milliseconds' worth.
    const SLICE: usize = 1 << 17;

    /// `time` is what making the kernel took.
    pub(super) fn new(graph: &Graph, kernel: AnyKernel, time: Duration) -> Self {
        let rulebook = graph.rulebook.clone();
        Self {
            state: State::Running(kernel),
            rulebook,
            trace: Trace::default(),
            is_watched: false,
            time,
        }
    }

    pub(super) fn watched(mut self) -> Self {
        self.is_watched = true;
        // Lets the trace show the start before any step.
        self.advance(0);
        self
    }

    /// Takes `budget` steps, or fewer if it ends first, and gives the outcome once it has.
    /// An unwatched search may take more, to finish a batch of cells.
    pub fn advance(&mut self, mut budget: usize) -> Option<&Outcome> {
        if let State::Running(kernel) = &mut self.state {
            let began = Instant::now();
            let ending = kernel.advance(&mut budget, self.is_watched.then_some(&mut self.trace));
            self.time += began.elapsed();
            let ending = ending?;
            let route = ending.path.map(|cells| Route { cost: self.rulebook.price(&cells), cells });
            self.state = State::Ended(Outcome {
                route,
                expanded: ending.expanded,
                steps: ending.steps,
                time: self.time,
            });
        }
        self.outcome()
    }

    /// Runs to the end, unless cancelled first.
    pub fn finish(mut self, progress: &Progress) -> Result<Outcome, Cancelled> {
        loop {
            match self.state {
                State::Ended(outcome) => return Ok(outcome),
                State::Running(_) => progress.check()?,
            }
            self.advance(Self::SLICE);
        }
    }

    /// The outcome, once the search has ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.state {
            State::Ended(outcome) => Some(outcome),
            State::Running(_) => None,
        }
    }

    /// The steps so far. An unwatched search's trace is empty.
    pub fn trace(&self) -> &Trace {
        &self.trace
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

    pub(super) fn new(graph: &Graph, mut legs: Vec<Outcome>) -> Self {
        if legs.len() == 1 {
            return Self { whole: legs.remove(0), legs };
        }
        let routes: Option<Vec<&Route>> = legs.iter().map(|leg| leg.route.as_ref()).collect();
        let route = routes.and_then(|routes| {
            let onward = routes.iter().flat_map(|route| &route.cells[1..]);
            let cells: Vec<Cell> =
                routes.first()?.cells.iter().take(1).chain(onward).copied().collect();
            Some(Route { cost: graph.rulebook.price(&cells), cells })
        });
        let whole = Outcome {
            route,
            expanded: legs.iter().map(|leg| leg.expanded).sum(),
            steps: legs.iter().map(|leg| leg.steps).sum(),
            time: legs.iter().map(|leg| leg.time).sum(),
        };
        Self { legs, whole }
    }
}
