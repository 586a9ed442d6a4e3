//! A value for each kind of cell, where cells of one kind have the same eight lengths of move.

use crate::map::{Cell, CellSizes};
use crate::search::raster::{Layout, Node};

/// A move's length is that of the zone of its top left cell, so the first rows and columns of a zone,
/// as many as a move can cover, differ from the rest of it.
pub(super) struct Zones<T> {
    /// Added together, they give a cell's place among `values`.
    of_column: Vec<u32>,
    of_row: Vec<u32>,
    values: Vec<T>,
}

impl<T> Zones<T> {
    /// Asks for the `value` of one cell of each kind.
    pub fn new(sizes: &CellSizes, layout: &Layout, value: impl Fn(Cell) -> T) -> Self {
        if sizes.is_uniform() {
            return Self {
                of_column: Vec::new(),
                of_row: Vec::new(),
                values: vec![value(Cell::new(0, 0))],
            };
        }
        let (of_column, columns) = bands(layout.size.width(), sizes.zone()[0], layout.pad);
        let (row_bands, rows) = bands(layout.size.height(), sizes.zone()[1], layout.pad);
        let of_row = row_bands.iter().map(|band| band * columns.len() as u32).collect();
        let samples = rows.iter().flat_map(|&y| columns.iter().map(move |&x| Cell::new(x, y)));
        Self { of_column, of_row, values: samples.map(value).collect() }
    }

    /// The value of every cell, if all are of one kind.
    #[inline(always)]
    pub fn only(&self) -> Option<&T> {
        self.values.first().filter(|_| self.values.len() == 1)
    }

    #[inline(always)]
    pub fn at(&self, layout: &Layout, node: Node) -> &T {
        if let Some(only) = self.only() {
            return only;
        }
        let cell = layout.cell(node);
        &self.values[(self.of_row[cell.y as usize] + self.of_column[cell.x as usize]) as usize]
    }
}

/// A figure for each move.
impl Zones<[f64; 8]> {
    pub fn all(&self) -> impl Iterator<Item = f64> {
        self.values.iter().flatten().copied()
    }

    /// The least for a move east or west, for one north or south, and for a diagonal.
    pub fn least(&self, layout: &Layout) -> [f64; 3] {
        let [east, south, diagonal] = [(1, 0), (0, 1), (1, 1)].map(|it| self.least_of(layout, it));
        // On a sheared grid a diagonal can be the shortest move, and two of them make a straight one.
        [east.min(diagonal), south.min(diagonal), diagonal]
    }

    /// The least for a knight's move across two columns, and for one across two rows.
    pub fn least_of_knight(&self, layout: &Layout) -> [f64; 2] {
        [(2, 1), (1, 2)].map(|span| self.least_of(layout, span))
    }

    fn least_of(&self, layout: &Layout, span: (i32, i32)) -> f64 {
        let moves = self.all().zip(layout.deltas.into_iter().cycle());
        let of_span = moves.filter(|(_, (dx, dy))| (dx.abs(), dy.abs()) == span);
        of_span.map(|(figure, _)| figure).fold(f64::INFINITY, f64::min)
    }
}

/// The band of each position along one side, and the first position of each band.
fn bands(side: u32, zone: u32, reach: u32) -> (Vec<u32>, Vec<u32>) {
    let (mut bands, mut firsts) = (Vec::new(), Vec::new());
    for position in 0..side {
        if position == 0 || position >= zone && position % zone <= reach {
            firsts.push(position);
        }
        bands.push(firsts.len() as u32 - 1);
    }
    (bands, firsts)
}
