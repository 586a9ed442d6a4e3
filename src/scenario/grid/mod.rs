//! Walls and terrain weights.

mod any_angle;
mod jump;
mod lengths;
mod space;
mod subgoals;
mod units;

use std::sync::{Arc, OnceLock};

pub(super) use self::any_angle::Plane;
use self::jump::{JumpSpace, Scanner};
use self::lengths::{Lengths, in_sides, straight_runs};
use self::space::GridSpace;
use self::subgoals::{EdgeFinder, SubgoalGraph};
use self::units::Units;
use super::declaration::Declaration;
use super::neighbourhood::ONLY_BY_SQUEEZING;
use super::prepared::{Edit, PreparedMap, RuleError, excess_cost};
use super::rules::{Corners, Moves, Rules};
use crate::Cancelled;
use crate::map::{
    Bits, Cell, LayerKind, Map, Regions, Size, Touching, WeightRange, is_digit, is_weight,
};
use crate::number::distance;
use crate::search::algorithms::best_first::BestFirst;
use crate::search::raster::{RasterSpace, WithMethod};
use crate::search::{
    Algorithm, Blocked, Engine, Heuristic, Observer, Query, Route, Spread, Stepper, Surfaces,
};

pub(super) static DECLARATION: Declaration = Declaration {
    title: "Grid",
    summary: "Find the cheapest way round walls, over cells that may each have their own cost.",
    measure: "cost",
    currency: "",
    wall: ("Wall", "Blocks the cell"),
    adds_costs: true,
    layers: &[LayerKind::Weights],
    own_algorithms: &[Algorithm::Jps, Algorithm::Theta],
    descriptions: &[],
    rules: Rules::USUAL,
    auto_corners: |_, _| Corners::Strict,
    usual_size: Size::of(100, 100),
    generate: |size, _| Map::new(size),
    prepare: |map, rules| Ok(Arc::new(Grid::new(map, rules)?)),
};

#[derive(Clone)]
pub(super) struct Grid {
    rules: Rules,
    lengths: Lengths,
    /// `None` where every weight is 1.
    range: Option<WeightRange>,
    space: GridSpace,
    scanner: Arc<Scanner>,
    /// As the map was first given. Jumps are then too short to repay themselves.
    has_scattered_walls: bool,
    for_batch: OnceLock<ForBatch>,
    /// What any-angle methods search, where its own rules do not suit them.
    true_lines: OnceLock<Arc<Self>>,
}

/// A grid's moves, as the general algorithms take them.
pub(super) type GridMoves = WithMethod<GridSpace>;

/// What `auto` uses in place of jump points, once it has been prepared for a long batch.
#[derive(Clone)]
enum ForBatch {
    Subgoals(Arc<SubgoalGraph>),
    Buckets,
}

/// The range that a map's units must suit, unless every weight is 1. All digits share one.
fn weight_range(map: &Map) -> Option<WeightRange> {
    let range = map.has_values(LayerKind::Weights).then(|| WeightRange::of(map))?;
    Some(if range.are_digits { WeightRange::DIGITS } else { range })
}

impl Grid {
    fn new(map: &Map, rules: Rules) -> Result<Self, RuleError> {
        let range = weight_range(map);
        if let Some(value) = range.map(|range| range.greatest).filter(|&it| !is_weight(it)) {
            let (name, range) = ("a cell's weight", "a finite number from 0 up");
            return Err(RuleError::OutOfRange { name, value: value.into(), range });
        }
        let (lengths, layout) = (Lengths::new(map, &rules)?, rules.layouts(map.size()).0);
        let units = Units::new(&lengths, range.unwrap_or(WeightRange::BLANK), &layout, &rules)?;
        let space = GridSpace::new(map, range.and(map.weights()), layout, units, &rules);
        let scanner = Arc::new(Scanner::new(Bits::of(map.walls(), |wall| !wall), rules));
        let has_scattered_walls = scanner.corner_count() > map.size().area() / 16;
        Ok(Self {
            has_scattered_walls,
            rules,
            lengths,
            range,
            space,
            scanner,
            for_batch: OnceLock::new(),
            true_lines: OnceLock::new(),
        })
    }

    #[cfg(test)]
    pub fn has_subgoals(&self) -> bool {
        matches!(self.for_batch.get(), Some(ForBatch::Subgoals(_)))
    }

    pub fn distance(&self, path: &[Cell]) -> Option<f64> {
        self.lengths.are_metres.then(|| self.lengths.along(path, |_, _| 1.0))
    }

    pub fn distance_of(&self, route: &Route) -> Option<f64> {
        let side =
            self.lengths.side.filter(|_| !route.waypoints.is_empty() && self.lengths.are_metres);
        let lines =
            route.waypoints.array_windows().map(|[a, b]| (a.distance_squared(*b) as f64).sqrt());
        side.map(|side| side * lines.fold(0.0, |sum, line| sum + line))
            .or_else(|| self.distance(&route.cells))
    }

    pub fn search_space(&self) -> Arc<GridMoves> {
        self.space.with_estimates(Algorithm::Auto.into(), &[])
    }

    /// The least that any move costs, in that space's units.
    pub fn least_move_cost(&self) -> f64 {
        self.space.metric().least_cost() as f64
    }

    pub fn allows(&self, from: Cell, to: Cell) -> bool {
        let layout = self.space.layout();
        let direction = layout.deltas.iter().position(|&delta| delta == from.delta(to));
        direction.is_some_and(|it| self.space.allowed(layout.node(from)) >> it & 1 == 1)
    }

    #[inline(always)]
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let ((columns, rows), turned) = (from.span(to), |cell: Cell| Cell::new(cell.y, cell.x));
        if columns >= rows {
            self.scanner.rows.covers_line(from, to)
        } else {
            self.scanner.columns.covers_line(turned(from), turned(to))
        }
    }

    /// Whether all straight moves cost the same, and all diagonal ones, so that a search may skip cells.
    fn is_uniform(&self) -> bool {
        self.range.is_none() && self.lengths.side.is_some()
    }

    /// Whether a map has the same range of weights after these edits.
    fn keeps_range(&self, map: &Map, edits: &[Edit]) -> bool {
        let had_digits = self.range.is_none_or(|range| range.are_digits);
        if !(had_digits && edits.iter().all(|edit| is_digit(edit.after.weight))) {
            return weight_range(map) == self.range;
        }
        edits.iter().all(|edit| edit.before.weight == edit.after.weight)
            || self.range.is_some() && map.has_values(LayerKind::Weights)
    }

    /// Whether these queries would search the map often enough to repay a table built over it.
    fn is_covered_often(&self, queries: &[(Cell, Cell)]) -> bool {
        const COVERINGS: u64 = 6;
        let area = self.scanner.rows.size().area() as u64;
        let covered = |(start, goal): &(Cell, Cell)| {
            let (columns, rows) = start.span(*goal);
            u64::from(columns.max(rows)).pow(2).min(area)
        };
        queries.iter().map(covered).sum::<u64>() >= COVERINGS * area
    }

    /// Whether the bucketed search would answer these queries sooner than a graph of so many subgoals.
    /// It does where walls are scattered: corners are everywhere, but routes are nearly straight.
    fn buckets_beat(&self, subgoals: usize, queries: &[(Cell, Cell)], engine: &Engine) -> bool {
        if subgoals < self.scanner.rows.size().area() / 16 {
            return false;
        }
        // In the time of its steps, a subgoal takes about 45 to prepare and a third of one a query.
        let allowance = subgoals * 45 / queries.len() + subgoals / 3;
        let mut sample = queries.iter().step_by(32.max(queries.len() / 8));
        let observer = &mut Observer::with_budget(allowance * sample.len());
        sample.all(|&(start, goal)| {
            let query = Query { start, goal: Some(goal), method: Algorithm::Auto.into() };
            engine.start(&self.space, query, observer).run(observer).is_break()
        })
    }
}

impl PreparedMap for Grid {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        (!self.scanner.rows.contains(cell)).then_some(Blocked::Wall)
    }

    fn refusal(&self, algorithm: Algorithm) -> Option<&'static str> {
        if algorithm == Algorithm::Theta && self.lengths.side.is_none() {
            return Some("its lines need cells that are all one square, and 4 or 8 moves");
        }
        let reason = match self.range {
            _ if self.rules.moves == Moves::Sixteen => {
                "it jumps along rows and diagonals, and not as a knight does"
            }
            Some(_) => "it skips cells, which is safe only on a grid without terrain weights",
            None => "it skips cells, which is safe only where all are one square",
        };
        (algorithm == Algorithm::Jps && !self.is_uniform()).then_some(reason)
    }

    fn start(&self, query: Query, engine: &Engine, observer: &mut Observer) -> Box<dyn Stepper> {
        match (query.method.algorithm, query.goal, self.for_batch.get()) {
            (Algorithm::Auto, Some(goal), Some(ForBatch::Subgoals(graph))) => {
                Box::new(graph.search(query.start, goal))
            }
            (Algorithm::Auto, Some(_), None) if self.has_scattered_walls => {
                engine.start(&self.space, query, observer)
            }
            (Algorithm::Auto, Some(goal), None) | (Algorithm::Jps, Some(goal), _)
                if self.is_uniform() =>
            {
                let space = JumpSpace::new(
                    self.scanner.clone(),
                    self.space.units.clone(),
                    goal,
                    query.method,
                );
                Box::new(BestFirst::new(Arc::new(space), query, &engine.scratch, observer))
            }
            _ => engine.start(&self.space, query, observer),
        }
    }

    /// Fills in the cells between jump points or subgoals.
    fn route(&self, turns: Vec<Cell>) -> Route {
        let Some(side) = self.lengths.side.filter(|_| self.is_uniform()) else {
            let cost = self.price(&turns);
            return Route::new(turns, cost);
        };
        let has_diagonals = self.rules.moves == Moves::Eight;
        let (mut cells, mut diagonals) = (vec![turns[0]], 0);
        for &[from, to] in turns.array_windows() {
            let mut corner = from;
            for ((dx, dy), count) in straight_runs(from, to, has_diagonals) {
                let after = |steps: i32| corner.moved(dx * steps, dy * steps);
                cells.extend((1..count as i32 + 1).map(after));
                corner = after(count as i32);
                diagonals += if dx != 0 && dy != 0 { count as usize } else { 0 };
            }
        }
        let straights = cells.len() - 1 - diagonals;
        Route::new(cells, side * in_sides(straights as f64, diagonals as f64, self.rules.diagonal))
    }

    fn price(&self, path: &[Cell]) -> f64 {
        self.lengths.along(path, |from, to| self.space.weight(from, to))
    }

    fn shortfall(&self, route: &Route, best: &Route) -> Option<String> {
        excess_cost(route, best, if self.space.units.are_exact { 1e-12 } else { 1e-5 })
    }

    fn rounds_costs(&self) -> bool {
        self.space.units.are_rounded()
    }

    fn route_facts(&self, route: &Route) -> Vec<(&'static str, String)> {
        Vec::from_iter(self.distance_of(route).map(|metres| ("Distance", distance(metres))))
    }

    fn reachable(&self, start: Cell) -> Bits {
        Engine::reachable(&self.space, start)
    }

    fn duplicate(&self) -> Arc<dyn PreparedMap> {
        Arc::new(self.clone())
    }

    fn edit(&mut self, map: &Map, edits: &[Edit]) -> bool {
        if !self.keeps_range(map, edits) {
            return false;
        }
        self.for_batch.take();
        self.true_lines.take();
        for edit in edits {
            self.space.edit(edit, map.walls(), &self.rules);
            Arc::make_mut(&mut self.scanner).set_free(edit.cell, !edit.after.wall);
        }
        true
    }

    fn overestimates(&self, heuristic: Heuristic) -> bool {
        self.space.metric().overestimates(heuristic)
    }

    fn regions(&self) -> Option<Regions> {
        Some(Regions::new(self.scanner.rows.clone(), self.rules.touching()))
    }

    fn barrier(&self, start: Cell, goal: Cell) -> Option<String> {
        let regions = Regions::new(self.scanner.rows.clone(), Touching::SidesOrCorners);
        // To somebody who has chosen straight moves, that diagonals would help is no news.
        let has_diagonals = self.rules.moves != Moves::Four;
        (has_diagonals && regions.joins(start, goal)).then(|| ONLY_BY_SQUEEZING.into())
    }

    fn prepare(&self, queries: &[(Cell, Cell)], engine: &Engine) {
        if self.is_uniform()
            && self.for_batch.get().is_none()
            && self.is_covered_often(queries)
            && let Some(finder) = EdgeFinder::new(self.scanner.rows.clone(), &self.rules)
        {
            self.for_batch.get_or_init(|| {
                if self.buckets_beat(finder.subgoals.len(), queries, engine) {
                    ForBatch::Buckets
                } else {
                    ForBatch::Subgoals(Arc::new(SubgoalGraph::new(finder, queries, engine.level)))
                }
            });
        }
    }

    fn spread(&self, spread: Spread, engine: &Engine) -> Option<Result<Surfaces, Cancelled>> {
        Some(engine.spread(&self.space, spread))
    }
}
