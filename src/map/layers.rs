//! A map: its layers and its place on Earth.

use std::convert::identity;
use std::ops::Range;

use super::{Cell, Georeference, Layer, Place, Roads, Size, Tile};

/// Layers of one size. Cloning is cheap: clones share each layer until it is written to.
///
/// The `with_` methods panic if given a layer of another size.
#[derive(Clone, Debug)]
pub struct Map {
    walls: Layer<bool>,
    weights: Option<Layer<u8>>,
    elevation: Option<Layer<f32>>,
    capacity: Option<Layer<u32>>,
    roads: Option<Layer<Roads>>,
    places: Option<Layer<Option<Place>>>,
    /// The cells' size and position, where the file stated them.
    pub georeference: Option<Georeference>,
}

macro_rules! optional_layer {
    ($name:ident, $with:ident, $value:ty, $what:literal) => {
        #[doc = concat!($what, ", if the map has that layer.")]
        pub fn $name(&self) -> Option<&Layer<$value>> {
            self.$name.as_ref()
        }

        #[doc = concat!("Replaces the layer that [`Map::", stringify!($name), "`] gives.")]
        pub fn $with(mut self, layer: impl Into<Option<Layer<$value>>>) -> Self {
            self.$name = layer.into().map(|layer| self.fitted(layer));
            self
        }
    };
}

impl Map {
    /// A blank map.
    pub fn new(size: Size) -> Self {
        Self {
            walls: Layer::filled(size, false),
            weights: None,
            elevation: None,
            capacity: None,
            roads: None,
            places: None,
            georeference: None,
        }
    }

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

    optional_layer!(weights, with_weights, u8, "Terrain weights from 1 to 9");
    optional_layer!(elevation, with_elevation, f32, "Metres above sea level, NaN for no data");
    optional_layer!(capacity, with_capacity, u32, "The knight's capacities");
    optional_layer!(roads, with_roads, Roads, "Existing roads");
    optional_layer!(places, with_places, Option<Place>, "Places");

    /// Everything on one cell. Panics if the cell is off the map.
    pub fn tile(&self, cell: Cell) -> Tile {
        fn read<T: Copy>(layer: &Option<Layer<T>>, cell: Cell, blank: T) -> T {
            layer.as_ref().map_or(blank, |layer| layer[cell])
        }
        let blank = Tile::default();
        Tile {
            wall: self.walls[cell],
            weight: read(&self.weights, cell, blank.weight),
            elevation: read(&self.elevation, cell, blank.elevation),
            capacity: read(&self.capacity, cell, blank.capacity),
            roads: read(&self.roads, cell, blank.roads),
            place: read(&self.places, cell, blank.place),
        }
    }

    /// Changes one cell, touching only the layers that differ and adding any that is missing.
    /// Panics if the cell is off the map.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        let (old, blank, size) = (self.tile(cell), Tile::default(), self.size());
        macro_rules! write_if {
            ($changed:expr, $layer:ident, $field:ident) => {
                if $changed {
                    let blank_layer = || Layer::filled(size, blank.$field);
                    self.$layer.get_or_insert_with(blank_layer).set(cell, tile.$field);
                }
            };
        }
        if tile.wall != old.wall {
            self.walls.set(cell, tile.wall);
        }
        write_if!(tile.weight != old.weight, weights, weight);
        write_if!(tile.elevation.to_bits() != old.elevation.to_bits(), elevation, elevation);
        write_if!(tile.capacity != old.capacity, capacity, capacity);
        write_if!(tile.roads != old.roads, roads, roads);
        write_if!(tile.place != old.place, places, place);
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
    pub fn differences(&self, other: &Self, limit: usize) -> Option<Vec<Cell>> {
        let is_comparable =
            self.is_placed_like(other) && self.elevation.is_some() == other.elevation.is_some();
        is_comparable.then(|| self.differing_cells(other, limit))?
    }

    fn is_placed_like(&self, other: &Self) -> bool {
        self.size() == other.size() && self.georeference == other.georeference
    }

    fn differing_cells(&self, other: &Self, limit: usize) -> Option<Vec<Cell>> {
        /// Tiles are compared only within those runs of so many cells in which some layer differs.
        const RUN: usize = 64;
        fn differs<T: Copy, Key: PartialEq>(
            [a, b]: [Option<&Layer<T>>; 2],
            blank: T,
            key: impl Fn(T) -> Key,
            run: &Range<usize>,
        ) -> bool {
            // Folding without an early exit lets the compiler compare in vectors.
            match (a, b) {
                (Some(a), Some(b)) if !a.shares(b) => {
                    let pairs = a.values()[run.clone()].iter().zip(&b.values()[run.clone()]);
                    pairs.fold(false, |any, (&a, &b)| any | (key(a) != key(b)))
                }
                (Some(only), None) | (None, Some(only)) => only.values()[run.clone()]
                    .iter()
                    .fold(false, |any, &value| any | (key(value) != key(blank))),
                _ => false,
            }
        }
        let (maps, blank, size) = ([self, other], Tile::default(), self.size());
        let any_differs = |run: &Range<usize>| {
            differs(maps.map(|map| Some(map.walls())), blank.wall, identity, run)
                || differs(maps.map(Self::weights), blank.weight, identity, run)
                || differs(maps.map(Self::elevation), blank.elevation, f32::to_bits, run)
                || differs(maps.map(Self::capacity), blank.capacity, identity, run)
                || differs(maps.map(Self::roads), blank.roads, identity, run)
                || differs(maps.map(Self::places), blank.place, identity, run)
        };
        let cut = |whole: Range<usize>, length: usize| {
            whole.clone().step_by(length).map(move |first| first..whole.end.min(first + length))
        };
        // Long runs first, since most are the same.
        let runs =
            cut(0..size.area(), RUN * RUN).filter(any_differs).flat_map(|long| cut(long, RUN));
        let cells = runs.filter(any_differs).flatten().map(|index| size.cell_at(index));
        let changed: Vec<Cell> =
            cells.filter(|&cell| self.tile(cell) != other.tile(cell)).take(limit + 1).collect();
        (changed.len() <= limit).then_some(changed)
    }

    fn fitted<T: Clone>(&self, layer: Layer<T>) -> Layer<T> {
        assert_eq!(layer.size(), self.size(), "a map's layers have one size");
        layer
    }
}

/// Maps are equal when every tile is, whichever layers each has allocated.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.is_placed_like(other) && self.differing_cells(other, 0).is_some()
    }
}
