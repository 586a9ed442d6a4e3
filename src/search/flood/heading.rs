//! Which end an A* flood should set out from.

use crate::map::Cell;
use crate::search::{Space, lanes_in};

const SAMPLES: i64 = 32;

/// Whether the ground on the line between two cells is easier toward the first.
///
/// A* spreads widely over easy ground while it has yet to learn what the hard ground will cost, so
/// it does best to meet that first. On real terrain this spares a tenth to a quarter of its work.
pub(super) fn is_easier_near(space: &impl Space, one: Cell, other: Cell) -> bool {
    let cheapest = space.ruler().cheapest() as f32;
    let leaning = |sample: i64| {
        let along = |from: u32, to: u32| {
            ((i64::from(from) * (SAMPLES - sample) + i64::from(to) * sample) / SAMPLES) as u32
        };
        let node = space.layout().node(Cell::new(along(one.x, other.x), along(one.y, other.y)));
        let moves = space.moves(node, None);
        let ease: f32 =
            lanes_in(moves.allowed).map(|lane| cheapest / moves.costs[lane] as f32).sum();
        ease * (SAMPLES - 2 * sample) as f32
    };
    (0..=SAMPLES).map(leaning).sum::<f32>() > 0.0
}
