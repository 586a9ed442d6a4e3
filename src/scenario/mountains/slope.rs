//! Ground that is too steep to enter, by Horn's method.

use super::Ground;
use crate::map::Cell;

impl Ground {
    pub(super) fn each_steep_cell(&self, mut found: impl FnMut(Cell)) {
        let Some(degrees) = self.rules.max_slope.filter(|&degrees| degrees < 90.0) else { return };
        // The margin keeps a slope of exactly the limit, such as 45°, allowed.
        let limit_squared = libm::tan(degrees.to_radians()).powi(2) * (1.0 + 1e-12);
        let size = self.map.size();
        for y in 0..size.height() {
            let rows = [y.wrapping_sub(1), y, y + 1]
                .map(|y| if y < size.height() { self.row(y) } else { &[] });
            for x in (0..rows[1].len()).filter(|&x| rows[1][x].is_finite()) {
                let cell = Cell::new(x as u32, y);
                let window = rows.map(|row| {
                    [x.wrapping_sub(1), x, x + 1]
                        .map(|x| row.get(x).map_or(f64::NAN, |&z| z.into()))
                });
                let [[a, b, c], [d, _, f], [g, h, i]] = completed(window);
                let spacing = self.sizes.spacing(cell);
                let east = ((c + 2.0 * f + i) - (a + 2.0 * d + g)) / (8.0 * spacing.east);
                let south = ((g + 2.0 * h + i) - (a + 2.0 * b + c)) / (8.0 * spacing.south);
                if east * east + south * south > limit_squared {
                    found(cell);
                }
            }
        }
    }
}

/// Each missing neighbour continues the slope from the opposite one. If that is missing too, a
/// corner continues the two sides next to it, and a side is level. A plane then has one slope all over.
#[inline]
fn completed(known: [[f64; 3]; 3]) -> [[f64; 3]; 3] {
    if known.as_flattened().iter().all(|height| height.is_finite()) {
        return known;
    }
    let (centre, mut window) = (known[1][1], known);
    let sides_then_corners = [(0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (0, 2), (2, 0), (2, 2)];
    for (row, column) in sides_then_corners {
        let opposite = known[2 - row][2 - column];
        window[row][column] = match known[row][column] {
            height if height.is_finite() => height,
            _ if opposite.is_finite() => 2.0 * centre - opposite,
            _ if row == 1 || column == 1 => centre,
            _ => window[row][1] + window[1][column] - centre,
        };
    }
    window
}
