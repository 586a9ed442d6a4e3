//! When each cell was first opened and settled, so that a picture need not read the log.

use bytemuck::Zeroable;

use super::log::RelaxationId;
use crate::map::shapes::rectangle;
use crate::map::{Cell, Size};

/// When a cell was first opened and first settled, in one pass of a search.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Mark {
    /// One more than the step that opened the cell, so that zero is never.
    opened: u32,
    /// The step that settled it. Steps count from 1, so zero is never.
    settled: u32,
    depth: f32,
    pub(super) latest: Option<RelaxationId>,
}

impl Mark {
    /// The step that put the cell on the open list; 0 for a start.
    #[inline]
    pub fn opened(self) -> Option<u32> {
        self.opened.checked_sub(1)
    }

    /// The step that settled the cell.
    #[inline]
    pub fn settled(self) -> Option<u32> {
        (self.settled != 0).then_some(self.settled)
    }

    /// Whether the cell had been reached when `step` was done.
    #[inline]
    pub fn reached_by(self, step: u32) -> bool {
        self.opened.wrapping_sub(1) <= step
    }

    /// Whether the cell had been settled when `step` was done.
    #[inline]
    pub fn settled_by(self, step: u32) -> bool {
        self.settled.wrapping_sub(1) < step
    }

    /// The settled cost on the scale of [`Phase::depth_at`](super::Phase::depth_at).
    #[inline]
    pub fn depth(self) -> f32 {
        self.depth
    }

    /// A cell that is opened and settled at one time, unless that is 0. Its depth grows as a ring's radius does.
    #[inline(always)]
    pub(crate) fn at_time(time: u32) -> Self {
        let opened = if time == 0 { 0 } else { time + 1 };
        Self { opened, settled: time, depth: (time as f32).sqrt(), latest: None }
    }

    /// A cell that is open from step 0 and, if it has a depth, is settled by step 1.
    pub(crate) fn still(depth: Option<f32>) -> Self {
        Self {
            opened: 1,
            settled: depth.is_some().into(),
            depth: depth.unwrap_or(0.0),
            latest: None,
        }
    }
}

/// The side of a chunk, in cells.
const CHUNK_SIDE: u32 = 32;

/// When a square of the map had open cells, so that an open list is found without reading every mark.
#[derive(Clone, Copy)]
struct Chunk {
    first_opened: u32,
    last_settled: u32,
    open_now: u32,
}

pub(super) struct Index {
    /// Each level halves the one before. A block has the marks of its first cells to open and settle.
    mipmap: Vec<(Size, Vec<Mark>)>,
    chunk_grid: Size,
    chunks: Vec<Chunk>,
}

impl Index {
    pub fn new(size: Size) -> Self {
        let mipmap =
            size.halvings().map(|size| (size, bytemuck::zeroed_vec(size.area()))).collect();
        let chunk_grid =
            Size::of(size.width().div_ceil(CHUNK_SIDE), size.height().div_ceil(CHUNK_SIDE));
        let unreached = Chunk { first_opened: u32::MAX, last_settled: 0, open_now: 0 };
        Self { mipmap, chunk_grid, chunks: vec![unreached; chunk_grid.area()] }
    }

    /// A row of the blocks that are 2^`level` cells a side.
    pub fn row(&self, level: u32, y: u32) -> &[Mark] {
        let (size, marks) = &self.mipmap[level as usize];
        &marks[size.index(Cell::new(0, y))..][..size.width() as usize]
    }

    pub fn mark_mut(&mut self, cell: Cell) -> &mut Mark {
        let (size, marks) = &mut self.mipmap[0];
        &mut marks[size.index(cell)]
    }

    /// A cell is opened for the first time.
    pub fn open(&mut self, cell: Cell, step: u32) {
        for block in self.blocks_holding(cell).take_while(|block| block.opened == 0) {
            block.opened = step + 1;
        }
        let chunk = self.chunk_holding(cell);
        chunk.first_opened = chunk.first_opened.min(step);
        chunk.open_now += 1;
    }

    /// A cell is settled for the first time.
    pub fn settle(&mut self, cell: Cell, step: u32, depth: f32) {
        for block in self.blocks_holding(cell).take_while(|block| block.settled == 0) {
            block.settled = step;
            block.depth = depth;
        }
        let chunk = self.chunk_holding(cell);
        chunk.last_settled = step;
        chunk.open_now -= 1;
    }

    /// The cells that had been opened but never settled when `step` was done.
    pub fn open_at(&self, step: u32) -> impl Iterator<Item = Cell> {
        let was_active = move |(_, chunk): &(Cell, &Chunk)| {
            chunk.first_opened <= step && (chunk.open_now > 0 || chunk.last_settled > step)
        };
        let (size, marks) = &self.mipmap[0];
        let cells_of = |(place, _): (Cell, &Chunk)| {
            let first = Cell::new(place.x * CHUNK_SIDE, place.y * CHUNK_SIDE);
            let last = Cell::new(first.x + CHUNK_SIDE - 1, first.y + CHUNK_SIDE - 1);
            rectangle(*size, first.into(), last.into())
        };
        let active = self.chunk_grid.cells().zip(&self.chunks).filter(was_active);
        active.flat_map(cells_of).filter(move |&cell| {
            let mark = marks[size.index(cell)];
            mark.reached_by(step) && !mark.settled_by(step)
        })
    }

    fn blocks_holding(&mut self, cell: Cell) -> impl Iterator<Item = &mut Mark> {
        self.mipmap.iter_mut().zip(0..).map(move |((size, marks), level): (_, u32)| {
            &mut marks[size.index(Cell::new(cell.x >> level, cell.y >> level))]
        })
    }

    fn chunk_holding(&mut self, cell: Cell) -> &mut Chunk {
        let place = Cell::new(cell.x / CHUNK_SIDE, cell.y / CHUNK_SIDE);
        &mut self.chunks[self.chunk_grid.index(place)]
    }
}
