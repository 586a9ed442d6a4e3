//! Cells in the columns that a header names: `x` and `y`, `row` and `col`, or `cell`.

use super::text::{COLUMN, ROW, cells_in_field, is_one_of};
use super::tokens::coordinate;
use super::{Answer, Line, on_line};
use crate::formats::error::{Result, quoted};
use crate::map::Cell;
use crate::scenario::Scene;

const CELL: [&str; 6] = ["cell", "node", "expanded", "cell expanded", "expanded cell", "square"];

struct Header {
    /// `None` for white space.
    separator: Option<char>,
    names: Vec<String>,
    cell: CellFields,
}

#[derive(Clone, Copy)]
enum CellFields {
    One(usize),
    Two { column: usize, row: usize },
}

/// `None` unless a header comes before any cell.
pub(super) fn read(lines: &[Line], scene: &Scene) -> Result<Option<Answer>> {
    let has_no_cells = |line: &&Line| !has_cells(line.text, scene);
    let mut opening = lines.iter().take(20).take_while(has_no_cells).enumerate();
    let Some((index, header)) = opening.find_map(|(at, line)| Some((at, Header::of(line.text)?)))
    else {
        return Ok(None);
    };
    let skipped_lines = lines[..index].iter().map(|line| line.number).collect();
    let mut answer = Answer { skipped_lines, ..Answer::default() };
    for line in &lines[index + 1..] {
        let cells =
            header.cells_in(line.text, scene).map_err(|cause| on_line(line.number, cause))?;
        cells.into_iter().for_each(|cell| answer.push(cell, line.number));
    }
    Ok(Some(answer))
}

fn has_cells(line: &str, scene: &Scene) -> bool {
    // In a line of words alone, g is a column's name and not the goal.
    let has_g = line.split(|c: char| !c.is_alphanumeric()).any(|word| word == "g");
    let names_column_g = has_g && !line.contains(|c: char| c.is_ascii_digit());
    !names_column_g && cells_in_field(line, scene).is_ok_and(|cells| !cells.is_empty())
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        let line = line.trim_matches(|c: char| "#()[] ".contains(c));
        let separator = ['\t', ';', '|', ','].into_iter().find(|&mark| line.contains(mark));
        let names = Vec::from_iter(fields(line, separator).into_iter().map(str::to_lowercase));
        let find = |wanted: &[&str]| names.iter().position(|name| is_one_of(wanted, name));
        let cell = match (find(&COLUMN), find(&ROW)) {
            _ if line.contains([':', '=']) => return None,
            (Some(column), Some(row)) => CellFields::Two { column, row },
            _ => CellFields::One(find(&CELL).filter(|_| names.len() > 1)?),
        };
        let has_numbers = names.iter().any(|name| name.parse::<u32>().is_ok());
        (!has_numbers).then_some(Self { separator, names, cell })
    }

    fn cells_in(&self, line: &str, scene: &Scene) -> Result<Vec<Cell>, String> {
        let mut fields = fields(line, self.separator);
        // Under `row,col`, pairs may be written in any way, and many to a line.
        if let (CellFields::Two { row, .. }, 2) = (self.cell, self.names.len())
            && let Ok(cells) = cells_in_field(line, scene)
            && !line.contains(char::is_alphabetic)
        {
            let oriented = |cell: Cell| if row == 0 { Cell::new(cell.y, cell.x) } else { cell };
            return Ok(cells.into_iter().map(oriented).collect());
        }
        // A table of steps also lists those that return from a dead end.
        if line.starts_with("# ") || fields.contains(&"back up") {
            return Ok(Vec::new());
        }
        // A worksheet's spare rows have only their numbers.
        if let (CellFields::One(1..), [step, rest @ ..]) = (self.cell, &fields[..])
            && step.parse::<u32>().is_ok()
            && rest.iter().all(|field| field.is_empty())
        {
            return Ok(Vec::new());
        }
        // R and pandas number the rows, and leave that column without a name.
        if fields.len() == self.names.len() + 1 && self.separator.is_none() {
            fields.remove(0);
        }
        let field = |index: usize| match fields.get(index) {
            Some(field) if !field.is_empty() => Ok(*field),
            _ => Err(format!("there is no value under {}", quoted(self.names[index].as_bytes()))),
        };
        let number = |text: &str| match text.replace(',', ".").parse() {
            Ok(value) => coordinate(value),
            Err(_) => Err(format!("{} is not a number", quoted(text.as_bytes()))),
        };
        match self.cell {
            CellFields::One(index) => cells_in_field(field(index)?, scene),
            CellFields::Two { column, row } => match (field(column)?, field(row)?) {
                (letter, row) if letter.len() == 1 && letter.contains(char::is_alphabetic) => {
                    cells_in_field(&format!("{letter}{row}"), scene)
                }
                (x, y) => Ok(vec![Cell::new(number(x)?, number(y)?)]),
            },
        }
    }
}

/// A separator in quotes or in brackets is text.
fn fields(line: &str, separator: Option<char>) -> Vec<&str> {
    let (mut is_quoted, mut is_bracketed) = (false, false);
    let parts = line.split(|next: char| {
        is_quoted ^= next == '"';
        is_bracketed = "([".contains(next) || is_bracketed && !")]".contains(next);
        !is_quoted && !is_bracketed && separator.map_or(next.is_whitespace(), |mark| next == mark)
    });
    let parts =
        parts.map(|part| part.trim_matches(|c: char| c.is_whitespace() || "\"'".contains(c)));
    parts.filter(|part| separator.is_some() || !part.is_empty()).collect()
}
