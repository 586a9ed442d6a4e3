//! Which moves the rules allow.

use std::ops::{BitAnd, BitOr};

use super::rules::{Corners, Moves, Rules};
use crate::map::{Cell, Layer, Size, Touching};
use crate::search::Direction::{self, E, N, NE, NW, S, SE, SW, W};
use crate::search::raster::{Layout, Node};

/// Why there is no path, where `squeeze` corners would open one.
pub(super) const ONLY_BY_SQUEEZING: &str =
    "the only way is diagonally between two blocked cells, which these moves do not allow";

impl Rules {
    /// Whether a diagonal move into a free cell is allowed, given which cells beside it are free.
    /// It has no branches, so that a whole row's moves are found in vectors.
    #[inline(always)]
    pub(super) fn passes_between<T>(&self, a: T, b: T) -> T
    where
        T: Copy + BitAnd<Output = T> + BitOr<Output = T> + From<bool>,
    {
        let one_will_do = T::from(self.corners == Corners::Cut);
        let none_will_do = T::from(self.corners == Corners::Squeeze);
        T::from(self.moves != Moves::Four) & ((a & b) | ((a | b) & one_will_do) | none_will_do)
    }

    /// The mask of allowed moves, from whether each neighbour is free (1) or blocked (0).
    #[inline(always)]
    pub(super) fn allowed_moves(&self, free: [u8; 8]) -> u8 {
        let straight = |to: Direction| free[to.index()] << to.index();
        let diagonal = |to: Direction, a: Direction, b: Direction| {
            (free[to.index()] & self.passes_between(free[a.index()], free[b.index()])) << to.index()
        };
        let straights = straight(N) | straight(E) | straight(S) | straight(W);
        straights
            | diagonal(NE, N, E)
            | diagonal(SE, S, E)
            | diagonal(SW, S, W)
            | diagonal(NW, N, W)
    }

    /// The layout of the adjacent moves, and of the knight's if they are allowed.
    pub(super) fn layouts(&self, size: Size) -> (Layout, Option<Layout>) {
        let [adjacent, knight] = Layout::adjacent_and_knight(size);
        if self.moves == Moves::Sixteen {
            (adjacent, Some(knight))
        } else {
            (Layout::adjacent(size), None)
        }
    }

    /// Only a squeeze joins cells that straight moves could not.
    pub(super) fn touching(&self) -> Touching {
        if self.passes_between(false, false) { Touching::SidesOrCorners } else { Touching::Sides }
    }

    /// Each node's mask of allowed moves.
    pub(super) fn moves_among(&self, walls: &Layer<bool>, layout: &Layout) -> Vec<u8> {
        let free = layout.padded(0, |y| walls.row(y).iter().map(|&wall| u8::from(!wall)));
        let nodes = layout.row(0).start..layout.row(layout.size.height() - 1).end;
        let first = Node(nodes.start as u32);
        let neighbours: [&[u8]; 8] =
            std::array::from_fn(|to| &free[layout.step(first, to).index()..][..nodes.len()]);
        let mut masks = vec![0; layout.node_count()];
        for (index, mask) in masks[nodes].iter_mut().enumerate() {
            *mask = self.allowed_moves(std::array::from_fn(|to| neighbours[to][index]));
        }
        masks
    }

    /// Mends those masks round a cell whose wall has changed.
    pub(super) fn mend_moves(
        &self,
        masks: &mut [u8],
        walls: &Layer<bool>,
        layout: &Layout,
        changed: Cell,
    ) {
        let around = |cell| layout.deltas.map(|(dx, dy)| layout.size.offset(cell, dx, dy));
        for cell in around(changed).into_iter().flatten() {
            let free = around(cell).map(|next| next.is_some_and(|next| !walls[next]).into());
            masks[layout.node(cell).index()] = self.allowed_moves(free);
        }
    }
}
