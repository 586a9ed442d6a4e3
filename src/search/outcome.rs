//! A search under way, and what it finds.

use std::ops::ControlFlow::Break;
use std::time::{Duration, Instant};

use super::{Algorithm, ExpansionTimes, Mode, Observer, SearchError, Stepper, Trace};
use crate::map::Cell;
use crate::{Cancelled, Progress};

/// A path and its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Every cell visited, both ends included.
    pub cells: Vec<Cell>,
    /// The cost; for the knight the flow, and on roads the price in dollars.
    pub cost: f64,
    /// The ends of an [any-angle](super::Method::is_any_angle) route's straight lines, and empty for
    /// any other. The cost is then that of the lines, and the cells are those under them.
    pub waypoints: Vec<Cell>,
}

impl Route {
    /// A route that goes from cell to cell.
    pub fn new(cells: Vec<Cell>, cost: f64) -> Self {
        Self { cells, cost, waypoints: Vec::new() }
    }

    /// The cells whose centres it joins: its waypoints if it has any, or else every cell.
    pub fn points(&self) -> &[Cell] {
        if self.waypoints.is_empty() { &self.cells } else { &self.waypoints }
    }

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
    /// How many times a cell was settled.
    pub expanded: usize,
    /// How many steps it takes when watched: `expanded`, and any that back up.
    pub steps: usize,
    /// The time spent searching.
    pub time: Duration,
    /// Whether it stopped at [`Outcome::STEP_LIMIT`], short of an answer. `solve` gives an error instead.
    pub gave_up: bool,
}

impl Outcome {
    /// The most steps that IDA*, iterative deepening and Bellman-Ford take. They visit cells again and again.
    pub const STEP_LIMIT: usize = 2_000_000;

    pub(crate) fn unless_given_up(self, algorithm: Algorithm) -> Result<Self, SearchError> {
        if self.gave_up { Err(SearchError::GaveUp(algorithm)) } else { Ok(self) }
    }
}

/// A resumable search, from a [`Graph`](crate::scenario::Graph) or a [`Solver`](super::Solver).
/// However its work is divided between calls, and whether or not it is watched, it ends the same way.
pub struct Search {
    state: State,
    observer: Observer,
    time: Duration,
}

enum State {
    Running(Box<dyn Stepper>, Box<dyn Fn(Vec<Cell>) -> Route + Send + Sync>),
    Ended(Outcome),
}

impl Search {
    /// Steps between two looks at whether to stop: a few milliseconds' worth.
    const SLICE: usize = 1 << 17;

    pub(crate) fn new(
        mode: Mode,
        start: impl FnOnce(&mut Observer) -> Box<dyn Stepper>,
        route_of: impl Fn(Vec<Cell>) -> Route + Send + Sync + 'static,
    ) -> Self {
        let began = Instant::now();
        let mut observer = Observer::default();
        observer.mode = mode;
        let mut stepper = start(&mut observer);
        // A trace shows the start before any step, so unwatched preparation is done now.
        while observer.is_watching() && observer.trace.phases().is_empty() {
            let _ = stepper.step(&mut observer);
            observer.grant(1);
        }
        let state = State::Running(stepper, Box::new(route_of));
        Self { state, observer, time: began.elapsed() }
    }

    /// Takes `budget` steps, or fewer if it ends first, and gives the outcome once it has.
    ///
    /// An unwatched search may run over to finish a batch of cells, at most one ring of its frontier.
    /// It then takes that many fewer in the calls that follow.
    pub fn advance(&mut self, budget: usize) -> Option<&Outcome> {
        if let State::Running(stepper, route_of) = &mut self.state {
            let began = Instant::now();
            self.observer.grant(budget);
            let step = stepper.run(&mut self.observer);
            self.time += began.elapsed();
            if let Break(path) = step {
                let Observer { expanded, backed_up, gave_up, .. } = self.observer;
                let (route, steps) = (path.map(route_of), expanded + backed_up);
                self.state =
                    State::Ended(Outcome { route, expanded, steps, time: self.time, gave_up });
            }
        }
        self.outcome()
    }

    /// Runs to the end, unless cancelled first.
    pub fn finish(self, progress: &Progress) -> Result<Outcome, Cancelled> {
        self.finish_timed(&mut None, progress)
    }

    /// The same, adding its expansions to those of earlier searches.
    pub(crate) fn finish_timed(
        mut self,
        times: &mut Option<ExpansionTimes>,
        progress: &Progress,
    ) -> Result<Outcome, Cancelled> {
        self.observer.times = times.take();
        let outcome = loop {
            match self.state {
                State::Ended(outcome) => break outcome,
                State::Running(..) => progress.check()?,
            }
            self.advance(Self::SLICE);
        };
        *times = self.observer.times;
        times.iter_mut().for_each(|times| times.steps_before += outcome.steps);
        Ok(outcome)
    }

    /// The outcome, once the search has ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.state {
            State::Ended(outcome) => Some(outcome),
            State::Running(..) => None,
        }
    }

    /// The steps so far. An unwatched search's trace is empty.
    pub fn trace(&self) -> &Trace {
        &self.observer.trace
    }
}
