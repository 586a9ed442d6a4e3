//! Ridges, valleys and a coast.

use fastnoise_lite::FractalType;

use super::smooth_field::SmoothField;
use super::{Random, noise, value_of_each_cell};
use crate::map::{Cell, Georeference, Layer, Map, Size, Unit};

/// About how wide the map is, whatever its cells, so that slopes look the same at any size.
const EXTENT_METRES: f32 = 36_000.0;
// Samples along a map's longer side, which are enough for the coast and for the finest ridges.
const COAST_SAMPLES: u32 = 1024;
const RIDGE_SAMPLES: u32 = 2048;

/// Whole metres, with the sea in the south-east.
pub(crate) fn terrain(size: Size, rng: &mut Random) -> Map {
    let (width, height) = (size.width() as f32, size.height() as f32);
    let extent = width.max(height).max(16.0);
    let octaves = ((extent as u32).ilog2() as i32 - 3).clamp(2, 8);
    let ridges = noise(rng, extent / 2.6, FractalType::Ridged, octaves);
    let [shore, bend_x, bend_y] = [(); 3].map(|()| {
        let noise = noise(rng, extent / 2.2, FractalType::FBm, octaves.min(5));
        SmoothField::new(size, COAST_SAMPLES, move |it| {
            noise.get_noise_2d(it.x as f32, it.y as f32)
        })
    });

    let crest_at = |cell: Cell| {
        let bend = extent / 22.0;
        let [dx, dy] = [&bend_x, &bend_y].map(|noise| bend * noise.at(cell));
        0.5 + 0.5 * ridges.get_noise_2d(cell.x as f32 + dx, cell.y as f32 + dy)
    };
    let ground = SmoothField::new(size, RIDGE_SAMPLES, |cell| {
        // The last samples lie off the map.
        let cell = Cell::new(cell.x.min(size.width() - 1), cell.y.min(size.height() - 1));
        let (x, y) = (cell.x as f32, cell.y as f32);
        let inland = 0.76 - 0.55 * x / width - 0.45 * y / height + 0.16 * shore.at(cell);
        let ruggedness = (2.2 * inland + 0.08).clamp(0.0, 1.0);
        // The open sea has no ridges, and they are most of the work.
        let crest = if ruggedness > 0.0 { crest_at(cell) } else { 0.0 };
        let relief = 2600.0 * crest * crest * ruggedness;
        600.0 * inland + relief
    });
    let heights = value_of_each_cell(size, |cell| ground.at(cell).round() + 0.0);
    let side = f64::from((EXTENT_METRES / extent).round().max(1.0));
    let mut map = Map::new(size).with_elevation(Layer::new(size, heights));
    let north = side * f64::from(size.height());
    map.georeference = Some(Georeference {
        west: 0.0,
        north,
        cell_width: side,
        cell_height: side,
        unit: Unit::Length(1.0),
        crs: None,
    });
    map
}
