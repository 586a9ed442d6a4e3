//! The connected regions of a set of cells.

use std::ops::Range;

use super::{Bits, Cell};

/// Whether cells that share only a corner are connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touching {
    Sides,
    SidesOrCorners,
}

/// Names one region of a [`Regions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Region(u32);

/// A number for each run along the rows, so that it takes little room where regions are large.
pub(crate) struct Regions {
    pub cells: Bits,
    /// The index of each row's first run.
    row_starts: Vec<u32>,
    /// For each run, the first run of its region.
    roots: Vec<u32>,
}

impl Regions {
    pub fn new(cells: Bits, touching: Touching) -> Self {
        let (slack, size) = (u32::from(touching == Touching::SidesOrCorners), cells.size());
        let count =
            (0..size.height()).map(|y| cells.runs_begun_by(Cell::new(size.width() - 1, y))).sum();
        let mut regions = Self { cells, row_starts: Vec::new(), roots: (0..count).collect() };
        let (mut uppers, mut lowers): (Vec<Range<u32>>, Vec<_>) = Default::default();
        let mut first = 0;
        for y in 0..size.height() {
            lowers.clear();
            lowers.extend(regions.cells.runs(y));
            let (mut above, mut here) = (0, 0);
            while let Some((upper, lower)) = uppers.get(above).zip(lowers.get(here)) {
                if upper.start < lower.end + slack && lower.start < upper.end + slack {
                    regions.join(first - uppers.len() + above, first + here);
                }
                above += usize::from(upper.end <= lower.end);
                here += usize::from(upper.end > lower.end);
            }
            regions.row_starts.push(first as u32);
            first += lowers.len();
            std::mem::swap(&mut uppers, &mut lowers);
        }
        // A run's parent always comes before it, so one pass reaches every root.
        (0..regions.roots.len())
            .for_each(|run| regions.roots[run] = regions.roots[regions.roots[run] as usize]);
        regions
    }

    /// The region of a cell, if the cell is in the set.
    pub fn of(&self, cell: Cell) -> Option<Region> {
        let run = || self.row_starts[cell.y as usize] + self.cells.runs_begun_by(cell) - 1;
        self.cells.get(cell.x.into(), cell.y.into()).then(|| Region(self.roots[run() as usize]))
    }

    /// Whether two cells of the set are in one region.
    pub fn joins(&self, a: Cell, b: Cell) -> bool {
        self.of(a) == self.of(b)
    }

    /// Every run, with its region and row, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Region, u32, Range<u32>)> {
        let rows = 0..self.cells.size().height();
        let runs = rows.flat_map(|y| self.cells.runs(y).map(move |columns| (y, columns)));
        runs.zip(&self.roots).map(|((y, columns), &root)| (Region(root), y, columns))
    }

    /// The cells of one region, in reading order.
    pub fn cells(&self, region: Region) -> impl Iterator<Item = Cell> {
        let runs = self.runs().filter(move |run| run.0 == region);
        runs.flat_map(|(_, y, columns)| columns.map(move |x| Cell::new(x, y)))
    }

    /// The region with the most cells.
    pub fn largest(&self) -> Option<Region> {
        let mut areas = vec![0; self.roots.len()];
        self.runs().for_each(|(Region(root), _, columns)| areas[root as usize] += columns.len());
        (0..areas.len()).max_by_key(|&root| areas[root]).map(|root| Region(root as u32))
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.roots[a.max(b)] = a.min(b) as u32;
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.roots[run] as usize != run {
            self.roots[run] = self.roots[self.roots[run] as usize];
            run = self.roots[run] as usize;
        }
        run
    }
}
