//! Reads a table's rows, and finds its size.

use super::labels::Labels;
use super::separator;
use super::shape::{self, Lines};
use super::thousands::Marks;
use crate::formats::error::Result;
use crate::formats::marks::{Directives, START_LETTERS, is_end_letter, says_costs};
use crate::formats::numbers::{Value, read_numbers, too_many_values};
use crate::formats::source::{Line, Source};
use crate::map::{Cell, Layer, Size};
use crate::memory;

pub struct Table<T> {
    pub cells: Layer<T>,
    pub has_size_header: bool,
    pub column_names: Vec<String>,
    /// Where letters stand for the start and the goal, in cells that have no data.
    pub ends: [Option<Cell>; 2],
    pub directives: Directives,
}

/// `is_array` says that it was unwrapped from code.
pub fn read<T: Value>(source: &mut Source, is_array: bool) -> Result<Table<T>> {
    // Where its lines are certainly its rows, no size or labels need be looked for.
    let has_rows = is_array || says_costs(source.head());
    let separator = if is_array { b',' } else { separator::choose(source.head())? };
    let first_lines = || separator::first_lines(source.head());
    let mut labels =
        if has_rows { Labels::default() } else { Labels::of(first_lines(), separator) };
    let mut awaits_header = labels.names.is_some();
    let has_rows = has_rows || awaits_header;
    let marks = (separator != b',').then(|| Marks::new(first_lines().skip(awaits_header.into())));
    let mut marks = marks.transpose()?;

    check_count(source, separator)?;
    let (mut values, mut lines) = (Vec::<T>::new(), Lines::default());
    let (mut directives, mut ends) = (Directives::default(), [None; 2]);
    // A first pair that may be a header waits outside `values`, which then need not be moved.
    let mut leading_pair = None;
    while let Some(line) = source.next_line()? {
        if separator::is_remark(line.text) {
            directives.read(line.text);
            continue;
        } else if awaits_header {
            awaits_header = line.text.iter().all(|&byte| byte == separator);
            continue;
        }
        let line = labels.cells_of(line);
        separator::refuse_empty_values(line, separator)?;
        let line = marks.as_mut().map_or(Ok(line), |marks| marks.remove_from(line))?;
        let before = values.len();
        if read_numbers(line, separator, &mut values).is_err() {
            values.truncate(before);
            read_with_letters(line, separator, &mut values, &mut ends)?;
        }
        lines.add(line.number, values.len() - before);
        if let (None, false, &[width, height]) = (leading_pair, has_rows, &values[..])
            && let Some(claimed) = shape::as_sides(width.into(), height.into())
        {
            leading_pair = Some(([width, height], claimed));
            values.clear();
            let claimed = Size::new(claimed.0, claimed.1);
            values.reserve_exact(claimed.map_or(Ok(0), |size| source.room_for(size, 2))?);
        }
    }

    let mut stated_size = None;
    if let Some((pair, sides)) = leading_pair {
        let is_maze =
            || !values.iter().map(|&value| value.into()).any(|value: f64| value.abs() > 1.0);
        stated_size = match lines.size_rows_first(sides).filter(|_| is_maze()) {
            None => lines.size_by_header(sides, &source.path)?,
            size => size,
        };
        if stated_size.is_none() {
            values.splice(..0, pair);
            ends = ends.map(|end| end.map(|index| index + 2));
        }
    } else if let Some(size) = values.first().and_then(|&side| lines.size_by_side(side.into())) {
        values.remove(0);
        ends = ends.map(|end| end.map(|index| index - 1));
        stated_size = Some(size);
    } else if let (false, &[width, height, ..]) = (has_rows, &values[..])
        && let Some(size) = lines.size_by_first_values(width.into(), height.into())
    {
        values.drain(..2);
        ends = ends.map(|end| end.map(|index| index - 2));
        stated_size = Some(size);
    }
    values.shrink_to_fit();
    let name = if has_rows { "".as_ref() } else { source.path.as_path() };
    let size = stated_size.map_or_else(|| lines.size_without_header(name), Ok)?;
    memory::check(size, memory::TO_LOAD - size_of::<T>())?;
    Ok(Table {
        cells: Layer::new(size, values),
        has_size_header: stated_size.is_some(),
        column_names: labels.names.unwrap_or_default(),
        ends: ends.map(|end| end.map(|index| size.cell_at(index))),
        directives,
    })
}

/// Refuses a long file with too many values, in the time that it takes to count its lines.
fn check_count(source: &Source, separator: u8) -> Result<()> {
    // Each value takes two bytes at least, and no archive unpacks to more.
    if source.length() <= 2 * Size::MAX_CELLS || !source.can_reopen {
        return Ok(());
    }
    let mut again = Source::open(&source.path, &source.progress)?;
    let (mut rows, mut columns) = (0, u64::MAX);
    while let Some(line) = again.next_line()? {
        rows += u64::from(!separator::is_remark(line.text));
        // The first lines may be a header, and the first column an index.
        if (4..8).contains(&rows) {
            let words = line.text.split(|&byte| byte <= b' ' || byte == separator);
            columns = columns.min(words.filter(|word| !word.is_empty()).skip(1).count() as u64);
        }
    }
    if rows >= 8 && (rows - 3) * columns > Size::MAX_CELLS {
        return Err(too_many_values());
    }
    Ok(())
}

/// A word at a time, for the few lines that have the letter of an end, or a mistake.
fn read_with_letters<T: Value>(
    line: Line,
    separator: u8,
    values: &mut Vec<T>,
    ends: &mut [Option<usize>; 2],
) -> Result<()> {
    for word in line.text.split(|&byte| byte <= b' ' || byte == separator) {
        let no_data = T::from_number(f64::NAN).filter(|_| is_end_letter(word));
        let Some(no_data) = no_data else {
            read_numbers(Line { text: word, ..line }, separator, values)?;
            continue;
        };
        let is_start = word.iter().any(|letter| START_LETTERS.contains(letter));
        let (end, name) = if is_start { (&mut ends[0], "start") } else { (&mut ends[1], "goal") };
        if end.replace(values.len()).is_some() {
            return Err(line.fault(format_args!("a second letter marks a {name}")));
        }
        values.push(no_data);
    }
    Ok(())
}
