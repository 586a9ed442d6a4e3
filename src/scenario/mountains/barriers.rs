//! Which rule stands between two cells that no path joins.

use super::ground::Ground;
use super::heights::why_blocked;
use crate::map::{Bits, Cell, Regions, Touching};
use crate::number::angle;
use crate::scenario::neighbourhood::ONLY_BY_SQUEEZING;
use crate::search::Blocked;

const ALL_BUT_WALLS: [Blocked; 6] = [
    Blocked::Water,
    Blocked::Sea,
    Blocked::NoData,
    Blocked::Steep,
    Blocked::Barrier,
    Blocked::Friction,
];

impl Ground {
    pub(super) fn barrier_between(&self, start: Cell, goal: Cell) -> Option<String> {
        let rules = &self.rules;
        let are_joined = |opened: &[Blocked], touching| {
            let is_open = |height| why_blocked(height).is_none_or(|why| opened.contains(&why));
            let cells = Bits::of_rows(self.map.size(), |y| self.row(y), is_open);
            Regions::new(cells, touching).joins(start, goal)
        };
        let touching = rules.touching();
        if are_joined(&[], touching) {
            return Some(format!("no way under {}", angle(self.greatest_grade()?)));
        }
        if let Some(limit) = rules.max_slope
            && are_joined(&[Blocked::Steep], touching)
        {
            return Some(format!("every way crosses ground steeper than {}", angle(limit)));
        }
        let cause = if are_joined(&[Blocked::Water, Blocked::Sea, Blocked::Steep], touching) {
            "the goal is across water"
        } else if are_joined(&[Blocked::Barrier], touching) {
            "the goal is across something to avoid"
        } else if are_joined(&[Blocked::Friction], touching) {
            "the goal is across cells that their friction blocks"
        } else if are_joined(&[Blocked::NoData], touching) {
            "the goal is across cells with no data"
        } else if are_joined(&[], Touching::SidesOrCorners) {
            ONLY_BY_SQUEEZING
        } else if are_joined(&ALL_BUT_WALLS, touching) {
            "the goal is across cells that several rules and layers block between them"
        } else {
            return None;
        };
        Some(cause.into())
    }
}
