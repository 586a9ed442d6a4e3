//! Samples a raster at the points of a map that it lies under.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::OFF_THE_MAP;
use super::alignment::{Alignment, Position, Rectangle, Way};
use crate::formats::decoders::{Decoded, decode};
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::raster::{Dataset, Description, Values, Window, settle};
use crate::formats::source::Source;
use crate::formats::{Format, ReadOptions};
use crate::map::{Cell, Layer, Map, Size};
use crate::{Progress, memory};

/// A raster that overlaps a map, and whose cells have perhaps not been read.
pub(super) struct Underlay {
    dataset: Dataset,
    /// Its file, if a part of that can be read without the rest.
    path: Option<PathBuf>,
    /// About how many of its cells are then read at once. A land cover can have a hundred to each of
    /// the map's.
    band_cells: usize,
    alignment: Alignment,
    /// The map's cells that it may lie under.
    pub overlap: Rectangle,
}

/// A raster's values over some of a map's cells.
pub(super) struct Samples {
    /// NaN where the raster has no data or does not reach.
    pub values: Layer<f32>,
    /// How many it does not reach.
    pub beyond: usize,
    pub description: Description,
}

impl Underlay {
    pub fn open(path: &Path, map: &Map, progress: &Progress) -> Result<Self> {
        let underlay = Self::of(Source::open(path, progress)?, map)?;
        if let Some(parts) = underlay.dataset.description.parts.iter().find(|it| it.is_undecided) {
            refuse!("it has more than one {}: save the one to use by itself", parts.kind);
        }
        Ok(underlay)
    }

    pub fn of(source: Source, map: &Map) -> Result<Self> {
        let path = source.can_reopen.then(|| source.path.clone());
        let dataset = dataset(source)?;
        let Dataset { extent, ref description, .. } = dataset;
        let alignment = Alignment::new(map, description.georeference.as_ref(), extent)?;
        let under = alignment.counterpart(&Rectangle::whole(map.size()), Way::ToRaster, extent);
        let overlap = alignment.counterpart(&under, Way::ToMap, map.size().into());
        if under.area() == 0 || overlap.area() == 0 {
            refuse!("{OFF_THE_MAP}");
        }
        let is_read_in_parts =
            description.format == Format::GeoTiff && !description.is_from_archive;
        let path = path.filter(|_| is_read_in_parts);
        Ok(Self { dataset, path, band_cells: 1 << 25, alignment, overlap })
    }

    /// About how many of the raster's cells lie along a side of one of the map's.
    pub fn fineness(&self) -> f64 {
        let Rectangle { columns, rows } = &self.overlap;
        let [x, y] = [columns, rows].map(|side| f64::from(side.start.midpoint(side.end)));
        let [here, east, south] = [[x, y], [x + 1.0, y], [x, y + 1.0]]
            .map(|it| self.alignment.convert(it, Way::ToRaster));
        let distance = |to: Position| (to[0] - here[0]).hypot(to[1] - here[1]);
        distance(east).max(distance(south))
    }

    /// The raster's value at the centre of each of some of the map's cells, cut `scale` times along
    /// each side.
    pub fn sample(self, cells: &Rectangle, scale: u32, progress: &Progress) -> Result<Samples> {
        let Self { dataset: first, path, band_cells, alignment, .. } = self;
        let (extent, description) = (first.extent, first.description.clone());
        let [width, height] = [&cells.columns, &cells.rows].map(|side| side.len() as u32 * scale);
        let size = Size::of(width, height);
        memory::check(size, memory::TO_LOAD)?;
        let under = |cells: &Rectangle| alignment.counterpart(cells, Way::ToRaster, extent);
        let bands = path.as_ref().map_or(1, |_| under(cells).area().div_ceil(band_cells).max(1));
        let rows_per_band = cells.rows.len().div_ceil(bands);

        let (mut values, mut reached, mut unread) = (vec![f32::NAN; size.area()], 0, Some(first));
        let parts = values.chunks_mut(rows_per_band * (scale * width) as usize);
        for (values, top) in parts.zip(cells.rows.clone().step_by(rows_per_band)) {
            let rows = top..cells.rows.end.min(top + rows_per_band as u32);
            let Some(window) = window(under(&Rectangle { rows, ..cells.clone() }))? else {
                continue;
            };
            let Dataset { read, .. } = match unread.take() {
                Some(first) => first,
                None => dataset(Source::open(path.as_ref().expect("it has bands"), progress)?)?,
            };
            let band = Band { values: read(window)?, window, alignment: &alignment, scale };
            let rows = values.par_chunks_mut(width as usize).enumerate().map(|(index, row)| {
                progress.check()?;
                Ok(band.sample_row([cells.columns.start * scale, top * scale + index as u32], row))
            });
            reached += rows.sum::<Result<usize>>()?;
        }
        if reached == 0 {
            refuse!("{OFF_THE_MAP}");
        }
        Ok(Samples { values: Layer::new(size, values), beyond: size.area() - reached, description })
    }
}

fn dataset(source: Source) -> Result<Dataset> {
    let Decoded::Dataset(dataset) = decode(source, &ReadOptions::default())? else {
        refuse!("it is a scene, not a raster")
    };
    settle(*dataset, None)
}

/// `None` if there are no cells.
fn window(cells: Rectangle) -> Result<Option<Window>> {
    let Rectangle { columns, rows } = &cells;
    let size = (cells.area() > 0).then(|| Size::new(columns.len() as u64, rows.len() as u64));
    let size = size.transpose().map_err(|it| Fault::new(it).within("its part under the map"))?;
    Ok(size.map(|size| Window { corner: Cell::new(columns.start, rows.start), size }))
}

/// A part of the raster that has been read.
struct Band<'a> {
    values: Values,
    window: Window,
    alignment: &'a Alignment,
    scale: u32,
}

impl Band<'_> {
    /// Fills a row of samples from the one at `left` and `y`, and counts those that the band reaches.
    ///
    /// To convert every point would be slow, so a few are converted and the rest lie on lines between
    /// them. One that the line's error could put in another cell is converted after all.
    fn sample_row(&self, [left, y]: [u32; 2], row: &mut [f32]) -> usize {
        const SPAN: usize = 64;
        let corner = self.window.corner;
        let exact = |x: usize| {
            let on_map = [x as f64, y.into()].map(|at| (at + 0.5) / f64::from(self.scale));
            let [x, y] = self.alignment.convert(on_map, Way::ToRaster);
            [x - f64::from(corner.x), y - f64::from(corner.y)]
        };
        let mut reached = 0;
        for (values, first) in row.chunks_mut(SPAN).zip((left as usize..).step_by(SPAN)) {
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
                reached += usize::from(cell.is_some());
                *value = cell.map_or(f32::NAN, |cell| self.values.at(cell));
            }
        }
        reached
    }
}

#[cfg(test)]
#[test]
fn bands_give_what_one_reading_does() {
    use crate::formats::{default_terrain, save_surface};
    use crate::map::{Crs, Georeference, Unit};

    let (folder, progress) = (tempfile::tempdir().unwrap(), &Progress::default());
    let (path, terrain) = (folder.path().join("numbers.tif"), default_terrain().map);
    let numbers = Layer::from_fn(terrain.size(), |cell| terrain.size().index(cell) as f32);
    save_surface(&path, &terrain, &numbers).unwrap();
    // In UTM, and reaching past the terrain to the north and the south.
    let mut map = Map::new(Size::of(30, 101));
    let (unit, crs) = (Unit::Length(1.0), Some(Crs::Epsg(32616)));
    let (cell_width, cell_height) = (500.0, 500.0);
    map.georeference =
        Some(Georeference { west: 740e3, north: 4080e3, cell_width, cell_height, unit, crs });

    let [whole, banded] = [usize::MAX, 5000].map(|band_cells| {
        let underlay = Underlay { band_cells, ..Underlay::open(&path, &map, progress).unwrap() };
        let samples = underlay.sample(&Rectangle::whole(map.size()), 2, progress).unwrap();
        (samples.beyond, Vec::from_iter(samples.values.iter().map(|value| value.to_bits())))
    });
    assert!(whole.0 > 0 && whole == banded);
}
