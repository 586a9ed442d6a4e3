//! Tells rows of characters from a table of numbers, by their first lines.

use crate::formats::decoders::table::size_in_name;
use crate::formats::marks::{Directives, is_end_letter, says_costs};
use crate::formats::numbers::{parse_count, parse_number};
use crate::formats::source::{Source, words};

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// Whether a text's cells are single characters, as they are not in a table of numbers.
pub fn are_rows(source: &Source) -> bool {
    const LINES_JUDGED: usize = 200;
    let text = String::from_utf8_lossy(source.head());
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let lines = lines.filter(|line| !Directives::default().read(line.as_bytes()));
    let mut lines: Vec<&str> = lines.take(LINES_JUDGED + 1).collect();
    let is_whole = source.is_short() && lines.len() <= LINES_JUDGED;
    if !is_whole && lines.len() > 1 {
        lines.pop();
    }
    if says_costs(source.head()) {
        return !lines.iter().any(|line| line.contains(SEPARATORS) || line.contains('.'));
    }
    // An X on the first line may name a column.
    let has_walls = || {
        lines.iter().any(|row| row.len() > 1 && row.contains(['#', '%', '@']))
            || lines.iter().skip(1).any(|row| row.contains('X'))
    };
    are_digit_rows(&lines, is_whole, source)
        || is_drawn_in_one_digit(&lines)
        || are_spaced(&lines) && has_walls()
        || !are_mostly_numbers(&lines)
}

/// Rows such as `01001` could also be a list with one number on each line.
fn are_digit_rows(lines: &[&str], is_whole: bool, source: &Source) -> bool {
    const LONGEST_NUMBER: usize = 8;
    let header = lines.first().and_then(|line| two_counts(line));
    let rows = &lines[usize::from(header.is_some())..];
    let Some(width) = rows.first().map(|row| row.len()) else { return false };
    let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'#' || is_end_letter(&[byte]);
    if !rows.iter().all(|row| row.bytes().all(is_cell)) {
        return false;
    }
    let sides = [width as u64, rows.len() as u64];
    let is_list = match (header, rows) {
        (Some(header), _) => !is_either_way(header, sides),
        (None, [first, second, rest @ ..])
            if let Some([a, b]) = two_counts(&format!("{first} {second}"))
                && a.checked_mul(b) == Some(rest.len() as u64)
                && !rest.is_empty() =>
        {
            true
        }
        _ => rows.len() == 1 || size_in_name(&source.path, rows.len() as u64).is_some(),
    };
    let are_even = rows.iter().all(|row| row.len() == width);
    width > LONGEST_NUMBER || width > 1 && is_whole && are_even && !is_list
}

/// As in `0000000` over `0  0  0`.
fn is_drawn_in_one_digit(lines: &[&str]) -> bool {
    let Some(&[digit @ b'0'..=b'9', ..]) = lines.first().map(|line| line.as_bytes()) else {
        return false;
    };
    let is_cell = |byte: u8| byte == digit || byte == b' ' || is_end_letter(&[byte]);
    lines.iter().all(|line| line.bytes().all(is_cell))
        && lines.iter().flat_map(|line| words(line.as_bytes())).any(|word| word.len() > 5)
}

fn are_mostly_numbers(lines: &[&str]) -> bool {
    const WORDS_JUDGED: usize = 20;
    let mut votes = Vec::new();
    for line in lines.iter().filter(|line| {
        !line.starts_with("# ") && !line.starts_with("sep=") && !line.starts_with("```")
    }) {
        let words =
            line.split(|it| SEPARATORS.contains(&it) || it == '"').filter(|it| !it.is_empty());
        let is_number = |word: &str| parse_number(word.as_bytes()).is_some();
        let are_numbers: Vec<bool> = words.take(WORDS_JUDGED).map(is_number).collect();
        votes.extend(is_half_true(&are_numbers));
    }
    is_half_true(&votes).unwrap_or_else(|| !lines.iter().any(|line| line.starts_with('#')))
}

fn is_half_true(answers: &[bool]) -> Option<bool> {
    (!answers.is_empty()).then(|| 2 * answers.iter().filter(|&&it| it).count() >= answers.len())
}

/// As in `# . . #` or `#,.,.,#`, where every other character only parts the cells.
pub fn are_spaced(rows: &[&str]) -> bool {
    let is_parted_by =
        |gap| rows.iter().all(|row| row.chars().skip(1).step_by(2).all(|it| it == gap));
    rows.iter().any(|row| row.chars().nth(2).is_some()) && SEPARATORS.into_iter().any(is_parted_by)
}

pub fn two_counts(line: &str) -> Option<[u64; 2]> {
    let counts: Option<Vec<u64>> = words(line.as_bytes()).take(3).map(parse_count).collect();
    counts?.try_into().ok()
}

pub fn is_either_way([a, b]: [u64; 2], sides: [u64; 2]) -> bool {
    sides == [a, b] || sides == [b, a]
}
