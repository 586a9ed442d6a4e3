//! How a pane relates cells to the screen, flat or in relief.

use crate::map::Cell;
use crate::map::shapes::Point;
use crate::picture::Viewport;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiZoomFactor;
use egui::{Pos2, Rect};

use super::heightfield::Heightfield;
use super::{FlatCamera, Orbit, Pane, Terrain};

#[derive(SystemParam)]
pub struct Sights<'w, 's> {
    panes: Query<'w, 's, (Entity, &'static Pane)>,
    camera: Res<'w, FlatCamera>,
    terrain: Res<'w, Terrain>,
    orbit: Res<'w, Orbit>,
    zoom: Single<'w, 's, &'static EguiZoomFactor>,
}

impl Sights<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = Sight<'_>> {
        self.panes.iter().map(|(entity, pane)| self.sight(entity, pane))
    }

    pub fn of(&self, pane: Entity) -> Option<Sight<'_>> {
        self.panes.get(pane).ok().map(|(entity, pane)| self.sight(entity, pane))
    }

    /// From Bevy's logical pixels to egui's points.
    pub fn point_from_window(&self, position: Vec2) -> Pos2 {
        Pos2::new(position.x, position.y) / self.zoom.zoom_factor
    }

    fn sight(&self, entity: Entity, pane: &Pane) -> Sight<'_> {
        // The pane's `Camera` learns of a move only after egui has drawn over it.
        let perspective = self.terrain.field.as_ref().map(|field| {
            let (camera, lens) = self.orbit.camera(pane.rect.aspect_ratio(), field.half_size());
            let view_from_own =
                camera.compute_affine().inverse() * field.world_from_own(self.orbit.lift);
            let clip_from_own = lens.get_clip_from_view() * view_from_own;
            Perspective { field, clip_from_own, eye: view_from_own.inverse().translation.into() }
        });
        let viewport = self.camera.viewport();
        Sight { pane: entity, index: pane.index, rect: pane.rect, viewport, perspective }
    }
}

struct Perspective<'a> {
    field: &'a Heightfield,
    clip_from_own: Mat4,
    /// In the heightfield's own space.
    eye: Vec3,
}

pub struct Sight<'a> {
    pub pane: Entity,
    pub index: usize,
    pub rect: Rect,
    pub viewport: Viewport,
    perspective: Option<Perspective<'a>>,
}

impl Sight<'_> {
    pub fn is_relief(&self) -> bool {
        self.perspective.is_some()
    }

    /// About how large a cell looks. In relief, it is as if seen from afar.
    pub fn cell_side(&self) -> f32 {
        if self.is_relief() { 4.0 } else { self.viewport.cell_side() }
    }

    /// Where a cell's middle is on the screen, unless it is behind the camera.
    pub fn locate(&self, cell: Cell) -> Option<Pos2> {
        self.screen_from_map(middle_of(cell))
    }

    /// The same for any place, measured in cells from the map's corner.
    pub fn screen_from_map(&self, place: [f64; 2]) -> Option<Pos2> {
        let Some(Perspective { field, clip_from_own, .. }) = &self.perspective else {
            return Some(self.rect.min + self.viewport.picture_from_map(place).into());
        };
        let clip = *clip_from_own * field.surface(self.own_from_map(place)).extend(1.0);
        let off_centre = self.rect.size() / 2.0 * egui::vec2(clip.x, -clip.y) / clip.w;
        (clip.w > 0.02).then_some(self.rect.center() + off_centre)
    }

    /// Whether higher ground stands between the camera and a cell.
    pub fn is_hidden(&self, cell: Cell) -> bool {
        self.perspective.as_ref().is_some_and(|Perspective { field, eye, .. }| {
            let surface = field.surface(self.own_from_map(middle_of(cell)));
            field.first_hit(surface, *eye - surface, 24, 0.03).is_some()
        })
    }

    /// The column and row under a point of the screen. In the flat view they may be off the map.
    pub fn point_at(&self, at: Pos2) -> Option<Point> {
        let Some(Perspective { field, clip_from_own, eye }) = &self.perspective else {
            // A shape dragged far beyond the map must still be quick to draw.
            let limit = f64::from(self.cells().max_element()) * 2.0 + 100.0;
            let place = self.viewport.map_from_picture((at - self.rect.min).into());
            return Some(place.map(|along| along.clamp(-limit, limit).floor() as i64).into());
        };
        let clip = (at - self.rect.center()) / self.rect.size() * 2.0;
        let beyond = clip_from_own.inverse().project_point3(Vec3::new(clip.x, -clip.y, 0.005));
        let place = field.first_hit(*eye, beyond - *eye, 1200, 0.0)? * self.cells();
        let cell = place.min(self.cells() - 1.0);
        Some((cell.x as i64, cell.y as i64))
    }

    /// The cell under a point of the screen.
    pub fn cell_at(&self, at: Pos2) -> Option<Cell> {
        self.point_at(at).and_then(|(x, y)| self.viewport.size.cell(x, y))
    }

    fn cells(&self) -> Vec2 {
        Vec2::new(self.viewport.size.width() as f32, self.viewport.size.height() as f32)
    }

    fn own_from_map(&self, [x, y]: [f64; 2]) -> Vec2 {
        Vec2::new(x as f32, y as f32) / self.cells()
    }
}

fn middle_of(cell: Cell) -> [f64; 2] {
    [cell.x, cell.y].map(|along| f64::from(along) + 0.5)
}
