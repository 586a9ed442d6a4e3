//! Distances over an open map, which every estimate starts from.

use super::Cost;
use crate::search::Heuristic;

/// The least that a move in each direction can cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric {
    pub east: Cost,
    south: Cost,
    /// The distance with diagonals, whether or not they are allowed.
    octile: Octile,
    /// A distance that no allowed move beats.
    own: Octile,
    /// The knight's moves across two columns and across two rows, where they are allowed.
    knight: Option<[Cost; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Octile {
    east: Cost,
    south: Cost,
    /// What a diagonal saves over two straight moves.
    saving: Cost,
}

impl Octile {
    fn new([east, south, diagonal]: [Cost; 3]) -> Self {
        Self { east, south, saving: (east + south).saturating_sub(diagonal) }
    }

    #[inline(always)]
    fn across(self, (columns, rows): (u32, u32)) -> Cost {
        self.east * Cost::from(columns) + self.south * Cost::from(rows)
            - self.saving * Cost::from(columns.min(rows))
    }
}

const KNIGHT_SPANS: [(u32, u32); 2] = [(2, 1), (1, 2)];

impl Metric {
    pub fn new(east: Cost, south: Cost, diagonal: Cost, diagonals_allowed: bool) -> Self {
        let octile = Octile::new([east, south, diagonal]);
        let own = if diagonals_allowed { octile } else { Octile { saving: 0, ..octile } };
        Self { east, south, octile, own, knight: None }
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

    /// Adds the knight's moves, whose least costs are these until they are rounded. The distance stays
    /// an octile one, which reduced costs need, and shrinks until they do not beat it.
    pub fn with_knight_moves(self, least: [f64; 2]) -> Self {
        let knight = least.map(|cost| (cost * (1.0 - 1e-4)) as Cost);
        let shares = knight.iter().zip(KNIGHT_SPANS);
        let shares = shares.map(|(&cost, span)| cost as f64 / self.distance(span) as f64);
        let scale = shares.fold(1.0, f64::min);
        let shrunk = [(1, 0), (0, 1), (1, 1)].map(|it| (self.distance(it) as f64 * scale) as Cost);
        Self { own: Octile::new(shrunk), knight: Some(knight), ..self }
    }

    pub fn least_cost(&self) -> Cost {
        self.east.min(self.south)
    }

    /// The cost of crossing so many columns and rows with the allowed moves.
    #[inline(always)]
    pub fn distance(&self, span: (u32, u32)) -> Cost {
        self.own.across(span)
    }

    pub fn estimate(&self, heuristic: Heuristic, span: (u32, u32)) -> Cost {
        let (across, down) = (self.east * Cost::from(span.0), self.south * Cost::from(span.1));
        match heuristic {
            Heuristic::Auto => self.distance(span),
            Heuristic::Manhattan => across + down,
            Heuristic::Octile => self.octile.across(span),
            Heuristic::Euclidean => {
                let (across, down) = (across as f64, down as f64);
                (across * across + down * down).sqrt() as Cost
            }
            Heuristic::Chebyshev => across.max(down),
            Heuristic::Zero => 0,
        }
    }

    /// Whether a heuristic can exceed the true cost. If it can anywhere, it does on one move.
    pub fn overestimates(&self, heuristic: Heuristic) -> bool {
        let diagonal = if self.knight.is_some() { self.octile } else { self.own }.across((1, 1));
        let mut moves =
            self.knight.into_iter().flatten().zip(KNIGHT_SPANS).chain([(diagonal, (1, 1))]);
        moves.any(|(cost, span)| self.estimate(heuristic, span) > cost)
    }
}
