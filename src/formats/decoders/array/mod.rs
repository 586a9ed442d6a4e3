//! Arrays pasted from code, which become the plain rows that the other decoders read.

mod tokens;

use self::tokens::{Token, Tokens};
use crate::formats::error::{Result, refuse};
use crate::formats::numbers::parse_number;
use crate::formats::source::Source;

/// Whether the text's first value is inside brackets, and what comes before them could be code.
pub fn is_array(head: &[u8]) -> bool {
    let mut depth = 0;
    let first_value =
        (Tokens { rest: after_assignment(head) }).take(200).find(|token| match token {
            Token::Open => {
                depth += 1;
                false
            }
            Token::Close => true,
            Token::Break => false,
            Token::Word(word) => number(word).is_some(),
            Token::Quoted(_) => true,
        });
    depth > 0 && matches!(first_value, Some(Token::Word(_) | Token::Quoted(_)))
}

/// What follows the `=` of a declaration, whose type may have brackets and numbers of its own.
fn after_assignment(text: &[u8]) -> &[u8] {
    let opening = &text[..text.len().min(1024)];
    let begins_array = |&at: &usize| {
        let mut tokens = (Tokens { rest: &text[at + 1..] }).filter(|&token| token != Token::Break);
        let is_name = |token: &Token| matches!(token, Token::Word(word) if number(word).is_none());
        tokens.find(|token| !is_name(token)) == Some(Token::Open)
    };
    // A later `=` is in the code after the array.
    let is_before_values = |&at: &usize| {
        let line = opening[..at].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let earlier = Tokens { rest: &opening[..at - line.len()] };
        line.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
            && earlier.into_iter().all(|token| token != Token::Open)
    };
    let is_outside_brackets = |&at: &usize| {
        let count = |wanted| (Tokens { rest: &opening[..at] }).filter(|&it| it == wanted).count();
        count(Token::Open) == count(Token::Close)
    };
    let mut signs = memchr::memchr_iter(b'=', opening).take(8);
    let sign = signs.find(|at| is_before_values(at) && is_outside_brackets(at) && begins_array(at));
    sign.map_or(text, |at| &text[at + 1..])
}

/// A literal as a table would spell it.
fn number(word: &[u8]) -> Option<&[u8]> {
    match word {
        b"None" | b"nil" | b"np.nan" => Some(b"nan"),
        b"np.inf" | b"math.inf" => Some(b"inf"),
        [b'0'..=b'9'] => Some(word),
        _ if parse_number(word).is_some() => Some(word),
        [digits @ .., b'f' | b'F'] if parse_number(digits).is_some() => Some(digits),
        _ => None,
    }
}

/// Stands for a line's end inside brackets, which ends a row only if there are no other brackets.
const SOFT_BREAK: u8 = b'\r';

/// Each innermost pair of brackets is a row, and so is each string of several characters.
pub fn unwrap(mut source: Source, notes: &mut Vec<String>) -> Result<Source> {
    let text = source.rest()?;
    let mut tokens = Tokens { rest: after_assignment(&text) };
    let line_at =
        |rest: &[u8]| memchr::memchr_iter(b'\n', &text[..text.len() - rest.len()]).count();
    let mut rows = Vec::with_capacity(text.len());
    let (mut depth, mut row_count, mut row_depth) = (0_usize, 0, None);
    let mut is_in_row = false;
    while let Some(token) = tokens.next() {
        let (cell, is_whole_row) = match token {
            Token::Open => {
                depth += 1;
                continue;
            }
            Token::Close => {
                if std::mem::take(&mut is_in_row) {
                    rows.push(b'\n');
                    row_count += 1;
                }
                depth = depth.saturating_sub(1);
                match row_depth {
                    Some(2..) if depth == 0 => break,
                    _ => continue,
                }
            }
            Token::Break => {
                rows.extend(is_in_row.then_some(SOFT_BREAK));
                continue;
            }
            Token::Word(word) => match number(word) {
                Some(number) => (number, false),
                None if row_depth == Some(depth) && (is_in_row || word.len() == 1) => (word, false),
                None => continue,
            },
            Token::Quoted(text) => {
                let is_number = depth > 1 && parse_number(text).is_some();
                (text, !is_number && String::from_utf8_lossy(text).chars().count() > 1)
            }
        };
        if row_depth.is_none() {
            // Messages about a row then name the line that it is on.
            rows.resize(line_at(tokens.rest), b'\n');
        }
        match *row_depth.get_or_insert(depth) {
            usual if usual == depth => {}
            // An argument after the array, such as its type.
            usual if depth < usual && depth > 0 && matches!(token, Token::Quoted(_)) => continue,
            _ => refuse!("line {}: the array is not a list of rows", line_at(tokens.rest) + 1),
        }
        if is_whole_row {
            rows.extend([b"\"", cell, b"\"\n"].concat());
        } else {
            let is_after_value = is_in_row && rows.last() != Some(&SOFT_BREAK);
            rows.extend(is_after_value.then_some(b','));
            rows.extend(cell);
            is_in_row = true;
        }
    }
    if depth > 0 {
        refuse!("the array is cut short: a bracket is not closed");
    }
    let last_line = line_at(tokens.rest) + 1;
    if tokens.any(|token| token != Token::Break) {
        notes
            .push(format!("the text after its array, which ends on line {last_line}, is not used"));
    }
    Ok(source.rewritten(if row_count > 1 { join_soft_breaks(&rows) } else { rows }))
}

fn join_soft_breaks(rows: &[u8]) -> Vec<u8> {
    let mut joined = Vec::with_capacity(rows.len());
    for part in rows.split(|&byte| byte == SOFT_BREAK).filter(|part| !part.is_empty()) {
        let continues_row = !joined.is_empty() && part[0] != b'\n';
        joined.extend(continues_row.then_some(b','));
        joined.extend(part);
    }
    joined
}
