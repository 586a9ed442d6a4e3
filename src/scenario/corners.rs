//! Which of the eight adjacent moves the rules allow.

use std::ops::{BitAnd, BitOr};

use super::{Corners, Moves, Rules};
use crate::map::Touching;
use crate::search::Direction::{E, N, NE, NW, S, SE, SW, W};
use crate::search::lane_of;

/// Why there is no path, where `squeeze` corners would open one.
pub(super) const ONLY_BY_SQUEEZING: &str =
    "the only way is diagonally between two blocked cells, which these moves do not allow";

/// Whether a diagonal move into a free cell is allowed, given which cells beside it are free.
#[inline(always)]
pub(super) fn passes<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + From<bool>>(
    rules: &Rules,
    a: T,
    b: T,
) -> T {
    // Written without branches, so that a whole row's moves are found in vectors.
    let (one_will_do, none_will_do) =
        (rules.corners == Corners::Cut, rules.corners == Corners::Squeeze);
    T::from(rules.moves == Moves::Eight)
        & (a & b | (a | b) & one_will_do.into() | none_will_do.into())
}

/// The mask of allowed moves, from whether each lane's cell is free (1) or blocked (0).
#[inline(always)]
pub(super) fn allowed_moves(rules: &Rules, free: [u8; 8]) -> u8 {
    let straight = |direction| free[lane_of(direction)] << lane_of(direction);
    let diagonal = |direction, a, b| {
        (free[lane_of(direction)] & passes(rules, free[lane_of(a)], free[lane_of(b)]))
            << lane_of(direction)
    };
    straight(N)
        | straight(E)
        | straight(S)
        | straight(W)
        | diagonal(NE, N, E)
        | diagonal(SE, S, E)
        | diagonal(SW, S, W)
        | diagonal(NW, N, W)
}

/// Only a squeeze joins cells that straight moves could not.
pub(super) fn touching(rules: &Rules) -> Touching {
    if passes(rules, false, false) { Touching::SidesOrCorners } else { Touching::Sides }
}
