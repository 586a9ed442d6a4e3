//! One bit for every cell, for methods that look at 64 cells at once.

use std::ops::Range;

use super::{Cell, Layer, Size};

/// Rows of bits, lowest column in the lowest bit. A clear word lies on each side of every row, and
/// a clear row above and below, so that scans need no bounds tests.
#[derive(Clone, Debug)]
pub(crate) struct Bits {
    size: Size,
    words_per_row: usize,
    words: Vec<u64>,
}

impl Bits {
    pub fn clear(size: Size) -> Self {
        let words_per_row = size.width() as usize / 64 + 2;
        Self {
            size,
            words_per_row,
            words: vec![0; words_per_row * (size.height() as usize + 2) + 2],
        }
    }

    /// The cells whose value passes a test.
    pub fn of<T: Copy>(layer: &Layer<T>, test: impl Fn(T) -> bool) -> Self {
        Self::of_rows(layer.size(), |y| layer.row(y), test)
    }

    /// The same, for rows that are kept some other way.
    pub fn of_rows<'a, T: Copy + 'a>(
        size: Size,
        row: impl Fn(u32) -> &'a [T],
        test: impl Fn(T) -> bool,
    ) -> Self {
        Self::of_words(size, |x, y| {
            let mut bytes = [0_u8; 64];
            let values = &row(y as u32)[x as usize..];
            bytes.iter_mut().zip(values).for_each(|(byte, &value)| *byte = test(value).into());
            // The product gathers eight bytes' low bits in its top byte.
            let gather = |eight: [u8; 8]| {
                (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            };
            u64::from_le_bytes(bytemuck::cast::<_, [[u8; 8]; 8]>(bytes).map(gather))
        })
    }

    /// From each 64 cells' `word`, asked for in reading order by their first column and their row.
    pub fn of_words(size: Size, mut word: impl FnMut(i64, i64) -> u64) -> Self {
        let mut bits = Self::clear(size);
        for y in 0..size.height().into() {
            let first = bits.first_word(y);
            let columns = (0..size.width().into()).step_by(64);
            bits.words[first..].iter_mut().zip(columns).for_each(|(held, x)| *held = word(x, y));
        }
        bits
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The same cells with columns and rows exchanged.
    pub fn transposed(&self) -> Self {
        let (width, height) = (self.size.width(), self.size.height());
        let mut turned = Self::clear(Size::of(height, width));
        for (left, top) in (0..height)
            .step_by(64)
            .flat_map(|top| (0..width).step_by(64).map(move |left| (left, top)))
        {
            let mut block = [0; 64];
            for (word, y) in block.iter_mut().zip(top..height) {
                *word = self.window(left.into(), y.into());
            }
            transpose(&mut block);
            for (word, x) in block.into_iter().zip(left..width) {
                let first = turned.first_word(x.into());
                turned.words[first + top as usize / 64] = word;
            }
        }
        turned
    }

    /// The 64 bits from column `x` on. `x` is at least -64, and `y` at most one row off the map.
    #[inline(always)]
    pub fn window(&self, x: i64, y: i64) -> u64 {
        let place = self.place(x, y);
        let pair = &self.words[place / 64..place / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (place % 64)) as u64
    }

    /// One bit, of a cell at most one off the map.
    #[inline(always)]
    pub fn get(&self, x: i64, y: i64) -> bool {
        let place = self.place(x, y);
        self.words[place / 64] >> (place % 64) & 1 == 1
    }

    /// How many set bits follow a cell unbroken, eastward or for a `step` of -1 westward. Counting
    /// may stop at `enough`.
    #[inline(always)]
    pub fn run_beyond(&self, (x, y): (i64, i64), step: i64, enough: i64) -> i64 {
        let mut length = 0;
        loop {
            let more = match step > 0 {
                true => self.window(x + length + 1, y).trailing_ones(),
                false => self.window(x - length - 64, y).leading_ones(),
            };
            length += i64::from(more);
            if more < 64 || length >= enough {
                return length;
            }
        }
    }

    /// Whether a cell of the map is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        self.get(cell.x.into(), cell.y.into())
    }

    pub fn set(&mut self, cell: Cell, is_in: bool) {
        let place = self.place(cell.x.into(), cell.y.into());
        let (word, bit) = (&mut self.words[place / 64], 1 << (place % 64));
        *word = if is_in { *word | bit } else { *word & !bit };
    }

    /// Sets the bits of some columns of a row.
    pub fn insert(&mut self, y: u32, columns: Range<u32>) {
        for x in columns {
            let place = self.place(x.into(), y.into());
            self.words[place / 64] |= 1 << (place % 64);
        }
    }

    /// Keeps only the cells that are in another set of the same size too.
    pub fn intersect(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
    }

    /// The columns of each unbroken run of set bits in a row.
    pub fn runs(&self, y: u32) -> impl Iterator<Item = Range<u32>> {
        let words = &self.words[self.first_word(y.into())..][..self.words_per_row - 1];
        let (mut index, mut carry, mut changes) = (0, 0, 0_u64);
        let mut next_change = move || {
            while changes == 0 {
                let word = *words.get(index)?;
                (changes, carry, index) = (word ^ (word << 1 | carry), word >> 63, index + 1);
            }
            let column = (index as u32 - 1) * 64 + changes.trailing_zeros();
            changes &= changes - 1;
            Some(column)
        };
        std::iter::from_fn(move || Some(next_change()?..next_change()?))
    }

    /// How many of a row's [runs](Bits::runs) begin at or before a cell.
    pub fn runs_begun_by(&self, cell: Cell) -> u32 {
        let (last, y) = (i64::from(cell.x), cell.y.into());
        let begun = |x: i64| {
            let firsts = self.window(x, y) & !self.window(x - 1, y);
            (firsts << (63 - (last - x)).max(0)).count_ones()
        };
        (0..=last).step_by(64).map(begun).sum()
    }

    /// A cell's index among all the bits. Along any line it changes by even steps, which loops can use.
    #[inline(always)]
    fn place(&self, x: i64, y: i64) -> usize {
        (64 * self.first_word(y)).wrapping_add_signed(x as isize)
    }

    #[inline(always)]
    fn first_word(&self, y: i64) -> usize {
        (y + 1) as usize * self.words_per_row + 1
    }
}

/// Exchanges rows and columns by swapping ever smaller off-diagonal blocks.
fn transpose(block: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << side;
        for rows in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> side ^ *lower) & low_halves;
                *upper ^= differences << side;
                *lower ^= differences;
            }
        }
    }
}
