//! Which nodes have the same eight lengths of move.

use crate::map::{Cell, CellSizes, Size};

/// A move's length is that of the zone of its top left cell, so the first row and the first column
/// of a zone differ from the rest of it.
pub(super) struct Zones {
    /// Added together, they give a cell's place among `samples`.
    of_column: Vec<u32>,
    of_row: Vec<u32>,
    /// One cell of each kind.
    pub samples: Vec<Cell>,
}

impl Zones {
    pub fn new(sizes: &CellSizes, size: Size) -> Self {
        if sizes.is_uniform() {
            return Self {
                of_column: Vec::new(),
                of_row: Vec::new(),
                samples: vec![Cell::new(0, 0)],
            };
        }
        let (of_column, columns) = bands(size.width(), sizes.zone()[0]);
        let (of_row, rows) = bands(size.height(), sizes.zone()[1]);
        Self {
            of_column,
            of_row: of_row.iter().map(|band| band * columns.len() as u32).collect(),
            samples: rows
                .iter()
                .flat_map(|&y| columns.iter().map(move |&x| Cell::new(x, y)))
                .collect(),
        }
    }

    /// Only for a map with several kinds of cell.
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> usize {
        (self.of_row[cell.y as usize] + self.of_column[cell.x as usize]) as usize
    }
}

/// The band of each position along one side, and the first position of each band.
fn bands(side: u32, zone: u32) -> (Vec<u32>, Vec<u32>) {
    let (mut bands, mut firsts) = (Vec::new(), Vec::new());
    for position in 0..side {
        if position == 0 || position >= zone && position % zone < 2 {
            firsts.push(position);
        }
        bands.push(firsts.len() as u32 - 1);
    }
    (bands, firsts)
}
