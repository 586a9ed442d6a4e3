//! A map padded with blocked cells, so that no move needs a bounds test.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x8, mask32x8, prelude::*, u32x4, u32x8};

use crate::map::{Cell, Size};
use crate::memory::with_huge_pages;
use crate::search::Direction::{self, E, N, NE, NW, S, SE, SW, W};

/// Each knight's move is a straight move plus a diagonal one, and crosses the cells that those lead to.
pub(crate) const KNIGHT_MOVES: [[Direction; 2]; 8] =
    [[N, NE], [E, NE], [E, SE], [S, SE], [S, SW], [W, SW], [W, NW], [N, NW]];

/// A position in a padded map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Node(pub u32);

impl Node {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The [indices](Direction::index) whose bits are set, lowest first.
pub(crate) fn directions_in(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize % 8);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The mask of the indices that pass a test.
#[inline(always)]
pub(crate) fn directions_where(test: impl Fn(usize) -> bool) -> u8 {
    let mut mask = 0;
    for direction in 0..8 {
        mask |= u8::from(test(direction)) << direction;
    }
    mask
}

/// Exact division of numbers below 2^30 by a fixed one, in steps that vectors have too.
#[derive(Clone, Copy, Debug)]
struct Divisor {
    factor: u32,
    shift: u32,
}

impl Divisor {
    fn new(divisor: u32) -> Self {
        let shift = 30 + divisor.next_power_of_two().ilog2();
        Self { factor: (1_u64 << shift).div_ceil(divisor.into()) as u32, shift }
    }

    #[inline(always)]
    fn divide(self, number: u32) -> u32 {
        ((u64::from(self.factor) * u64::from(number)) >> self.shift) as u32
    }
}

/// Where each cell's node is, and where its eight moves lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub size: Size,
    /// Columns and rows covered by each move.
    pub deltas: [(i32, i32); 8],
    /// The same moves as wrapping differences between nodes.
    pub offsets: [u32; 8],
    /// The width of the padding.
    pub pad: u32,
    stride: u32,
    by_stride: Divisor,
    origin: u32,
}

impl Layout {
    /// Nodes beyond the padding that a vector load may touch.
    const OVERHANG: u32 = 4;

    /// For moves to the eight adjacent cells.
    pub fn adjacent(size: Size) -> Self {
        Self::new(size, Direction::BY_INDEX.map(Direction::offset))
    }

    /// For those moves, and for the [`KNIGHT_MOVES`] between the same nodes.
    pub fn adjacent_and_knight(size: Size) -> [Self; 2] {
        let deltas = KNIGHT_MOVES.map(|steps| {
            let [(x, y), (dx, dy)] = steps.map(Direction::offset);
            (x + dx, y + dy)
        });
        [Direction::BY_INDEX.map(Direction::offset), deltas].map(|it| Self::with_pad(size, it, 2))
    }

    pub fn new(size: Size, deltas: [(i32, i32); 8]) -> Self {
        let pad = deltas.iter().map(|delta| delta.0.unsigned_abs()).fold(1, u32::max);
        Self::with_pad(size, deltas, pad)
    }

    fn with_pad(size: Size, deltas: [(i32, i32); 8], pad: u32) -> Self {
        // One row's east padding is the next row's west padding.
        let stride = size.width() + pad;
        Self {
            size,
            deltas,
            offsets: deltas.map(|(dx, dy)| (dy * stride as i32 + dx) as u32),
            pad,
            stride,
            by_stride: Divisor::new(stride),
            origin: pad * stride + pad + Self::OVERHANG,
        }
    }

    /// The number of nodes, padding included.
    pub fn node_count(&self) -> usize {
        (2 * self.origin + self.size.height() * self.stride) as usize
    }

    /// No move changes a node's index by more than this.
    pub fn reach(&self) -> usize {
        self.origin as usize
    }

    pub fn node(&self, cell: Cell) -> Node {
        Node(self.origin + cell.y * self.stride + cell.x)
    }

    pub fn cell(&self, node: Node) -> Cell {
        let index = node.0 - self.origin;
        let y = self.by_stride.divide(index);
        Cell::new(index - y * self.stride, y)
    }

    pub fn step(&self, node: Node, direction: usize) -> Node {
        Node(node.0.wrapping_add(self.offsets[direction]))
    }

    /// The indices of row `y`'s nodes.
    pub fn row(&self, y: u32) -> Range<usize> {
        let first = self.node(Cell::new(0, y)).index();
        first..first + self.size.width() as usize
    }

    /// A value for every node: `padding` outside the map, and inside it what `row` gives.
    pub fn padded<T: Clone, Row: Iterator<Item = T>>(
        &self,
        padding: T,
        mut row: impl FnMut(u32) -> Row,
    ) -> Vec<T> {
        let mut values = with_huge_pages(Vec::with_capacity(self.node_count()));
        for y in 0..self.size.height() {
            values.resize(self.row(y).start, padding.clone());
            values.extend(row(y));
        }
        values.resize(self.node_count(), padding);
        values
    }

    /// The values of the nodes that a node's moves lead to, wherever those are.
    #[inline(always)]
    pub fn gather<V: Simd>(&self, simd: V, values: &[u32], node: Node) -> u32x8<V> {
        let mut found = [0; 8];
        for (direction, value) in found.iter_mut().enumerate() {
            *value = values[self.step(node, direction).index()];
        }
        u32x8::simd_from(simd, found)
    }

    /// The same for moves to adjacent nodes, in fewer loads, after the node's own value.
    #[inline(always)]
    pub fn around<V: Simd>(&self, simd: V, values: &[u32], node: Node) -> (u32, u32x8<V>) {
        let (values, stride) = (&values[self.patch(node)], self.stride as usize);
        let beside = |column: usize| u32x8::splat(simd, values[stride + column]);
        let rows = self.rows_beyond(simd, values);
        (values[stride + 1], only(simd, E).select(beside(2), only(simd, W).select(beside(0), rows)))
    }

    /// For each of the knight's moves, the sum of the floats on its four cells. It is exactly the same
    /// both ways.
    #[inline(always)]
    pub fn sums_along_knight_moves<V: Simd>(
        &self,
        simd: V,
        floats: &[u32],
        node: Node,
    ) -> f32x8<V> {
        let (here, around) = self.around(simd, floats, node);
        let ends = self.gather(simd, floats, node).bitcast::<f32x8<V>>() + f32::from_bits(here);
        ends + sum_crossed(around.bitcast())
    }

    /// Sets the values of the eight nodes adjacent to one.
    #[inline(always)]
    pub fn set_around<V: Simd>(&self, simd: V, values: &mut [u32], node: Node, new: u32x8<V>) {
        let (values, stride) = (&mut values[self.patch(node)], self.stride as usize);
        let (north, south) =
            (only(simd, W) | only(simd, E)).select(self.rows_beyond(simd, values), new).split();
        north.store_slice(&mut values[..4]);
        south.store_slice(&mut values[2 * stride..][..4]);
        values[stride] = new[W.index()];
        values[stride + 2] = new[E.index()];
    }

    /// The indices from a node's north-west neighbour to just past its south-east one.
    #[inline(always)]
    fn patch(&self, node: Node) -> Range<usize> {
        let first = node.0.wrapping_sub(self.stride + 1) as usize;
        first..first + 2 * self.stride as usize + 4
    }

    /// Four values from the first row of a patch, and four from the last.
    #[inline(always)]
    fn rows_beyond<V: Simd>(&self, simd: V, patch: &[u32]) -> u32x8<V> {
        let four = |first: usize| u32x4::from_slice(simd, &patch[first..][..4]);
        four(0).combine(four(2 * self.stride as usize))
    }
}

/// From the values around a node, the sum of those of the two cells that each knight's move crosses.
#[inline(always)]
pub(crate) fn sum_crossed<V: Simd>(around: f32x8<V>) -> f32x8<V> {
    crossed_by_step::<V, 0>(around) + crossed_by_step::<V, 1>(around)
}

/// Written out, it is one shuffle. A loop would go through memory.
#[inline(always)]
fn crossed_by_step<V: Simd, const STEP: usize>(around: f32x8<V>) -> f32x8<V> {
    let at = |lane: usize| around[KNIGHT_MOVES[lane][STEP].index()];
    f32x8::simd_from(around.simd, [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)])
}

/// The two cells that a move crosses, if it is a knight's.
pub(crate) fn crossed(from: Cell, to: Cell) -> Option<[Cell; 2]> {
    let (dx, dy) = from.delta(to);
    let straight = || from.moved(dx / 2, dy / 2);
    (from.distance_squared(to) == 5).then(|| [straight(), from.moved(dx.signum(), dy.signum())])
}

/// The mask of one direction's lane.
#[inline(always)]
fn only<V: Simd>(simd: V, direction: Direction) -> mask32x8<V> {
    u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_eq(direction.index() as u32)
}

#[cfg(test)]
#[test]
fn division_is_exact_up_to_the_last_node() {
    for divisor in (2..2000).chain([16_385, 65_537, (1 << 28) - 1, (1 << 28) + 2]) {
        let last_multiple = ((1 << 30) - 1) / divisor * divisor;
        for number in [0, divisor - 1, divisor, last_multiple - 1, last_multiple, (1 << 30) - 1] {
            assert_eq!(Divisor::new(divisor).divide(number), number / divisor);
        }
    }
}
