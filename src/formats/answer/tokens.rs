//! The words, numbers and cells of one line of an answer.

use crate::formats::error::quoted;
use crate::map::Cell;
use crate::map::typed::parse_cell;
use crate::scenario::Scene;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A cell by its name, such as `B3`, or `S` for the start.
    Named(Cell),
    Number(f64),
    /// Such as `x=3` or `"f": 5.4`.
    Value(&'a str, f64),
    Word(&'a str),
}

/// Punctuation only separates, and the numbers of a list's items (`3.`, `3)`, `3:`) are left out.
pub(super) fn tokens<'a>(line: &'a str, scene: &Scene) -> Result<Vec<Token<'a>>, String> {
    let mut scanner = Scanner { rest: line, depth: 0, previous: ' ' };
    let mut tokens = Vec::new();
    while scanner.skip_punctuation() {
        if let Some(number) = scanner.number() {
            if let Some(cell) = scanner.column_after(number, scene) {
                tokens.push(Token::Named(cell));
                continue;
            }
            let ends_label = scanner.rest.starts_with(':')
                || scanner.depth == 0 && scanner.rest.starts_with(')')
                || scanner.rest.starts_with('.') && scanner.is_followed_by_more();
            tokens.extend((!ends_label).then_some(Token::Number(number)));
        } else {
            tokens.extend(scanner.word(scene)?);
        }
    }
    Ok(tokens)
}

/// A column or a row, which programs may write as `3.0`.
pub(super) fn coordinate(value: f64) -> Result<u32, String> {
    match value {
        _ if value.fract() != 0.0 => Err(format!("{value} is not a whole column or row")),
        0.0..=1e9 => Ok(value as u32),
        _ => Err(format!("{value} is off the map, whose columns and rows count from 0")),
    }
}

struct Scanner<'a> {
    rest: &'a str,
    /// How many round brackets are open.
    depth: usize,
    previous: char,
}

impl<'a> Scanner<'a> {
    /// False at the end of the line, or at a comment.
    fn skip_punctuation(&mut self) -> bool {
        while let Some(next) = self.rest.chars().next() {
            // Straight after a cell, a dash joins it to the next.
            let is_sign = matches!(next, '-' | '−')
                && (self.previous.is_whitespace() || "([{,;=:\"".contains(self.previous))
                && self.rest[next.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
            match next {
                _ if next.is_alphanumeric() || is_sign => return true,
                '#' if !self.rest[1..].starts_with(|c: char| c.is_ascii_uppercase()) => {
                    return false;
                }
                '/' if self.rest.starts_with("//") => return false,
                '(' => self.depth += 1,
                ')' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.take(next.len_utf8());
        }
        false
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.previous = taken.chars().next_back().unwrap_or(self.previous);
        self.rest = rest;
        taken
    }

    fn is_followed_by_more(&self) -> bool {
        let next = self.rest[1..].trim_start().chars().next();
        next.is_some_and(|next| next.is_alphanumeric() || "([".contains(next))
    }

    fn number(&mut self) -> Option<f64> {
        let digits = self.rest.strip_prefix(['-', '−']).unwrap_or(self.rest);
        let sign = self.rest.len() - digits.len();
        if !digits.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let (size, length) = fast_float2::parse_partial::<f64, _>(digits).ok()?;
        // The stop in `3. B2` is no part of the number.
        self.take(sign + digits[..length].trim_suffix('.').len());
        Some(if sign > 0 { -size } else { size })
    }

    /// The cell of a name that has its row first, as `3B` does.
    fn column_after(&mut self, row: f64, scene: &Scene) -> Option<Cell> {
        let length = self.rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(self.rest.len());
        let letter = Some(&self.rest[..length]).filter(|word| word.len() == 1)?;
        let cell = parse_cell(&format!("{letter}{row}"), &scene.map).ok()?;
        scene.map.size().contains(cell).then(|| self.take(1)).map(|_| cell)
    }

    /// The cell that comes next, as `B3` or in brackets, and the text after it.
    fn cell_ahead(&self, scene: &Scene) -> Option<(Cell, &'a str)> {
        let ahead = self.rest.trim_start_matches([' ', ':', '=']);
        let (name, rest) = match ahead.strip_prefix('(') {
            Some(inside) => inside.split_once(')')?,
            None => {
                ahead.split_at(ahead.find(|c: char| !c.is_alphanumeric()).unwrap_or(ahead.len()))
            }
        };
        Some((parse_cell(name, &scene.map).ok()?, rest))
    }

    /// `None` for what is no part of the list: a question's label such as `Q1:`, or a cell's parent.
    fn word(&mut self, scene: &Scene) -> Result<Option<Token<'a>>, String> {
        let whole = self.rest;
        let length = whole.find(|c: char| !c.is_alphanumeric() && c != '_');
        let word = self.take(length.unwrap_or(whole.len()));
        if word.eq_ignore_ascii_case("parent") {
            self.rest = self.cell_ahead(scene).map_or(self.rest, |(_, rest)| rest);
            return Ok(None);
        }
        let mut letters = word.chars();
        let Some(letter) = letters.next().filter(char::is_ascii_alphabetic) else {
            return Ok(Some(Token::Word(word)));
        };
        let row = letters.as_str();
        if !row.is_empty() && row.bytes().all(|byte| byte.is_ascii_digit()) {
            let cell = parse_cell(word, &scene.map);
            let is_label = self.rest.starts_with(':')
                && !cell.as_ref().is_ok_and(|&cell| scene.map.size().contains(cell));
            let refusal = |error| format!("{}: {error}", quoted(word.as_bytes()));
            return if is_label {
                Ok(None)
            } else {
                Ok(Some(Token::Named(cell.map_err(refusal)?)))
            };
        }
        let after_sign = self.rest.trim_start_matches(['"', '\'', ' ']).strip_prefix(['=', ':']);
        if let Some(rest) = after_sign.filter(|_| super::text::is_value_name(word)) {
            let mut value = Self { rest: rest.trim_start(), ..*self };
            if let Some(number) = value.number() {
                *self = value;
                return Ok(Some(Token::Value(word, number)));
            }
        }
        if row.is_empty() && after_sign.is_none() {
            // As in `B 3` and `b,3`.
            let mut row =
                Self { rest: self.rest.trim_start_matches([' ', ',', ';', '\t', '"']), ..*self };
            let cell =
                row.number().and_then(|row| parse_cell(&format!("{letter}{row}"), &scene.map).ok());
            let end = match letter.to_ascii_uppercase() {
                'S' => scene.start,
                'G' => scene.goal,
                _ => None,
            };
            if let Some(cell) =
                cell.filter(|&cell| end.is_none() || scene.map.size().contains(cell))
            {
                *self = row;
                return Ok(Some(Token::Named(cell)));
            } else if let Some(end) = end {
                // As in `S (B3)`, which names it twice.
                let is_explained = self.rest.trim_start().starts_with('(');
                if let Some((_, rest)) =
                    self.cell_ahead(scene).filter(|it| is_explained && it.0 == end)
                {
                    self.rest = rest;
                }
                return Ok(Some(Token::Named(end)));
            }
        }
        Ok(Some(Token::Word(word)))
    }
}
