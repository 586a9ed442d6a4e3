//! Elevations, weights and capacities in a scene: rows of numbers, or packed bands when there are many.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use bytemuck::Pod;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::packing;
use crate::formats::error::{Fault, Result, quoted, refuse};
use crate::map::{Layer, Size, Tile};
use crate::{Progress, memory};

/// A 32-bit value of a layer.
pub(super) trait Number: Pod + fmt::Display + for<'a> Deserialize<'a> {
    /// What `null` stands for, if the layer can lack data.
    const NULL: Option<Self>;

    fn is_null(self) -> bool;

    fn is_valid(self) -> bool;
}

/// An elevation or a weight.
impl Number for f32 {
    const NULL: Option<Self> = Some(f32::NAN);

    fn is_null(self) -> bool {
        self.is_nan()
    }

    fn is_valid(self) -> bool {
        !self.is_infinite()
    }
}

/// A capacity, a class or a colour.
impl Number for u32 {
    const NULL: Option<Self> = None;

    fn is_null(self) -> bool {
        false
    }

    fn is_valid(self) -> bool {
        self <= Tile::MAX_CAPACITY
    }
}

pub(super) enum NumberLayer<'a, T> {
    Rows(Result<Rows<T>>),
    Packed(Packed<'a>),
}

#[derive(Deserialize)]
pub(super) struct Packed<'a> {
    packing: String,
    size: [u64; 2],
    #[serde(borrow)]
    bands: Vec<Band<'a>>,
}

#[derive(Deserialize)]
struct Band<'a>(#[serde(borrow)] Cow<'a, str>);

impl<T: Number> NumberLayer<'_, T> {
    /// Joins the rest of a list of rows to its first, if that has been taken.
    pub fn of_rows<'de, A: SeqAccess<'de>>(
        first: Option<Vec<Option<T>>>,
        mut rest: A,
    ) -> Result<Self, A::Error> {
        let mut rows =
            first.into_iter().try_fold(Rows { width: 0, count: 0, values: Vec::new() }, Rows::with);
        while let Some(row) = rest.next_element()? {
            rows = rows.and_then(|rows| rows.with(row));
        }
        Ok(Self::Rows(rows))
    }

    pub fn read(self, progress: &Progress) -> Result<Layer<T>> {
        let layer = match self {
            Self::Rows(rows) => rows?.into_layer()?,
            Self::Packed(packed) => packed.unpack(progress)?,
        };
        if let Some(index) = layer.iter().position(|value| !value.is_valid()) {
            let cell = layer.size().cell_at(index);
            refuse!("cell {cell} is {}, which is out of range", layer[cell]);
        }
        Ok(layer)
    }
}

/// The rows read so far, joined as they come, so that the layer is in memory only once.
pub(super) struct Rows<T> {
    width: usize,
    count: usize,
    values: Vec<T>,
}

impl<T: Number> Rows<T> {
    fn with(mut self, row: Vec<Option<T>>) -> Result<Self> {
        let (y, width) = (self.count, if self.count == 0 { row.len() } else { self.width });
        if row.len() != width {
            refuse!("row {y}: expected {width} values as in row 0, found {}", row.len());
        }
        for (x, value) in row.into_iter().enumerate() {
            let Some(value) = value.or(T::NULL) else { refuse!("cell {x},{y} is null") };
            self.values.push(value);
        }
        Ok(Self { width, count: y + 1, ..self })
    }

    fn into_layer(mut self) -> Result<Layer<T>> {
        self.values.shrink_to_fit();
        Ok(Layer::new(Size::new(self.width as u64, self.count as u64)?, self.values))
    }
}

impl Packed<'_> {
    fn unpack<T: Number>(&self, progress: &Progress) -> Result<Layer<T>> {
        if self.packing != packing::NAME {
            refuse!("the packing {} is not supported", quoted(self.packing.as_bytes()));
        }
        let size = Size::new(self.size[0], self.size[1])?;
        memory::check(size, memory::TO_LOAD)?;
        let mut values: Vec<T> = Vec::new();
        for (index, Band(band)) in self.bands.iter().enumerate() {
            progress.report(index as f32 / self.bands.len() as f32)?;
            let damaged = |fault: Fault| fault.within(format_args!("band {index} is damaged"));
            values
                .extend_from_slice(bytemuck::cast_slice(&packing::unpack(band).map_err(damaged)?));
            if values.len() > size.area() {
                refuse!("expected {} values for {size} cells, found more", size.area());
            }
        }
        if values.len() != size.area() {
            return Err(Fault::wrong_count(size, values.len()));
        }
        values.shrink_to_fit();
        Ok(Layer::new(size, values))
    }
}

/// By hand, because an untagged enum would copy the layer and lose the place of an error.
impl<'de: 'a, 'a, T: Number> Deserialize<'de> for NumberLayer<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Number> Visitor<'de> for Either<T> {
            type Value = NumberLayer<'de, T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("rows of numbers, or a packed layer")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                NumberLayer::of_rows(None, list)
            }

            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Self::Value, A::Error> {
                Packed::deserialize(MapAccessDeserializer::new(keys)).map(NumberLayer::Packed)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}
