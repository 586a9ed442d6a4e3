//! How one pane relates cells to the screen, flat or in relief.

use bevy::math::{Mat4, Vec2, Vec3};
use egui::{Pos2, Rect};
use pathscope::map::Cell;
use pathscope::map::shapes::Point;
use pathscope::picture::Viewport;

use super::heightfield::Heightfield;
use super::orbit::Orbit;

pub(super) struct Perspective<'a> {
    pub field: &'a Heightfield,
    /// From the heightfield's own space to the pane's clip space.
    pub projection: Mat4,
    /// In the heightfield's own space.
    eye: Vec3,
}

pub struct Sight<'a> {
    pub rect: Rect,
    pub viewport: Viewport,
    pub(super) perspective: Option<Perspective<'a>>,
}

impl<'a> Sight<'a> {
    pub(super) fn new(
        rect: Rect,
        viewport: Viewport,
        relief: Option<(&'a Heightfield, Orbit)>,
    ) -> Self {
        let perspective = relief.map(|(field, orbit)| {
            let ((eye, camera), placed) = (
                orbit.project(rect.aspect_ratio(), field.half_size),
                field.world_from_own(orbit.lift),
            );
            Perspective {
                field,
                projection: camera * placed,
                eye: placed.inverse().transform_point3(eye),
            }
        });
        Self { rect, viewport, perspective }
    }

    /// About how large a cell looks. In relief, it is as if seen from afar.
    pub fn cell_side(&self) -> f32 {
        if self.perspective.is_some() { 4.0 } else { self.viewport.cell_side() }
    }

    /// Where a cell's middle is on the screen, unless it is behind the camera.
    pub fn locate(&self, cell: Cell) -> Option<Pos2> {
        let Some(perspective) = &self.perspective else {
            return Some(self.rect.min + self.viewport.centre_of(cell).into());
        };
        let clip =
            perspective.projection * perspective.field.surface(self.place_of(cell)).extend(1.0);
        (clip.w > 0.02).then(|| {
            self.rect.center() + self.rect.size() * egui::vec2(clip.x, -clip.y) / clip.w / 2.0
        })
    }

    /// Whether higher ground stands between the camera and a cell.
    pub fn is_hidden(&self, cell: Cell) -> bool {
        self.perspective.as_ref().is_some_and(|Perspective { field, eye, .. }| {
            let surface = field.surface(self.place_of(cell));
            field.first_hit(surface, *eye - surface, 24, 0.03).is_some()
        })
    }

    /// The column and row under a point of the screen. In the flat view they may be off the map.
    pub fn point_at(&self, at: Pos2) -> Option<Point> {
        let Some(Perspective { field, projection, eye }) = &self.perspective else {
            // A shape dragged far beyond the map must still be quick to draw.
            let limit = f64::from(self.viewport.size.width().max(self.viewport.size.height()))
                * 2.0
                + 100.0;
            let [x, y] = self
                .viewport
                .map_from_picture((at - self.rect.min).into())
                .map(|place| place.clamp(-limit, limit).floor() as i64);
            return Some((x, y));
        };
        let clip = (at - self.rect.center()) / self.rect.size() * 2.0;
        let beyond = projection.inverse().project_point3(Vec3::new(clip.x, -clip.y, 0.005));
        let place = field.first_hit(*eye, beyond - *eye, 900, 0.0)? * self.cells();
        Some((place.x as i64, place.y as i64))
    }

    fn cells(&self) -> Vec2 {
        Vec2::new(self.viewport.size.width() as f32, self.viewport.size.height() as f32)
    }

    fn place_of(&self, cell: Cell) -> Vec2 {
        (Vec2::new(cell.x as f32, cell.y as f32) + 0.5) / self.cells()
    }
}
