//! Lists of routes to find: a Moving AI `.scen`, or lines of `X1 Y1 X2 Y2`.

use std::path::{Path, PathBuf};

use super::FileError;
use super::error::{Result, quoted, refuse};
use super::numbers::{parse_count, parse_number};
use super::source::{Line, Source, words};
use crate::Progress;
use crate::map::Cell;

/// One route to find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Where it begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The length that a `.scen` gives. Between different cells, 0 means no path.
    pub published: Option<f64>,
    /// Its line in the file, from 1.
    pub line: usize,
}

impl Query {
    /// Some benchmarks round their lengths to two decimals.
    const TOLERANCE: f64 = 0.0051;

    /// Whether a cost, or `None` for no path, agrees with the published length, if there is one.
    pub fn matches(&self, cost: Option<f64>) -> bool {
        match self.published {
            None => true,
            Some(length) if length == 0.0 && self.start != self.goal => cost.is_none(),
            Some(length) => cost.is_some_and(|cost| (cost - length).abs() <= Self::TOLERANCE),
        }
    }
}

/// The contents of a file of queries.
#[derive(Clone, Debug, PartialEq)]
pub struct Queries {
    /// The queries, in order.
    pub list: Vec<Query>,
    /// Where the map that a `.scen` names would be: beside it, under its base name.
    pub map: Option<PathBuf>,
}

/// Reads a `.scen`, or lines of `X1 Y1 X2 Y2` parted by spaces, tabs, commas or semicolons.
pub fn read_queries(path: &Path) -> Result<Queries, FileError> {
    let progress = Progress::default();
    let queries = Source::open(path, &progress).and_then(Source::into_text).and_then(read);
    queries.map_err(|fault| fault.in_file(path))
}

/// Whether a line is a `.scen` row, which shows a `.scen` that has lost its version line.
pub(super) fn names_a_map(line: &[u8]) -> bool {
    words(line).nth(1).is_some_and(|word| word.to_ascii_lowercase().ends_with(b".map"))
}

pub(super) fn read(mut source: Source) -> Result<Queries> {
    let (mut list, mut map_name) = (Vec::new(), None::<Vec<u8>>);
    while let Some(line) = source.next_line()? {
        let parts = line.text.split(|byte| b" \t,;\"".contains(byte));
        let fields: Vec<&[u8]> = parts.filter(|field| !field.is_empty()).collect();
        match fields[..] {
            [] | [[b'#', ..], ..] => {}
            [first, version] if first.eq_ignore_ascii_case(b"version") => {
                if !matches!(parse_count(version), Some(0 | 1)) {
                    return Err(
                        line.fault(format_args!("version {} is not supported", quoted(version)))
                    );
                }
            }
            [_, _, _, _]
                if list.is_empty() && fields.iter().all(|f| f[0].is_ascii_alphabetic()) => {}
            [x1, y1, x2, y2] => list.push(query(line, [x1, y1, x2, y2])?),
            [_bucket, ref name @ .., _width, _height, x1, y1, x2, y2, length]
                if name.last().is_some_and(|word| parse_number(word).is_none()) =>
            {
                let name = name.join(&b' ');
                let name = name.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
                if map_name.get_or_insert_with(|| name.to_vec()) != name {
                    return Err(line.fault(format_args!("{} is a second map", quoted(name))));
                }
                let wrong = || line.fault(format_args!("{} is not a length", quoted(length)));
                let length = parse_number(length).filter(|&n| n >= 0.0).ok_or_else(wrong)?;
                list.push(Query { published: Some(length), ..query(line, [x1, y1, x2, y2])? });
            }
            _ => {
                return Err(line.fault(format_args!(
                    "expected X1 Y1 X2 Y2 or the 9 fields of a .scen, found {} in {}",
                    fields.len(),
                    quoted(line.text)
                )));
            }
        }
    }
    if list.is_empty() {
        refuse!("the file holds no queries");
    }
    let map = map_name.map(|name| source.path.with_file_name(&*String::from_utf8_lossy(&name)));
    Ok(Queries { list, map })
}

fn query(line: Line, coordinates: [&[u8]; 4]) -> Result<Query> {
    let [x1, y1, x2, y2] = coordinates.map(|word| {
        let coordinate = parse_count(word).and_then(|count| u32::try_from(count).ok());
        coordinate
            .ok_or_else(|| line.fault(format_args!("{} is not a column or a row", quoted(word))))
    });
    let (start, goal) = (Cell::new(x1?, y1?), Cell::new(x2?, y2?));
    Ok(Query { start, goal, published: None, line: line.number })
}
