//! What parts a table's numbers, besides white space.

use crate::formats::error::{Result, refuse};
use crate::formats::source::{BLOCK, Line, words};

/// A comment, a Markdown fence, or the line in which Excel names its separator. A spreadsheet's
/// `#N/A` is not a comment: skipping it would lose a row.
pub(super) fn is_remark(line: &[u8]) -> bool {
    matches!(line, [b'#'] | [b'#', b' ' | b'\t' | b'#', ..])
        || line.starts_with(b"sep=")
        || line.starts_with(b"```")
}

/// The lines of numbers in a file's first block, less the last word, which may be cut short.
pub(super) fn first_lines(head: &[u8]) -> impl Iterator<Item = &[u8]> {
    let end = head.iter().rposition(|&byte| byte <= b' ' || byte == b';');
    let whole = if head.len() < BLOCK / 2 { head } else { &head[..end.unwrap_or(head.len())] };
    whole.split(|byte| b"\r\n".contains(byte)).filter(|line| !is_remark(line))
}

/// A comma, unless the first lines show that commas are decimal.
pub(super) fn choose(head: &[u8]) -> Result<u8> {
    if memchr::memchr2(b',', b';', head).is_none() {
        return Ok(b',');
    }
    let lines = || first_lines(head);
    if lines().any(|line| line.contains(&b';')) {
        return Ok(b';');
    }
    if !lines().any(has_commas_inside_numbers) {
        return Ok(b',');
    }
    let three_digits = |text: &[u8]| text.iter().take_while(|b| b.is_ascii_digit()).count() == 3;
    if lines().flat_map(|line| line.split(|&byte| byte == b',').skip(1)).all(three_digits) {
        refuse!(
            "its commas could mark thousands or decimals: \
             remove them, or part the numbers with semicolons if they are decimal"
        );
    }
    Ok(b';')
}

/// As in `1,5  2,5`: white space alone parts some numbers, and no comma stands beside a space.
fn has_commas_inside_numbers(line: &[u8]) -> bool {
    let words = || words(line);
    words().nth(1).is_some()
        && line.contains(&b',')
        && words().all(|word| {
            !word.starts_with(b",")
                && !word.ends_with(b",")
                && word.iter().filter(|&&byte| byte == b',').count() <= 1
        })
}

/// Skipping an empty value between two others would shift the rest of its row. Spreadsheets pad
/// the ends of short rows, which does no harm.
pub(super) fn refuse_empty_values(line: Line, separator: u8) -> Result<()> {
    // With no early exit, the compiler looks in vectors.
    let pairs = line.text.iter().zip(line.text.iter().skip(1));
    let is_suspect =
        |(&byte, &next): (&u8, &u8)| (byte == separator) & ((next == separator) | (next <= b' '));
    if memchr::memchr(separator, line.text).is_none()
        || !pairs.fold(false, |any, pair| any | is_suspect(pair))
    {
        return Ok(());
    }
    let is_empty = |field: &&[u8]| field.trim_ascii().is_empty();
    let fields = line.text.split(|&byte| byte == separator).enumerate();
    let mut after_first_value = fields.skip_while(|(_, field)| is_empty(field));
    match after_first_value.find(|(_, field)| is_empty(field)) {
        Some((index, _)) if after_first_value.any(|(_, field)| !is_empty(&field)) => {
            Err(line.fault(format_args!("value {} is empty", index + 1)))
        }
        _ => Ok(()),
    }
}
