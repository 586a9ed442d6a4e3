//! When each part of a map had open cells, so that an open list is found without reading every mark.

use crate::map::shapes::rectangle;
use crate::map::{Cell, Size};

const SIDE: u32 = 32;

#[derive(Clone, Copy)]
struct District {
    first_opened: u32,
    last_settled: u32,
    /// How many of its cells are open after the latest step.
    open: u32,
}

/// Squares of [`SIDE`] cells a side.
pub(super) struct Districts {
    map: Size,
    size: Size,
    all: Vec<District>,
}

impl Districts {
    pub fn new(map: Size) -> Self {
        let size = Size::of(map.width().div_ceil(SIDE), map.height().div_ceil(SIDE));
        let unreached = District { first_opened: u32::MAX, last_settled: 0, open: 0 };
        Self { map, size, all: vec![unreached; size.area()] }
    }

    #[inline(always)]
    pub fn open(&mut self, cell: Cell, step: u32) {
        let district = self.of(cell);
        (district.first_opened, district.open) =
            (district.first_opened.min(step), district.open + 1);
    }

    #[inline(always)]
    pub fn settle(&mut self, cell: Cell, step: u32, was_open: bool) {
        let district = self.of(cell);
        (district.last_settled, district.open) = (step, district.open - u32::from(was_open));
    }

    /// Cells that include all those which were open when `step` was done.
    pub fn perhaps_open(&self, step: u32) -> impl Iterator<Item = Cell> {
        let is_active = move |(_, district): &(Cell, &District)| {
            district.first_opened <= step && (district.open > 0 || district.last_settled > step)
        };
        self.size.cells().zip(&self.all).filter(is_active).flat_map(|(place, _)| {
            let first = Cell::new(place.x * SIDE, place.y * SIDE);
            let last = Cell::new(first.x + SIDE - 1, first.y + SIDE - 1);
            rectangle(self.map, first.into(), last.into())
        })
    }

    #[inline(always)]
    fn of(&mut self, cell: Cell) -> &mut District {
        &mut self.all[self.size.index(Cell::new(cell.x / SIDE, cell.y / SIDE))]
    }
}
