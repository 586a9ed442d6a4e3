//! The camera that circles the relief.
//!
//! Its world has x east, y north and z up, with the map's middle at the origin and its longer side 2.

use bevy::math::{Mat4, Vec2, Vec3};

const FIELD_OF_VIEW: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Radians east of due south.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
    /// Relative to the distance from which the whole map is seen.
    pub distance: f32,
    pub target: Vec2,
    /// Multiplies the relief's height.
    pub lift: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { yaw: -0.32, pitch: 0.66, distance: 1.0, target: Vec2::ZERO, lift: 1.0 }
    }
}

impl Orbit {
    pub fn turn(&mut self, points: egui::Vec2) {
        self.yaw -= points.x * 0.006;
        self.pitch = (self.pitch + points.y * 0.006).clamp(0.12, 1.55);
    }

    /// Moves the ground by a part of the pane's height.
    pub fn pan(&mut self, part: egui::Vec2) {
        let along = Vec2::from_angle(self.yaw)
            .rotate(Vec2::new(-part.x, part.y / self.pitch.sin().max(0.4)));
        self.target = (self.target + along * 2.0 * self.distance).clamp(Vec2::NEG_ONE, Vec2::ONE);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(0.12, 2.0);
    }

    /// The eye, and the projection into a pane of this width over height, for a map of this half-size.
    pub fn project(&self, aspect: f32, half_size: Vec2) -> (Vec3, Mat4) {
        let radius = half_size.length();
        let whole = (radius * 0.98 / aspect).max(radius * 0.76) / (FIELD_OF_VIEW / 2.0).tan();
        let level = Vec2::from_angle(self.yaw).rotate(Vec2::NEG_Y) * self.pitch.cos();
        let target =
            self.target.extend(-0.2 * self.distance + 0.06 * (1.0 - self.distance).max(0.0));
        let eye = target + level.extend(self.pitch.sin()) * whole * self.distance;
        (
            eye,
            Mat4::perspective_infinite_reverse_rh(FIELD_OF_VIEW, aspect, 0.01)
                * Mat4::look_at_rh(eye, target, Vec3::Z),
        )
    }
}
