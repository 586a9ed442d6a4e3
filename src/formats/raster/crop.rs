//! The part of a file between two corners that the user has typed.

use super::{Description, Extent, Window};
use crate::formats::error::{Fault, Result, refuse};
use crate::map::typed::{Corner, parse_corner};
use crate::map::{Cell, Georeference, Map, Size};

/// The cells from one corner to the other, with both, as far as they are in the file.
pub fn window(corners: &[String; 2], extent: Extent, description: &Description) -> Result<Window> {
    if !description.queries.is_empty() {
        refuse!("--crop does not apply: its queries are for the whole map");
    }
    let place = description.georeference.as_ref();
    let [first, second] = corners.each_ref().map(|text| position(text, extent, place));
    let (first, second) = (first?, second?);
    let span = |axis: usize, side: u32| {
        let low = first[axis].min(second[axis]).max(0.0);
        let high = first[axis].max(second[axis]).min(f64::from(side) - 1.0);
        (low <= high).then(|| (low as u32, (high - low) as u64 + 1))
    };
    let Some(((x, width), (y, height))) = span(0, extent.width).zip(span(1, extent.height)) else {
        let Extent { width, height } = extent;
        refuse!("--crop {} {} lies off the {width}×{height} map", corners[0], corners[1]);
    };
    Ok(Window { corner: Cell::new(x, y), size: Size::new(width, height)? })
}

/// A corner's column and row, which may be off the map on any side.
fn position(text: &str, extent: Extent, place: Option<&Georeference>) -> Result<[f64; 2]> {
    // The file may have more cells than any map, so one cell stands for them all.
    let mut outline = Map::new(Size::of(1, 1));
    outline.georeference = place.map(|place| Georeference {
        cell_width: place.cell_width * f64::from(extent.width),
        cell_height: place.cell_height * f64::from(extent.height),
        ..place.clone()
    });
    match parse_corner(text, &outline).map_err(|error| Fault::new(error).within("--crop"))? {
        Corner::Cell(cell) => Ok([cell.x.into(), cell.y.into()]),
        Corner::Point { columns, rows } => {
            Ok([columns * f64::from(extent.width), rows * f64::from(extent.height)].map(f64::floor))
        }
    }
}

/// Makes a description of a whole file one of a window on it.
pub fn follow(description: &mut Description, window: Window) {
    description.start = description.start.and_then(|cell| window.cell(cell));
    description.goal = description.goal.and_then(|cell| window.cell(cell));
    if let Some(place) = &mut description.georeference {
        place.west += f64::from(window.corner.x) * place.cell_width;
        place.north -= f64::from(window.corner.y) * place.cell_height;
    }
}
