//! Lists of routes to find: a Moving AI `.scen`, or lines of `X1 Y1 X2 Y2`.

mod header;

use std::path::{Path, PathBuf};

use self::header::Header;
use super::FileError;
use super::error::{Result, quoted, refuse};
use super::numbers::{parse_count, parse_number};
use super::source::{Line, Source, words};
use crate::Progress;
use crate::map::{Cell, Size};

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
    /// The size that a `.scen` states for its map.
    pub size: Option<Size>,
}

impl Queries {
    /// Refuses a map of another size than the queries were made for.
    pub fn check_size(&self, size: Size) -> Result<(), String> {
        match self.size.filter(|&stated| stated != size) {
            Some(stated) => {
                Err(format!("its queries are for a map of {stated}, but the map is {size}"))
            }
            None => Ok(()),
        }
    }
}

/// Reads a `.scen`, or lines of `X1 Y1 X2 Y2` parted by spaces, tabs, commas or semicolons.
/// A header can put those columns in another order, and among others.
pub fn read_queries(path: &Path) -> Result<Queries, FileError> {
    let progress = Progress::default();
    let source = Source::open(path, &progress).and_then(Source::into_text);
    let queries = source.and_then(|mut source| read(&mut source));
    queries.map_err(|fault| fault.in_file(path))
}

/// Whether a line is a `.scen` row, which shows a `.scen` that has lost its version line.
pub(super) fn names_a_map(line: &[u8]) -> bool {
    words(line).skip(1).any(|word| word.to_ascii_lowercase().ends_with(b".map"))
}

pub(super) fn read(source: &mut Source) -> Result<Queries> {
    let mut reader = Reader::default();
    while let Some(line) = source.next_line()? {
        reader.read_line(line)?;
    }
    if reader.list.is_empty() {
        refuse!("the file holds no queries");
    }
    let (name, size) = reader.map.unzip();
    let map = name.map(|name| source.path.with_file_name(&*String::from_utf8_lossy(&name)));
    Ok(Queries { list: reader.list, map, size })
}

#[derive(Default)]
struct Reader {
    list: Vec<Query>,
    /// The name and size of a `.scen`'s map.
    map: Option<(Vec<u8>, Size)>,
    separator: Option<u8>,
    header: Option<Header>,
}

impl Reader {
    fn read_line(&mut self, line: Line) -> Result<()> {
        let is_gap = |byte: &u8| b" \t,;\"".contains(byte) || Some(*byte) == self.separator;
        let fields: Vec<&[u8]> = line.text.split(is_gap).filter(|it| !it.is_empty()).collect();
        let under_header = |header: &Header| query(line, header.coordinates(line)?);
        let is_row = || self.header.as_ref().is_some_and(|header| under_header(header).is_ok());
        match (&fields[..], &self.header) {
            ([], _) => {}
            ([first @ [b'#', ..], ..], _) if !is_spreadsheet_error(first) => match &self.header {
                Some(header) if header.leads_with_extra() => self.list.extend(under_header(header)),
                // NumPy writes its header as a comment.
                None if self.list.is_empty() && fields.len() <= 5 => {
                    let untrimmed = line.text.strip_prefix(b"#").unwrap_or(line.text);
                    self.header = Header::parse(Line { untrimmed, ..line }, self.separator).ok();
                }
                _ => {}
            },
            _ if let Some(rest) = line.untrimmed.strip_prefix(b"sep=") => {
                self.separator = rest.first().copied();
            }
            (&[first, version], _) if first.eq_ignore_ascii_case(b"version") => {
                if !matches!(parse_count(version), Some(0 | 1)) {
                    let version = quoted(version);
                    return Err(line.fault(format_args!("version {version} is not supported")));
                }
            }
            _ if self.list.is_empty() && is_header(&fields) && !is_row() => {
                self.header = Some(Header::parse(line, self.separator)?);
            }
            (_, Some(header)) => self.list.push(under_header(header)?),
            (&[x1, y1, x2, y2], _) => self.list.push(query(line, [x1, y1, x2, y2])?),
            (&[_bucket, ref name @ .., width, height, x1, y1, x2, y2, length], _)
                if name.last().is_some_and(|word| parse_number(word).is_none()) =>
            {
                self.note_map(line, &name.join(&b' '), [width, height])?;
                let wrong = || line.fault(format_args!("{} is not a length", quoted(length)));
                let length = parse_number(length).filter(|&n| n >= 0.0).ok_or_else(wrong)?;
                self.list.push(Query { published: Some(length), ..query(line, [x1, y1, x2, y2])? });
            }
            _ => {
                return Err(line.fault(format_args!(
                    "expected X1 Y1 X2 Y2 or the 9 fields of a .scen, found {} in {}",
                    fields.len(),
                    quoted(line.text)
                )));
            }
        }
        Ok(())
    }

    fn note_map(&mut self, line: Line, path: &[u8], sides: [&[u8]; 2]) -> Result<()> {
        let name = path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
        let [Some(width), Some(height)] = sides.map(parse_count) else {
            return Err(line.fault("expected the map's width and height after its name"));
        };
        let size = Size::new(width, height).map_err(|error| line.fault(error))?;
        let first = self.map.get_or_insert_with(|| (name.to_vec(), size));
        if first.0 != name || first.1 != size {
            return Err(line.fault(format_args!("{} of {size} is a second map", quoted(name))));
        }
        Ok(())
    }
}

/// A name may hold a number, as `Start 1` does, but a row has at least four.
fn is_header(words: &[&[u8]]) -> bool {
    let names = words.iter().filter(|word| parse_number(word).is_none() && !word.starts_with(b"#"));
    names.count() >= 4 && !words.iter().any(|word| word.to_ascii_lowercase().ends_with(b".map"))
}

/// Such as `#N/A`, `#REF!` or the German `#NV`. To skip it as a comment would lose a row.
fn is_spreadsheet_error(word: &[u8]) -> bool {
    let is_capitals = word.len() > 2 && !word.iter().any(u8::is_ascii_lowercase);
    is_capitals && (word.iter().any(|byte| b"/!?".contains(byte)) || word == b"#NV")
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
