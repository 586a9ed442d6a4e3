//! The true lengths of moves all over a map, whose projection may stretch some parts more than others.

use std::f64::consts::SQRT_2;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Cell, Georeference, Size, Spacing, Unit};

/// The lengths in metres of the moves within a square of four cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Runs {
    /// Along its top.
    pub east: f64,
    pub south: f64,
    pub south_east: f64,
    /// It differs from the other diagonal where the projection shears the grid.
    pub south_west: f64,
}

impl Runs {
    pub fn of(Spacing { east, south }: Spacing) -> Self {
        // A row on a pole has no width, and a move must cost something.
        let east = east.max(south * 1e-4);
        let diagonal = libm::hypot(east, south);
        Self { east, south, south_east: diagonal, south_west: diagonal }
    }

    /// The length of a line across so many columns and rows. The diagonals say how the grid is sheared.
    fn across(&self, columns: f64, rows: f64) -> f64 {
        let shear = (self.south_east.powi(2) - self.south_west.powi(2)) / 2.0;
        ((columns * self.east).powi(2) + (rows * self.south).powi(2) + columns * rows * shear)
            .sqrt()
    }

    pub fn square(side: f64, diagonal: f64) -> Self {
        Self { east: side, south: side, south_east: diagonal, south_west: diagonal }
    }
}

/// A map cut into rectangular zones, within each of which all cells are one size.
#[derive(Debug)]
pub(crate) struct CellSizes {
    pub(super) size: Size,
    /// A zone's width and height in cells.
    pub(super) zone: [u32; 2],
    /// In reading order.
    pub(super) runs: Vec<Runs>,
}

impl CellSizes {
    pub fn uniform(size: Size, runs: Runs) -> Self {
        Self { size, zone: [size.width(), size.height()], runs: vec![runs] }
    }

    /// The last answer is kept, because every frame and every edit asks about the same map.
    pub fn of(place: &Georeference, size: Size) -> Arc<Self> {
        static LAST: Mutex<Option<(Georeference, Arc<CellSizes>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(other, sizes)| other != place || sizes.size != size);
        last.get_or_insert_with(|| (place.clone(), Arc::new(Self::new(place, size)))).1.clone()
    }

    fn new(place: &Georeference, size: Size) -> Self {
        #[cfg(feature = "formats")]
        if let Some(sizes) = Self::through_projection(place, size) {
            return sizes;
        }
        match place.unit {
            Unit::Length(_) => Self::uniform(size, Runs::of(place.spacing(0.0))),
            Unit::Degrees | Unit::WebMercator => Self::by_latitude(place, size),
        }
    }

    fn by_latitude(place: &Georeference, size: Size) -> Self {
        let row = |y: u32| Runs {
            east: Runs::of(place.spacing(f64::from(y) + 0.5)).east,
            ..Runs::of(place.spacing(f64::from(y) + 1.0))
        };
        Self { size, zone: [size.width(), 1], runs: (0..size.height()).map(row).collect() }
    }

    pub fn is_uniform(&self) -> bool {
        self.runs.len() == 1
    }

    /// The side of a cell, if every cell is the same square but for rounding.
    pub fn square_side(&self) -> Option<f64> {
        let [Runs { east, south, south_east, south_west }] = self.runs[..] else { return None };
        let sides = [south, south_east / SQRT_2, south_west / SQRT_2];
        sides.iter().all(|side| (side / east - 1.0).abs() < 1e-9).then_some(east)
    }

    /// The area of the largest cell, in square metres.
    pub fn greatest_area(&self) -> f64 {
        let greatest = |side: fn(&Runs) -> f64| self.runs.iter().map(side).fold(0.0, f64::max);
        greatest(|runs| runs.east) * greatest(|runs| runs.south)
    }

    /// A zone's width and height in cells.
    pub fn zone(&self) -> [u32; 2] {
        self.zone
    }

    /// The length of a move to an adjacent cell or a knight's move, which is the same both ways.
    #[inline]
    pub fn run(&self, from: Cell, (dx, dy): (i32, i32)) -> f64 {
        let top_left = Cell::new(
            from.x.saturating_add_signed(dx.min(0)),
            from.y.saturating_add_signed(dy.min(0)),
        );
        let runs = self.at(top_left);
        match (dx, dy) {
            (_, 0) => runs.east,
            (0, _) => runs.south,
            _ if dx == dy => runs.south_east,
            _ if dx == -dy => runs.south_west,
            _ => runs.across(dx.into(), dy.into()),
        }
    }

    /// The same, by the move's two cells.
    pub fn between(&self, from: Cell, to: Cell) -> f64 {
        self.run(from, from.delta(to))
    }

    /// A cell's own size.
    #[inline]
    pub fn spacing(&self, cell: Cell) -> Spacing {
        let south = self.run(cell, (0, -1)).midpoint(self.run(cell, (0, 1)));
        Spacing { east: self.run(cell, (1, 0)), south }
    }

    #[inline]
    fn at(&self, cell: Cell) -> &Runs {
        if let [only] = &self.runs[..] {
            return only;
        }
        let across = self.size.width().div_ceil(self.zone[0]);
        &self.runs[(cell.y / self.zone[1] * across + cell.x / self.zone[0]) as usize]
    }
}
