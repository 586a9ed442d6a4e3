//! Tells the mark that groups thousands from the decimal one, in a table that commas do not part.

use crate::formats::error::{Result, refuse};
use crate::formats::source::Line;

/// What the numbers so far have shown of the point and of the comma.
#[derive(Default)]
pub(super) struct Marks {
    point: Evidence,
    comma: Evidence,
    has_plain_numbers: bool,
    /// The mark that is taken to group thousands, once a number has had either.
    grouping: Option<u8>,
    ungrouped: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Evidence {
    is_decimal: bool,
    /// Some number, such as `1.400`, could be read either way.
    could_group: bool,
}

impl Marks {
    /// Begins with what the first lines show.
    pub fn new<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Result<Self> {
        let mut marks = Self::default();
        lines.for_each(|line| marks.observe(line));
        marks.decide()?;
        Ok(marks)
    }

    /// The line with no marks between thousands.
    pub fn remove_from<'a>(&'a mut self, line: Line<'a>) -> Result<Line<'a>> {
        if memchr::memchr2(b'.', b',', line.text).is_none() {
            return Ok(line);
        }
        self.observe(line.text);
        self.decide().map_err(|fault| line.fault(fault))?;
        let Some(mark) = self.grouping.filter(|mark| line.text.contains(mark)) else {
            return Ok(line);
        };
        self.ungrouped.clear();
        for word in words(line.text) {
            let is_grouped = is_grouped_by(mark, word);
            self.ungrouped.extend(word.iter().filter(|&&byte| !is_grouped || byte != mark));
            self.ungrouped.push(b' ');
        }
        Ok(Line { text: &self.ungrouped, ..line })
    }

    fn observe(&mut self, line: &[u8]) {
        for word in words(line) {
            let Some(&last) = word.iter().rfind(|byte| b".,".contains(byte)) else {
                self.has_plain_numbers = true;
                continue;
            };
            let [own, other] = match last {
                b'.' => [&mut self.point, &mut self.comma],
                _ => [&mut self.comma, &mut self.point],
            };
            match word.iter().filter(|&&byte| byte == last).count() {
                _ if !is_grouped_by(last, word) => own.is_decimal = true,
                1 => own.could_group = true,
                _ => other.is_decimal = true,
            }
        }
    }

    fn decide(&mut self) -> Result<()> {
        let (point, comma) = (self.point, self.comma);
        let is_in_doubt = point.could_group || comma.could_group;
        let grouping = match (point.is_decimal, comma.is_decimal) {
            (true, false) => Some(b','),
            (false, true) => Some(b'.'),
            _ if !is_in_doubt => return Ok(()),
            (false, false) if !point.could_group => Some(b'.'),
            // A program that writes three decimals gives them to every number.
            (false, false) if !comma.could_group && !self.has_plain_numbers => Some(b','),
            _ => None,
        };
        if grouping.is_none() || self.grouping.is_some_and(|before| Some(before) != grouping) {
            refuse!(
                "the mark in a number such as 1.400 or 1,400 could be for thousands or decimals: \
                 save the table with no marks between thousands, and with commas between the values"
            );
        }
        self.grouping = grouping;
        Ok(())
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| byte <= b' ' || b";\"".contains(&byte)).filter(|word| !word.is_empty())
}

/// Whether a number's whole part is one to three digits, and then threes after this mark.
fn is_grouped_by(mark: u8, word: &[u8]) -> bool {
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    let whole =
        unsigned.split(|&byte| b".,".contains(&byte) && byte != mark).next().unwrap_or(word);
    let mut groups = whole.split(|&byte| byte == mark);
    let leads = matches!(groups.next(), Some(first @ [b'1'..=b'9', ..]) if first.len() <= 3);
    leads
        && whole.contains(&mark)
        && groups.all(|group| group.len() == 3 && group.iter().all(u8::is_ascii_digit))
}
