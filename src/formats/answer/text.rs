//! Cells in free text: as they are typed, or printed by a program.

use super::tokens::{Token, coordinate, tokens};
use super::{Answer, Line, on_line};
use crate::formats::error::{Result, quoted};
use crate::map::Cell;
use crate::map::typed::parse_cells;
use crate::scenario::Scene;

/// The beginnings of the words that may stand among cells. Any other could change their meaning,
/// as “pushed” would.
const HARMLESS: [&str; 35] = [
    "and", "answer", "array", "cell", "clos", "coord", "current", "exercise", "expan", "explor",
    "found", "goal", "int32", "int64", "is", "move", "my", "node", "np", "of", "order", "path",
    "point", "pop", "pos", "question", "route", "sett", "shortest", "start", "step", "the", "to",
    "vec", "visit",
];
pub(super) const COLUMN: [&str; 4] = ["x", "col", "column", "c"];
pub(super) const ROW: [&str; 3] = ["y", "row", "r"];
/// The values that may be given beside a cell, or on a line of their own.
const SCORES: [&str; 11] =
    ["f", "g", "h", "cost", "dist", "distance", "depth", "flow", "length", "priority", "id"];

pub(super) fn is_one_of(names: &[&str], word: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub(super) fn is_value_name(word: &str) -> bool {
    [&COLUMN[..], &ROW, &SCORES, &["step"]].iter().any(|names| is_one_of(names, word))
}

/// Lines of words may come before the first cell and, if they state a figure, after the last.
pub(super) fn read(lines: &[Line], is_bracketed: bool, scene: &Scene) -> Result<Answer> {
    let layout = Layout::of(lines, scene);
    let mut answer = Answer::default();
    // The fault to report if the lines that have been skipped turn out to be part of the list.
    let (mut in_heading, mut in_closing) = (None, None);
    let mut lines = lines.iter().peekable();
    while let Some(line) = lines.next() {
        let mut cells = cells_in(line.text, layout, scene);
        // Indented JSON and YAML give a cell's two numbers a line each.
        if cells.is_err()
            && (is_bracketed || line.text.contains(':'))
            && let Some(next) = lines.peek()
            && cells_in(next.text, layout, scene).is_err()
            && let Ok(joined) = cells_in(&format!("{} {}", line.text, next.text), layout, scene)
        {
            cells = Ok(joined);
            lines.next();
        }
        match cells {
            Ok(cells) if cells.is_empty() => {}
            Ok(cells) => {
                in_closing.take().map_or(Ok(()), Err)?;
                cells.into_iter().for_each(|cell| answer.push(cell, line.number));
            }
            Err(cause) => {
                let fault = on_line(line.number, cause);
                let has_words = line.text.as_bytes().array_windows().any(|letters: &[u8; 3]| {
                    letters.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
                });
                if has_words && answer.cells.is_empty() && !is_damaged_pair(line.text, scene) {
                    in_heading = Some(fault);
                } else if has_words && is_closing_remark(line.text) {
                    in_closing.get_or_insert(fault);
                } else {
                    return Err(fault);
                }
                answer.skipped_lines.push(line.number);
            }
        }
    }
    in_heading.filter(|_| answer.cells.is_empty()).map_or(Ok(answer), Err)
}

/// Such as `NaN,2`, which is no title although it has a word.
fn is_damaged_pair(text: &str, scene: &Scene) -> bool {
    let size = scene.map.size();
    let is_on_map = |field: &str| {
        field.trim().parse().is_ok_and(|it: u32| it < size.width().max(size.height()))
    };
    text.split_once([',', ';', '\t'])
        .is_some_and(|(first, second)| is_on_map(first) || is_on_map(second))
}

fn is_closing_remark(text: &str) -> bool {
    const TOPICS: [&str; 8] =
        ["cost", "total", "length", "moves", "steps", "time", "done", "found"];
    text.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(&TOPICS, word))
}

/// What the bare numbers of a line are.
#[derive(Clone, Copy)]
enum Layout {
    /// Columns and rows, by turns.
    Pairs,
    /// The step's number, and then a column and a row.
    Numbered,
    /// Scores beside the line's one named cell.
    Scores,
}

impl Layout {
    /// A table without a header is known by its rows being alike.
    fn of(lines: &[Line], scene: &Scene) -> Self {
        let rows = lines.iter().filter_map(|line| tokens(line.text, scene).ok());
        let is_word = |token: &Token| matches!(token, Token::Word(word) if !is_harmless(word));
        let rows =
            Vec::from_iter(rows.filter(|row| !row.is_empty() && !row.iter().any(is_word)).take(50));
        let all = |test: &dyn Fn(&[Token], f64) -> bool| {
            let mut numbered = rows.iter().zip(0..);
            rows.len() > 1 && numbered.all(|(row, index)| test(row, index.into()))
        };
        let names = |row: &[Token]| row.iter().filter(|it| matches!(it, Token::Named(_))).count();
        let counts_from = |first: f64| {
            all(&|row, index| {
                let numbers = row.iter().filter(|token| matches!(token, Token::Number(_)));
                let numbers = Vec::from_iter(numbers);
                numbers.len() == 3 && *numbers[0] == Token::Number(first + index)
            })
        };
        if all(&|row, _| names(row) == 1) {
            Self::Scores
        } else if counts_from(0.0) || counts_from(1.0) {
            Self::Numbered
        } else {
            Self::Pairs
        }
    }
}

fn is_harmless(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    HARMLESS.iter().any(|&it| word == it || it.len() > 2 && word.starts_with(it))
}

/// The cells of one field of a table.
pub(super) fn cells_in_field(text: &str, scene: &Scene) -> Result<Vec<Cell>, String> {
    cells_in(text, Layout::Pairs, scene)
}

fn cells_in(text: &str, layout: Layout, scene: &Scene) -> Result<Vec<Cell>, String> {
    let could_be_place = scene.map.georeference.is_some() && text.contains(['.', 'N', 'S']);
    if could_be_place && let Ok(places) = parse_cells(text, &scene.map) {
        return Ok(places);
    }
    let label = text.split_once(':').map(|(label, _)| label.trim_matches([' ', '\t', '"']));
    if let Some(end) = label.filter(|label| is_one_of(&["start", "goal"], label)) {
        return Err(format!("{} names an end, and is no part of the list", quoted(end.as_bytes())));
    }
    let mut tokens = tokens(text, scene)?;
    for token in &tokens {
        if let Token::Word(word) = token
            && !is_harmless(word)
        {
            return Err(format!("{} is not a cell such as B3 or 1,2", quoted(word.as_bytes())));
        }
    }
    tokens.retain(|token| !matches!(token, Token::Word(_)));
    let has_names = tokens.iter().any(|token| matches!(token, Token::Named(_)));
    let are_alike = |a: &Token, b: &Token| matches!((a, b), (Token::Number(_), Token::Number(_)));
    let (mut cells, mut column, mut row) = (Vec::new(), None, None);
    for run in tokens.chunk_by(are_alike) {
        match (run, layout) {
            (&[Token::Named(cell)], _) => cells.push(cell),
            (&[Token::Value(name, x)], _) if is_one_of(&COLUMN, name) => column = Some(x),
            (&[Token::Value(name, y)], _) if is_one_of(&ROW, name) => row = Some(y),
            ([Token::Value(..)], _) => {}
            // A step's number, or a score.
            ([_], _) | (_, Layout::Scores) if has_names => {}
            ([_, pair @ ..], Layout::Numbered) if pair.len() == 2 => cells.extend(pairs(pair)?),
            _ => cells.extend(pairs(run)?),
        }
        if let (Some(x), Some(y)) = (column, row) {
            cells.push(Cell::new(coordinate(x)?, coordinate(y)?));
            (column, row) = (None, None);
        }
    }
    match column.or(row) {
        Some(_) => Err("a cell has only one of its x and its y".into()),
        None => Ok(cells),
    }
}

fn pairs(numbers: &[Token]) -> Result<Vec<Cell>, String> {
    let cell = |pair: &[Token]| match *pair {
        [Token::Number(x), Token::Number(y)] => Ok(Cell::new(coordinate(x)?, coordinate(y)?)),
        _ => Err(match numbers.len() {
            1 => "one number is not a cell such as B3 or 1,2".into(),
            count => format!(
                "{count} numbers do not pair up as columns and rows; for a table, add a header such as step,x,y,g"
            ),
        }),
    };
    numbers.chunks(2).map(cell).collect()
}
