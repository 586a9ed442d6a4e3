//! The values that are well-formed JSON and still make no scene.

use std::ops::{Bound, RangeBounds};

use crate::formats::error::{Result, refuse};
use crate::formats::frame::Frame;
use crate::map::{Cell, Crs, Georeference, Size, Unit, Wkt};
use crate::scenario::{LandCover, Scene};

const ABOVE_ZERO: (Bound<f64>, Bound<f64>) = (Bound::Excluded(0.0), Bound::Unbounded);

pub(super) fn check(scene: &Scene) -> Result<()> {
    let size = scene.map.size();
    let ends = [("start", scene.start), ("goal", scene.goal)];
    let others = scene.other_starts.iter().map(|&start| ("other_starts", Some(start)));
    let via = scene.via.iter().map(|&stop| ("via", Some(stop)));
    for (key, cell) in ends.into_iter().chain(others).chain(via) {
        if let Some(cell) = cell.filter(|&cell| !size.contains(cell)) {
            refuse!("{key}: {cell} is off the {size} map");
        }
    }
    if scene.start.is_none() && !scene.other_starts.is_empty() {
        refuse!("other_starts: the scene needs a “start” too");
    }
    if scene.rivals.len() > Scene::MAX_RIVALS {
        refuse!("rivals: expected at most {}, found {}", Scene::MAX_RIVALS, scene.rivals.len());
    }
    let rules = &scene.rules;
    in_range("rules.climb", Some(rules.climb), 0.0.., "0 or more")?;
    in_range("rules.max_grade", rules.max_grade, 0.0..=90.0, "from 0 to 90")?;
    in_range("rules.max_slope", rules.max_slope, 0.0..=90.0, "from 0 to 90")?;
    in_range("rules.trail_factor", Some(rules.trail_factor), 0.0.., "0 or more")?;
    in_range("rules.cell_size", rules.cell_size, ABOVE_ZERO, "above 0")?;
    in_range("overlays.corridor", scene.overlays.corridor, 0.0.., "0 or more")?;
    for method in scene.methods() {
        in_range("a method's weight", Some(method.weight), 0.0.., "0 or more")?;
    }
    check_ground(scene)?;
    let place = scene.map.georeference.as_ref();
    place.map_or(Ok(()), |place| check_place(place, size)).map_err(|f| f.within("georeference"))
}

/// What lies over the map must fit it.
fn check_ground(scene: &Scene) -> Result<()> {
    let size = scene.map.size();
    if let Some(LandCover { cells, classes }) = &scene.cover {
        if cells.size() != size {
            refuse!("cover: expected {size} cells, found {}", cells.size());
        }
        if classes.len() > LandCover::MAX_CLASSES {
            refuse!(
                "classes: expected at most {}, found {}",
                LandCover::MAX_CLASSES,
                classes.len()
            );
        }
    }
    if scene.drape.as_ref().is_some_and(|drape| !drape.fits(size)) {
        refuse!("drape: from its corner and at its scale, it must cover whole cells of the map");
    }
    let track = scene.track.as_ref().map_or(&[][..], |track| &track.cells);
    let is_step = |&[from, to]: &[Cell; 2]| (1..=2).contains(&from.distance_squared(to));
    if !track.iter().all(|&cell| size.contains(cell)) || !track.array_windows().all(is_step) {
        refuse!("track: each cell must be on the map, and next to the one before");
    }
    scene
        .isochrones
        .iter()
        .try_for_each(|&it| in_range("isochrones", Some(it), ABOVE_ZERO, "above 0"))
}

fn check_place(place: &Georeference, size: Size) -> Result<()> {
    let &Georeference { west, north, cell_width, cell_height, unit, ref crs } = place;
    let frame = Frame { west, north, cell_width, cell_height };
    frame.check(size.into(), Some(unit))?;
    if let Unit::Length(metres) = unit {
        in_range("the unit's length", Some(metres), ABOVE_ZERO, "above 0")?;
    }
    match crs {
        Some(Crs::Wkt(text)) if Wkt::new(text).is_none() => {
            refuse!("the crs is not well-known text")
        }
        _ => Ok(()),
    }
}

fn in_range(
    key: &str,
    value: Option<f64>,
    range: impl RangeBounds<f64>,
    allowed: &str,
) -> Result<()> {
    match value {
        Some(value) if !range.contains(&value) => refuse!("{key} must be {allowed}, not {value}"),
        _ => Ok(()),
    }
}
