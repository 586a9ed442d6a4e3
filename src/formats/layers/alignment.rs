//! How the cells of a raster lie against those of a map.

use std::ops::Range;

use crate::formats::error::{Fault, Result, refuse};
use crate::formats::raster::Extent;
use crate::map::{Georeference, Map, Projection, Unit};

/// Columns and rows from a top left corner.
pub(super) type Position = [f64; 2];

/// Each pair has the map's, and then the raster's.
pub(super) enum Alignment {
    /// Neither has a place, and they have one size.
    CellForCell,
    /// In degrees, it also has the longitude of the middle of each.
    SameSystem(Box<[Georeference; 2]>, Option<[f64; 2]>),
    Reprojected(Box<[Projection; 2]>),
}

#[derive(Clone, Copy)]
pub(super) enum Way {
    ToRaster,
    ToMap,
}

/// Some cells of a map or a raster. It may be empty, or too large to read at once.
#[derive(Clone)]
pub(super) struct Rectangle {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

impl Alignment {
    pub fn new(map: &Map, own: Option<&Georeference>, extent: Extent) -> Result<Self> {
        match (&map.georeference, own) {
            (None, None) if extent == map.size().into() => Ok(Self::CellForCell),
            (None, _) => refuse!(
                "the map does not say where on Earth it lies, so this must have no place either, and be {}",
                map.size()
            ),
            (Some(place), Some(own)) if place.has_system_of(own) => {
                let middles = [(place, map.size().width()), (own, extent.width)]
                    .map(|(it, width)| it.west + it.cell_width * f64::from(width) / 2.0);
                let middles = (place.unit == Unit::Degrees).then_some(middles);
                Ok(Self::SameSystem(Box::new([place.clone(), own.clone()]), middles))
            }
            (_, Some(own)) if let Some(crs) = own.known_crs() => {
                let own = Projection::of(own, [extent.width, extent.height]).map_err(|_| {
                    Fault::new(format_args!("its coordinate system, {crs}, cannot be converted"))
                })?;
                Ok(Self::Reprojected(Box::new([Projection::new(map).map_err(Fault::new)?, own])))
            }
            _ => refuse!(
                "it has no coordinate system, so it cannot be laid over the map (a .prj beside it would give one)"
            ),
        }
    }

    /// It is NaN where a projection does not reach.
    pub fn convert(&self, position: Position, way: Way) -> Position {
        let (from, to) = match way {
            Way::ToRaster => (0, 1),
            Way::ToMap => (1, 0),
        };
        match self {
            Self::CellForCell => position,
            Self::SameSystem(places, middles) => {
                let (x, y) = places[from].coordinates_at(position);
                let shift = middles.map_or(0.0, |middles| turns(x, middles[to]));
                places[to].position((x + shift, y))
            }
            Self::Reprojected(projections) => {
                let place = projections[from].lat_lon_at(position);
                place.and_then(|place| projections[to].position(place)).unwrap_or([f64::NAN; 2])
            }
        }
    }

    /// The cells of the other, within its `extent`, that lie against some of the one's. There is a
    /// margin for what bends between the points that are converted.
    pub fn counterpart(&self, cells: &Rectangle, way: Way, extent: Extent) -> Rectangle {
        let positions = Vec::from_iter(cells.lattice().map(|position| self.convert(position, way)));
        let [columns, rows] = [(0, extent.width), (1, extent.height)].map(|(axis, side)| {
            let along = || positions.iter().map(|position| position[axis]);
            let (low, high) = (along().fold(f64::NAN, f64::min), along().fold(f64::NAN, f64::max));
            // Where longitudes wrap, the points on either side of the seam may be far from it.
            let is_nearly_whole = high - low > 0.9 * f64::from(side);
            let margin = 1.0 + (high - low) / if is_nearly_whole { 10.0 } else { 100.0 };
            let [first, end] = [low - margin, high + margin + 1.0].map(|it| (it as u32).min(side));
            first..end
        });
        Rectangle { columns, rows }
    }
}

/// The whole turns, in degrees, that bring a longitude nearest to another.
pub(super) fn turns(longitude: f64, other: f64) -> f64 {
    360.0 * ((other - longitude) / 360.0).round()
}

impl Rectangle {
    pub fn whole(extent: impl Into<Extent>) -> Self {
        let Extent { width, height } = extent.into();
        Self { columns: 0..width, rows: 0..height }
    }

    pub fn area(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// Evenly spaced positions over it, edges included.
    pub fn lattice(&self) -> impl Iterator<Item = Position> {
        const STEPS: u32 = 32;
        let along = |side: &Range<u32>| {
            let (first, length) = (f64::from(side.start), side.len() as f64);
            (0..=STEPS).map(move |step| first + length * f64::from(step) / f64::from(STEPS))
        };
        along(&self.rows).flat_map(move |y| along(&self.columns).map(move |x| [x, y]))
    }
}
