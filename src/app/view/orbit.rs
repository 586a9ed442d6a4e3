//! The camera that circles the relief.
//!
//! The world has x east, y up and z south, with the map's middle at the origin and its longer side 2.

use crate::document::{Slot, Version};
use bevy::prelude::*;

use super::{MapArea, MoveCamera, View, ViewSystems};
use crate::app::workspace::Work;

const FIELD_OF_VIEW: f32 = 0.55;
const RADIANS_A_POINT: f32 = 0.006;

pub fn plugin(app: &mut App) {
    app.init_resource::<Orbit>()
        .add_systems(Update, (follow_scene, move_camera).chain().in_set(ViewSystems::Contents));
}

/// All panes share it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Radians east of due south.
    yaw: f32,
    /// Radians above the horizon.
    pitch: f32,
    /// Relative to the distance from which the whole map is seen.
    distance: f32,
    /// The x and z that it circles.
    target: Vec2,
    /// Multiplies the relief's height.
    pub lift: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { yaw: -0.32, pitch: 0.66, distance: 1.0, target: Vec2::ZERO, lift: 1.0 }
    }
}

impl Orbit {
    /// The camera of a pane of this width over height, for a map of this half-size.
    pub(super) fn camera(&self, aspect_ratio: f32, half_size: Vec2) -> (Transform, Projection) {
        let radius = half_size.length();
        let whole = (radius * 0.98 / aspect_ratio).max(radius * 0.76) / (FIELD_OF_VIEW / 2.0).tan();
        // From afar it looks under the ground, which centres the near, larger half of the map.
        let height = -0.2 * self.distance + 0.06 * (1.0 - self.distance).max(0.0);
        let target = Vec3::new(self.target.x, height, self.target.y);
        let rotation = Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0);
        let eye = target + rotation * Vec3::Z * whole * self.distance;
        let lens =
            PerspectiveProjection { fov: FIELD_OF_VIEW, aspect_ratio, near: 0.01, ..default() };
        (Transform::from_translation(eye).with_rotation(rotation), lens.into())
    }

    fn turn(&mut self, points: egui::Vec2) {
        self.yaw -= points.x * RADIANS_A_POINT;
        self.pitch = (self.pitch + points.y * RADIANS_A_POINT).clamp(0.12, 1.55);
    }

    /// Moves the ground by a part of the view's height.
    fn pan(&mut self, part: egui::Vec2) {
        let foreshortening = self.pitch.sin().max(0.4);
        let along = Vec2::from_angle(-self.yaw).rotate(Vec2::new(part.x, part.y / foreshortening));
        self.target = (self.target - along * 2.0 * self.distance).clamp(Vec2::NEG_ONE, Vec2::ONE);
    }

    fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(0.12, 2.0);
    }
}

/// New mountains are shown whole.
fn follow_scene(work: Res<Work>, mut orbit: ResMut<Orbit>, mut shown: Local<Option<Version>>) {
    let lineage = work.document_in(Slot::Mountains).lineage();
    if shown.replace(lineage) != Some(lineage) {
        *orbit = Orbit::default();
    }
}

fn move_camera(
    mut moves: MessageReader<MoveCamera>,
    mut orbit: ResMut<Orbit>,
    area: Res<MapArea>,
    view: Res<State<View>>,
) {
    for &change in moves.read().filter(|_| *view == View::Relief) {
        match change {
            MoveCamera::Fit => *orbit = Orbit { lift: orbit.lift, ..default() },
            MoveCamera::Zoom(factor) | MoveCamera::ZoomAt(factor, _) => orbit.zoom(factor),
            MoveCamera::Pan(by) => orbit.pan(by / area.height().max(1.0)),
            MoveCamera::Turn(by) => orbit.turn(by),
            MoveCamera::Reveal(_) => {}
        }
    }
}
