//! The layers that a map may have beside its walls. Tiles, maps and scene files are made from this list.

/// Gives the list to another macro.
///
/// Each entry has the layer's kind, its accessors on a map and its key in a scene file; then its field
/// in a tile, with its type and its value where the layer is absent; and then whether a scene file
/// stores it as `glyphs`, as `numbers` or as `digits_or_numbers`.
macro_rules! with_layers {
    ($callback:ident) => {
        $callback! {
            /// What a unit of length costs on this cell of a grid: any finite number from 0 up.
            Weights, weights, with_weights; weight: f32 = 1.0; digits_or_numbers;
            /// The roads that leave eastward and southward.
            Roads, roads, with_roads; roads: $crate::map::Roads = $crate::map::Roads::NONE; glyphs;
            /// What stands on the cell of a road map.
            Places, places, with_places; place: Option<$crate::map::Place> = None; glyphs;
            /// Metres above sea level, or NaN for no data.
            Elevation, elevation, with_elevation; elevation: f32 = 0.0; numbers;
            /// What multiplies the cost of crossing it, on mountains: a number from 0 up, or NaN if it
            /// cannot be crossed.
            Friction, friction, with_friction; friction: f32 = 1.0; numbers;
            /// Whether it is to be avoided, on mountains. Unlike a wall, it gives way to a trail.
            Barriers, barriers, with_barriers; barrier: bool = false; glyphs;
            /// Whether a trail crosses it, on mountains.
            Trails, trails, with_trails; trail: bool = false; glyphs;
            /// The knight's capacity, up to [`Tile::MAX_CAPACITY`].
            Capacity, capacity, with_capacity; capacity: u32 = 0; numbers;
        }
    };
}

pub(crate) use with_layers;
