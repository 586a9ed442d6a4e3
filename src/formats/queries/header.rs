//! The line of a query list that names its columns.

use crate::formats::error::{Result, quoted};
use crate::formats::source::Line;

const COLUMN: [&str; 4] = ["x", "col", "column", "c"];
const ROW: [&str; 3] = ["y", "row", "r"];
const START: [&str; 9] = ["start", "from", "source", "src", "origin", "orig", "begin", "s", "a"];
const GOAL: [&str; 12] =
    ["goal", "to", "end", "target", "destination", "dest", "dst", "finish", "g", "e", "t", "b"];

pub(super) struct Header {
    /// The one that a `sep=` line has named.
    separator: Option<u8>,
    names: usize,
    /// The places of X1, Y1, X2 and Y2.
    places: [usize; 4],
}

impl Header {
    pub fn parse(line: Line, separator: Option<u8>) -> Result<Self> {
        let names: Vec<String> = fields(line, separator.or(separator_in(line)))
            .into_iter()
            .map(letters_and_digits)
            .collect();
        // Numbered ends count from 0 or from 1.
        let counts_from_zero = !places_of(&names, &COLUMN, &["0"]).is_empty();
        let [first, second] = if counts_from_zero { ["0", "1"] } else { ["1", "2"] };
        let (start, goal) = ([&START[..], &[first]].concat(), [&GOAL[..], &[second]].concat());

        let wanted = [
            (&COLUMN[..], &start, "the start's column"),
            (&ROW[..], &start, "the start's row"),
            (&COLUMN[..], &goal, "the goal's column"),
            (&ROW[..], &goal, "the goal's row"),
        ];
        let mut places = [0; 4];
        for (place, (axes, ends, role)) in places.iter_mut().zip(wanted) {
            let [only] = places_of(&names, axes, ends)[..] else {
                return Err(line.fault(format_args!(
                    "the header {} does not say which one is {role}; name the four x1, y1, x2 and y2",
                    quoted(line.text)
                )));
            };
            *place = only;
        }
        Ok(Self { separator, names: names.len(), places })
    }

    /// Whether the first column is something else, such as a name, which may begin with `#`.
    pub fn leads_with_extra(&self) -> bool {
        !self.places.contains(&0)
    }

    /// X1, Y1, X2 and Y2 of a row.
    pub fn coordinates<'a>(&self, line: Line<'a>) -> Result<[&'a [u8]; 4]> {
        let separator = self.separator.or(separator_in(line));
        let fields = fields(line, separator);
        let has_more = fields.iter().skip(self.names).any(|field| !field.is_empty());
        // Without a separator, nothing shows which value is the missing one.
        let has_fewer = separator.is_none() && fields.len() < self.names;
        if has_more || has_fewer {
            let (names, found) = (self.names, fields.len());
            return Err(
                line.fault(format_args!("expected the header's {names} values, found {found}"))
            );
        }
        Ok(self.places.map(|place| fields.get(place).copied().unwrap_or_default()))
    }
}

/// The columns that are named for an axis and an end, in either order.
fn places_of(names: &[String], axes: &[&str], ends: &[&str]) -> Vec<usize> {
    let is_named = |name: &str| {
        let rests =
            axes.iter().flat_map(|&axis| [name.strip_prefix(axis), name.strip_suffix(axis)]);
        rests.flatten().any(|rest| ends.contains(&rest))
    };
    (0..names.len()).filter(|&place| is_named(&names[place])).collect()
}

fn letters_and_digits(name: &[u8]) -> String {
    let kept = name.iter().filter(|byte| byte.is_ascii_alphanumeric());
    kept.map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

/// The one that parts a line into enough values, or `None` for white space.
fn separator_in(line: Line) -> Option<u8> {
    b"\t;,".iter().copied().find(|&mark| fields(line, Some(mark)).len() >= 4)
}

/// A separator in quotes is text.
fn fields(line: Line<'_>, separator: Option<u8>) -> Vec<&[u8]> {
    let mut is_quoted = false;
    let parts = line.untrimmed.split(|&byte| {
        is_quoted ^= byte == b'"';
        !is_quoted && separator.map_or(byte.is_ascii_whitespace(), |mark| byte == mark)
    });
    parts.map(<[u8]>::trim_ascii).filter(|part| separator.is_some() || !part.is_empty()).collect()
}
