//! Distances over an open map, which every estimate starts from.

use super::Cost;
use crate::search::Heuristic;

/// The least that a move in each direction can cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric {
    pub east: Cost,
    south: Cost,
    /// What a diagonal saves over two straight moves, whether or not diagonals are allowed.
    octile_saving: Cost,
    /// The same, but nothing where they are not.
    saving: Cost,
}

impl Metric {
    pub fn new(east: Cost, south: Cost, diagonal: Cost, diagonals_allowed: bool) -> Self {
        let octile_saving = (east + south).saturating_sub(diagonal);
        Self {
            east,
            south,
            octile_saving,
            saving: if diagonals_allowed { octile_saving } else { 0 },
        }
    }

    /// For moves whose least costs east, south and diagonally are these, until they are rounded.
    /// They can then fall a little short, and an estimate must stay below them.
    pub fn below([east, south, diagonal]: [f64; 3], diagonals_allowed: bool) -> Self {
        let [east, south] = [east, south].map(|cost| (cost * (1.0 - 2e-4)) as Cost);
        Self::new(east, south, (diagonal * (1.0 - 1e-4)) as Cost, diagonals_allowed)
    }

    /// For 4-way moves of one cost.
    pub fn straight(cost: Cost) -> Self {
        Self::new(cost, cost, (cost as f64 * std::f64::consts::SQRT_2).ceil() as Cost, false)
    }

    pub fn least_cost(&self) -> Cost {
        self.east.min(self.south)
    }

    /// The cost of crossing so many columns and rows with the allowed moves.
    #[inline(always)]
    pub fn distance(&self, span: (u32, u32)) -> Cost {
        self.with_saving(span, self.saving)
    }

    pub fn estimate(&self, heuristic: Heuristic, span: (u32, u32)) -> Cost {
        let (across, down) = (self.east * Cost::from(span.0), self.south * Cost::from(span.1));
        match heuristic {
            Heuristic::Auto => self.distance(span),
            Heuristic::Manhattan => across + down,
            Heuristic::Octile => self.with_saving(span, self.octile_saving),
            Heuristic::Euclidean => {
                let (across, down) = (across as f64, down as f64);
                (across * across + down * down).sqrt() as Cost
            }
            Heuristic::Chebyshev => across.max(down),
            Heuristic::Zero => 0,
        }
    }

    /// Whether a heuristic can exceed the true cost. If it can anywhere, it does on one diagonal.
    pub fn overestimates(&self, heuristic: Heuristic) -> bool {
        self.estimate(heuristic, (1, 1)) > self.distance((1, 1))
    }

    #[inline(always)]
    fn with_saving(&self, (columns, rows): (u32, u32), saving: Cost) -> Cost {
        self.east * Cost::from(columns) + self.south * Cost::from(rows)
            - saving * Cost::from(columns.min(rows))
    }
}
