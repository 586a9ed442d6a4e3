//! The row of column names and the column of row names that pandas, R and spreadsheets write.

use crate::formats::marks::is_end_letter;
use crate::formats::numbers::parse_number;
use crate::formats::source::{Line, words};

#[derive(Default)]
pub struct Labels {
    /// The columns' names in lower case, if the first line has them, less that of an index.
    pub names: Option<Vec<String>>,
    has_index: bool,
    /// Whether rows have empty fields among their values, so that one with nothing else is a row too.
    has_gaps: bool,
    /// What parts the fields, unless any white space does.
    delimiter: Option<u8>,
    cells: Vec<u8>,
}

impl Labels {
    /// Judges by a table's first lines, of which the last may be cut short.
    pub fn of<'a>(lines: impl Iterator<Item = &'a [u8]>, separator: u8) -> Self {
        const LINES_JUDGED: usize = 64;
        let has_value = |line: &&[u8]| line.iter().any(|&byte| byte > b' ' && byte != separator);
        let lines: Vec<&[u8]> = lines.filter(has_value).take(LINES_JUDGED).collect();
        let Some(first_line) = lines.first() else { return Self::default() };
        let delimiter = [separator, b'\t'].into_iter().find(|byte| first_line.contains(byte));
        let mut rows: Vec<Vec<&[u8]>> = lines.iter().map(|line| fields(line, delimiter)).collect();

        let next = rows.get(1).map_or(&[][..], |next| next);
        let is_corner = |field: &[u8]| {
            matches!(field, b"" | b"\"\"") || is_name(field) && !is_end_letter(field)
        };
        let has_corner = match &rows[0][..] {
            [corner, rest @ ..] if is_corner(corner) && next.first() != Some(corner) => {
                rest.len() > 1 && (counts_from(0, rest) || counts_from(1, rest))
                    || !is_name(corner) && (are_names(rest) || are_coordinates(rest))
            }
            _ => false,
        };
        let has_header = has_corner
            || are_names(&rows[0]) && !next.is_empty()
            || rows[0].len() > 2 && is_count_of_labels(&rows[0], next);
        let mut header = has_header.then(|| rows.remove(0));

        let column = |x: usize| Vec::from_iter(rows.iter().filter_map(|row| row.get(x).copied()));
        let width = rows.first().map_or(0, Vec::len);
        let is_numbered = rows.len() > 2 && width > 3 && is_count_of_labels(&column(0), &column(1));
        let has_index = match &mut header {
            None => is_numbered,
            Some(names) if names.len() + 1 == width && !has_corner => true,
            Some(names) => {
                let is_named = |name: &[u8]| {
                    let name = unquoted(name);
                    ["unnamed: 0", "index", "id", "row"].contains(&&*name)
                };
                let has_index = (has_corner || is_named(names[0])) && are_all_different(&column(0));
                names.drain(..usize::from(has_index));
                has_index
            }
        };
        let names = header.map(|names| names.into_iter().map(unquoted).collect());
        let is_full = |row: &Vec<&[u8]>| row.len() == width && row.iter().all(|it| !it.is_empty());
        // The last line may be cut short.
        let has_gaps = !has_index && !rows.iter().rev().skip(1).all(is_full);
        Self { names, has_index, has_gaps, delimiter, cells: Vec::new() }
    }

    /// A row without its label. Under a header an empty field is no data, which is how pandas
    /// writes that.
    pub fn cells_of<'a>(&'a mut self, line: Line<'a>) -> Line<'a> {
        let mut text = if self.delimiter.is_some() { line.untrimmed } else { line.text };
        let is_gap = |byte: &u8| self.delimiter.map_or(*byte <= b' ', |it| it == *byte);
        if self.has_index {
            text = text.iter().position(is_gap).map_or(&[], |gap| &text[gap + 1..]);
        }
        let (Some(names), Some(delimiter)) = (&self.names, self.delimiter) else {
            return Line { text: text.trim_ascii(), ..line };
        };
        let has_empty = [text.first(), text.last()].contains(&Some(&delimiter))
            || memchr::memmem::find(text, &[delimiter; 2]).is_some();
        let is_padding = || !self.has_gaps && line.text.iter().all(|&byte| byte == delimiter);
        if !has_empty || is_padding() {
            return Line { text: text.trim_ascii(), ..line };
        }
        self.cells.clear();
        for (column, field) in text.split(|&byte| byte == delimiter).enumerate() {
            let is_missing = field.trim_ascii().is_empty() && column < names.len();
            self.cells.extend(if is_missing { b"nan" } else { field });
            self.cells.push(b' ');
        }
        Line { text: self.cells.trim_ascii(), ..line }
    }
}

/// Spreadsheets pad the ends of short rows.
fn fields(line: &[u8], delimiter: Option<u8>) -> Vec<&[u8]> {
    let Some(delimiter) = delimiter else { return words(line).collect() };
    let mut fields = Vec::from_iter(line.split(|&it| it == delimiter).map(<[u8]>::trim_ascii));
    while fields.pop_if(|last| last.is_empty()).is_some() {}
    fields
}

fn unquoted(name: &[u8]) -> String {
    String::from_utf8_lossy(name).trim_matches('"').to_lowercase()
}

fn is_name(field: &[u8]) -> bool {
    !matches!(field, b"" | b"\"\"" | [b'#', ..]) && parse_number(field).is_none()
}

fn are_names(fields: &[&[u8]]) -> bool {
    fields.len() > 1
        && fields.iter().all(|field| is_name(field))
        && !fields.iter().all(|field| is_end_letter(field))
}

/// Whether they rise or fall by even steps.
fn are_coordinates(fields: &[&[u8]]) -> bool {
    let numbers: Option<Vec<f64>> = fields.iter().map(|field| parse_number(field)).collect();
    let steps = Vec::from_iter(numbers.unwrap_or_default().array_windows().map(|[a, b]| b - a));
    steps.len() > 2 && steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 0.01)
}

fn are_all_different(labels: &[&[u8]]) -> bool {
    (1..labels.len()).all(|at| !labels[..at].contains(&labels[at]))
}

fn counts_from(first: u32, fields: &[&[u8]]) -> bool {
    fields.iter().zip(first..).all(|(field, count)| parse_number(field) == Some(count.into()))
}

/// Whether 0, 1, 2 and so on are labels. They are heights if those beside them also rise from near 0.
fn is_count_of_labels(fields: &[&[u8]], beside: &[&[u8]]) -> bool {
    let rises = || {
        let values = Vec::from_iter(beside.iter().filter_map(|field| parse_number(field)));
        values.is_sorted_by(|a, b| a < b)
            && values.first().is_none_or(|first| first.abs() <= fields.len() as f64 + 1.0)
            && values.len() <= fields.len()
    };
    // A short row from 1 is too likely to be somebody's example.
    (counts_from(0, fields) || fields.len() >= 10 && counts_from(1, fields)) && !rises()
}
