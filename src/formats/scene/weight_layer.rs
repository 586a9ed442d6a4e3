//! Weights in a scene: rows of digits, or numbers as elevations have them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::glyphs::{GlyphRows, Row};
use super::number_layer::NumberLayer;
use crate::Progress;
use crate::formats::error::{Result, refuse};
use crate::map::{Layer, is_weight};

pub(super) enum WeightLayer<'a> {
    Digits(Vec<Row<'a>>),
    Numbers(NumberLayer<'a, f32>),
}

impl WeightLayer<'_> {
    pub fn read(self, progress: &Progress) -> Result<Layer<f32>> {
        let layer = match self {
            Self::Digits(rows) => return rows.read(progress),
            Self::Numbers(numbers) => numbers.read(progress)?,
        };
        if let Some(index) = layer.iter().position(|&value| !is_weight(value)) {
            let cell = layer.size().cell_at(index);
            refuse!("cell {cell} is {}, but a weight is a number from 0 up", layer[cell]);
        }
        Ok(layer)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for WeightLayer<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LayerVisitor)
    }
}

struct LayerVisitor;

impl<'de> Visitor<'de> for LayerVisitor {
    type Value = WeightLayer<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rows of digits, rows of numbers, or a packed layer")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        match list.next_element()? {
            None => Ok(WeightLayer::Digits(Vec::new())),
            Some(FirstRow::Numbers(first)) => {
                NumberLayer::of_rows(Some(first), list).map(WeightLayer::Numbers)
            }
            Some(FirstRow::Digits(first)) => {
                let mut rows = vec![Row(Cow::Owned(first))];
                while let Some(row) = list.next_element()? {
                    rows.push(row);
                }
                Ok(WeightLayer::Digits(rows))
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Self::Value, A::Error> {
        NumberLayer::deserialize(MapAccessDeserializer::new(keys)).map(WeightLayer::Numbers)
    }
}

/// It decides what the other rows are.
enum FirstRow {
    Digits(String),
    Numbers(Vec<Option<f32>>),
}

/// By hand, because an untagged enum would round each number twice.
impl<'de> Deserialize<'de> for FirstRow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RowVisitor)
    }
}

struct RowVisitor;

impl<'de> Visitor<'de> for RowVisitor {
    type Value = FirstRow;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string of digits, or a list of numbers")
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<FirstRow, E> {
        Ok(FirstRow::Digits(digits.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<FirstRow, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(FirstRow::Numbers)
    }
}
