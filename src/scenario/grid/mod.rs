//! Walls and terrain weights.

mod jump;
mod space;
mod subgoals;

use std::sync::{Arc, OnceLock};

use self::jump::{JumpSpace, Scanner};
use self::space::{GridSpace, Lengths};
use self::subgoals::{Lookout, Subgoals};
use super::rulebook::{Blocked, Measure, Rulebook, Way, cover_often, surface_of};
use super::{Diagonal, Moves, Rules, WeightRule, corners};
use crate::map::{Bits, Cell, Layer, Map, Regions, Touching};
use crate::search::{Algorithm, AnyKernel, AtOnce, Ends, Engine, Heuristic, Method};

pub(super) use self::space::allowed_by_walls;

pub(super) struct Grid {
    walls: Layer<bool>,
    /// `None` where every weight is 1.
    weights: Option<Layer<u8>>,
    rules: Rules,
    // Each is built when a search first needs it.
    space: OnceLock<GridSpace>,
    scanner: OnceLock<Arc<Scanner>>,
    for_batch: OnceLock<ForBatch>,
}

/// What `auto` uses in place of jump points, once it has been prepared for a long batch.
enum ForBatch {
    Subgoals(Arc<Subgoals>),
    Flood,
}

impl Grid {
    pub fn new(map: &Map, rules: Rules) -> Self {
        let weights = map.weights().filter(|weights| {
            weights.rows().any(|row| row.iter().fold(1, |most, &weight| weight.max(most)) > 1)
        });
        let (space, scanner, for_batch) = Default::default();
        Self {
            walls: map.walls().clone(),
            weights: weights.cloned(),
            rules,
            space,
            scanner,
            for_batch,
        }
    }

    fn space(&self) -> &GridSpace {
        self.space.get_or_init(|| GridSpace::new(&self.walls, self.weights.as_ref(), &self.rules))
    }

    fn scanner(&self) -> &Arc<Scanner> {
        self.scanner
            .get_or_init(|| Arc::new(Scanner::new(Bits::of(&self.walls, |wall| !wall), self.rules)))
    }

    fn cost_of(&self, [straight, diagonal]: [f64; 2]) -> f64 {
        match self.rules.diagonal {
            Diagonal::Sqrt2 => straight + diagonal * std::f64::consts::SQRT_2,
            Diagonal::OnePointFour => (5.0 * straight + 7.0 * diagonal) / 5.0,
            Diagonal::One => straight + diagonal,
        }
    }

    /// Whether floods would answer these queries sooner than a graph of so many subgoals. They do where
    /// walls are scattered: corners are everywhere, but routes are nearly straight.
    fn floods_beat(&self, subgoals: usize, engine: &Engine, queries: &[(Cell, Cell)]) -> bool {
        if subgoals < self.walls.size().area() / 16 {
            return false;
        }
        // In the time of a flood's steps, a subgoal takes about 45 to prepare and a third of one a query.
        let allowance = subgoals * 45 / queries.len() + subgoals / 3;
        let sample = queries.iter().step_by(32.max(queries.len() / 8));
        let mut budget = allowance * sample.len();
        sample.into_iter().all(|&(start, goal)| {
            let mut flood = engine.fastest(
                self.space(),
                Ends { start, goal: Some(goal) },
                Algorithm::Auto.into(),
            );
            flood.advance(&mut budget, None).is_some()
        })
    }
}

impl Rulebook for Grid {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        self.walls[cell].then_some(Blocked::Wall)
    }

    fn refusal(&self, algorithm: Algorithm) -> Option<&'static str> {
        (algorithm == Algorithm::Jps && self.weights.is_some())
            .then_some("it skips cells, which is safe only on a grid without terrain weights")
    }

    fn kernel(&self, engine: &Engine, ends: Ends, method: Method) -> AnyKernel {
        let can_jump = matches!(method.algorithm, Algorithm::Auto | Algorithm::Jps)
            && self.refusal(Algorithm::Jps).is_none();
        let for_batch = self.for_batch.get().filter(|_| method.algorithm == Algorithm::Auto);
        match (ends.goal.filter(|_| can_jump), for_batch) {
            (Some(goal), Some(ForBatch::Subgoals(subgoals))) => {
                let subgoals = subgoals.clone();
                Box::new(AtOnce(move || subgoals.solve(ends.start, goal)))
            }
            (Some(goal), None) => {
                engine.in_order(&JumpSpace::new(self.scanner().clone(), goal), ends, method)
            }
            _ => engine.fastest(self.space(), ends, method),
        }
    }

    /// Adds up whole numbers first, so that equally good paths get exactly equal prices.
    fn price(&self, path: &[Cell]) -> f64 {
        let (mut all, mut diagonal) = (0_u64, 0);
        for (&from, &to) in path.iter().zip(&path[1..]) {
            let payer = if self.rules.weights == WeightRule::Mean { from } else { to };
            let doubled = self
                .weights
                .as_ref()
                .map_or(2, |weights| u64::from(weights[payer]) + u64::from(weights[to]));
            all += doubled;
            diagonal += doubled * u64::from((from.x != to.x) & (from.y != to.y));
        }
        self.cost_of([all - diagonal, diagonal].map(|doubled| doubled as f64 / 2.0))
    }

    fn measure(&self, start: Cell, goal: Cell) -> Option<Measure> {
        let ForBatch::Subgoals(subgoals) = self.for_batch.get()? else { return None };
        let (counts, expanded) = subgoals.count_moves(start, goal);
        let figures = |counts: [u64; 2]| {
            (self.cost_of(counts.map(|count| count as f64)), (counts[0] + counts[1]) as usize)
        };
        Some(Measure { cost_and_moves: counts.map(figures), expanded })
    }

    fn overestimates(&self, heuristic: Heuristic) -> bool {
        Lengths::new(&self.rules).ruler.overestimates(heuristic)
    }

    fn regions(&self) -> Option<Regions> {
        Some(Regions::new(self.scanner().rows.clone(), corners::touching(&self.rules)))
    }

    fn barrier(&self, start: Cell, goal: Cell) -> Option<String> {
        let regions = Regions::new(self.scanner().rows.clone(), Touching::SidesOrCorners);
        // To somebody who has chosen straight moves, that diagonals would help is no news.
        let has_diagonals = self.rules.moves == Moves::Eight;
        (has_diagonals && regions.joins(start, goal)).then(|| corners::ONLY_BY_SQUEEZING.into())
    }

    fn prepare(&self, engine: &Engine, queries: &[(Cell, Cell)], algorithm: Algorithm) {
        if algorithm == Algorithm::Auto
            && self.weights.is_none()
            && self.for_batch.get().is_none()
            && cover_often(self.walls.size(), queries)
            && let Some(lookout) = Lookout::new(self.scanner().rows.clone(), &self.rules)
        {
            self.for_batch.get_or_init(|| {
                match self.floods_beat(lookout.subgoal_count(), engine, queries) {
                    true => ForBatch::Flood,
                    false => {
                        ForBatch::Subgoals(Arc::new(Subgoals::new(lookout, queries, engine.level)))
                    }
                }
            });
        }
    }

    fn surface(&self, engine: &Engine, cell: Cell, way: Way) -> Option<Layer<f32>> {
        Some(surface_of(self.space(), engine, cell, way))
    }
}
