//! Finds the subgoals, and the edges between them.
//!
//! Two are joined when every shortest way between them on an open map is free of walls and subgoals.
//! A slanting edge has no use for a corner that it would meet head on, and ignores such subgoals.

use fearless_simd::{Level, dispatch};

use super::search::{Edge, MOST_VERTICES, Vertex};
use crate::map::{Bits, Cell, shapes::Point};
use crate::scenario::grid::lengths::straight_runs;
use crate::scenario::rules::{Corners, Diagonal, Moves, Rules};
use crate::search::raster::Metric;

/// The free cells that are not subgoals to edges of one slant.
struct PlainCells {
    rows: Bits,
    columns: Bits,
}

impl PlainCells {
    /// `slant` is 1 for edges to the south-east or north-west, and -1 for the others.
    fn new(free: &Bits, slant: i64) -> Self {
        let rows = Bits::of_words(free.size(), |x, y| {
            let near = |dx: i64, dy: i64| free.window(x + dx, y + dy);
            let corner = |dx, dy| near(dx, 0) & near(0, dy) & !near(dx, dy);
            near(0, 0) & !(corner(slant, -1) | corner(-slant, 1))
        });
        Self { columns: rows.transposed(), rows }
    }

    /// How many follow a point along its row or column. Counting may stop at `enough`.
    #[inline(always)]
    fn beyond(&self, (x, y): Point, (dx, dy): Point, enough: i64) -> i64 {
        match dy {
            0 => self.rows.run_beyond((x, y), dx, enough),
            _ => self.columns.run_beyond((y, x), dy, enough),
        }
    }
}

/// Finds the subgoals that a cell has edges to.
pub(in crate::scenario::grid) struct EdgeFinder {
    free: Bits,
    /// For edges that slant like a backslash, and for those like a slash.
    plain: [PlainCells; 2],
    /// Strip by strip, each 64 cells wide, so that those near on the map are near in memory.
    pub subgoals: Vec<Cell>,
    /// For each row of each strip, the subgoals in it and how many come before.
    index: Vec<(u64, Vertex)>,
    has_diagonals: bool,
    pub(super) metric: Metric,
}

impl EdgeFinder {
    /// `None` if a graph would not suit the rules, or be too large.
    pub fn new(free: Bits, rules: &Rules) -> Option<Self> {
        // With a diagonal of 1.4, best paths can differ in moves, and this might find another.
        let suits_rules = rules.moves == Moves::Four
            || rules.corners == Corners::Strict && rules.diagonal != Diagonal::OnePointFour;
        if !suits_rules {
            return None;
        }

        // Within 1.3e-9 of √2, and small enough that a path through every cell of any map fits an edge.
        let (straight, diagonal) =
            (13_860, if rules.diagonal == Diagonal::One { 13_860 } else { 19_601 });
        let has_diagonals = rules.moves == Moves::Eight;
        let metric = Metric::new(straight, straight, diagonal, has_diagonals);
        let plain = [1, -1].map(|slant| PlainCells::new(&free, slant));
        let (mut subgoals, mut index) = (Vec::new(), Vec::new());
        for x in (0..free.size().width()).step_by(64) {
            for y in 0..free.size().height() {
                let word = |bits: &Bits| bits.window(x.into(), y.into());
                let mut found = word(&free) & !(word(&plain[0].rows) & word(&plain[1].rows));
                index.push((found, subgoals.len() as Vertex));
                while found != 0 {
                    subgoals.push(Cell::new(x + found.trailing_zeros(), y));
                    found &= found - 1;
                }
            }
        }
        (subgoals.len() < MOST_VERTICES).then_some(Self {
            free,
            plain,
            subgoals,
            index,
            has_diagonals,
            metric,
        })
    }

    /// The edges of an end.
    pub(super) fn edges(&self, cell: Cell, level: Level) -> Vec<Edge> {
        let mut edges = Vec::with_capacity(64);
        edges.extend(self.edge(cell, cell.into()));
        dispatch!(level, _simd => for sign in [1, -1] { self.scan(cell, sign, true, |edge| edges.push(edge)) });
        edges
    }

    /// The edge to a point, if a subgoal is there.
    #[inline(always)]
    fn edge(&self, from: Cell, (x, y): Point) -> Option<Edge> {
        let to = self.free.size().cell(x, y)?;

        let (word, before) = self.index[(to.x / 64 * self.free.size().height() + to.y) as usize];
        let bit = 1 << (to.x % 64);
        (word & bit != 0).then(|| {
            Edge::new(before + (word & (bit - 1)).count_ones(), self.metric.distance(from.span(to)))
        })
    }

    /// Finds the edges that lead onward in reading order, or with a `sign` of -1, those that lead back.
    #[inline(always)]
    pub(super) fn scan(&self, from: Cell, sign: i64, is_end: bool, mut found: impl FnMut(Edge)) {
        let origin: Point = from.into();
        for step in [(sign, 0), (0, sign)] {
            let [one, other] = &self.plain;
            let clear = one.beyond(origin, step, i64::MAX);
            self.report(
                from,
                origin,
                (step, other.beyond(origin, step, clear).min(clear)),
                &mut found,
            );
        }
        for (plain, dx) in self.plain.iter().zip([sign, -sign]) {
            if is_end || !plain.rows.get(origin.0, origin.1) {
                match (dx > 0, sign > 0) {
                    (true, true) => self.scan_aslant::<1, 1>(plain, from, &mut found),
                    (false, true) => self.scan_aslant::<-1, 1>(plain, from, &mut found),
                    (true, false) => self.scan_aslant::<1, -1>(plain, from, &mut found),
                    (false, false) => self.scan_aslant::<-1, -1>(plain, from, &mut found),
                }
            }
        }
    }

    /// Follows a line, and looks across and down from it, never farther than before.
    #[inline(always)]
    fn scan_aslant<const DX: i64, const DY: i64>(
        &self,
        plain: &PlainCells,
        from: Cell,
        found: &mut impl FnMut(Edge),
    ) {
        let (mut at, step) = (Point::from(from), (if self.has_diagonals { DX } else { 0 }, DY));
        let mut across = plain.beyond(at, (DX, 0), i64::MAX);
        let mut down = if self.has_diagonals { plain.beyond(at, (0, DY), i64::MAX) } else { 0 };
        while self.free.get(at.0 + step.0, at.1) & self.free.get(at.0, at.1 + DY) {
            if !plain.rows.get(at.0 + step.0, at.1 + DY) {
                if self.has_diagonals {
                    self.report(from, at, (step, 0), found);
                }
                return;
            }
            at = (at.0 + step.0, at.1 + DY);
            let clear = plain.beyond(at, (DX, 0), across);
            if clear < across {
                across = clear;
                self.report(from, at, ((DX, 0), clear), found);
            }
            let clear = plain.beyond(at, (0, DY), down);
            if clear < down {
                down = clear;
                self.report(from, at, ((0, DY), clear), found);
            }
        }
    }

    /// Passes on the edge to the subgoal, if any, that ends so many plain cells beyond a point.
    #[inline(always)]
    fn report(
        &self,
        from: Cell,
        (x, y): Point,
        ((dx, dy), clear): (Point, i64),
        found: &mut impl FnMut(Edge),
    ) {
        if let Some(edge) = self.edge(from, (x + dx * (clear + 1), y + dy * (clear + 1))) {
            found(edge)
        }
    }

    #[inline(always)]
    fn can_step(&self, (x, y): Point, (dx, dy): Point) -> bool {
        self.free.get(x + dx, y + dy) & self.free.get(x + dx, y) & self.free.get(x, y + dy)
    }

    /// Whether the plainest shortest way between two cells is free.
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let mut at = Point::from(from);
        for ((dx, dy), count) in straight_runs(from, to, self.has_diagonals) {
            let step: Point = (dx.into(), dy.into());
            for _ in 0..count {
                if !self.can_step(at, step) {
                    return false;
                }
                at = (at.0 + step.0, at.1 + step.1);
            }
        }
        true
    }
}
