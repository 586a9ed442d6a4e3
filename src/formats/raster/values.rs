//! The values of a raster's cells, before they have a meaning.

use std::sync::{Arc, OnceLock};

use super::Window;
use crate::map::{Cell, Layer, Size};

/// A number, a character's code point, a colour as `0xrrggbb` or a tile's id for each cell, with NaN
/// for no data. A float holds any of them exactly.
#[derive(Clone, Debug)]
pub enum Values {
    /// A quarter of the memory, and what is true of a value need be worked out only 256 times.
    Indexed(Indices, Arc<[f32; 256]>),
    Plain(Layer<f32>),
}

#[derive(Clone, Debug)]
pub struct Indices {
    pub(super) layer: Layer<u8>,
    pub(super) histogram: Arc<OnceLock<[usize; 256]>>,
}

/// Values near the ends of the float range only ever mark missing data.
pub const GREATEST_VALUE: f32 = 1e30;

/// A number as a raster keeps it. Every NaN becomes the same one, so that equal maps compare equal.
#[inline]
pub fn to_value(number: f64) -> f32 {
    let value = number as f32;
    if value.abs() < GREATEST_VALUE { value } else { f32::NAN }
}

impl Values {
    pub fn indexed(size: Size, indices: Vec<u8>, value_of: impl Fn(u8) -> f32) -> Self {
        let palette = std::array::from_fn(|index| value_of(index as u8));
        Self::Indexed(Layer::new(size, indices).into(), Arc::new(palette))
    }

    pub fn plain(size: Size, values: Vec<f32>) -> Self {
        Self::Plain(Layer::new(size, values))
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Indexed(indices, _) => indices.layer.size(),
            Self::Plain(values) => values.size(),
        }
    }

    pub fn at(&self, cell: Cell) -> f32 {
        match self {
            Self::Indexed(indices, palette) => palette[usize::from(indices.layer[cell])],
            Self::Plain(values) => values[cell],
        }
    }

    /// The first cell that has this value.
    pub fn find(&self, wanted: f32) -> Option<Cell> {
        let position = match self {
            Self::Indexed(indices, palette) => {
                let index = palette.iter().position(|&value| value == wanted)?;
                memchr::memchr(index as u8, &indices.layer.values())
            }
            Self::Plain(values) => values.iter().position(|&value| value == wanted),
        };
        Some(self.size().cell_at(position?))
    }

    pub fn map<T: Copy>(&self, mut convert: impl FnMut(f32) -> T) -> Layer<T> {
        let converted = match self {
            Self::Indexed(indices, palette) => {
                let palette = palette.map(convert);
                indices.layer.values().iter().map(|&index| palette[usize::from(index)]).collect()
            }
            Self::Plain(values) => values.values().iter().map(|&value| convert(value)).collect(),
        };
        Layer::new(self.size(), converted)
    }

    /// Changes every value, in the memory that it has.
    pub fn convert(&mut self, convert: impl Fn(f32) -> f32) {
        self.stored_mut().iter_mut().for_each(|value| *value = convert(*value));
    }

    /// The palette, or else each cell's value.
    pub fn stored_mut(&mut self) -> &mut [f32] {
        match self {
            Self::Indexed(_, palette) => Arc::make_mut(palette).as_mut_slice(),
            Self::Plain(values) => values.values_mut(),
        }
    }

    /// Each cell's value.
    pub fn values_mut(&mut self) -> &mut [f32] {
        match self {
            Self::Plain(values) => values.values_mut(),
            indexed => {
                *indexed = Self::Plain(indexed.map(|value| value));
                indexed.values_mut()
            }
        }
    }

    /// Takes the data from each cell whose flag, in reading order, is false.
    pub fn keep_only(&mut self, has_data: &[bool]) {
        if has_data.contains(&false) {
            for (value, &has_data) in self.values_mut().iter_mut().zip(has_data) {
                *value = if has_data { *value } else { f32::NAN };
            }
        }
    }

    pub fn into_layer(self) -> Layer<f32> {
        match self {
            Self::Plain(values) => values,
            indexed => indexed.map(|value| value),
        }
    }

    pub fn cropped(self, window: Window) -> Self {
        match self {
            _ if window.size == self.size() => self,
            Self::Indexed(indices, palette) => {
                Self::Indexed(window.of(&indices.layer).into(), palette)
            }
            Self::Plain(values) => Self::Plain(window.of(&values)),
        }
    }

    /// The first cell of each `step`, across and down.
    #[cfg(feature = "gui")]
    pub fn sampled(&self, step: u32) -> Self {
        fn sample<T: Copy>(layer: &Layer<T>, step: u32) -> Layer<T> {
            let size =
                Size::of(layer.size().width().div_ceil(step), layer.size().height().div_ceil(step));
            Layer::from_fn(size, |cell| layer[Cell::new(cell.x * step, cell.y * step)])
        }
        match self {
            Self::Indexed(indices, palette) => {
                Self::Indexed(sample(&indices.layer, step).into(), palette.clone())
            }
            Self::Plain(values) => Self::Plain(sample(values, step)),
        }
    }

    /// Swaps the top and the bottom.
    pub fn flip(&mut self) {
        fn flip<T: Clone>(layer: &mut Layer<T>) {
            let width = layer.size().width() as usize;
            layer.values_mut().reverse();
            layer.values_mut().chunks_exact_mut(width).for_each(<[T]>::reverse);
        }
        match self {
            Self::Indexed(indices, _) => flip(&mut indices.layer),
            Self::Plain(values) => flip(values),
        }
    }
}

impl From<Layer<u8>> for Indices {
    fn from(layer: Layer<u8>) -> Self {
        Self { layer, histogram: Arc::default() }
    }
}
