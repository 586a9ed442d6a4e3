//! Cells that are blocked because of their surroundings: open water, and steep ground.

use std::collections::HashMap;

use super::Ground;
use crate::map::{Bits, Cell, Layer, Regions, Touching};
use crate::scenario::{Blocked, CostModel};

/// The least area of a flat at sea level that is taken for water, in square metres.
const LEAST_SEA: f64 = 1e6;

impl Ground {
    /// Which cells are water or too steep, or `None` if none can be.
    pub fn hazards(&self) -> Option<Layer<Option<Blocked>>> {
        let mut hazards = None;
        let mut block = |cell, why| {
            hazards.get_or_insert_with(|| Layer::filled(self.map.size(), None)).set(cell, Some(why))
        };
        self.each_steep_cell(|cell| block(cell, Blocked::Steep));
        self.each_water_cell(|cell| block(cell, Blocked::Water));
        hazards
    }

    fn each_water_cell(&self, mut found: impl FnMut(Cell)) {
        if self.model == CostModel::Classic {
            return;
        }
        let sea_level = self.rules.sea_level as f32;
        let at_sea_level =
            Bits::of_rows(self.map.size(), |y| self.row(y), |height| height == sea_level);
        let flats = Regions::new(at_sea_level, Touching::Sides);
        let mut areas = HashMap::new();
        for (flat, y, columns) in flats.runs() {
            let spacing = self.spacing(f64::from(y) + 0.5);
            *areas.entry(flat).or_insert(0.0) +=
                spacing.east * spacing.south * columns.len() as f64;
        }
        for (_, y, columns) in flats.runs().filter(|(flat, ..)| areas[flat] >= LEAST_SEA) {
            columns.for_each(|x| found(Cell::new(x, y)));
        }
    }

    /// By Horn's slope, in which a missing neighbour counts as the cell's own height.
    fn each_steep_cell(&self, mut found: impl FnMut(Cell)) {
        let Some(degrees) = self.rules.max_slope.filter(|&degrees| degrees < 90.0) else { return };
        let limit = libm::tan(degrees.to_radians());
        let size = self.map.size();
        for y in 0..size.height() {
            let spacing = self.spacing(f64::from(y) + 0.5);
            let rows = [y.wrapping_sub(1), y, y + 1]
                .map(|y| if y < size.height() { self.row(y) } else { &[] });
            for (x, &own) in rows[1].iter().enumerate() {
                let height = |row: usize, column: usize| {
                    f64::from(
                        rows[row]
                            .get((x + column).wrapping_sub(1))
                            .copied()
                            .filter(|height| height.is_finite())
                            .unwrap_or(own),
                    )
                };
                let column =
                    |column| height(0, column) + 2.0 * height(1, column) + height(2, column);
                let row = |row| height(row, 0) + 2.0 * height(row, 1) + height(row, 2);
                let (east, south) = (
                    (column(2) - column(0)) / (8.0 * spacing.east),
                    (row(2) - row(0)) / (8.0 * spacing.south),
                );
                // The margin keeps a slope of exactly the limit, such as 45°, allowed.
                if east * east + south * south > limit * limit * (1.0 + 1e-12) {
                    found(Cell::new(x as u32, y));
                }
            }
        }
    }
}
