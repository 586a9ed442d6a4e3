//! Finds the water in an elevation map, which marks none: flat seas, lakes and sea beds.

use std::collections::HashSet;
use std::ops::Range;

use super::Ground;
use super::flats::{Flat, Flats};
use crate::map::{Bits, Cell, Regions, Touching};
use crate::scenario::rules::{CostModel, Water};
use crate::search::Blocked;

/// Of a flat sea or a lake, in square metres.
const LEAST_AREA: f64 = 1e6;
/// On a coarse map, a few equal cells are chance.
const LEAST_LAKE_CELLS: usize = 25;
/// The shore of the Dead Sea, in metres.
const LOWEST_DRY_LAND: f32 = -435.0;

impl Ground {
    /// The height below which every cell is water, whatever is round it.
    pub fn sea_level(&self) -> Option<f32> {
        let usual = (self.model == CostModel::Classic).then_some(0.0);
        self.rules.sea_level.map(|metres| metres as f32).or(usual)
    }

    /// The row and columns of each run of water, other than by [`Ground::sea_level`].
    pub(super) fn each_run_of_water(&self, mut found: impl FnMut(u32, Range<u32>, Blocked)) {
        if self.model == CostModel::Classic || self.rules.water == Water::None {
            return;
        }
        let mut flats = Flats::new(self);
        let mut block = |flat: &Flat| {
            flat.runs.iter().for_each(|(y, columns)| found(*y, columns.clone(), Blocked::Water));
        };
        let mut has_flat_sea = false;
        for level in self.sea_level().filter(|&level| level != 0.0).into_iter().chain([0.0]) {
            let at_level =
                Bits::of_rows(self.map.size(), |y| self.row(y), |height| height == level);
            for y in 0..self.map.size().height() {
                for columns in at_level.runs(y) {
                    let flat = flats.take(Cell::new(columns.start, y));
                    if let Some(sea) = flat.filter(|flat| flat.area >= LEAST_AREA) {
                        has_flat_sea = true;
                        block(sea);
                    }
                }
            }
        }
        if self.rules.water == Water::All {
            self.each_lake(&mut flats, block);
        }
        if self.rules.sea_level.is_none() {
            self.each_run_of_sea_bed(has_flat_sea, |y, columns| found(y, columns, Blocked::Sea));
        }
    }

    /// A flat of n cells spans at least √n rows or columns, so it has two cells in a row across one
    /// of the lines of a lattice that is a little finer. Only those lines are searched.
    fn each_lake(&self, flats: &mut Flats, mut found: impl FnMut(&Flat)) {
        let size = self.map.size();
        let least_cells = (LEAST_AREA / self.sizes.greatest_area()) as usize;
        let pitch = least_cells.max(LEAST_LAKE_CELLS).isqrt() - 1;
        let mut consider = |x: usize, y: u32| {
            if let Some(lake) = flats.take(Cell::new(x as u32, y)).filter(|flat| is_lake(flat)) {
                found(lake);
            }
        };
        for y in 0..size.height() {
            let row = self.row(y);
            for x in (1..row.len()).step_by(pitch).filter(|&x| row[x - 1] == row[x]) {
                consider(x, y);
            }
        }
        for y in (1..size.height()).step_by(pitch) {
            let (above, row) = (self.row(y - 1), self.row(y));
            for x in (0..row.len()).filter(|&x| above[x] == row[x]) {
                consider(x, y);
            }
        }
    }

    /// Where the sea is flat, land below it is a polder or a basin. Where it is not, a region below
    /// 0 that is open to the edge is most likely the sea's bed.
    fn each_run_of_sea_bed(&self, has_flat_sea: bool, mut found: impl FnMut(u32, Range<u32>)) {
        let below_zero = Bits::of_rows(self.map.size(), |y| self.row(y), |height| height < 0.0);
        let regions = Regions::new(below_zero, Touching::Sides);
        let mut beds = HashSet::new();
        for (region, y, columns) in regions.runs() {
            let heights = &self.row(y)[columns.start as usize..columns.end as usize];
            let is_too_deep = || heights.iter().any(|&height| height < LOWEST_DRY_LAND);
            if !beds.contains(&region)
                && (is_too_deep() || !has_flat_sea && self.touches_unknown(y, &columns))
            {
                beds.insert(region);
            }
        }
        for (_, y, columns) in regions.runs().filter(|(region, ..)| beds.contains(region)) {
            found(y, columns);
        }
    }

    /// Whether a run is on the map's edge, or beside a cell with no data.
    fn touches_unknown(&self, y: u32, columns: &Range<u32>) -> bool {
        let size = self.map.size();
        if y == 0 || y + 1 == size.height() || columns.start == 0 || columns.end == size.width() {
            return true;
        }
        let (start, end) = (columns.start as usize, columns.end as usize);
        let ends = [self.row(y)[start - 1], self.row(y)[end]];
        let around = [&ends[..], &self.row(y - 1)[start..end], &self.row(y + 1)[start..end]];
        around.into_iter().flatten().any(|height| !height.is_finite())
    }
}

/// A lake lies in a hollow. A terrace of rounded heights has a side that leads down.
fn is_lake(flat: &Flat) -> bool {
    flat.area >= LEAST_AREA
        && flat.cells >= LEAST_LAKE_CELLS
        && flat.edges_up > 0
        && flat.edges_up >= 9 * flat.edges_down
}
