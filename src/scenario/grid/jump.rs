//! Jump point search: moves that leap to the next cell where a best path might turn.

use std::sync::Arc;

use super::units::Units;
use crate::map::{Bits, Cell, Size, shapes::Point};
use crate::scenario::rules::{Corners, Moves as MoveRule, Rules};
use crate::search::raster::{directions_in, directions_where, real};
use crate::search::{Direction, Method, Reading, SearchSpace};

/// The free cells by rows and by columns, so that a scan either way covers 62 cells at a time.
#[derive(Clone)]
pub(super) struct Scanner {
    pub rows: Bits,
    pub columns: Bits,
    rules: Rules,
    /// Whether a path can round a corner diagonally, and so turns one cell before it.
    cuts_corners: bool,
}

impl Scanner {
    pub fn new(rows: Bits, rules: Rules) -> Self {
        let cuts_corners = rules.moves == MoveRule::Eight && rules.corners != Corners::Strict;
        Self { columns: rows.transposed(), rows, rules, cuts_corners }
    }

    /// How many walls have an outer corner at their north-west, which is about a quarter of all corners.
    pub fn corner_count(&self) -> usize {
        let (free, size) = (&self.rows, self.rows.size());
        let corners = |x, y| {
            free.window(x, y)
                & free.window(x + 1, y)
                & free.window(x, y + 1)
                & !free.window(x + 1, y + 1)
        };
        let row = |y: u32| {
            (0..size.width())
                .step_by(64)
                .map(move |x| corners(x.into(), y.into()).count_ones() as usize)
        };
        (0..size.height()).flat_map(row).sum()
    }

    pub fn set_free(&mut self, cell: Cell, is_free: bool) {
        self.rows.set(cell, is_free);
        self.columns.set(Cell::new(cell.y, cell.x), is_free);
    }

    #[inline(always)]
    fn is_free(&self, (x, y): Point) -> bool {
        self.rows.get(x, y)
    }

    #[inline(always)]
    fn can_step(&self, (x, y): Point, (dx, dy): Point) -> bool {
        let is_straight = dx == 0 || dy == 0;
        let passes =
            || self.rules.passes_between(self.is_free((x + dx, y)), self.is_free((x, y + dy)));
        self.is_free((x + dx, y + dy)) && (is_straight || passes())
    }

    /// How far along a line of `bits` the goal or a turning point is, if no wall comes first.
    #[inline(always)]
    fn scan<const FORWARD: bool>(
        &self,
        bits: &Bits,
        (from, line): Point,
        goal: Point,
    ) -> Option<i64> {
        // The first bit is the cell scanned from, and the last has no neighbour to compare with.
        const INNER: u64 = u64::MAX >> 2 << 1;
        let sign = if FORWARD { 1 } else { -1 };
        let (behind, ahead) = (
            |bits: u64| if FORWARD { bits << 1 } else { bits >> 1 },
            |bits: u64| if FORWARD { bits >> 1 } else { bits << 1 },
        );
        let to_goal = if goal.1 == line { (goal.0 - from) * sign } else { 0 };
        let mut covered = 0;
        loop {
            let first = from + covered * sign - if FORWARD { 0 } else { 63 };
            let turns = |side: u64| {
                if self.cuts_corners { !side & ahead(side) } else { side & !behind(side) }
            };
            let walls = !bits.window(first, line);
            let stops =
                (walls | turns(bits.window(first, line - 1)) | turns(bits.window(first, line + 1)))
                    & INNER;
            if stops != 0 {
                let count =
                    |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() };
                let distance = covered + i64::from(count(stops));
                return if 0 < to_goal && to_goal <= distance {
                    Some(to_goal)
                } else {
                    (count(stops) < count(walls)).then_some(distance)
                };
            }
            covered += 62;
        }
    }

    #[inline(always)]
    fn straight(&self, (x, y): Point, step: Point, (goal_x, goal_y): Point) -> Option<i64> {
        match step {
            (1, _) => self.scan::<true>(&self.rows, (x, y), (goal_x, goal_y)),
            (-1, _) => self.scan::<false>(&self.rows, (x, y), (goal_x, goal_y)),
            (_, 1) => self.scan::<true>(&self.columns, (y, x), (goal_y, goal_x)),
            _ => self.scan::<false>(&self.columns, (y, x), (goal_y, goal_x)),
        }
    }

    /// The straight scans that branch off each cell of a leading direction: a diagonal or, with
    /// 4-way moves, a column.
    #[inline(always)]
    fn branches(&self, (dx, dy): Point) -> Option<[Point; 2]> {
        match self.rules.moves {
            MoveRule::Four => (dy != 0).then_some([(1, 0), (-1, 0)]),
            _ => (dx != 0 && dy != 0).then_some([(dx, 0), (0, dy)]),
        }
    }

    /// How many steps away the next jump point is.
    #[inline(always)]
    fn jump(&self, mut at: Point, step: Point, goal: Point) -> Option<i64> {
        let Some([one, other]) = self.branches(step) else {
            return self.straight(at, step, goal);
        };
        let mut distance = 0;
        while self.can_step(at, step) {
            at = (at.0 + step.0, at.1 + step.1);
            distance += 1;
            if at == goal
                || self.cuts_corners && self.forced(at, step) != 0
                || self.straight(at, one, goal).is_some()
                || self.straight(at, other, goal).is_some()
            {
                return Some(distance);
            }
        }
        None
    }

    /// The directions to cells that the previous cell had no way to as good as through this one.
    #[inline(always)]
    fn forced(&self, (x, y): Point, (dx, dy): Point) -> u8 {
        let opens = |blocked: Point, free: Point| {
            !self.is_free((x + blocked.0, y + blocked.1)) & self.is_free((x + free.0, y + free.1))
        };
        let when = |condition: bool, directions: u8| u8::from(condition) * directions;
        if self.branches((dx, dy)).is_some() {
            let around = |blocked, step| {
                when(self.cuts_corners && opens(blocked, step), direction_bit(step))
            };
            return around((-dx, 0), (-dx, dy)) | around((0, -dy), (dx, -dy));
        }
        let beside = |side: Point| {
            let onward = (dx + side.0, dy + side.1);
            match self.cuts_corners {
                true => when(opens(side, onward), direction_bit(onward)),
                false => when(
                    opens((side.0 - dx, side.1 - dy), side),
                    direction_bit(side) | direction_bit(onward),
                ),
            }
        };
        beside((dy, dx)) | beside((-dy, -dx))
    }

    /// The directions worth jumping along from a cell entered by `step`.
    #[inline(always)]
    fn onward(&self, at: Point, step: Point) -> u8 {
        let branches =
            self.branches(step).map_or(0, |[one, other]| direction_bit(one) | direction_bit(other));
        direction_bit(step) | branches | self.forced(at, step)
    }
}

#[inline(always)]
fn direction_bit((dx, dy): Point) -> u8 {
    [1, 2, 4, 8, 0, 128, 16, 32, 64][(3 * dy + dx + 4) as usize]
}

/// A grid whose moves are jumps, toward one goal.
pub(super) struct JumpSpace {
    scanner: Arc<Scanner>,
    units: Arc<Units>,
    goal: Point,
    method: Method,
    /// The directions that the rules have at all.
    permitted: u8,
}

impl JumpSpace {
    pub fn new(scanner: Arc<Scanner>, units: Arc<Units>, goal: Cell, method: Method) -> Self {
        let permitted = scanner.rules.allowed_moves([1; 8]);
        Self { scanner, units, goal: goal.into(), method, permitted }
    }

    /// The directions to jump along from a cell, in the method's order.
    #[inline(always)]
    fn directions(&self, cell: Cell, parent: Option<Cell>) -> impl Iterator<Item = (i32, i32)> {
        let arrival = parent.map(|it| (cell.x.cmp(&it.x) as i64, cell.y.cmp(&it.y) as i64));
        let onward = arrival.map_or(u8::MAX, |step| self.scanner.onward(cell.into(), step));
        let wanted = onward & self.permitted;
        let order: [Direction; 8] = self.method.order.directions();
        let turns = directions_where(|turn| wanted >> order[turn].index() & 1 == 1);
        directions_in(turns).map(move |turn| order[turn].offset())
    }

    /// The cells that a scan passes, as far as a jump point or a wall.
    fn scanned(&self, from: Cell, step: Point) -> impl Iterator<Item = Cell> {
        let length = self.scanner.jump(from.into(), step, self.goal).unwrap_or(i64::MAX);
        let onward = move |&cell: &Cell| {
            let can_step = self.scanner.can_step(cell.into(), step);
            can_step.then(|| cell.moved(step.0 as i32, step.1 as i32))
        };
        std::iter::successors(onward(&from), onward).take(length as usize)
    }
}

impl SearchSpace for JumpSpace {
    fn size(&self) -> Size {
        self.scanner.rows.size()
    }

    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        self.pruned_neighbours(cell, None)
    }

    #[inline(always)]
    fn pruned_neighbours(
        &self,
        cell: Cell,
        parent: Option<Cell>,
    ) -> impl IntoIterator<Item = (Cell, f64)> {
        self.directions(cell, parent).filter_map(move |(dx, dy)| {
            let length = self.scanner.jump(cell.into(), (dx.into(), dy.into()), self.goal)? as i32;
            let landing = cell.moved(dx * length, dy * length);
            Some((landing, real(self.units.metric.distance(cell.span(landing)))))
        })
    }

    fn scans(&self, cell: Cell, parent: Option<Cell>) -> Vec<[Cell; 2]> {
        let line = |from: Cell, step| Some([from, self.scanned(from, step).last()?]);
        let mut lines = Vec::new();
        for step in self.directions(cell, parent).map(|(dx, dy)| (dx.into(), dy.into())) {
            lines.extend(line(cell, step));
            for branch in self.scanner.branches(step).into_iter().flatten() {
                lines.extend(self.scanned(cell, step).filter_map(|from| line(from, branch)));
            }
        }
        lines
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell, goal: Cell) -> f64 {
        real(self.units.metric.estimate(self.method.heuristic, cell.span(goal)))
    }

    fn least_cost(&self) -> Option<f64> {
        Some(real(self.units.metric.least_cost()))
    }

    fn reading(&self, cost: f64) -> Reading {
        (cost / self.units.per_cost).into()
    }
}
