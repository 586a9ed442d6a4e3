//! Where the flat view looks.
//!
//! It is kept as a [`Viewport`], which the exports share, and in `f64`: a `Transform` could not
//! place a cell of a huge map to within a pixel.

use crate::document::{Slot, Version};
use crate::map::{Cell, Map, Size};
use crate::picture::{Camera, Viewport};
use crate::scenario::{Scenario, Scene};
use bevy::prelude::*;
use egui::Vec2;

use super::{MoveCamera, View, ViewSystems};
use crate::app::workspace::{PerSlot, Work};

pub fn plugin(app: &mut App) {
    app.init_resource::<FlatCamera>()
        .add_systems(Update, (follow_scene, move_camera).chain().in_set(ViewSystems::Contents));
}

#[derive(Resource)]
pub struct FlatCamera {
    /// The whole map in one pane.
    pub(super) fitted: Viewport,
    slot: Slot,
    /// Each slot's camera, once it has been moved from showing the whole map.
    moved: PerSlot<Option<Camera>>,
}

impl Default for FlatCamera {
    fn default() -> Self {
        let blank = Scene::new(Scenario::Grid, Map::new(Size::of(1, 1)));
        Self { fitted: Viewport::fitted(&blank, [1.0; 2]), slot: Slot::Grid, moved: default() }
    }
}

impl FlatCamera {
    pub fn viewport(&self) -> Viewport {
        Viewport { camera: self.moved[self.slot].unwrap_or(self.fitted.camera), ..self.fitted }
    }

    fn middle(&self) -> Vec2 {
        Vec2::from(self.fitted.extent) / 2.0
    }

    fn pan(&mut self, by: Vec2) {
        let viewport = self.viewport();
        let centre = viewport.map_from_picture((self.middle() - by).into());
        self.aim(Camera { centre, ..viewport.camera });
    }

    fn zoom(&mut self, factor: f32, about: Vec2) {
        const LARGEST_CELL: f64 = 220.0;
        let mut viewport = self.viewport();
        let before = viewport.map_from_picture(about.into());
        viewport.camera.zoom = (viewport.camera.zoom * f64::from(factor))
            .clamp(self.fitted.camera.zoom / 2.0, LARGEST_CELL);
        let after = viewport.map_from_picture(about.into());
        let centre = [0, 1].map(|axis| viewport.camera.centre[axis] + before[axis] - after[axis]);
        self.aim(Camera { centre, ..viewport.camera });
    }

    fn reveal(&mut self, cell: Cell) {
        const MARGIN: f32 = 60.0;
        let middle = self.middle();
        let off_centre = Vec2::from(self.viewport().centre_of(cell)) - middle;
        let beyond = off_centre - off_centre.clamp(-middle, middle);
        if beyond != Vec2::ZERO {
            self.pan(-beyond - beyond.normalized() * MARGIN);
        }
    }

    /// Keeps the middle of the view on the map, so that the map cannot be lost.
    fn aim(&mut self, camera: Camera) {
        let sides = [self.fitted.size.width(), self.fitted.size.height()].map(f64::from);
        let centre = [0, 1].map(|axis| camera.centre[axis].clamp(0.0, sides[axis]));
        self.moved[self.slot] = Some(Camera { centre, ..camera });
    }
}

/// A new scene is shown whole.
fn follow_scene(
    work: Res<Work>,
    mut camera: ResMut<FlatCamera>,
    mut shown: Local<PerSlot<Option<Version>>>,
) {
    let (slot, lineage) = (work.active(), work.document().lineage());
    camera.slot = slot;
    camera.fitted = Viewport::fitted(work.scene(), camera.fitted.extent);
    if shown[slot].replace(lineage) != Some(lineage) {
        camera.moved[slot] = None;
    }
}

fn move_camera(
    mut moves: MessageReader<MoveCamera>,
    camera: ResMut<FlatCamera>,
    view: Res<State<View>>,
) {
    let camera = camera.into_inner();
    for &change in moves.read().filter(|_| *view == View::Flat) {
        match change {
            MoveCamera::Fit => camera.moved[camera.slot] = None,
            MoveCamera::Zoom(factor) => camera.zoom(factor, camera.middle()),
            MoveCamera::ZoomAt(factor, about) => camera.zoom(factor, about),
            MoveCamera::Pan(by) | MoveCamera::Turn(by) => camera.pan(by),
            MoveCamera::Reveal(cell) => camera.reveal(cell),
        }
    }
}
