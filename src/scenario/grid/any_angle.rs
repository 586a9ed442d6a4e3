//! Routes of straight lines between the centres of cells, for Theta* and for smoothing.

use std::sync::Arc;

use super::Grid;
use crate::map::{Cell, Layer, Map, Size, crossed};
use crate::scenario::prepared::PreparedMap;
use crate::scenario::rules::{Moves, Rules};
use crate::search::algorithms::theta::{AnyAngleSpace, ROUNDING, Theta};
use crate::search::raster::RasterSpace;
use crate::search::{Algorithm, Engine, Method, Observer, Query, Route, SearchSpace, Stepper};

/// A grid of square cells, on which each of the eight moves is a line that touches no wall.
pub(in crate::scenario) struct Plane {
    pub grid: Arc<Grid>,
    method: Method,
    /// Whether a route's list of cells may step diagonally.
    has_diagonals: bool,
    side: f64,
    least_weight: f64,
}

impl Grid {
    /// The same cells under the rules of a [`Plane`], whatever its own are.
    fn with_true_lines(self: &Arc<Self>) -> Arc<Self> {
        let Rules { corners, diagonal, weights, .. } = Rules::USUAL;
        let rules = Rules { moves: Moves::Eight, corners, diagonal, weights, ..self.rules };
        if rules == self.rules {
            return self.clone();
        }
        let rebuilt = || {
            let size = self.scanner.rows.size();
            let walls = Layer::from_fn(size, |cell| !self.scanner.rows.contains(cell));
            let weight = |cell| self.space.weight(cell, cell) as f32;
            let weights = self.range.map(|_| Layer::from_fn(size, weight));
            let map = Map::new(size).with_walls(walls).with_weights(weights);
            let rules = Rules { cell_size: self.lengths.side, ..rules };
            Arc::new(Self::new(&map, rules).expect("these weights and this size were accepted"))
        };
        self.true_lines.get_or_init(rebuilt).clone()
    }
}

impl Plane {
    /// `None` unless the cells are all one square.
    pub fn new(grid: &Arc<Grid>, method: Method) -> Option<Self> {
        Some(Self {
            side: grid.lengths.side?,
            least_weight: grid.range.map_or(1.0, |range| range.least.into()),
            has_diagonals: grid.rules.moves != Moves::Four,
            grid: grid.with_true_lines(),
            method,
        })
    }

    pub fn start(
        self: &Arc<Self>,
        query: Query,
        engine: &Engine,
        observer: &mut Observer,
    ) -> Box<dyn Stepper> {
        observer.trace.is_any_angle = true;
        match query.method.algorithm {
            Algorithm::Theta => {
                Box::new(Theta::new(self.clone(), query, &engine.scratch, observer))
            }
            _ => self.grid.start(query, engine, observer),
        }
    }

    /// The route along a path that its search has found.
    pub fn route(&self, mut waypoints: Vec<Cell>) -> Route {
        if self.method.algorithm != Algorithm::Theta {
            waypoints = self.grid.route(waypoints).cells;
        }
        let mut count = usize::MAX;
        while self.method.smooth && waypoints.len() < count {
            count = waypoints.len();
            waypoints = self.straightened(&waypoints);
        }
        let waypoints = turns(waypoints);
        let mut cells = vec![waypoints[0]];
        for (cell, _) in waypoints.array_windows().flat_map(|&[a, b]| crossed(a, b).skip(1)) {
            let last = cells[cells.len() - 1];
            if !self.has_diagonals && last.manhattan(cell) == 2 {
                cells.push(Cell::new(cell.x, last.y));
            }
            cells.push(cell);
        }
        Route { cost: self.price(&waypoints), cells, waypoints }
    }

    /// The length of the lines between some waypoints, weighted by the cells under them.
    pub fn price(&self, waypoints: &[Cell]) -> f64 {
        waypoints.array_windows().fold(0.0, |sum, &[from, to]| sum + self.weighted_length(from, to))
    }

    #[inline(always)]
    pub fn length(&self, from: Cell, to: Cell) -> f64 {
        self.side * (from.distance_squared(to) as i64 as f64).sqrt()
    }

    #[inline(always)]
    fn weighted_length(&self, from: Cell, to: Cell) -> f64 {
        let weighted = |(cell, share)| share * self.grid.space.weight(cell, cell);
        let mean_weight = self.grid.range.map_or(1.0, |_| crossed(from, to).map(weighted).sum());
        self.length(from, to) * mean_weight
    }

    /// Replaces stretches of a path by lines that cost no more. Each line's reach is doubled until it
    /// fails and then bisected, because to try every cell would be quadratic.
    fn straightened(&self, path: &[Cell]) -> Vec<Cell> {
        let (mut waypoints, mut rest) = (vec![path[0]], path);
        while rest.len() > 1 {
            let reaches = |last: usize| {
                let line = rest.get(last).and_then(|&end| self.line_cost(rest[0], end));
                line.is_some_and(|cost| cost <= self.price(&rest[..=last]) * ROUNDING)
            };
            let mut reach = 1;
            while reaches(2 * reach) {
                reach *= 2;
            }
            for step in (0..reach.ilog2()).rev().map(|power| 1 << power) {
                if reaches(reach + step) {
                    reach += step;
                }
            }
            rest = &rest[reach..];
            waypoints.push(rest[0]);
        }
        waypoints
    }
}

/// The ends of a path, and the cells at which it changes direction.
fn turns(path: Vec<Cell>) -> Vec<Cell> {
    let mut turns: Vec<Cell> = Vec::new();
    for cell in path {
        if let [.., before, last] = turns[..] {
            let [(a, b), (c, d)] =
                [before.delta(last), last.delta(cell)].map(|(x, y)| (i64::from(x), i64::from(y)));
            if a * d == b * c && a * c + b * d > 0 {
                turns.pop();
            }
        }
        turns.push(cell);
    }
    turns
}

impl SearchSpace for Plane {
    fn size(&self) -> Size {
        self.grid.scanner.rows.size()
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        let space = &self.grid.space;
        let allowed = space.allowed(space.layout().node(cell));
        let directions = self.method.order.directions().into_iter();
        directions.filter(move |direction| allowed >> direction.index() & 1 == 1).map(
            move |direction| {
                let (dx, dy) = direction.offset();
                let next = cell.moved(dx, dy);
                (next, self.length(cell, next) * space.weight(cell, next))
            },
        )
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell, goal: Cell) -> f64 {
        self.length(cell, goal) * self.least_weight
    }

    /// Costs at any angle seldom tie, so narrow buckets suit them.
    fn least_cost(&self) -> Option<f64> {
        Some(self.side * self.grid.range.map_or(1.0, |range| range.least_positive.into()) / 8.0)
    }
}

impl AnyAngleSpace for Plane {
    #[inline(always)]
    fn line_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        self.grid.is_clear(from, to).then(|| self.weighted_length(from, to))
    }
}
