//! How far a row's set bits run on from any cell, in the same time however far that is.

use std::hint::select_unpredictable;

use super::Bits;

pub(crate) struct RunLengths {
    pub bits: Bits,
    /// For each word, how many set bits follow it unbroken.
    after: Vec<u32>,
    /// The same for those that come before it.
    before: Vec<u32>,
}

impl RunLengths {
    pub fn new(bits: Bits) -> Self {
        let words = &bits.words;
        let through = |ones: u32, farther: u32| if ones == 64 { 64 + farther } else { ones };
        let (mut after, mut before) = (vec![0; words.len()], vec![0; words.len()]);
        for word in 1..words.len() {
            before[word] = through(words[word - 1].leading_ones(), before[word - 1]);
        }
        for word in (1..words.len()).rev() {
            after[word - 1] = through(words[word].trailing_ones(), after[word]);
        }
        Self { bits, after, before }
    }

    /// How many set bits follow a cell unbroken, eastward or for a `step` of -1 westward.
    #[inline(always)]
    pub fn beyond(&self, (x, y): (i64, i64), step: i64) -> i64 {
        let place = self.bits.place(x + step, y);
        let (index, bit) = (place / 64, place as u32 % 64);
        let word = self.bits.words[index];
        let (ones, room, farther) = if step > 0 {
            ((word >> bit).trailing_ones(), 64 - bit, self.after[index])
        } else {
            ((word << (63 - bit)).leading_ones(), bit + 1, self.before[index])
        };
        (ones + select_unpredictable(ones == room, farther, 0)).into()
    }
}

#[cfg(test)]
#[test]
fn runs_are_as_long_as_a_count_of_their_cells() {
    use rand::RngExt;

    use crate::map::{Layer, Size, generate::seeded};

    let mut rng = seeded(1);
    for width in [1, 63, 64, 65, 128, 300] {
        let size = Size::of(width, 9);
        let bits = Bits::of(&Layer::from_fn(size, |_| rng.random_ratio(99, 100)), |it| it);
        let runs = RunLengths::new(bits.clone());
        for (cell, step) in size.cells().flat_map(|cell| [(cell, 1), (cell, -1)]) {
            let (x, y) = cell.into();
            let counted = (1..).take_while(|far| bits.get(x + far * step, y)).count();
            assert_eq!(runs.beyond((x, y), step), counted as i64, "{cell} of {size}");
        }
    }
}
