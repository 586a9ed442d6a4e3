//! Walls and terrain weights.

mod jump;
mod space;
mod subgoals;

use std::sync::{Arc, OnceLock};

use self::jump::{JumpSpace, Scanner};
use self::space::{GridSpace, Lengths, doubled_weight, straight_runs};
use self::subgoals::{EdgeFinder, SubgoalGraph};
use super::declaration::Declaration;
use super::neighbourhood::ONLY_BY_SQUEEZING;
use super::prepared::{Edit, PreparedMap};
use super::rules::{Corners, Diagonal, Moves, Rules};
use crate::map::{Bits, Cell, Layer, LayerKind, Map, Regions, Size, Touching};
use crate::search::algorithms::best_first::BestFirst;
use crate::search::raster::RasterSpace;
use crate::search::{Algorithm, Blocked, Engine, Heuristic, Observer, Query, Route, Stepper};

pub(super) static DECLARATION: Declaration = Declaration {
    title: "Grid",
    summary: "Walls and terrain weights",
    measure: "cost",
    currency: "",
    wall: ("Wall", "Blocks the cell"),
    adds_costs: true,
    layers: &[LayerKind::Weights],
    own_algorithms: &[Algorithm::Jps],
    descriptions: &[],
    rules: Rules::USUAL,
    auto_corners: |_, _| Corners::Strict,
    usual_size: Size::of(100, 100),
    generate: |size, _| Map::new(size),
    prepare: |map, rules| Ok(Arc::new(Grid::new(map, rules))),
};

#[derive(Clone)]
pub(super) struct Grid {
    walls: Layer<bool>,
    /// `None` where every weight is 1.
    weights: Option<Layer<f32>>,
    rules: Rules,
    // Each is built when a search first needs it.
    space: OnceLock<GridSpace>,
    scanner: OnceLock<Arc<Scanner>>,
    for_batch: OnceLock<ForBatch>,
}

/// What `auto` uses in place of jump points, once it has been prepared for a long batch.
#[derive(Clone)]
enum ForBatch {
    Subgoals(Arc<SubgoalGraph>),
    Buckets,
}

impl Grid {
    fn new(map: &Map, rules: Rules) -> Self {
        let weights = map.weights().filter(|_| map.has_values(LayerKind::Weights)).cloned();
        let (space, scanner, for_batch) = Default::default();
        Self { walls: map.walls().clone(), weights, rules, space, scanner, for_batch }
    }

    #[cfg(test)]
    pub fn has_subgoals(&self) -> bool {
        matches!(self.for_batch.get(), Some(ForBatch::Subgoals(_)))
    }

    fn space(&self) -> &GridSpace {
        self.space.get_or_init(|| GridSpace::new(&self.walls, self.weights.as_ref(), &self.rules))
    }

    fn scanner(&self) -> &Arc<Scanner> {
        let free = || Bits::of(&self.walls, |wall| !wall);
        self.scanner.get_or_init(|| Arc::new(Scanner::new(free(), self.rules)))
    }

    /// Whether these queries would search the map often enough to repay a table built over it.
    fn is_covered_often(&self, queries: &[(Cell, Cell)]) -> bool {
        const COVERINGS: u64 = 6;
        let area = self.walls.size().area() as u64;
        let covered = |(start, goal): &(Cell, Cell)| {
            let (columns, rows) = start.span(*goal);
            u64::from(columns.max(rows)).pow(2).min(area)
        };
        queries.iter().map(covered).sum::<u64>() >= COVERINGS * area
    }

    /// Whether the bucketed search would answer these queries sooner than a graph of so many subgoals.
    /// It does where walls are scattered: corners are everywhere, but routes are nearly straight.
    fn buckets_beat(&self, subgoals: usize, queries: &[(Cell, Cell)], engine: &Engine) -> bool {
        if subgoals < self.walls.size().area() / 16 {
            return false;
        }
        // In the time of its steps, a subgoal takes about 45 to prepare and a third of one a query.
        let allowance = subgoals * 45 / queries.len() + subgoals / 3;
        let mut sample = queries.iter().step_by(32.max(queries.len() / 8));
        let observer = &mut Observer::with_budget(allowance * sample.len());
        sample.all(|&(start, goal)| {
            let query = Query { start, goal: Some(goal), method: Algorithm::Auto.into() };
            engine.start(self.space(), query, observer).run(observer).is_break()
        })
    }
}

impl PreparedMap for Grid {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        self.walls[cell].then_some(Blocked::Wall)
    }

    fn refusal(&self, algorithm: Algorithm) -> Option<&'static str> {
        (algorithm == Algorithm::Jps && self.weights.is_some())
            .then_some("it skips cells, which is safe only on a grid without terrain weights")
    }

    fn start(&self, query: Query, engine: &Engine, observer: &mut Observer) -> Box<dyn Stepper> {
        match (query.method.algorithm, query.goal, self.for_batch.get()) {
            (Algorithm::Auto, Some(goal), Some(ForBatch::Subgoals(graph))) => {
                Box::new(graph.search(query.start, goal))
            }
            (Algorithm::Auto, Some(goal), None) | (Algorithm::Jps, Some(goal), _)
                if self.weights.is_none() =>
            {
                let space = JumpSpace::new(self.scanner().clone(), goal, query.method);
                Box::new(BestFirst::new(Arc::new(space), query, &engine.scratch, observer))
            }
            _ => engine.start(self.space(), query, observer),
        }
    }

    /// Fills in the cells between jump points or subgoals.
    fn route(&self, mut cells: Vec<Cell>) -> Route {
        let has_diagonals = self.rules.moves == Moves::Eight;
        let runs = |&[from, to]: &[Cell; 2]| straight_runs(from, to, has_diagonals);
        let moves: u32 = cells.array_windows().flat_map(runs).map(|(_, count)| count).sum();
        if moves as usize + 1 != cells.len() {
            let turns = std::mem::replace(&mut cells, Vec::with_capacity(moves as usize + 1));
            cells.push(turns[0]);
            for ((dx, dy), count) in turns.array_windows().flat_map(runs) {
                let from = cells[cells.len() - 1];
                cells.extend((1..count as i32 + 1).map(|steps| from.moved(dx * steps, dy * steps)));
            }
        }
        Route { cost: self.price(&cells), cells }
    }

    /// Adds up whole numbers first, so that equally good paths get exactly equal prices.
    fn price(&self, path: &[Cell]) -> f64 {
        let (mut all, mut diagonal) = (0, 0);
        for (&from, &to) in path.iter().zip(&path[1..]) {
            let weigh =
                |it: &Layer<f32>| doubled_weight(self.rules.weights, it[from] as u8, it[to] as u8);
            let doubled = u64::from(self.weights.as_ref().map_or(2, weigh));
            all += doubled;
            diagonal += doubled * u64::from((from.x != to.x) & (from.y != to.y));
        }
        let [straight, diagonal] = [all - diagonal, diagonal].map(|doubled| doubled as f64 / 2.0);
        match self.rules.diagonal {
            Diagonal::Sqrt2 => straight + diagonal * std::f64::consts::SQRT_2,
            Diagonal::OnePointFour => (5.0 * straight + 7.0 * diagonal) / 5.0,
            Diagonal::One => straight + diagonal,
        }
    }

    fn reachable(&self, start: Cell) -> Bits {
        Engine::reachable(self.space(), start)
    }

    fn duplicate(&self) -> Arc<dyn PreparedMap> {
        Arc::new(self.clone())
    }

    fn edit(&mut self, map: &Map, edits: &[Edit]) -> bool {
        if edits.iter().any(|edit| edit.before.weight != edit.after.weight) {
            if self.weights.is_none() || !map.has_values(LayerKind::Weights) {
                return false;
            }
            self.weights = map.weights().cloned();
        }
        self.walls = map.walls().clone();
        self.for_batch.take();
        for edit in edits {
            if let Some(space) = self.space.get_mut() {
                space.edit(edit, &self.walls, &self.rules);
            }
            if let Some(scanner) = self.scanner.get_mut() {
                Arc::make_mut(scanner).set_free(edit.cell, !edit.after.wall);
            }
        }
        true
    }

    fn overestimates(&self, heuristic: Heuristic) -> bool {
        Lengths::new(&self.rules).metric.overestimates(heuristic)
    }

    fn regions(&self) -> Option<Regions> {
        Some(Regions::new(self.scanner().rows.clone(), self.rules.touching()))
    }

    fn barrier(&self, start: Cell, goal: Cell) -> Option<String> {
        let regions = Regions::new(self.scanner().rows.clone(), Touching::SidesOrCorners);
        // To somebody who has chosen straight moves, that diagonals would help is no news.
        let has_diagonals = self.rules.moves == Moves::Eight;
        (has_diagonals && regions.joins(start, goal)).then(|| ONLY_BY_SQUEEZING.into())
    }

    fn prepare(&self, queries: &[(Cell, Cell)], engine: &Engine) {
        if self.weights.is_none()
            && self.for_batch.get().is_none()
            && self.is_covered_often(queries)
            && let Some(finder) = EdgeFinder::new(self.scanner().rows.clone(), &self.rules)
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

    fn cost_surface(&self, cell: Cell, inward: bool, engine: &Engine) -> Option<Layer<f32>> {
        let space = if inward { &self.space().reversed() } else { self.space() };
        Some(engine.cost_surface(space, cell))
    }
}
