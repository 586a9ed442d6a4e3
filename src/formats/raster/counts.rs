//! How many of a raster's cells have each value.

use rustc_hash::FxHashMap;

use super::values::{Indices, Values};

/// A value, and how many cells have it.
pub type Count = (f32, usize);

impl Values {
    /// How many cells have a value that passes a test.
    pub fn count(&self, test: impl Fn(f32) -> bool) -> usize {
        self.count_each(|value| [test(value)])[0]
    }

    /// The same for several tests, in one pass.
    pub fn count_each<const N: usize>(&self, tests: impl Fn(f32) -> [bool; N]) -> [usize; N] {
        let add = |totals: [usize; N], (value, cells): Count| {
            let passes = tests(value);
            std::array::from_fn(|test| totals[test] + cells * usize::from(passes[test]))
        };
        match self {
            Self::Indexed(indices, palette) => {
                palette.iter().copied().zip(*indices.histogram()).fold([0; N], add)
            }
            Self::Plain(values) => {
                values.values().iter().map(|&value| (value, 1)).fold([0; N], add)
            }
        }
    }

    /// Counts that together cover each cell with data once. A value may come many times.
    pub fn runs(&self) -> Box<dyn Iterator<Item = Count> + '_> {
        let has_data = |&(value, cells): &Count| cells > 0 && !value.is_nan();
        match self {
            Self::Indexed(indices, palette) => {
                Box::new(palette.iter().copied().zip(*indices.histogram()).filter(has_data))
            }
            Self::Plain(values) => {
                let runs = values.chunks().flat_map(|chunk| chunk.chunk_by(|a, b| a == b));
                Box::new(runs.map(|run| (run[0], run.len())).filter(has_data))
            }
        }
    }

    /// Each value with data, commonest first. `None`, and soon, if there are more than `most`.
    pub fn counts(&self, most: usize) -> Option<Vec<Count>> {
        let mut counts = FxHashMap::<u32, usize>::default();
        for (value, cells) in self.runs() {
            // Adding 0 turns −0 into 0.
            *counts.entry((value + 0.0).to_bits()).or_default() += cells;
            if counts.len() > most {
                return None;
            }
        }
        let mut counts: Vec<Count> =
            counts.into_iter().map(|(bits, cells)| (f32::from_bits(bits), cells)).collect();
        counts.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.total_cmp(&b.0)));
        Some(counts)
    }
}

impl Indices {
    fn histogram(&self) -> &[usize; 256] {
        self.histogram.get_or_init(|| {
            // With one table, each of a run of equal bytes would wait for the count of the one before.
            let mut tables = [[0_u32; 256]; 8];
            let indices = self.layer.values();
            let (groups, rest) = indices.as_chunks::<8>();
            rest.iter().for_each(|&index| tables[0][usize::from(index)] += 1);
            for group in groups {
                tables
                    .iter_mut()
                    .zip(group)
                    .for_each(|(table, &index)| table[usize::from(index)] += 1);
            }
            std::array::from_fn(|index| tables.iter().map(|table| table[index] as usize).sum())
        })
    }
}
