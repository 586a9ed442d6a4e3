//! A table's width and height: from its header, else its rows, else its name.

use std::path::Path;

use crate::formats::error::{Fault, Result, refuse};
use crate::map::Size;

/// How many values each line held, as runs of equal lines.
#[derive(Default)]
pub(super) struct Lines {
    runs: Vec<Run>,
    values: u64,
}

#[derive(Clone, Copy)]
struct Run {
    first_line: usize,
    lines: u64,
    values_each: u64,
}

/// Two values as a width and a height, if both are whole and above 0.
pub(super) fn as_sides(width: f64, height: f64) -> Option<(u64, u64)> {
    let side = |value: f64| (value >= 1.0 && value.fract() == 0.0).then_some(value as u64);
    side(width).zip(side(height))
}

impl Lines {
    pub fn add(&mut self, line: usize, values: usize) {
        let values_each = values as u64;
        self.values += values_each;
        match self.runs.last_mut() {
            _ if values == 0 => {}
            Some(run) if run.values_each == values_each => run.lines += 1,
            _ => self.runs.push(Run { first_line: line, lines: 1, values_each }),
        }
    }

    /// The size given by a first line or two that hold only `width` and `height`. `None` where
    /// they are better explained as the first cells.
    pub fn size_by_header(&self, (width, height): (u64, u64), path: &Path) -> Result<Option<Size>> {
        let found = self.values - 2;
        if width.checked_mul(height) == Some(found) {
            if let [_, rows] = self.runs[..]
                && (rows.values_each, rows.lines) == (height, width)
                && width != height
                && height > 1
            {
                return Err(swapped(width, height));
            }
            // With a header of two on one line, rows of two share its run.
            if let [rows] = self.runs[..]
                && (rows.values_each, height) == (2, 2)
                && width > 2
            {
                return Err(swapped(width, height));
            }
            return Ok(Some(Size::new(width, height)?));
        }
        let is_narrow_table =
            matches!(self.runs[..], [rows] if found > 0 && (rows.values_each, width) != (2, 2));
        if is_narrow_table || size_in_name(path, self.values).is_some() {
            return Ok(None);
        }
        Err(Fault::wrong_count(Size::new(width, height)?, found as usize))
    }

    /// The size of a maze under `ROWS COLUMNS`, as puzzles are set.
    pub fn size_rows_first(&self, (rows, columns): (u64, u64)) -> Option<Size> {
        let [_, run] = self.runs[..] else { return None };
        Size::new(columns, rows).ok().filter(|_| (run.lines, run.values_each) == (rows, columns))
    }

    /// The size of a square whose side stands alone on the first line.
    pub fn size_by_side(&self, side: f64) -> Option<Size> {
        let [first, run] = self.runs[..] else { return None };
        let is_square = [run.lines, run.values_each].iter().all(|&count| count as f64 == side);
        Size::new(run.lines, run.lines)
            .ok()
            .filter(|_| is_square && (first.lines, first.values_each) == (1, 1))
    }

    /// The size given by a header that shares its line with the first cells.
    pub fn size_by_first_values(&self, width: f64, height: f64) -> Option<Size> {
        let (width, height) = as_sides(width, height).filter(|&(w, h)| w > 1 && h > 1)?;
        let has_equal_rows = self.rows().is_some_and(|(_, rows)| rows > 1);
        let size = Size::new(width, height).ok()?;
        (!has_equal_rows && size.area() as u64 + 2 == self.values).then_some(size)
    }

    pub fn size_without_header(&self, path: &Path) -> Result<Size> {
        let (width, height) = match (size_in_name(path, self.values), self.rows(), &self.runs[..]) {
            (Some(named), Some(rows), _) if are_rows_of_a_map(rows, named) => rows,
            (Some(sides), ..) | (None, Some(sides), _) => sides,
            (.., [first, second, ..]) => refuse!(
                "line {}: expected {} values as on line {}, found {}",
                second.first_line,
                first.values_each,
                first.first_line,
                second.values_each
            ),
            _ => refuse!("the file holds no numbers"),
        };
        Ok(Size::new(width, height)?)
    }

    /// The length and number of the lines, if all are equal.
    fn rows(&self) -> Option<(u64, u64)> {
        if let [run] = self.runs[..] { Some((run.values_each, run.lines)) } else { None }
    }
}

/// The last two numbers in the name that are joined by `x`, `-` or `_` and whose product is `values`.
pub fn size_in_name(path: &Path, values: u64) -> Option<(u64, u64)> {
    let name = path.file_name()?.to_string_lossy();
    let pieces: Vec<&[u8]> =
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
    let number = |digits| str::from_utf8(digits).ok()?.parse::<u64>().ok();
    pieces.windows(3).rev().find_map(|pieces| {
        let (width, height) = (number(pieces[0])?, number(pieces[2])?);
        let joined = ["x", "X", "×", "-", "_"].iter().any(|join| join.as_bytes() == pieces[1]);
        (joined && width.checked_mul(height) == Some(values)).then_some((width, height))
    })
}

/// Whether equal lines are the map's rows, and not a long list that was wrapped or put on one line.
/// Numbers in a name can be anything, such as a level's, and some collections put rows first.
fn are_rows_of_a_map((values_each, lines): (u64, u64), (first, second): (u64, u64)) -> bool {
    const NARROWEST_MAP: u64 = 16;
    let is_wrapped = lines > NARROWEST_MAP * values_each && (lines, values_each) != (first, second);
    values_each > 1 && lines > 1 && !is_wrapped
}

fn swapped(width: u64, height: u64) -> Fault {
    Fault::new(format_args!(
        "the header's two numbers are swapped: it says width {width} and height {height}, \
         but there are {width} rows of {height} values"
    ))
}
