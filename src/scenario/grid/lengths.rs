//! The lengths of a grid's moves: in cells, or in true metres where it has a cell size.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use crate::map::{Cell, CellSizes, Map, Runs};
use crate::scenario::prepared::RuleError;
use crate::scenario::rules::{Diagonal, LengthUnit, Moves, Rules};

#[derive(Clone)]
pub(super) struct Lengths {
    pub sizes: Arc<CellSizes>,
    /// The side of a cell, where all are one square and every move is to an adjacent one.
    pub side: Option<f64>,
    pub are_metres: bool,
    diagonal: Diagonal,
}

impl Lengths {
    pub fn new(map: &Map, rules: &Rules) -> Result<Self, RuleError> {
        let true_sizes = rules.cell_sizes(map).filter(|_| rules.lengths == LengthUnit::Metres);
        let (are_metres, diagonal) = (true_sizes.is_some(), rules.diagonal);
        let has_knight_moves = rules.moves == Moves::Sixteen;
        if has_knight_moves && diagonal != Diagonal::Sqrt2 {
            return Err(RuleError::Sixteen("a diagonal of 1.4 or 1: each has its true length"));
        }
        let side = match true_sizes.map(|sizes| sizes.square_side().ok_or(sizes)) {
            None => 1.0,
            Some(Ok(side)) => side,
            Some(Err(_)) if rules.moves == Moves::Eight && diagonal != Diagonal::Sqrt2 => {
                return Err(RuleError::Diagonal(diagonal));
            }
            Some(Err(sizes)) => return Ok(Self { sizes, side: None, are_metres, diagonal }),
        };
        let runs = Runs::square(side, side * in_sides(0.0, 1.0, diagonal));
        let sizes = Arc::new(CellSizes::uniform(map.size(), runs));
        Ok(Self { sizes, side: (!has_knight_moves).then_some(side), are_metres, diagonal })
    }

    /// The sum of the lengths of a path's moves, each times its `weight`.
    pub fn along(&self, path: &[Cell], weight: impl Fn(Cell, Cell) -> f64) -> f64 {
        let moves = path.array_windows().map(|&[from, to]| (from, to, weight(from, to)));
        let Some(side) = self.side else {
            return moves
                .fold(0.0, |sum, (from, to, weight)| sum + self.sizes.between(from, to) * weight);
        };
        // Whole weights add up exactly, so that equally good paths get exactly equal prices.
        let (mut straight, mut diagonal) = (0.0, 0.0);
        for (from, to, weight) in moves {
            let is_diagonal = (from.x != to.x) & (from.y != to.y);
            straight += if is_diagonal { 0.0 } else { weight };
            diagonal += if is_diagonal { weight } else { 0.0 };
        }
        side * in_sides(straight, diagonal, self.diagonal)
    }
}

/// The length of so many straight and diagonal moves over cells of side 1.
pub(super) fn in_sides(straight: f64, diagonal: f64, rule: Diagonal) -> f64 {
    match rule {
        Diagonal::Sqrt2 => straight + diagonal * SQRT_2,
        Diagonal::OnePointFour => (5.0 * straight + 7.0 * diagonal) / 5.0,
        Diagonal::One => straight + diagonal,
    }
}

/// One shortest way over an open map, as two straight runs: each one's step, and how many.
pub(super) fn straight_runs(from: Cell, to: Cell, has_diagonals: bool) -> [((i32, i32), u32); 2] {
    let (columns, rows) = from.span(to);
    let (dx, dy) = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
    if has_diagonals {
        let straight = if columns > rows { (dx, 0) } else { (0, dy) };
        [((dx, dy), columns.min(rows)), (straight, columns.abs_diff(rows))]
    } else {
        [((0, dy), rows), ((dx, 0), columns)]
    }
}
