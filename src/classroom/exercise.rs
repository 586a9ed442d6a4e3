//! The search that a scene sets as an exercise.

use crate::map::Cell;
use crate::memory;
use crate::scenario::{Graph, Journey, RuleError, Scene};
use crate::search::{Algorithm, Event, Method, Search, SearchError, Trace};

/// Why a scene cannot be set as an exercise.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ExerciseError {
    #[error("it has no start")]
    NoStart,
    #[error("it has no goal")]
    NoGoal,
    #[error("this exercise is one search, so it can have no stops on the way")]
    Stops,
    #[error(
        "{0} cannot be set as an exercise: its steps do not follow from the moves between neighbours alone"
    )]
    Unmarkable(Algorithm),
    #[error("an exercise has one start")]
    SeveralStarts,
    #[error("a worksheet has no room to show friction or trails")]
    Friction,
    #[error("an exercise goes from cell to cell, so it cannot use theta or smoothing")]
    AnyAngle,
    #[error("a worksheet's unit is one cell, so it can have no other unit size")]
    LargeUnit,
    #[error("{0}")]
    TooLarge(String),
    #[error("only {0} different boards of like difficulty were found; use a larger board")]
    TooFewVariants(usize),
    #[error(transparent)]
    Rules(#[from] RuleError),
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl From<crate::Cancelled> for ExerciseError {
    fn from(cancelled: crate::Cancelled) -> Self {
        Self::Search(cancelled.into())
    }
}

/// The scene's first method, as it is watched.
pub(super) fn method_of(scene: &Scene) -> Method {
    scene.watchable(scene.method)
}

/// Refuses an algorithm that marking cannot follow, and that a worksheet's table would not suit.
fn check_algorithm(algorithm: Algorithm) -> Result<(), ExerciseError> {
    use Algorithm::*;
    match algorithm {
        Dijkstra | Astar | Bidirectional | Greedy | Bfs | Dfs | Jps | ZeroOne => Ok(()),
        Walker | Quick | PrunedDfs | Ida | Iddfs | BellmanFord => Ok(()),
        other => Err(ExerciseError::Unmarkable(other)),
    }
}

/// The start and the goal of its one search.
pub(super) fn ends_of(scene: &Scene) -> Result<(Cell, Option<Cell>), ExerciseError> {
    if !scene.via.is_empty() {
        return Err(ExerciseError::Stops);
    }
    if !scene.other_starts.is_empty() {
        return Err(ExerciseError::SeveralStarts);
    }
    let stops = Vec::from_iter(scene.stops());
    let first_leg = Journey::legs_between(&stops, scene.method).next();
    first_leg.filter(|_| scene.start.is_some()).ok_or(ExerciseError::NoStart)
}

/// Begins that search, with a trace.
pub(super) fn watch(scene: &Scene, graph: &Graph) -> Result<Search, ExerciseError> {
    if scene.method.is_any_angle() {
        return Err(ExerciseError::AnyAngle);
    }
    check_algorithm(method_of(scene).algorithm)?;
    let (start, goal) = ends_of(scene)?;
    memory::check(graph.size(), memory::TO_WATCH).map_err(SearchError::from)?;
    Ok(graph.watch(start, goal, method_of(scene))?)
}

/// Each step that expands a cell, with the cell. Steps that back up are no part of an answer.
pub(super) fn expansions(trace: &Trace) -> impl Iterator<Item = (u32, Cell)> {
    (1..=trace.steps()).filter_map(|step| match trace.events(step).first()? {
        &Event::Expand(cell) => Some((step, cell)),
        _ => None,
    })
}
