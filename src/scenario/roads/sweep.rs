//! The cheapest path that never turns away from its goal, by one sweep of the bounding box.
//!
//! A cell's price depends only on the two cells behind it, so a whole diagonal is worked out at
//! once in vectors. If such a path exists, it is a shortest one.

use std::sync::OnceLock;

use fearless_simd::dispatch;

use crate::map::{Cell, Layer, Roads};
use crate::search::{Ending, Engine};

type Price = u16;
const UNREACHED: Price = Price::MAX;
const VECTOR: usize = 32;

// A cell's byte: the price of entering it from the side, the same from above, and a wall.
const FROM_SIDE: u8 = 1;
const FROM_ABOVE: u8 = 2;
const WALL: u8 = 128;

pub(super) struct Sweeper {
    pub walls: Layer<bool>,
    pub roads: Layer<Roads>,
    /// The cells' bytes, a diagonal at a time: as they are, and mirrored for routes going west.
    diagonals: [OnceLock<Vec<u8>>; 2],
}

impl Sweeper {
    pub fn new(walls: Layer<bool>, roads: Layer<Roads>) -> Self {
        Self { walls, roads, diagonals: Default::default() }
    }

    /// `None` where walls force a detour, or the ends are too far apart for 16-bit prices.
    pub fn solve(&self, engine: &Engine, start: Cell, goal: Cell) -> Option<Ending> {
        if start.manhattan(goal) >= UNREACHED.into() {
            return None;
        }
        let (top, bottom) = if start.y <= goal.y { (start, goal) } else { (goal, start) };
        let is_mirrored = bottom.x < top.x;
        let mirror =
            |x: usize| if is_mirrored { self.walls.size().width() as usize - 1 - x } else { x };
        let (columns, rows) = top.span(bottom);
        let area = Area {
            bytes: self.diagonals[usize::from(is_mirrored)]
                .get_or_init(|| self.by_diagonals(is_mirrored)),
            map: (self.walls.size().width() as usize, self.walls.size().height() as usize),
            corner: (mirror(top.x as usize), top.y as usize),
            columns: columns as usize,
            rows: rows as usize,
        };
        let mut prices = engine.scratch.unwiped(area.room());
        prices.wrote_near(0, area.room());
        let origins = dispatch!(engine.level, _simd => area.sweep(&mut prices));
        let on_map = |(column, row)| {
            Cell::new(mirror(area.corner.0 + column) as u32, (area.corner.1 + row) as u32)
        };
        let mut path: Vec<Cell> = area.read_back(&prices, &origins)?.map(on_map).collect();
        if top == start {
            path.reverse();
        }
        Some(Ending::after((area.columns + 1) * (area.rows + 1), Some(path)))
    }

    /// Diagonals wrap round the map's sides, so that each has one cell in every row.
    fn by_diagonals(&self, is_mirrored: bool) -> Vec<u8> {
        const BAND: usize = 8;
        let (width, height) =
            (self.walls.size().width() as usize, self.walls.size().height() as usize);
        let mut bytes = vec![0; width * height + VECTOR];
        let mut band = vec![0; BAND * width];
        for top in (0..height).step_by(BAND) {
            let rows = BAND.min(height - top);
            for (line, y) in band.chunks_exact_mut(width).zip(top..height) {
                let (here, above) =
                    (self.roads.row(y as u32), self.roads.row(y.saturating_sub(1) as u32));
                for ((byte, above), &wall) in
                    line.iter_mut().zip(above).zip(self.walls.row(y as u32))
                {
                    *byte =
                        (u8::from(!above.has(Roads::SOUTH)) * FROM_ABOVE) | (u8::from(wall) * WALL);
                }
                let entered = &mut line[usize::from(!is_mirrored)..];
                entered
                    .iter_mut()
                    .zip(here)
                    .for_each(|(byte, road)| *byte |= u8::from(!road.has(Roads::EAST)) * FROM_SIDE);
                if is_mirrored {
                    line.reverse();
                }
                line.rotate_right(y % width);
            }
            for diagonal in 0..width {
                let piece: [u8; BAND] = std::array::from_fn(|row| band[row * width + diagonal]);
                let place = &mut bytes[diagonal * height + top..];
                if rows == BAND {
                    place[..BAND].copy_from_slice(&piece)
                } else {
                    place[..rows].copy_from_slice(&piece[..rows])
                }
            }
        }
        bytes
    }
}

/// A bounding box to be crossed from its top left corner to its bottom right.
struct Area<'a> {
    bytes: &'a [u8],
    map: (usize, usize),
    corner: (usize, usize),
    columns: usize,
    rows: usize,
}

impl Area<'_> {
    /// The bytes of the box's diagonal where column + row = `diagonal`, from the box's top row.
    #[inline(always)]
    fn bytes_of(&self, diagonal: usize) -> &[u8] {
        let wrapped = (self.corner.0 + self.corner.1 + diagonal) as u32 % self.map.0 as u32;
        &self.bytes[wrapped as usize * self.map.1 + self.corner.1..]
    }

    /// How many prices a sweep writes.
    fn room(&self) -> usize {
        (self.columns + 2) * (self.rows + 2) + 2 * VECTOR + self.columns + self.rows
    }

    /// Fills in every diagonal's prices, with an unreached one on either side of it.
    /// Returns where each diagonal's row 0 is, or would be, among them.
    #[inline(always)]
    fn sweep(&self, prices: &mut [Price]) -> Vec<usize> {
        prices[..3].copy_from_slice(&[UNREACHED, 0, UNREACHED]);
        let (mut origins, mut filled) = (Vec::with_capacity(self.columns + self.rows + 1), 3);
        origins.push(1);
        for diagonal in 1..=self.columns + self.rows {
            let (first, last) = (diagonal.saturating_sub(self.columns), diagonal.min(self.rows));
            let (bytes, before) =
                (&self.bytes_of(diagonal)[first..], origins[diagonal - 1] + first);
            for done in (0..=last - first).step_by(VECTOR) {
                let load = |from: usize| -> [Price; VECTOR] {
                    *prices[from + done..].first_chunk().expect("room was made")
                };
                let (beside, above, bytes) =
                    (load(before), load(before - 1), &bytes[done..][..VECTOR]);
                for (lane, price) in prices[filled + done..][..VECTOR].iter_mut().enumerate() {
                    let byte = bytes[lane] as i8 as Price;
                    let from_side = beside[lane].saturating_add(byte & 1);
                    let from_above = above[lane].saturating_add(byte >> 1 & 1);
                    *price = from_side.min(from_above) | (byte as i16 >> 15) as Price;
                }
            }
            origins.push(filled - first);
            filled += last - first + 2;
            prices[filled - 1] = UNREACHED;
        }
        origins
    }

    /// The columns and rows of the cheapest path, from the far corner back. On a tie it keeps its
    /// heading, so that new roads run straight.
    fn read_back(
        &self,
        prices: &[Price],
        origins: &[usize],
    ) -> Option<impl Iterator<Item = (usize, usize)>> {
        let price = move |column: usize, row: usize| prices[origins[column + row] + row];
        let mut heading_up = false;
        let back = move |&(column, row): &(usize, usize)| {
            let byte = self.bytes_of(column + row)[row];
            let accounts = |before: Price, entry: u8| {
                before.saturating_add((byte & entry != 0).into()) == price(column, row)
            };
            let can_go_left = column > 0 && accounts(price(column - 1, row), FROM_SIDE);
            let can_go_up = row > 0 && accounts(price(column, row - 1), FROM_ABOVE);
            heading_up = can_go_up & (heading_up | !can_go_left);
            (column + row > 0)
                .then(|| (column - usize::from(!heading_up), row - usize::from(heading_up)))
        };
        (price(self.columns, self.rows) != UNREACHED)
            .then(|| std::iter::successors(Some((self.columns, self.rows)), back))
    }
}
