//! Finds which cell of a raster lies under each point of a map.

use std::path::Path;

use rayon::prelude::*;

use super::OFF_THE_MAP;
use crate::formats::ReadOptions;
use crate::formats::decoders::{Decoded, decode};
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::raster::{Dataset, Extent, Raster, Window, settle};
use crate::formats::source::Source;
use crate::map::{Cell, Georeference, Layer, Map, Projection, Size};
use crate::{Progress, memory};

/// Columns and rows from a top left corner.
type Position = [f64; 2];

/// The part of a raster that lies under a map.
pub(super) struct Underlay {
    pub raster: Raster,
    alignment: Alignment,
    window: Window,
    map_size: Size,
}

enum Alignment {
    /// Neither has a place, and they have one size.
    CellForCell,
    /// The map's place, and the raster's.
    SameSystem(Box<[Georeference; 2]>),
    Reprojected(Box<[Projection; 2]>),
}

impl Alignment {
    fn new(map: &Map, own: Option<&Georeference>, extent: Extent) -> Result<Self> {
        match (&map.georeference, own) {
            (None, None) if extent == map.size().into() => Ok(Self::CellForCell),
            (None, _) => refuse!(
                "the map does not say where on Earth it lies, so this must have no place either, and be {}",
                map.size()
            ),
            (Some(place), Some(own)) if place.has_system_of(own) => {
                Ok(Self::SameSystem(Box::new([place.clone(), own.clone()])))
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

    /// From the map to the raster. It is NaN where a projection does not reach.
    fn convert(&self, position: Position) -> Position {
        match self {
            Self::CellForCell => position,
            Self::SameSystem(places) => places[1].position(places[0].coordinates_at(position)),
            Self::Reprojected(projections) => {
                let place = projections[0].lat_lon_at(position);
                place.and_then(|place| projections[1].position(place)).unwrap_or([f64::NAN; 2])
            }
        }
    }

    /// The raster's cells under a lattice over the map, and a margin for what bends between its points.
    fn window(&self, map_size: Size, extent: Extent) -> Result<Window> {
        let positions = Vec::from_iter(lattice(map_size).map(|position| self.convert(position)));
        let [(x, width), (y, height)] =
            [(0, extent.width), (1, extent.height)].map(|(axis, side)| {
                let along = || positions.iter().map(|position| position[axis]);
                let (low, high) =
                    (along().fold(f64::NAN, f64::min), along().fold(f64::NAN, f64::max));
                let margin = 1.0 + (high - low) / 100.0;
                let [first, end] =
                    [low - margin, high + margin + 1.0].map(|it| (it as u32).min(side));
                (first, end - first)
            });
        if width == 0 || height == 0 {
            refuse!("{OFF_THE_MAP}");
        }
        let size = Size::new(width.into(), height.into());
        let size = size.map_err(|error| Fault::new(error).within("its part under the map"))?;
        Ok(Window { corner: Cell::new(x, y), size })
    }
}

/// Evenly spaced positions over a map, edges included.
pub(super) fn lattice(size: Size) -> impl Iterator<Item = Position> {
    const STEPS: u32 = 32;
    let along = |side: u32| {
        (0..=STEPS).map(move |step| f64::from(side) * f64::from(step) / f64::from(STEPS))
    };
    along(size.height()).flat_map(move |y| along(size.width()).map(move |x| [x, y]))
}

impl Underlay {
    pub fn read(path: &Path, map: &Map, progress: &Progress) -> Result<Self> {
        let (Dataset { description, read, .. }, alignment, window) =
            Self::open(Source::open(path, progress)?, map)?;
        if let Some(parts) = description.parts.iter().find(|parts| parts.is_undecided) {
            refuse!("it has more than one {}: save the one to use by itself", parts.kind);
        }
        let raster = Raster { values: read(window)?, description };
        Ok(Self { raster, alignment, window, map_size: map.size() })
    }

    pub fn would_overlap(source: Source, map: &Map) -> bool {
        Self::open(source, map).is_ok()
    }

    fn open(source: Source, map: &Map) -> Result<(Dataset, Alignment, Window)> {
        let Decoded::Dataset(dataset) = decode(source, &ReadOptions::default())? else {
            refuse!("it is a scene, not a raster")
        };
        let dataset = settle(*dataset, None)?;
        let alignment =
            Alignment::new(map, dataset.description.georeference.as_ref(), dataset.extent)?;
        let window = alignment.window(map.size(), dataset.extent)?;
        Ok((dataset, alignment, window))
    }

    /// About how many of the raster's cells lie along a side of one of the map's.
    pub fn fineness(&self) -> f64 {
        let [x, y] =
            [self.map_size.width(), self.map_size.height()].map(|side| f64::from(side) / 2.0);
        let [from, to] = [[x, y], [x + 1.0, y]].map(|position| self.alignment.convert(position));
        (to[0] - from[0]).hypot(to[1] - from[1])
    }

    /// The raster's value at the centre of each of the map's cells, cut `scale` times along each side.
    /// It is NaN where the raster has no data or does not reach, and the count is of the latter.
    pub fn sample(&self, scale: u32, progress: &Progress) -> Result<(Layer<f32>, usize)> {
        let size = Size::of(self.map_size.width() * scale, self.map_size.height() * scale);
        memory::check(size, memory::TO_LOAD)?;
        let mut values = vec![0.0; size.area()];
        let rows = values.par_chunks_mut(size.width() as usize).enumerate();
        let beyond =
            rows.map(|(y, row)| Ok(progress.check().map(|()| self.sample_row(y, scale, row))?));
        let beyond = beyond.sum::<Result<usize>>()?;
        if beyond == size.area() {
            refuse!("{OFF_THE_MAP}");
        }
        Ok((Layer::new(size, values), beyond))
    }

    /// To convert every point would be slow, so a few are converted and the rest lie on lines between
    /// them. One that the line's error could put in another cell is converted after all.
    fn sample_row(&self, y: usize, scale: u32, row: &mut [f32]) -> usize {
        const SPAN: usize = 64;
        let corner = self.window.corner;
        let exact = |x: usize| {
            let [x, y] =
                self.alignment.convert([x, y].map(|at| (at as f64 + 0.5) / f64::from(scale)));
            [x - f64::from(corner.x), y - f64::from(corner.y)]
        };
        let mut beyond = 0;
        for (values, first) in row.chunks_mut(SPAN).zip((0..).step_by(SPAN)) {
            let [start, middle, end] = [0, SPAN / 2, SPAN].map(|offset| exact(first + offset));
            let step = [0, 1].map(|axis| (end[axis] - start[axis]) / SPAN as f64);
            let doubt = [0, 1]
                .map(|axis| 2.0 * (start[axis].midpoint(end[axis]) - middle[axis]).abs() + 1e-9);
            for (offset, value) in values.iter_mut().enumerate() {
                let near = [0, 1].map(|axis| start[axis] + step[axis] * offset as f64);
                let is_sure = |axis: usize| {
                    let [low, high] = [near[axis] - doubt[axis], near[axis] + doubt[axis]];
                    low >= 0.0 && low as i64 == high as i64
                };
                let position = if is_sure(0) && is_sure(1) { near } else { exact(first + offset) };
                let cell = self.window.size.cell_holding(position);
                beyond += usize::from(cell.is_none());
                *value = cell.map_or(f32::NAN, |cell| self.raster.values.at(cell));
            }
        }
        beyond
    }
}
