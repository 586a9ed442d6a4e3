//! Jump point search: moves that leap to the next cell where a best path might turn.

use std::sync::Arc;

use super::space::Lengths;
use crate::map::{Bits, Cell, shapes::Point};
use crate::scenario::{Corners, Moves as MoveRule, Rules, corners};
use crate::search::{Cost, Lane, Layout, Moves, Node, Reading, Ruler, Space, lanes_in};

/// The free cells by rows and by columns, so that a scan either way covers 62 cells at a time.
pub(super) struct Scanner {
    pub rows: Bits,
    columns: Bits,
    rules: Rules,
    /// Whether a path can round a corner diagonally, and so turns one cell before it.
    cuts_corners: bool,
}

impl Scanner {
    pub fn new(rows: Bits, rules: Rules) -> Self {
        let cuts_corners = rules.moves == MoveRule::Eight && rules.corners != Corners::Strict;
        Self { columns: rows.transposed(), rows, rules, cuts_corners }
    }

    #[inline(always)]
    fn is_free(&self, (x, y): Point) -> bool {
        self.rows.get(x, y)
    }

    #[inline(always)]
    fn can_step(&self, (x, y): Point, (dx, dy): Point) -> bool {
        let is_straight = dx == 0 || dy == 0;
        self.is_free((x + dx, y + dy))
            && (is_straight
                || corners::passes(
                    &self.rules,
                    self.is_free((x + dx, y)),
                    self.is_free((x, y + dy)),
                ))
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
            MoveRule::Eight => (dx != 0 && dy != 0).then_some([(dx, 0), (0, dy)]),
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
            (at, distance) = ((at.0 + step.0, at.1 + step.1), distance + 1);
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

    /// The lanes to cells that the previous cell had no way to as good as through this one.
    #[inline(always)]
    fn forced(&self, (x, y): Point, (dx, dy): Point) -> u8 {
        let opens = |blocked: Point, free: Point| {
            !self.is_free((x + blocked.0, y + blocked.1)) & self.is_free((x + free.0, y + free.1))
        };
        let when = |condition: bool, lanes: u8| u8::from(condition) * lanes;
        if self.branches((dx, dy)).is_some() {
            let around =
                |blocked, step| when(self.cuts_corners && opens(blocked, step), lane_bit(step));
            return around((-dx, 0), (-dx, dy)) | around((0, -dy), (dx, -dy));
        }
        let beside = |side: Point| {
            let onward = (dx + side.0, dy + side.1);
            match self.cuts_corners {
                true => when(opens(side, onward), lane_bit(onward)),
                false => {
                    when(opens((side.0 - dx, side.1 - dy), side), lane_bit(side) | lane_bit(onward))
                }
            }
        };
        beside((dy, dx)) | beside((-dy, -dx))
    }

    /// The lanes worth jumping along from a cell entered by `step`.
    #[inline(always)]
    fn onward(&self, at: Point, step: Point) -> u8 {
        let branches =
            self.branches(step).map_or(0, |[one, other]| lane_bit(one) | lane_bit(other));
        lane_bit(step) | branches | self.forced(at, step)
    }
}

#[inline(always)]
fn lane_bit((dx, dy): Point) -> u8 {
    [1, 2, 4, 8, 0, 128, 16, 32, 64][(3 * dy + dx + 4) as usize]
}

#[derive(Clone)]
pub(super) struct JumpSpace {
    scanner: Arc<Scanner>,
    layout: Layout,
    lengths: Lengths,
    goal: Point,
}

impl JumpSpace {
    pub fn new(scanner: Arc<Scanner>, goal: Cell) -> Self {
        let (layout, lengths) =
            (Layout::adjacent(scanner.rows.size()), Lengths::new(&scanner.rules));
        Self { scanner, layout, lengths, goal: (goal.x.into(), goal.y.into()) }
    }
}

impl Space for JumpSpace {
    const JUMPS: bool = true;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn ruler(&self) -> &Ruler {
        &self.lengths.ruler
    }

    #[inline(always)]
    fn moves(&self, node: Node, arrival: Option<Lane>) -> Moves {
        let cell = self.layout.cell(node);
        let at = (cell.x.into(), cell.y.into());
        let step =
            |lane: Lane| (self.layout.deltas[lane].0.into(), self.layout.deltas[lane].1.into());
        let permitted = corners::allowed_moves(&self.scanner.rules, [1; 8]);
        let mut moves = Moves { allowed: 0, costs: [0; 8], targets: [node; 8] };
        for lane in lanes_in(
            permitted & arrival.map_or(u8::MAX, |lane| self.scanner.onward(at, step(lane))),
        ) {
            if let Some(distance) = self.scanner.jump(at, step(lane), self.goal) {
                moves.allowed |= 1 << lane;
                moves.costs[lane] = 2 * Cost::from(self.lengths.halves[lane]) * distance as Cost;
                moves.targets[lane] = Node(
                    node.0.wrapping_add(self.layout.offsets[lane].wrapping_mul(distance as u32)),
                );
            }
        }
        moves
    }

    fn reading(&self, cost: Cost) -> Reading {
        self.lengths.reading(cost)
    }
}
