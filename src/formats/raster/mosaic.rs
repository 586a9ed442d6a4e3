//! Reads one file, or several adjoining tiles as one, as far as a crop reaches.

use std::path::PathBuf;

use super::{Dataset, Description, Extent, Raster, Values, Window, crop, place};
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::{FileError, ReadOptions};
use crate::map::{Cell, Georeference, Layer, Size};
use crate::memory;

/// How far, in cells, a tile may be off its neighbours' grid. Headers round their numbers.
const TOLERANCE: f64 = 0.05;

struct Tile {
    path: PathBuf,
    dataset: Dataset,
    /// The columns and rows to its corner from the first tile's, and later from the mosaic's.
    offset: [i64; 2],
}

/// Each tile is checked against the first before the next is opened, so a refusal is quick.
pub fn read_tiles(
    datasets: impl Iterator<Item = (PathBuf, Result<Dataset>)>,
    options: &ReadOptions,
) -> Result<Raster, FileError> {
    let mut tiles = Vec::<Tile>::new();
    for (path, dataset) in datasets {
        let placed = dataset.and_then(|dataset| {
            let dataset = place::settle(dataset, options.units)?;
            let offset = tiles.first().map_or(Ok([0, 0]), |first| first.offset_of(&dataset))?;
            Ok(Tile { path: path.clone(), dataset, offset })
        });
        tiles.push(placed.map_err(|fault| fault.in_file(&path))?);
    }
    let name = tiles.first().ok_or_else(|| FileError::new("", "no file was named"))?.path.clone();
    check_adjoining(&tiles)?;
    // Where tiles overlap, the result must not depend on the order in which they were named.
    tiles.sort_by_key(|tile| [tile.offset[1], tile.offset[0]]);

    let (mut description, window) =
        lay_out(&mut tiles, options).map_err(|fault| fault.in_file(&name))?;
    crop::follow(&mut description, window);
    let values = match <[Tile; 1]>::try_from(tiles) {
        Ok([only]) => (only.dataset.read)(window).map_err(|fault| fault.in_file(&name))?,
        Err(tiles) => {
            let room = memory::check(window.size, memory::TO_LOAD);
            room.map_err(|error| Fault::from(error).in_file(&name))?;
            paste(tiles, window)?
        }
    };
    Ok(Raster { values, description })
}

impl Tile {
    fn offset_of(&self, other: &Dataset) -> Result<[i64; 2]> {
        let (name, own, others) =
            (self.path.display(), &self.dataset.description, &other.description);
        let (Some(place), Some(other_place)) = (&own.georeference, &others.georeference) else {
            refuse!("it cannot join {name} as one map, unless both have coordinates");
        };
        if !place.has_system_of(other_place) {
            let [ours, theirs] = [place, other_place].map(system_name);
            refuse!("its coordinate system, {theirs}, is not that of {name}, {ours}");
        }
        let drift_x = (other_place.cell_width / place.cell_width - 1.0).abs();
        let drift_y = (other_place.cell_height / place.cell_height - 1.0).abs();
        let Extent { width, height } = other.extent;
        if (drift_x * f64::from(width)).max(drift_y * f64::from(height)) > TOLERANCE {
            let [ours, theirs] =
                [place, other_place].map(|it| format!("{}×{}", it.cell_width, it.cell_height));
            refuse!("its cell size, {theirs}, is not that of {name}, {ours}");
        }
        if own.kind != others.kind || !own.stated.has_heights_like(&others.stated) {
            refuse!("its values are not of the same kind and unit as those of {name}");
        }
        let columns = (other_place.west - place.west) / place.cell_width;
        let rows = (place.north - other_place.north) / place.cell_height;
        if [columns, rows].iter().any(|cells| (cells - cells.round()).abs() > TOLERANCE) {
            refuse!("its cells do not line up with those of {name}");
        }
        Ok([columns, rows].map(|cells| cells.round().clamp(-1e15, 1e15) as i64))
    }

    fn far_corner(&self) -> [i64; 2] {
        let Extent { width, height } = self.dataset.extent;
        [self.offset[0] + i64::from(width), self.offset[1] + i64::from(height)]
    }

    fn touches(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            self.offset[axis] <= other.far_corner()[axis]
                && other.offset[axis] <= self.far_corner()[axis]
        })
    }

    /// What a window on the mosaic shows of this tile: in the tile's cells, and where in the window.
    fn overlap(&self, window: Window) -> Option<(Window, Cell)> {
        let [(x, left, width), (y, top, height)] =
            [(0, window.columns()), (1, window.rows())].map(|(axis, range)| {
                let low = self.offset[axis].max(range.start as i64);
                let high = self.far_corner()[axis].min(range.end as i64);
                (low - self.offset[axis], low - range.start as i64, (high - low).max(0) as u64)
            });
        let size = Size::new(width, height).ok()?;
        let corner = Cell::new(x as u32, y as u32);
        Some((Window { corner, size }, Cell::new(left as u32, top as u32)))
    }
}

fn system_name(place: &Georeference) -> String {
    place.known_crs().map_or("which is not named".into(), |crs| crs.to_string())
}

fn check_adjoining(tiles: &[Tile]) -> Result<(), FileError> {
    let (mut joined, mut apart) = (vec![&tiles[0]], Vec::from_iter(&tiles[1..]));
    while let Some(tile) = joined.pop() {
        joined.extend(apart.extract_if(.., |other| other.touches(tile)));
    }
    let cause = format!("it does not adjoin {} or the tiles beside that", tiles[0].path.display());
    apart.first().map_or(Ok(()), |tile| Err(FileError::new(&tile.path, cause)))
}

/// Describes the whole mosaic, and gives the window on it that is wanted.
fn lay_out(tiles: &mut [Tile], options: &ReadOptions) -> Result<(Description, Window)> {
    let mut description = tiles[0].dataset.description.clone();
    let westmost = tiles.iter().min_by_key(|tile| tile.offset[0]).unwrap_or(&tiles[0]);
    let (left, top) = (westmost.offset[0], tiles[0].offset[1]);
    if let (Some(place), Some(western)) =
        (&mut description.georeference, &westmost.dataset.description.georeference)
    {
        place.west = western.west;
    }
    for tile in tiles.iter_mut() {
        tile.offset = [tile.offset[0] - left, tile.offset[1] - top];
        description.companions.append(&mut tile.dataset.description.companions);
        let notes = tile.dataset.description.notes.drain(..);
        let new_notes: Vec<_> = notes.filter(|note| !description.notes.contains(note)).collect();
        description.notes.extend(new_notes);
    }
    description.companions.sort();
    description.companions.dedup();

    let [width, height] = [0, 1].map(|axis| {
        let side = tiles.iter().map(|tile| tile.far_corner()[axis]).max();
        side.and_then(|side| u32::try_from(side).ok()).unwrap_or(u32::MAX)
    });
    let extent = Extent { width, height };
    let window = match &options.crop {
        Some(corners) => crop::window(corners, extent, &description)?,
        None => extent
            .whole()
            .map_err(|error| Fault::new(format_args!("{error}; --crop reads a part of it")))?,
    };
    Ok((description, window))
}

/// A cell takes its value from the first tile that has data there.
fn paste(tiles: Vec<Tile>, window: Window) -> Result<Values, FileError> {
    let mut mosaic = Layer::filled(window.size, f32::NAN);
    for tile in tiles {
        let Some((part, corner)) = tile.overlap(window) else { continue };
        let values = (tile.dataset.read)(part).map_err(|fault| fault.in_file(&tile.path))?;
        let rows = mosaic.values_mut().chunks_exact_mut(window.size.width() as usize);
        for (row, new) in rows.skip(corner.y as usize).zip(values.into_layer().rows()) {
            for (old, &new) in row[corner.x as usize..].iter_mut().zip(new) {
                *old = if old.is_nan() { new } else { *old };
            }
        }
    }
    Ok(Values::Plain(mosaic))
}
