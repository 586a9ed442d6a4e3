//! The colour by which the import sheet tells each value of a file from the others.

use crate::formats::Raster;

/// A quiet colour for the commonest value, then Okabe and Ito's, which any colour vision tells apart,
/// and four darker ones.
const CLASSES: [u32; 12] = [
    0xe8e6df, 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x332288,
    0x882255, 0x556b2f, 0x7d8088,
];

pub struct Colours<'a> {
    raster: &'a Raster,
    /// Its values from the commonest, if they are few enough to be classes.
    classes: Vec<f32>,
    range: (f32, f32),
}

impl<'a> Colours<'a> {
    pub fn of(raster: &'a Raster) -> Self {
        let counts = raster.values.counts(4 * CLASSES.len()).unwrap_or_default();
        let classes = counts.into_iter().map(|(value, _)| value).collect();
        let widen =
            |(low, high): (f32, f32), (value, _): (f32, _)| (low.min(value), high.max(value));
        Self { raster, classes, range: raster.values.runs().fold((f32::MAX, f32::MIN), widen) }
    }

    /// As `0xrrggbb`: the file's own if it has one, or else a class's, or else a grey by its size.
    pub fn of_value(&self, value: f32) -> Option<u32> {
        let (description, (low, high)) = (&self.raster.description, self.range);
        let in_table = || description.colour_table.get(value as usize).copied();
        let of_class =
            || Some(CLASSES[self.classes.iter().position(|&it| it == value)? % CLASSES.len()]);
        let grey = || (40.0 + 200.0 * (value - low) / (high - low)) as u32 * 0x01_01_01;
        let own = || description.kind.colour(value).or_else(in_table);
        (!value.is_nan()).then(|| own().or_else(of_class).unwrap_or_else(grey))
    }
}
