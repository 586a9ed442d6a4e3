//! A student's answer: a list of cells, in any of the ways that people and programs write one.

mod structured;
mod table;
mod text;
mod tokens;

use std::path::Path;

use super::FileError;
use super::error::{Fault, Result, refuse};
use super::source::Source;
use crate::Progress;
use crate::map::Cell;
use crate::scenario::Scene;

/// The cells of an answer, in order. They may be off the map, which is for marking to say.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Answer {
    /// None at all where the answer is “no path”.
    pub cells: Vec<Cell>,
    /// The line that each is on, from 1.
    pub lines: Vec<usize>,
    /// The lines that were taken for a heading or a closing remark.
    pub skipped_lines: Vec<usize>,
}

/// Which list to take from a file that can hold both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnswerKind {
    Path,
    Expansions,
}

impl Answer {
    /// Reads cells of a scene's map.
    pub fn read(path: &Path, kind: AnswerKind, scene: &Scene) -> Result<Self, FileError> {
        let source = Source::open(path, &Progress::default()).and_then(Source::into_text);
        let bytes = source.and_then(|mut source| source.rest());
        let answer = bytes.and_then(|bytes| parse(&String::from_utf8_lossy(&bytes), kind, scene));
        answer.map_err(|fault| fault.in_file(path))
    }

    /// The same, for a list that is to be played, and so must be wholly on the map.
    pub fn read_trace(path: &Path, scene: &Scene) -> Result<Self, FileError> {
        let (answer, size) = (Self::read(path, AnswerKind::Expansions, scene)?, scene.map.size());
        match answer.cells.iter().zip(&answer.lines).find(|(cell, _)| !size.contains(**cell)) {
            Some((cell, &line)) => {
                Err(on_line(line, format_args!("{cell} is off the {size} map")).in_file(path))
            }
            None => Ok(answer),
        }
    }

    fn push(&mut self, cell: Cell, line: usize) {
        self.cells.push(cell);
        self.lines.push(line);
    }
}

/// A line that holds something, without its comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

fn on_line(number: usize, cause: impl std::fmt::Display) -> Fault {
    Fault::new(format_args!("line {number}: {cause}"))
}

/// East Asian keyboards type these in place of ASCII.
fn from_full_width(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        other => other,
    }
}

/// One file can have both lists, under labels such as `Order:` and `Path:`.
fn section(mut lines: Vec<Line>, kind: AnswerKind) -> Vec<Line> {
    let has_label = |line: &Line, labels: &[&str]| {
        let label = line.text.split_once([':', '=']).map(|(label, _)| label.trim());
        label.is_some_and(|label| text::is_one_of(labels, label))
    };
    let is_path = |line: &Line| has_label(line, &["path", "route"]);
    let is_order = |line: &Line| has_label(line, &["order", "expansions", "expanded"]);
    let Some(first) = lines.iter().position(is_path) else { return lines };
    let length = lines[first..].iter().position(is_order).unwrap_or(lines.len() - first);
    let path = Vec::from_iter(lines.drain(first..first + length));
    if kind == AnswerKind::Path || lines.is_empty() { path } else { lines }
}

fn parse(text: &str, kind: AnswerKind, scene: &Scene) -> Result<Answer> {
    if text.contains('\0') {
        refuse!("this is not text; save the answer as plain text or as CSV");
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text: String = text.chars().map(from_full_width).collect();
    if let Some(answer) = structured::read(&text, kind)? {
        return Ok(answer);
    }
    let lines = text.lines().zip(1..).map(|(text, number)| Line { number, text });
    let lines = Vec::from_iter(lines.filter(|line| line.text.contains(char::is_alphanumeric)));
    let lines = section(lines, kind);
    let is_no_path = |line: &Line| {
        let words = line.text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        kind == AnswerKind::Path && (words == "none" || words.ends_with("no path"))
    };
    let is_bracketed = text.trim_start().starts_with(['[', '{']);
    match table::read(&lines, scene)
        .transpose()
        .unwrap_or_else(|| text::read(&lines, is_bracketed, scene))
    {
        Ok(answer) if !answer.cells.is_empty() => Ok(answer),
        _ if lines.last().is_some_and(is_no_path) => Ok(Answer::default()),
        Ok(_) => refuse!("the file holds no cells; write them as B3 or as 1,2"),
        Err(fault) => Err(fault),
    }
}

#[cfg(test)]
mod tests;
