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

/// Kept as runs along the rows, so that it takes little room where regions are large.
pub(crate) struct Regions {
    runs: Vec<Range<u32>>,
    /// The index of each row's first run, and one past the last row's last.
    row_starts: Vec<u32>,
    /// For each run, the first run of its region.
    roots: Vec<u32>,
}

impl Regions {
    pub fn new(cells: &Bits, touching: Touching) -> Self {
        let slack = u32::from(touching == Touching::SidesOrCorners);
        let mut regions = Self { runs: Vec::new(), row_starts: vec![0], roots: Vec::new() };
        let mut above = 0;
        for y in 0..cells.size().height() {
            let first = regions.runs.len();
            regions.runs.extend(cells.runs(y));
            let end = regions.runs.len();
            regions.roots.extend(first as u32..end as u32);
            let mut here = first;
            while above < first && here < end {
                let (upper, lower) = (regions.runs[above].clone(), regions.runs[here].clone());
                if upper.start < lower.end + slack && lower.start < upper.end + slack {
                    regions.join(above, here);
                }
                above += usize::from(upper.end <= lower.end);
                here += usize::from(upper.end > lower.end);
            }
            above = first;
            regions.row_starts.push(end as u32);
        }
        // A run's parent always comes before it, so one pass reaches every root.
        (0..regions.roots.len())
            .for_each(|run| regions.roots[run] = regions.roots[regions.roots[run] as usize]);
        regions
    }

    /// The region of a cell, if the cell is in the set.
    pub fn of(&self, cell: Cell) -> Option<Region> {
        let row = self.row(cell.y);
        let run = row.start + self.runs[row.clone()].partition_point(|run| run.end <= cell.x);
        (run < row.end && self.runs[run].contains(&cell.x)).then(|| Region(self.roots[run]))
    }

    /// Every run, with its region and row, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Region, u32, Range<u32>)> {
        let rows = 0..self.row_starts.len() as u32 - 1;
        rows.flat_map(move |y| {
            self.row(y).map(move |run| (Region(self.roots[run]), y, self.runs[run].clone()))
        })
    }

    /// The cells of one region, in reading order.
    pub fn cells(&self, region: Region) -> impl Iterator<Item = Cell> {
        let runs = self.runs().filter(move |run| run.0 == region);
        runs.flat_map(|(_, y, columns)| columns.map(move |x| Cell::new(x, y)))
    }

    /// The region with the most cells.
    pub fn largest(&self) -> Option<Region> {
        let mut areas = vec![0; self.runs.len()];
        self.runs().for_each(|(Region(root), _, columns)| areas[root as usize] += columns.len());
        (0..areas.len()).max_by_key(|&root| areas[root]).map(|root| Region(root as u32))
    }

    fn row(&self, y: u32) -> Range<usize> {
        self.row_starts[y as usize] as usize..self.row_starts[y as usize + 1] as usize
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
