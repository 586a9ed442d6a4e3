//! Earlier and undone states of a document, each kept as its difference from its neighbour.

use super::State;
use crate::map::{Cell, Map, Size, Tile};

/// Past this many changed cells, a copy of the layers that changed is smaller than a list.
fn most_listed(map: &Map) -> usize {
    map.size().area() / 24 + 64
}

/// Forgets the oldest entries, once those before the latest two hold more than about `limit` bytes.
pub(super) fn trim(entries: &mut Vec<Entry>, limit: usize) {
    let mut held = 0;
    let older = &entries[..entries.len().saturating_sub(2)];
    let is_too_many = |entry: &Entry| {
        held += entry.bytes();
        held > limit
    };
    entries.drain(..older.iter().rposition(is_too_many).map_or(0, |index| index + 1));
}

/// The state on the other side of one edit.
pub(super) struct Entry {
    pub label: &'static str,
    /// What crossing the edit toward this state adds to the builder's balance.
    pub refund: i64,
    state: State,
    /// Where set, `state` has no map of its own: it is its neighbour's with these tiles.
    tiles: Option<Vec<(Cell, Tile)>>,
}

impl Entry {
    pub fn new(label: &'static str, refund: i64, state: State) -> Self {
        Self { label, refund, state, tiles: None }
    }

    fn bytes(&self) -> usize {
        let listed = self.tiles.as_ref().map_or(0, |tiles| size_of_val(&tiles[..]));
        size_of::<Self>() + listed + 4 * self.state.scene.map.size().area()
    }

    /// Keeps only what differs from the neighbouring state's map, which must not change again.
    pub fn compact(&mut self, neighbour: &Map) {
        let own = &mut self.state.scene.map;
        if self.tiles.is_none()
            && let Some(cells) = own.differences(neighbour, most_listed(own))
        {
            self.tiles = Some(cells.into_iter().map(|cell| (cell, own.tile(cell))).collect());
            *own = Map::new(Size::of(1, 1));
        }
    }

    /// Makes this the current state, and returns the entry that leads back.
    pub fn exchange(mut self, current: &mut State) -> Self {
        if let Some(tiles) = self.tiles.take() {
            self.state.scene.map = current.scene.map.clone();
            tiles.into_iter().for_each(|(cell, tile)| self.state.scene.map.set_tile(cell, tile));
        }
        let mut back = Self::new(self.label, -self.refund, std::mem::replace(current, self.state));
        back.compact(&current.scene.map);
        back
    }
}
