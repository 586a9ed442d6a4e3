//! Finds the entity of a cell.

use crate::document::Version;
use crate::map::{Cell, Map};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::app::workspace::PerSlot;

/// `None` for a slot that has not been shown yet.
pub type TileIndexes = PerSlot<Option<TileIndex>>;

/// The tile entities of one open map.
pub struct TileIndex {
    pub entities: HashMap<Cell, Entity>,
    /// The map as the entities last agreed with it. A tile that differs from this has been edited.
    pub map: Map,
    /// The version of the document that `map` is from.
    pub version: Version,
    /// How many cells, in reading order, are known to have entities.
    pub spawned: usize,
}
