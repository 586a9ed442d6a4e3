//! A table that gives each value of a file a cost, or makes it a wall.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What it takes to cross a cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Price {
    /// It cannot be crossed.
    Wall,
    /// A finite weight from 0 up.
    Cost(f32),
}

impl Price {
    /// The price of open ground.
    pub const FREE: Self = Self::Cost(1.0);
}

/// Prices for the values of a file, written as in `10=2.5,80=wall,*=1`.
///
/// A key is a number, a range such as `1..5`, characters, a colour as `#rrggbb`, `dark`, `light` or
/// `nodata`. The first key that covers a value counts.
///
/// ```
/// use pathscope::formats::Legend;
///
/// assert_eq!("1=wall, *=1".parse(), Ok(Legend::walls("1")));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    /// Keys as they were typed, since what one names depends on the file.
    pub entries: Vec<(String, Price)>,
    /// The price of every other value, which is written `*`.
    pub otherwise: Option<Price>,
}

impl Legend {
    /// The values with these keys, which commas part, are walls. The rest are free.
    pub fn walls(keys: &str) -> Self {
        Self::of_two_sides(keys, Price::Wall, Price::FREE)
    }

    /// The values with these keys are free, and the rest are walls.
    pub fn free(keys: &str) -> Self {
        Self::of_two_sides(keys, Price::FREE, Price::Wall)
    }

    pub(super) fn has_weights(&self) -> bool {
        let mut prices = self.entries.iter().map(|(_, price)| price).chain(&self.otherwise);
        prices.any(|price| ![Price::Wall, Price::FREE].contains(price))
    }

    fn of_two_sides(keys: &str, named: Price, otherwise: Price) -> Self {
        let keys = keys.split(',').filter(|key| !key.is_empty());
        Self { entries: keys.map(|key| (tidy(key), named)).collect(), otherwise: Some(otherwise) }
    }
}

/// Drops the space around a key, unless that is the key.
fn tidy(key: &str) -> String {
    match key.trim() {
        "" => "space".into(),
        "*" => "star".into(),
        key => key.into(),
    }
}

impl FromStr for Price {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*text.trim().to_lowercase() {
            "wall" => Ok(Self::Wall),
            "free" => Ok(Self::FREE),
            number => match number.parse() {
                Ok(cost @ 0.0..=f32::MAX) => Ok(Self::Cost(cost)),
                _ => Err(format!("“{text}” is not a cost: give a number from 0 up, or wall")),
            },
        }
    }
}

impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut legend = Self::default();
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let Some((key, price)) = entry.rsplit_once('=').filter(|(key, _)| !key.is_empty())
            else {
                return Err(format!("“{entry}” is not a value and its cost, such as 10=2.5"));
            };
            let price: Price = price.parse()?;
            let earlier = if key.trim() == "*" {
                legend.otherwise.replace(price)
            } else {
                legend.entries.push((tidy(key), price));
                legend.entries.iter().find(|(other, _)| *other == tidy(key)).map(|entry| entry.1)
            };
            if earlier.is_some_and(|earlier| earlier != price) {
                return Err(format!("{key} is given two costs"));
            }
        }
        Ok(legend)
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wall => f.write_str("wall"),
            Self::Cost(cost) => cost.fmt(f),
        }
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = self.entries.iter().map(|(key, price)| format!("{key}={price}"));
        let others = self.otherwise.map(|price| format!("*={price}"));
        f.write_str(&named.chain(others).collect::<Vec<_>>().join(","))
    }
}
