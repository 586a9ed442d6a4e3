//! Who builds the roads, and what a route would cost them.

use crate::number::grouped;
use crate::search::Route;

/// What building a route takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Quote {
    /// Its segments.
    pub length: u64,
    /// Those that exist already.
    pub reused: u64,
    /// Those to be laid.
    pub new: u64,
    /// In dollars.
    pub price: u64,
}

impl Quote {
    /// The quote for a route on a road map.
    pub fn of(route: &Route) -> Self {
        let (length, price) = (route.moves() as u64, route.cost as u64);
        Self { length, reused: length - price, new: price, price }
    }
}

/// The player, whose one balance pays for roads on every map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Builder {
    /// Any text.
    pub name: String,
    /// In dollars.
    pub balance: u64,
}

/// A road that the builder cannot afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the road costs ${}, but the balance is ${}", grouped(*price as f64, 0), grouped(*balance as f64, 0))]
pub struct ShortOfMoney {
    price: u64,
    balance: u64,
}

impl Default for Builder {
    fn default() -> Self {
        Self { name: "Builder".into(), balance: 100_000 }
    }
}

impl Builder {
    /// Takes the whole price from the balance, or nothing.
    pub fn pay(&mut self, quote: Quote) -> Result<(), ShortOfMoney> {
        let short = ShortOfMoney { price: quote.price, balance: self.balance };
        self.balance = self.balance.checked_sub(quote.price).ok_or(short)?;
        Ok(())
    }
}
