//! A map: its layers and its place on Earth.

use std::ops::Range;

use super::tile::is_same;
use super::{Cell, Georeference, Layer, Roads, Size, Tile, with_layers};

macro_rules! declare_map {
    ($($(#[$doc:meta])* $kind:ident, $layer:ident, $with:ident; $field:ident: $value:ty = $blank:expr; $storage:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum LayerKind {
            $($kind,)*
        }

        impl LayerKind {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($layer),)*
                }
            }
        }

        /// Layers of one size. Cloning is cheap: clones share all but the chunks that are written to.
        ///
        /// The `with_` methods panic if given a layer of another size.
        #[derive(Clone, Debug)]
        pub struct Map {
            walls: Layer<bool>,
            $($layer: Option<Layer<$value>>,)*
            /// The cells' size and position, where the file stated them.
            pub georeference: Option<Georeference>,
        }

        impl Map {
            /// A blank map.
            pub fn new(size: Size) -> Self {
                Self { walls: Layer::filled(size, false), $($layer: None,)* georeference: None }
            }

            $(
                #[doc = concat!("Each cell's [`Tile::", stringify!($field), "`], if the map has that layer.")]
                pub fn $layer(&self) -> Option<&Layer<$value>> {
                    self.$layer.as_ref()
                }

                #[doc = concat!("Replaces the layer that [`Map::", stringify!($layer), "`] gives.")]
                pub fn $with(mut self, layer: impl Into<Option<Layer<$value>>>) -> Self {
                    self.$layer = layer.into().map(|layer| self.fitted(layer));
                    self
                }
            )*

            /// Everything on one cell. Panics if the cell is off the map.
            pub fn tile(&self, cell: Cell) -> Tile {
                Tile {
                    wall: self.walls[cell],
                    $($field: self.$layer.as_ref().map_or($blank, |layer| layer[cell]),)*
                }
            }

            /// Changes one cell, touching only the layers that differ and adding any that is missing.
            /// Panics if the cell is off the map.
            pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
                let (old, size) = (self.tile(cell), self.size());
                if tile.wall != old.wall {
                    self.walls.set(cell, tile.wall);
                }
                $(if !is_same(tile.$field, old.$field) {
                    let layer = self.$layer.get_or_insert_with(|| Layer::filled(size, $blank));
                    layer.set(cell, tile.$field);
                })*
            }

            /// Whether it has a layer that is not blank all over.
            pub(crate) fn has_values(&self, kind: LayerKind) -> bool {
                match kind {
                    $(LayerKind::$kind => self.$layer().is_some_and(|it| it.differs_from($blank)),)*
                }
            }

            /// Runs of positions in reading order, outside which two maps of one size are the same.
            fn differing_runs(&self, other: &Self) -> Vec<Range<usize>> {
                let mut runs = differing_runs(Some(&self.walls), Some(&other.walls), false);
                $(runs.extend(differing_runs(self.$layer(), other.$layer(), $blank));)*
                runs.sort_by_key(|run| run.start);
                runs.dedup();
                runs
            }
        }
    };
}

with_layers!(declare_map);

impl Map {
    /// A blank map of the same size and place. It takes no memory until it is written to.
    pub fn blank(&self) -> Self {
        Self { georeference: self.georeference.clone(), ..Self::new(self.size()) }
    }

    /// The map's width and height.
    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// Which cells are walls.
    pub fn walls(&self) -> &Layer<bool> {
        &self.walls
    }

    /// Replaces the walls.
    pub fn with_walls(mut self, layer: Layer<bool>) -> Self {
        self.walls = self.fitted(layer);
        self
    }

    /// Builds or removes one wall. Panics if the cell is off the map.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        self.set_tile(cell, Tile { wall, ..self.tile(cell) });
    }

    /// Lays a road between two cells, if they are 4-neighbours.
    pub fn lay_road(&mut self, a: Cell, b: Cell) {
        if let Some((holder, road)) = Roads::between(a, b) {
            let tile = self.tile(holder);
            self.set_tile(holder, Tile { roads: tile.roads.with(road, true), ..tile });
        }
    }

    /// Whether a usable road joins two cells: they are 4-neighbours, and neither is a wall.
    pub fn has_road(&self, a: Cell, b: Cell) -> bool {
        let (Some(roads), Some((holder, road))) = (&self.roads, Roads::between(a, b)) else {
            return false;
        };
        roads[holder].has(road) && !self.walls[a] && !self.walls[b]
    }

    /// The cells whose tiles differ between two states of one map, in reading order. `None` if more
    /// than `limit` do, if the maps differ in size or georeference, or if only one has elevations.
    ///
    /// It reads only the chunks that the two do not share.
    pub fn differences(&self, other: &Self, limit: usize) -> Option<Vec<Cell>> {
        let is_comparable =
            self.is_placed_like(other) && self.elevation.is_some() == other.elevation.is_some();
        is_comparable.then(|| self.differing_cells(other, limit))?
    }

    fn is_placed_like(&self, other: &Self) -> bool {
        self.size() == other.size() && self.georeference == other.georeference
    }

    fn differing_cells(&self, other: &Self, limit: usize) -> Option<Vec<Cell>> {
        let indices = self.differing_runs(other).into_iter().flatten();
        let cells = indices.map(|index| self.size().cell_at(index));
        let changed = cells.filter(|&cell| self.tile(cell) != other.tile(cell));
        let changed: Vec<Cell> = changed.take(limit.saturating_add(1)).collect();
        (changed.len() <= limit).then_some(changed)
    }

    fn fitted<T: Clone>(&self, layer: Layer<T>) -> Layer<T> {
        assert_eq!(layer.size(), self.size(), "a map's layers have one size");
        layer
    }
}

/// The runs in which two layers differ. One that is absent is blank all over.
fn differing_runs<T: Copy + PartialEq>(
    a: Option<&Layer<T>>,
    b: Option<&Layer<T>>,
    blank: T,
) -> Vec<Range<usize>> {
    const RUN: usize = 128;
    let (one, other) = match (a, b) {
        (Some(a), Some(b)) if a.shares(b) => return Vec::new(),
        (Some(one), other) | (other @ None, Some(one)) => (one, other),
        (None, None) => return Vec::new(),
    };
    let mut other_chunks = other.into_iter().flat_map(Layer::chunks);
    let (blanks, mut runs, mut first) = ([blank; RUN], Vec::new(), 0);
    for chunk in one.chunks() {
        let other_chunk = other_chunks.next();
        if other_chunk.is_none_or(|other| !std::ptr::eq(chunk, other)) {
            for (run, offset) in chunk.chunks(RUN).zip((0..).step_by(RUN)) {
                let pairs = run.iter().zip(other_chunk.map_or(&blanks[..], |it| &it[offset..]));
                // With no early exit, the compiler compares in vectors.
                if pairs.fold(false, |any, (&a, &b)| any | !is_same(a, b)) {
                    runs.push(first + offset..first + offset + run.len());
                }
            }
        }
        first += chunk.len();
    }
    runs
}

/// Maps are equal when every tile is, whichever layers each has allocated.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.is_placed_like(other) && self.differing_cells(other, 0).is_some()
    }
}
