//! The characters and comments by which people mark walls and ends in a text map.

use super::Reading;
use super::error::{Result, refuse};
use super::numbers::parse_count;
use super::raster::Description;
use crate::map::{Cell, Size};

pub(super) const WALL_CHARACTERS: &str = "#%X@█";
pub(super) const START_LETTERS: &[u8] = b"SAP";
pub(super) const GOAL_LETTERS: &[u8] = b"EGBF";

pub(super) fn is_end_letter(word: &[u8]) -> bool {
    matches!(word, [letter] | [b'"', letter, b'"']
        if START_LETTERS.contains(letter) || GOAL_LETTERS.contains(letter))
}

/// Whether a text begins with `# costs`. Its lines are then its rows, and nothing is a header.
pub(super) fn says_costs(head: &[u8]) -> bool {
    let mut directives = Directives::default();
    let first_line = head.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next();
    first_line.is_some_and(|line| directives.read(line)) && directives.are_costs
}

/// What the comments `# costs`, `# start X,Y` and `# goal X,Y` have said.
#[derive(Default)]
pub(super) struct Directives {
    are_costs: bool,
    start: Option<Cell>,
    goal: Option<Cell>,
}

impl Directives {
    /// Returns whether the line is one of those comments.
    pub fn read(&mut self, line: &[u8]) -> bool {
        let Some(comment) = line.strip_prefix(b"# ") else { return false };
        let words = comment.split(|byte| b" \t,;".contains(byte)).filter(|word| !word.is_empty());
        let side = |word| u32::try_from(parse_count(word)?).ok();
        let cell = |x, y| Some(Cell::new(side(x)?, side(y)?));
        match words.take(4).collect::<Vec<_>>()[..] {
            [b"costs"] => self.are_costs = true,
            [b"start", x, y] if let Some(cell) = cell(x, y) => self.start = Some(cell),
            [b"goal", x, y] if let Some(cell) = cell(x, y) => self.goal = Some(cell),
            _ => return false,
        }
        true
    }

    pub fn apply(self, description: &mut Description, size: Size) -> Result<()> {
        if let Some(end) = self.start.into_iter().chain(self.goal).find(|&end| !size.contains(end))
        {
            refuse!("a comment puts an end at {end}, which is off the {size} map");
        }
        if self.are_costs {
            description.stated_reading = Some(Reading::Costs);
        }
        description.start = self.start.or(description.start);
        description.goal = self.goal.or(description.goal);
        Ok(())
    }
}
