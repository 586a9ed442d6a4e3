//! What a raster says about its place and its values, in itself or in the files beside it.

use std::path::PathBuf;

use geotiff_reader::transform::GeoTransform;

use super::coordinates::Stated;
use super::raster::to_value;

/// Each part is empty where the files are silent.
#[derive(Default)]
pub(super) struct Metadata {
    /// From a column and a row to the top left corner of that cell.
    pub transform: Option<GeoTransform>,
    pub stated: Stated,
    pub no_data: Option<f64>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// The other files that it came from.
    pub sidecars: Vec<PathBuf>,
}

impl Metadata {
    /// Fills in what this leaves unsaid.
    pub fn or(self, other: Self) -> Self {
        Self {
            transform: self.transform.or(other.transform),
            stated: self.stated.or(other.stated),
            no_data: self.no_data.or(other.no_data),
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            sidecars: [self.sidecars, other.sidecars].concat(),
        }
    }

    /// Only what turns samples into values.
    pub fn scaling(&self) -> Self {
        Self { no_data: self.no_data, scale: self.scale, offset: self.offset, ..Self::default() }
    }

    pub fn changes_samples(&self) -> bool {
        self.no_data.or(self.scale).or(self.offset).is_some()
    }

    /// Turns a stored sample into a value in the raster's own unit.
    pub fn decoder(&self) -> impl Fn(f64) -> f32 + use<> {
        let no_data = self.no_data.unwrap_or(f64::NAN);
        let (scale, offset) = (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0));
        move |sample| if sample == no_data { f32::NAN } else { to_value(sample * scale + offset) }
    }
}

/// A grid with no rotation, from its top left corner.
pub(super) fn north_up(west: f64, north: f64, cell_width: f64, cell_height: f64) -> GeoTransform {
    GeoTransform {
        origin_x: west,
        pixel_width: cell_width,
        skew_x: 0.0,
        origin_y: north,
        skew_y: 0.0,
        pixel_height: -cell_height,
    }
}
