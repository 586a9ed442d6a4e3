//! The cheapest path that never turns away from its goal, by one sweep of the bounding box.
//!
//! A cell's price depends only on the two cells behind it, so a whole diagonal is worked out at
//! once in vectors. If such a path exists, it is a shortest one.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use crate::map::{Cell, Layer, Roads};
use crate::search::{Engine, Observer, ScratchArray, Step, Stepper};

type Price = u16;
const UNREACHED: Price = Price::MAX;
const VECTOR: usize = 32;
/// So many rows are turned into diagonals at once.
const BAND: usize = 8;

// A cell's byte: the price of entering it from the side, the same from above, and a wall.
const FROM_SIDE: u8 = 1;
const FROM_ABOVE: u8 = 2;
const WALL: u8 = 128;

/// The cells' bytes, a diagonal at a time. Diagonals wrap round the map's sides, so that each has
/// one cell in every row.
#[derive(Clone)]
pub(super) struct Diagonals {
    bytes: Vec<u8>,
    width: usize,
    height: usize,
    is_mirrored: bool,
}

impl Diagonals {
    pub fn new(walls: &Layer<bool>, roads: &Layer<Roads>, is_mirrored: bool) -> Self {
        let (width, height) = (walls.size().width() as usize, walls.size().height() as usize);
        let mut all = Self { bytes: vec![0; width * height + VECTOR], width, height, is_mirrored };
        (0..height).step_by(BAND).for_each(|top| all.fill_band(walls, roads, top));
        all
    }

    /// A row's roads also price the row below it.
    pub fn mend(
        &mut self,
        walls: &Layer<bool>,
        roads: &Layer<Roads>,
        rows: impl Iterator<Item = u32>,
    ) {
        let rows = rows.flat_map(|y| [y as usize, y as usize + 1]).filter(|&y| y < self.height);
        for top in rows.map(|y| y - y % BAND).collect::<BTreeSet<_>>() {
            self.fill_band(walls, roads, top);
        }
    }

    fn fill_band(&mut self, walls: &Layer<bool>, roads: &Layer<Roads>, top: usize) {
        let Self { width, height, is_mirrored, .. } = *self;
        let mut band = vec![0; BAND * width];
        for (line, y) in band.chunks_exact_mut(width).zip(top as u32..height as u32) {
            let above = roads.row(y.saturating_sub(1));
            for ((byte, above), &wall) in line.iter_mut().zip(above).zip(walls.row(y)) {
                *byte = (u8::from(!above.has(Roads::SOUTH)) * FROM_ABOVE) | (u8::from(wall) * WALL);
            }
            for (byte, road) in line[usize::from(!is_mirrored)..].iter_mut().zip(roads.row(y)) {
                *byte |= u8::from(!road.has(Roads::EAST)) * FROM_SIDE;
            }
            if is_mirrored {
                line.reverse();
            }
            line.rotate_right(y as usize % width);
        }
        for diagonal in 0..width {
            let piece: [u8; BAND] = std::array::from_fn(|row| band[row * width + diagonal]);
            let place = &mut self.bytes[diagonal * height + top..];
            // A copy of known length is one instruction.
            match height - top {
                BAND.. => place[..BAND].copy_from_slice(&piece),
                rows => place[..rows].copy_from_slice(&piece[..rows]),
            }
        }
    }

    /// A column of the map as the diagonals have it, or the other way round.
    fn mirror(&self, x: usize) -> usize {
        if self.is_mirrored { self.width - 1 - x } else { x }
    }

    /// The bytes of the diagonal through a column and a row, from that row down.
    #[inline(always)]
    fn through(&self, x: usize, y: usize) -> &[u8] {
        let wrapped = (x + y) as u32 % self.width as u32;
        &self.bytes[wrapped as usize * self.height + y..]
    }
}

/// Crosses a bounding box from its top left corner to its bottom right.
pub(super) struct Sweep {
    diagonals: Arc<Diagonals>,
    left: usize,
    top: usize,
    columns: usize,
    rows: usize,
    starts_at_top: bool,
    /// Every diagonal's prices, with an unreached one on either side of it.
    prices: ScratchArray<Price>,
    filled: usize,
    /// Where each diagonal's row 0 is, or would be, among them.
    origins: Vec<usize>,
    level: Level,
}

impl Sweep {
    /// Whether two cells are near enough for 16-bit prices.
    pub fn can_join(start: Cell, goal: Cell) -> bool {
        start.manhattan(goal) < UNREACHED.into()
    }

    /// Whether the way from the upper cell to the lower goes west.
    pub fn is_mirrored(start: Cell, goal: Cell) -> bool {
        if start.y <= goal.y { goal.x < start.x } else { start.x < goal.x }
    }

    pub fn new(diagonals: Arc<Diagonals>, start: Cell, goal: Cell, engine: &Engine) -> Self {
        let starts_at_top = start.y <= goal.y;
        let corner = if starts_at_top { start } else { goal };
        let [columns, rows] = <[u32; 2]>::from(start.span(goal)).map(|cells| cells as usize);
        let room = (columns + 2) * (rows + 2) + 2 * VECTOR + columns + rows;
        let mut prices = engine.scratch.unwiped(room);
        prices.mark_dirty_around(0, room);
        prices[..3].copy_from_slice(&[UNREACHED, 0, UNREACHED]);
        Self {
            left: diagonals.mirror(corner.x as usize),
            top: corner.y as usize,
            diagonals,
            columns,
            rows,
            starts_at_top,
            prices,
            filled: 3,
            origins: vec![1],
            level: engine.level,
        }
    }

    /// Fills in the next diagonal, and says how many cells it has.
    #[inline(always)]
    fn fill_diagonal(&mut self) -> usize {
        let diagonal = self.origins.len();
        let (first, last) = (diagonal.saturating_sub(self.columns), diagonal.min(self.rows));
        let bytes = &self.diagonals.through(self.left + diagonal, self.top)[first..];
        let (prices, before) = (&mut self.prices[..], self.origins[diagonal - 1] + first);
        for done in (0..=last - first).step_by(VECTOR) {
            let load = |from: usize| -> [Price; VECTOR] {
                *prices[from + done..].first_chunk().expect("room was made")
            };
            let (beside, above, bytes) = (load(before), load(before - 1), &bytes[done..][..VECTOR]);
            for (lane, price) in prices[self.filled + done..][..VECTOR].iter_mut().enumerate() {
                let byte = bytes[lane] as i8 as Price;
                let from_side = beside[lane].saturating_add(byte & 1);
                let from_above = above[lane].saturating_add(byte >> 1 & 1);
                let all_ones_on_a_wall = (byte as i16 >> 15) as Price;
                *price = from_side.min(from_above) | all_ones_on_a_wall;
            }
        }
        self.origins.push(self.filled - first);
        self.filled += last - first + 2;
        prices[self.filled - 1] = UNREACHED;
        last - first + 1
    }

    /// The cheapest path, read back from the far corner. On a tie it keeps its heading, so that new
    /// roads run straight.
    fn path(&self) -> Option<Vec<Cell>> {
        let price = |column: usize, row: usize| self.prices[self.origins[column + row] + row];
        let (mut column, mut row) = (self.columns, self.rows);
        if price(column, row) == UNREACHED {
            return None;
        }
        let mut path = Vec::with_capacity(column + row + 1);
        let mut is_heading_up = false;
        loop {
            let (x, y) = (self.left + column, self.top + row);
            path.push(Cell::new(self.diagonals.mirror(x) as u32, y as u32));
            if column + row == 0 {
                break;
            }
            let byte = self.diagonals.through(x, y)[0];
            let accounts = |before: Price, entry: u8| {
                before.saturating_add((byte & entry != 0).into()) == price(column, row)
            };
            let can_go_left = column > 0 && accounts(price(column - 1, row), FROM_SIDE);
            let can_go_up = row > 0 && accounts(price(column, row - 1), FROM_ABOVE);
            is_heading_up = can_go_up & (is_heading_up | !can_go_left);
            row -= usize::from(is_heading_up);
            column -= usize::from(!is_heading_up);
        }
        if self.starts_at_top {
            path.reverse();
        }
        Some(path)
    }
}

impl Stepper for Sweep {
    fn step(&mut self, observer: &mut Observer) -> Step {
        let diagonals = self.columns + self.rows + 1;
        dispatch!(self.level, _simd => while self.origins.len() < diagonals && observer.has_budget() {
            observer.count(self.fill_diagonal());
        });
        if self.origins.len() < diagonals {
            return Continue(());
        }
        // The corner that it began with.
        observer.count(1);
        Break(self.path())
    }
}
