//! Points in a table: under a header that names the coordinates, or one to a line as they are typed.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::points::NAMES;
use crate::formats::error::{Fault, Result, quoted, refuse};
use crate::map::typed::{parse_cell, parse_degrees, parse_hemispheres};
use crate::map::{Cell, LatLon, Map, Projection};

/// A point's name, and its cell unless it is off the map.
type Row = (Option<String>, Option<Cell>);

#[derive(Clone, Copy)]
enum Axes {
    Cells,
    /// The map's own system.
    Projected,
    Degrees,
}

type Header = (&'static [&'static str], &'static [&'static str], &'static [Axes]);

/// What the two columns may be called, and what they may then hold. The first of those that puts
/// the most points on the map is taken.
const HEADERS: [Header; 4] = [
    (&["lon", "long", "lng", "longitude"], &["lat", "latitude"], &[Axes::Degrees]),
    (&["easting", "east"], &["northing", "north"], &[Axes::Projected]),
    (&["x"], &["y"], &[Axes::Cells, Axes::Projected, Axes::Degrees]),
    (&["col", "column"], &["row"], &[Axes::Cells]),
];

pub(super) fn parse(text: &str, map: &Map) -> Result<Vec<Row>> {
    let lines = Vec::from_iter(lines(text));
    let Some((index, columns, axes)) = find_header(text) else {
        return records(&lines)?.iter().map(|record| typed(record, map)).collect();
    };
    let records = records(&lines[index..])?;
    let (header, rows) = (&records[0], &records[1..]);
    let name = column(header, &NAMES).or((0..header.len()).find(|other| !columns.contains(other)));
    if let Some((opening, _)) = rows.iter().find_map(|row| row.get(name?)?.split_once('\n')) {
        refuse!("the quote before {} is not closed on its line", quoted(opening.as_bytes()));
    }
    let grouping = grouping_mark(rows, columns);
    let point = |row: &StringRecord| coordinates(row, columns, grouping);
    for remark in text.split(['\r', '\n']).filter(|line| is_remark(line)) {
        let row = self::records(&[lines[index], remark]).ok().and_then(|mut both| both.pop());
        if let Some(row) = row.filter(|row| point(row).is_ok()) {
            let advice = "delete it if it is a remark, or put its name in quotes";
            refuse!("the row {} begins with #: {advice}", shown(&row));
        }
    }
    let points = rows.iter().map(point).collect::<Result<Vec<_>>>()?;
    let mut readings = axes.iter().map(|axes| axes.cells(&points, map));
    let first = readings.next().expect("each header has a reading");
    let on_map = |cells: &Result<Vec<Option<Cell>>>| cells.iter().flatten().flatten().count();
    let cells = readings
        .fold(first, |best, next| if on_map(&next) > on_map(&best) { next } else { best })?;
    Ok(rows.iter().map(|row| Some(row.get(name?)?.to_owned())).zip(cells).collect())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n']).filter(|line| !line.trim().is_empty() && !is_remark(line))
}

fn is_remark(line: &str) -> bool {
    line.starts_with("# ") || line.starts_with("```")
}

/// Its place among the lines, the columns of the coordinates, and what those may hold. A title or two
/// may stand above it.
fn find_header(text: &str) -> Option<(usize, [usize; 2], &'static [Axes])> {
    lines(text).take(10).enumerate().find_map(|(index, line)| {
        let header = records(&[line]).ok()?.pop()?;
        HEADERS.iter().find_map(|&(x, y, axes)| {
            Some((index, [column(&header, x)?, column(&header, y)?], axes))
        })
    })
}

#[cfg(feature = "gui")]
pub(super) fn has_header(text: &str) -> bool {
    find_header(text).is_some()
}

/// The first line shows what parts the fields.
fn records(lines: &[&str]) -> Result<Vec<StringRecord>> {
    let first = lines.first().copied().unwrap_or_default();
    let separator = b"\t;|,".iter().copied().find(|&mark| first.contains(char::from(mark)));
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(separator.unwrap_or(b' '));
    let (mut text, mut records) = (lines.join("\n"), Vec::new());
    // A quote counts only at the very start of its field.
    if let Some(mark) = separator.map(char::from).filter(|it| first.contains(&format!("{it} "))) {
        text = text.replace(&format!("{mark} \""), &format!("{mark}\""));
    }
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(Fault::new)?;
        let fields = record.iter().filter(|field| separator.is_some() || !field.is_empty());
        records
            .extend(Some(StringRecord::from_iter(fields)).filter(|it| !it.as_slice().is_empty()));
    }
    let last_field = records.last().and_then(|record| record.iter().next_back());
    if let Some((opening, _)) = last_field.and_then(|field| field.split_once('\n'))
        && !text.trim_end().ends_with('"')
    {
        refuse!("the quote before {} is never closed", quoted(opening.as_bytes()));
    }
    Ok(records)
}

/// The place of the first of some names that a header has, perhaps with a unit in brackets.
fn column(header: &StringRecord, names: &[&str]) -> Option<usize> {
    let find = |as_read: fn(&str) -> &str| {
        let place = |name| header.iter().position(|own| as_read(own).eq_ignore_ascii_case(name));
        names.iter().copied().find_map(place)
    };
    find(|own| own).or_else(|| find(|own| own.split(['(', '[']).next().unwrap_or(own).trim()))
}

/// A mark that comes twice in one coordinate groups the thousands of them all.
fn grouping_mark(rows: &[StringRecord], columns: [usize; 2]) -> Option<char> {
    let fields = || rows.iter().flat_map(|row| columns.map(|column| row.get(column))).flatten();
    let repeats = |field: &str, mark| field.matches(mark).count() > 1 && number(field).is_some();
    ['.', ','].into_iter().find(|&mark| fields().any(|field| repeats(field, mark)))
}

fn coordinates(
    row: &StringRecord,
    columns: [usize; 2],
    grouping: Option<char>,
) -> Result<[f64; 2]> {
    let fields = columns.map(|column| row.get(column).unwrap_or_default());
    let amount = |field: &str| {
        number(&field.replace(|mark| Some(mark) == grouping, "")).or_else(|| parse_degrees(field))
    };
    match fields.map(amount) {
        [Some(x), Some(y)] => Ok([x, y]),
        _ if let Some((north, east)) = parse_hemispheres(&fields.join(" ")) => Ok([east, north]),
        _ => refuse!("the row {} lacks a number for one of its coordinates", shown(row)),
    }
}

/// A point or a comma groups thousands if it comes twice or before the other, and is otherwise decimal.
fn number(field: &str) -> Option<f64> {
    let last_mark = field.rfind(['.', ',']);
    let groups = |c: char| c.is_whitespace() || ".,".contains(c) && field.find(c) != last_mark;
    field
        .replace(groups, "")
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
}

fn shown(row: &StringRecord) -> String {
    quoted(Vec::from_iter(row).join(", ").as_bytes())
}

/// A cell as it is typed in the commands, perhaps with a name before it or after it.
fn typed(row: &StringRecord, map: &Map) -> Result<Row> {
    let fields = Vec::from_iter(row);
    let (name, place) = match fields[..] {
        [name, place] | [place, name]
            if number(name).is_none()
                && let Ok(cell) = parse_cell(place, map) =>
        {
            return Ok((Some(name.into()), Some(cell)));
        }
        [_] | [_, _] => (None, &fields[..]),
        [ref name @ .., x, y]
            if name.iter().any(|it| number(it).is_none()) && [x, y].map(is_amount) == [true; 2] =>
        {
            (Some(name.join(" ")), &fields[name.len()..])
        }
        [_, _, ref name @ ..] if number(name[0]).is_none() => (Some(name.join(" ")), &fields[..2]),
        _ => refuse!(
            "the row {} is ambiguous: add a header, such as name,latitude,longitude",
            shown(row)
        ),
    };
    let place = Vec::from_iter(place.iter().map(|field| field.replace(',', "."))).join(" ");
    let cell = parse_cell(&place, map)
        .map_err(|error| Fault::new(error).within(format_args!("the row {}", shown(row))))?;
    Ok((name, Some(cell)))
}

fn is_amount(field: &str) -> bool {
    field.starts_with(|c: char| c.is_ascii_digit() || "-−+".contains(c))
}

impl Axes {
    fn cells(self, points: &[[f64; 2]], map: &Map) -> Result<Vec<Option<Cell>>> {
        let (size, points) = (map.size(), points.iter().copied());
        Ok(match (self, &map.georeference) {
            (Self::Cells, _) => {
                let is_whole = |point: [f64; 2]| point.map(f64::fract) == [0.0; 2];
                points.map(|point| size.cell_holding(point).filter(|_| is_whole(point))).collect()
            }
            (Self::Projected, Some(place)) => {
                points.map(|[x, y]| place.cell_at(x, y, size)).collect()
            }
            _ => {
                let projection = Projection::new(map).map_err(Fault::new)?;
                points
                    .map(|[longitude, latitude]| projection.cell_at(LatLon { latitude, longitude }))
                    .collect()
            }
        })
    }
}
