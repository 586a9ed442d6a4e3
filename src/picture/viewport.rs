//! Which part of a map a picture shows, and where each cell falls in it.

use std::ops::Range;

use super::canvas::Point;
use crate::map::{Cell, Size};
use crate::scenario::Scene;

/// A place on the map in cells, where (0.5, 0.5) is the middle of the first.
pub type MapPoint = [f64; 2];

/// Where a view looks, and how closely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The place in the middle of the view.
    pub centre: MapPoint,
    /// A cell's width in the picture.
    pub zoom: f64,
}

/// A camera on a map, in a picture of some extent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Where it looks.
    pub camera: Camera,
    /// The picture's width and height.
    pub extent: Point,
    /// The map's size.
    pub size: Size,
    /// A cell's height over its width, on the ground.
    pub aspect: f64,
}

impl Viewport {
    /// The whole of a scene's map, with room for its axes.
    pub fn fitted(scene: &Scene, extent: Point) -> Self {
        let size = scene.map.size();
        let spacing =
            scene.measures_metres().then(|| scene.rules.middle_spacing(&scene.map)).flatten();
        let aspect =
            spacing.map_or(1.0, |spacing| (spacing.south / spacing.east).clamp(0.05, 20.0));
        let (width, height) = (f64::from(size.width()), f64::from(size.height()));
        let room = extent.map(|side| f64::from(side - 2.0 * Self::margin(size)).max(1.0));
        let zoom = (room[0] / width).min(room[1] / height / aspect).min(200.0);
        Self { camera: Camera { centre: [width / 2.0, height / 2.0], zoom }, extent, size, aspect }
    }

    /// The room left round a fitted map.
    pub fn margin(size: Size) -> f32 {
        if size.is_lettered() { 24.0 } else { 5.0 }
    }

    /// A cell's width and height in the picture.
    pub fn scale(&self) -> [f64; 2] {
        [self.camera.zoom, self.camera.zoom * self.aspect]
    }

    /// The shorter side of a cell in the picture.
    pub fn cell_side(&self) -> f32 {
        (self.camera.zoom * self.aspect.min(1.0)) as f32
    }

    /// Where a place on the map is in the picture.
    pub fn picture_from_map(&self, place: MapPoint) -> Point {
        [0, 1].map(|axis| {
            ((place[axis] - self.camera.centre[axis]) * self.scale()[axis]) as f32
                + self.extent[axis] / 2.0
        })
    }

    /// What place on the map a point of the picture shows.
    pub fn map_from_picture(&self, point: Point) -> MapPoint {
        [0, 1].map(|axis| {
            f64::from(point[axis] - self.extent[axis] / 2.0) / self.scale()[axis]
                + self.camera.centre[axis]
        })
    }

    /// A point of a cell, given as fractions of its sides.
    pub fn within(&self, cell: Cell, across: f64, down: f64) -> Point {
        self.picture_from_map([f64::from(cell.x) + across, f64::from(cell.y) + down])
    }

    /// The middle of a cell.
    pub fn centre_of(&self, cell: Cell) -> Point {
        self.within(cell, 0.5, 0.5)
    }

    /// The columns and rows that are at least partly in the picture.
    pub fn visible(&self) -> [Range<u32>; 2] {
        let (first, last) = (self.map_from_picture([0.0; 2]), self.map_from_picture(self.extent));
        let ends = [self.size.width(), self.size.height()];
        [0, 1].map(|axis| {
            (first[axis] as u32).min(ends[axis])..(last[axis].ceil() as u32).min(ends[axis])
        })
    }

    /// The cells in the picture, and one more all round.
    pub fn visible_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let ([columns, rows], size) = (self.visible(), self.size);
        let widened =
            |range: Range<u32>, end: u32| range.start.saturating_sub(1)..end.min(range.end + 1);
        widened(rows, size.height())
            .flat_map(move |y| widened(columns.clone(), size.width()).map(move |x| Cell::new(x, y)))
    }
}
