//! The straight line between the centres of two cells.

use super::{Bits, Cell};

/// Each cell that the line runs through, in order, with its share of the line's length. Where the
/// line passes exactly through a corner it steps diagonally.
pub(crate) fn crossed(from: Cell, to: Cell) -> impl Iterator<Item = (Cell, f64)> {
    let (dx, dy) = from.delta(to);
    // Along the line, one column's edge and the next are twice `per_column` apart.
    let (per_column, per_row) = (i64::from(dy.abs().max(1)), i64::from(dx.abs().max(1)));
    let end = 2 * per_column * per_row;
    let mut next_column = if dx == 0 { end } else { per_column };
    let mut next_row = if dy == 0 { end } else { per_row };
    let (mut cell, mut entered) = (from, 0);
    std::iter::from_fn(move || {
        let left = next_column.min(next_row).min(end);
        let crossing = (entered < end).then_some((cell, (left - entered) as f64 / end as f64));
        if left == next_column {
            cell = cell.moved(dx.signum(), 0);
            next_column += 2 * per_column;
        }
        if left == next_row {
            cell = cell.moved(0, dy.signum());
            next_row += 2 * per_row;
        }
        entered = left;
        crossing
    })
}

impl Bits {
    /// Whether the set has every cell that the line touches, even at a corner. It tests a run of
    /// cells in each row at once, so it is quickest for a line that is not steep.
    #[inline]
    pub fn covers_line(&self, from: Cell, to: Cell) -> bool {
        let (left, right) = if from.x <= to.x { (from, to) } else { (to, from) };
        let (columns, rows) = left.delta(right);
        let (columns, down, rows) = (i64::from(columns), rows.signum(), i64::from(rows.abs()));
        let (mut first, mut y) = left.into();
        let has_run = |first: i64, last: i64, y| {
            let length = last + 1 - first;
            self.run_beyond((first - 1, y), 1, length) >= length
        };
        if rows > 0 {
            // The line leaves each row `part / (2 * rows)` of the way into the column `last`.
            let (whole_step, part_step) = (columns / rows, 2 * (columns % rows));
            let mut last = first + (columns + rows) / (2 * rows);
            let mut part = (columns + rows) % (2 * rows);
            for _ in 0..rows {
                if !has_run(first, last, y) {
                    return false;
                }
                first = last - i64::from(part == 0);
                y += i64::from(down);
                let carry = i64::from(part + part_step >= 2 * rows);
                last += whole_step + carry;
                part += part_step - carry * 2 * rows;
            }
        }
        has_run(first, right.x.into(), y)
    }
}
