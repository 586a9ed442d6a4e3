//! Marks a path: whether it is legal, and whether it is a best one.

use std::sync::Arc;

use super::{ExerciseError, misreading};
use crate::map::{Cell, cell_name};
use crate::number::amount;
use crate::scenario::{Corners, Graph, Moves, Route, Scenario, Scene, SearchError};
use crate::search::{Algorithm, TracedSpace};
use crate::{Progress, memory};

/// What is made of a student's path.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PathMark {
    /// What is wrong with it, in a sentence without its stop.
    pub fault: Option<String>,
    /// The first illegal move, counted from 1; 0 for a path that begins in the wrong place.
    pub wrong_move: Option<usize>,
    /// The path with its cost, if it is legal and joins all the stops.
    pub route: Option<Route>,
    /// Advice, if the answer is right but for how it is written.
    pub hint: Option<&'static str>,
}

impl PathMark {
    /// All of it in words.
    pub fn message(&self, scene: &Scene) -> String {
        match (&self.fault, &self.route) {
            (Some(fault), _) => format!("{fault}."),
            (None, Some(route)) => {
                let (measure, currency) =
                    (scene.scenario.measure(), scene.scenario.declaration().currency);
                format!(
                    "Right: it is a best path, with a {measure} of {currency}{}.",
                    amount(route.cost)
                )
            }
            (None, None) => "Right: there is no path.".into(),
        }
    }
}

/// Marks paths through a scene's stops.
pub struct PathMarker {
    scene: Scene,
    graph: Graph,
    space: Arc<dyn TracedSpace>,
    best: Option<Route>,
}

impl PathMarker {
    /// It searches for a best route.
    pub fn new(scene: &Scene, graph: &Graph, progress: &Progress) -> Result<Self, ExerciseError> {
        let start = scene.start.ok_or(ExerciseError::NoStart)?;
        scene.goal.ok_or(ExerciseError::NoGoal)?;
        if !scene.other_starts.is_empty() {
            return Err(ExerciseError::SeveralStarts);
        }
        if scene.method.is_any_angle() {
            return Err(ExerciseError::AnyAngle);
        }
        memory::check(graph.size(), memory::TO_WATCH).map_err(SearchError::from)?;
        // In every scenario, breadth-first search is given all the moves and nothing else.
        let space = graph.watch(start, None, Algorithm::Bfs)?.trace().phases()[0].space.clone();
        let stops = Vec::from_iter(scene.stops());
        let best = graph.journey(&stops, Algorithm::Auto.into(), progress)?.whole.route;
        Ok(Self { scene: scene.clone(), graph: graph.clone(), space, best })
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn best(&self) -> Option<&Route> {
        self.best.as_ref()
    }

    /// No cells at all are the answer that there is no path.
    pub fn mark(&self, cells: &[Cell]) -> PathMark {
        let mark = self.mark_as_written(cells);
        let is_right = |cells: &[Cell]| self.mark_as_written(cells).fault.is_none();
        let hint = mark.fault.as_ref().and_then(|_| misreading::hint(cells, is_right));
        PathMark { hint, ..mark }
    }

    /// Whether some cells are the beginning of a legal path.
    pub fn is_legal(&self, cells: &[Cell]) -> bool {
        cells.is_empty() || self.first_illegal_move(cells).is_none()
    }

    fn name(&self, cell: Cell) -> String {
        cell_name(cell, self.graph.size())
    }

    fn mark_as_written(&self, cells: &[Cell]) -> PathMark {
        let (mut mark, best) = (PathMark::default(), &self.best);
        if cells.is_empty() {
            mark.fault =
                best.as_ref().map(|_| "It says that there is no path, but there is".into());
        } else if let Some((number, fault)) = self.first_illegal_move(cells) {
            (mark.wrong_move, mark.fault) = (Some(number), Some(fault));
        } else if let Some(fault) = self.missed_stop(cells) {
            mark.fault = Some(fault);
        } else {
            let cost = self.graph.running_costs(cells)[cells.len() - 1];
            let route = Route::new(cells.to_vec(), cost);
            let shortfall = best.as_ref().and_then(|best| self.graph.shortfall(&route, best));
            mark.fault = shortfall.map(|by| format!("The path is legal, but not a best one: {by}"));
            mark.route = Some(route);
        }
        mark
    }

    fn first_illegal_move(&self, cells: &[Cell]) -> Option<(usize, String)> {
        if let Some(start) = self.scene.start.filter(|&start| start != cells[0]) {
            let [first, start] = [cells[0], start].map(|cell| self.name(cell));
            return Some((0, format!("The path begins at {first}, but the start is {start}")));
        }
        cells.array_windows().zip(1..).find_map(|(&[from, to], number)| {
            let cause = self.objection(from, to)?;
            let [from, to] = [from, to].map(|cell| self.name(cell));
            Some((number, format!("Move {number}, from {from} to {to}, is illegal: {cause}")))
        })
    }

    fn missed_stop(&self, cells: &[Cell]) -> Option<String> {
        let mut rest = cells;
        for &stop in &self.scene.via {
            let Some(index) = rest.iter().position(|&cell| cell == stop) else {
                return Some(format!("The path does not stop at {} in its turn", self.name(stop)));
            };
            rest = &rest[index..];
        }
        let last = cells[cells.len() - 1];
        let goal = self.scene.goal.filter(|&goal| goal != last)?;
        Some(format!("The path ends at {}, but the goal is {}", self.name(last), self.name(goal)))
    }

    /// Why there is no move from a free cell to another cell, if there is none.
    fn objection(&self, from: Cell, to: Cell) -> Option<String> {
        if self.space.moves_from(from, None).iter().any(|&(next, _)| next == to) {
            return None;
        }
        if let Some(cause) = why_no_entry(&self.graph, to) {
            return Some(cause);
        }
        let Scene { scenario, rules, map, .. } = &self.scene;
        let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let blocked =
            Vec::from_iter(beside.into_iter().filter(|&it| self.graph.blocked(it).is_some()));
        let cause = match (from.span(to), &blocked[..], rules.corner_rule(*scenario, map)) {
            ((0, 0), ..) => "it stays on the same cell".into(),
            _ if *scenario == Scenario::Knight => "it is not a knight's move".into(),
            ((1, 2) | (2, 1), ..) if rules.moves == Moves::Sixteen => {
                "it crosses a blocked cell, or ground that is too steep".into()
            }
            ((2.., _) | (_, 2..), ..) => "no single move joins those cells".into(),
            ((1, 1), ..) if rules.moves == Moves::Four => "moves cannot be diagonal".into(),
            ((1, 1), &[a, b], Corners::Strict | Corners::Cut) => {
                format!("it squeezes between {} and {}", self.name(a), self.name(b))
            }
            ((1, 1), &[corner], Corners::Strict) => {
                format!("it cuts the corner of {}", self.name(corner))
            }
            _ if *scenario == Scenario::Mountains => "it is steeper than the greatest grade".into(),
            _ => "the rules do not allow it".into(),
        };
        Some(cause)
    }
}

/// Such as "D2 is a wall", for a cell that no search can enter.
pub(super) fn why_no_entry(graph: &Graph, cell: Cell) -> Option<String> {
    let name = cell_name(cell, graph.size());
    if graph.size().contains(cell) {
        graph.blocked(cell).map(|blocked| format!("{name} is {blocked}"))
    } else {
        Some(format!("{name} is off the {} map", graph.size()))
    }
}
