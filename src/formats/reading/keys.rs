//! What the keys of a legend name among one kind of value.

use super::{Legend, Price};
use crate::formats::raster::ValueKind;

#[derive(Clone, Copy)]
enum Key {
    /// With both ends.
    Range(f32, f32),
    /// Darker than half.
    Dark,
    Light,
    NoData,
}

impl Key {
    #[inline(always)]
    fn covers(self, value: f32, kind: ValueKind) -> bool {
        match self {
            Self::Range(low, high) => (low <= value) & (value <= high),
            Self::Dark => kind.lightness(value) < 0.5,
            Self::Light => kind.lightness(value) >= 0.5,
            Self::NoData => value.is_nan(),
        }
    }
}

/// A legend that is ready to price the values of one raster.
pub struct Prices {
    kind: ValueKind,
    entries: Vec<(Key, Price)>,
    otherwise: Option<Price>,
}

impl Prices {
    pub fn new(legend: &Legend, kind: ValueKind) -> Result<Self, String> {
        let mut entries = Vec::new();
        for (text, price) in &legend.entries {
            let keys = parse(text, kind).ok_or_else(|| not_a_key(text, kind))?;
            entries.extend(keys.into_iter().map(|key| (key, *price)));
        }
        Ok(Self { kind, entries, otherwise: legend.otherwise })
    }

    /// The price that a key gives a value.
    pub fn named(&self, value: f32) -> Option<Price> {
        self.entries.iter().find(|(key, _)| key.covers(value, self.kind)).map(|&(_, price)| price)
    }

    pub fn of(&self, value: f32) -> Option<Price> {
        self.named(value).or(if value.is_nan() { Some(self.of_no_data()) } else { self.otherwise })
    }

    /// A cell with no data is a wall, but in a picture it is the paper that shows through.
    fn of_no_data(&self) -> Price {
        self.otherwise.filter(|_| self.kind.is_picture()).unwrap_or(Price::Wall)
    }

    /// Replaces each value by its cost, or by NaN for a wall. A key at a time, it compiles to vector code.
    pub(in crate::formats) fn apply(&self, values: &mut [f32]) {
        const BLOCK: usize = 512;
        let cost = |price| if let Some(Price::Cost(cost)) = price { cost } else { f32::NAN };
        let last_resorts = [(Key::NoData, self.of_no_data())];
        for values in values.chunks_mut(BLOCK) {
            let mut costs = [cost(self.otherwise); BLOCK];
            for &(key, price) in self.entries.iter().chain(&last_resorts).rev() {
                let own = cost(Some(price));
                for (cost, &value) in costs.iter_mut().zip(&*values) {
                    *cost = if key.covers(value, self.kind) { own } else { *cost };
                }
            }
            values.copy_from_slice(&costs[..values.len()]);
        }
    }

    pub(super) fn add(&mut self, value: f32, price: Price) {
        self.entries.push((Key::Range(value, value), price));
    }
}

fn not_a_key(text: &str, kind: ValueKind) -> String {
    let expected = match kind {
        ValueKind::Colour => "colours, so name them as #rrggbb, dark or light",
        ValueKind::Grey { .. } => "greys, so name them by number, as 0..127, dark or light",
        _ => "numbers, so name them as 10, or as 10..19",
    };
    format!("“{text}” names no value: its values are {expected}")
}

fn parse(text: &str, kind: ValueKind) -> Option<Vec<Key>> {
    let key = match &*text.to_lowercase() {
        _ if kind == ValueKind::Character => return Some(characters(text)),
        "nodata" | "nan" | "transparent" => Key::NoData,
        "dark" if kind.is_picture() => Key::Dark,
        "light" if kind.is_picture() => Key::Light,
        _ if let Some(colour) = colour(text) => {
            let value = match kind {
                ValueKind::Colour => colour as f32,
                ValueKind::Grey { white } if colour == (colour & 0xff) * 0x01_01_01 => {
                    ((colour & 0xff) as f32 / 255.0 * white).round()
                }
                // No cell of a grey picture has this colour.
                ValueKind::Grey { .. } => return Some(Vec::new()),
                _ => return None,
            };
            Key::Range(value, value)
        }
        _ if kind == ValueKind::Colour => return None,
        _ => numbers(text)?,
    };
    Some(vec![key])
}

fn colour(text: &str) -> Option<u32> {
    u32::from_str_radix(text.strip_prefix('#').filter(|digits| digits.len() == 6)?, 16).ok()
}

/// `7`, `1..5`, `1-5`, `..0` or `100..`.
fn numbers(text: &str) -> Option<Key> {
    let number = |text: &str| text.trim().replace('−', "-").parse::<f32>().ok();
    if let Some((low, high)) = text.split_once("..") {
        let end = |text: &str, open| if text.is_empty() { Some(open) } else { number(text) };
        let (low, high) = (end(low, f32::MIN)?, end(high, f32::MAX)?);
        return (low <= high).then_some(Key::Range(low, high));
    }
    let around_dash = |(at, _)| number(&text[..at]).zip(number(&text[at + 1..]));
    let single = number(text).map(|value| (value, value));
    let (low, high) = single.or_else(|| text.match_indices('-').find_map(around_dash))?;
    (low <= high).then_some(Key::Range(low, high))
}

/// A character's name, a range such as `a-z`, or else each of the characters.
fn characters(text: &str) -> Vec<Key> {
    let range = |low: char, high: char| Key::Range(low as u32 as f32, high as u32 as f32);
    let named = ValueKind::NAMED_CHARACTERS.iter().find(|(_, name)| *name == text);
    let coded = || char::from_u32(u32::from_str_radix(text.strip_prefix("U+")?, 16).ok()?);
    if let Some(character) = named.map(|(character, _)| *character).or_else(coded) {
        return vec![range(character, character)];
    }
    let alike = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    match text.chars().collect::<Vec<_>>()[..] {
        [low, '-', high] | [low, '.', '.', high]
            if low < high && alike.iter().any(|test| test(&low) && test(&high)) =>
        {
            vec![range(low, high)]
        }
        ref each => each.iter().map(|&character| range(character, character)).collect(),
    }
}
