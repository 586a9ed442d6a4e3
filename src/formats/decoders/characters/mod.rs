//! Maps drawn as rows of characters, and rows of digits with nothing between them.

mod recognise;

pub use recognise::are_rows;

use self::recognise::{are_spaced, is_either_way, two_counts};
use crate::formats::Format;
use crate::formats::error::{Result, refuse};
use crate::formats::marks::Directives;
use crate::formats::raster::{Dataset, Description, ValueKind, Values};
use crate::formats::source::Source;
use crate::map::Size;
use crate::memory;

/// Each row takes memory of its own while it is tidied.
const MOST_ROWS: usize = 1_000_000;

pub fn decode(mut source: Source) -> Result<Dataset> {
    let bytes = source.rest()?;
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let last_allowed_end = memchr::memchr_iter(ending, &bytes).nth(MOST_ROWS - 1);
    if last_allowed_end.is_some_and(|end| end + 1 < bytes.len()) {
        refuse!("it has more lines than the limit of 1,000,000 for rows of characters");
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut directives = Directives::default();
    let mut lines: Vec<&str> = text.split(char::from(ending)).collect();
    lines.retain(|line| !directives.read(line.trim_end().as_bytes()));
    let at = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
    // On two lines, the size could be rows of digits, unless a drawing follows.
    let is_drawing = |line: &str| {
        ![0, lines[at].trim().len()].contains(&line.trim().len())
            && !line.contains(|it: char| it.is_ascii_digit())
    };
    let has_drawing = lines.get(at + 2).is_some_and(|line| is_drawing(line));
    let header = [1, 2]
        .into_iter()
        .take(1 + usize::from(has_drawing))
        .find_map(|count| Some((count, two_counts(&lines.get(at..at + count)?.join(" "))?)));
    let first = header.map_or(0, |(count, _)| at + count);

    let rows = tidy(&lines[first..]);
    let step = if are_spaced(&rows) { 2 } else { 1 };
    let width = rows.iter().map(|row| row.chars().count().div_ceil(step)).max().unwrap_or(0);
    if rows.is_empty() {
        refuse!("the file holds no cells");
    }
    let size = Size::new(width as u64, rows.len() as u64)?;
    if let Some((_, [a, b])) = header
        && !is_either_way([a, b], [size.width().into(), size.height().into()])
    {
        refuse!("line {}: it gives the size as {a} and {b}, but the rows make {size}", at + 1);
    }
    if let Some(at) = rows.iter().position(|row| row.len() != rows[0].len())
        && rows.iter().all(|row| row.bytes().all(|byte| byte.is_ascii_digit()))
    {
        refuse!("row {}: expected {} digits, found {}", at + 1, rows[0].len(), rows[at].len());
    }
    if size.area() > 100 * bytes.len() {
        refuse!("its lines are too uneven to be the rows of a map");
    }
    memory::check(size, memory::TO_LOAD)?;
    let mut description = Description::new(Format::Characters, ValueKind::Character);
    directives.apply(&mut description, size)?;
    Ok(Dataset::decoded(values(&rows, step, size)?, description))
}

/// The rows without what an editor, a chat or a program's source puts around them.
fn tidy<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_fence = |line: &str| {
        let mut fences = ["```", "\"\"\"", "'''"].into_iter();
        fences.any(|fence| line.starts_with(fence) || line.trim_end_matches('\\').ends_with(fence))
    };
    let mut rows: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    rows.retain(|row| !is_fence(row));
    let unquoted = |row: &&'a str| {
        let row = row.trim_start().trim_end_matches(',');
        ['"', '\''].into_iter().find_map(|quote| row.strip_prefix(quote)?.strip_suffix(quote))
    };
    let filled = || rows.iter().filter(|row| !row.is_empty());
    if let Some(unquoted) = filled().map(unquoted).collect() {
        return unquoted;
    }
    let indent = filled().map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| *row = row.get(indent..).unwrap_or_default());

    // A blank line is a row only among rows whose floor is blank, and which are not double-spaced.
    let is_double_spaced = rows.array_windows().all(|[a, b]| a.is_empty() || b.is_empty());
    if is_double_spaced || rows.iter().all(|row| !row.contains(' ')) {
        rows.retain(|row| !row.is_empty());
    }
    let first = rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
    let end = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    rows[first..end].to_vec()
}

/// Short rows end in spaces. Characters beyond ASCII take the upper half of the palette.
fn values(rows: &[&str], step: usize, size: Size) -> Result<Values> {
    let mut others = Vec::<char>::new();
    let mut indices = vec![b' '; size.area()];
    for (row, cells) in rows.iter().zip(indices.chunks_exact_mut(size.width() as usize)) {
        if step == 1 && row.is_ascii() {
            cells[..row.len()].copy_from_slice(row.as_bytes());
            continue;
        }
        for (character, cell) in row.chars().step_by(step).zip(cells) {
            *cell = match others.iter().position(|&other| other == character) {
                Some(index) => 128 + index as u8,
                // Web pages and word processors keep spaces by making them non-breaking.
                None if character == '\u{a0}' => b' ',
                None if character.is_ascii() => character as u8,
                None if others.len() == 128 => {
                    refuse!("it has too many different characters for a map")
                }
                None => {
                    others.push(character);
                    127 + others.len() as u8
                }
            };
        }
    }
    Ok(Values::indexed(size, indices, |index| match index.checked_sub(128) {
        None => index.into(),
        Some(other) => others.get(usize::from(other)).map_or(f32::NAN, |&it| it as u32 as f32),
    }))
}
