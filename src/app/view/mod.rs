//! The map's panes: where they are, where their camera looks, and what is drawn in them.

mod canvas;
mod heightfield;
mod orbit;
mod overlay;
mod painter;
pub mod render;
mod sight;

use bevy::prelude::*;
use egui::{Event, MouseWheelUnit, Pos2, Rect, Vec2};
use pathscope::document::{Slot, Version};
use pathscope::map::Cell;
use pathscope::picture::{Camera, Viewport, pane_grid};
use pathscope::scenario::{Scenario, Scene};

pub use canvas::{Brush, colour};
use heightfield::Heightfield;
pub use orbit::Orbit;
pub use painter::Painter;
pub use sight::Sight;

use super::action::{Action, Look};
use super::searches::Sceneries;
use super::session::{PerSlot, Work};
use super::{Frame, Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<Views>()
        .init_resource::<Focus>()
        .add_systems(Frame, (lay_out, look).chain().in_set(Stage::Camera))
        // A scene may have been opened or switched to since the camera's stage.
        .add_systems(Frame, (lay_out, overlay::draw).chain().in_set(Stage::Draw));
}

/// The cells that the user is pointing at. They are always on the open map.
#[derive(Resource, Default)]
pub struct Focus {
    pub hovered: Option<Cell>,
    /// The cell chosen by the arrow keys, or by a click with the hand.
    pub cursor: Option<Cell>,
    /// The cell of the route that the pointer is over in the profile.
    pub profiled: Option<Cell>,
    /// The pane pointed at last.
    pub pane: usize,
}

impl Focus {
    /// The cell to say more about.
    pub fn cell(&self) -> Option<Cell> {
        self.hovered.or(self.profiled).or(self.cursor)
    }
}

#[derive(Resource)]
pub struct Views {
    /// What the panels leave for the map.
    pub room: Rect,
    /// Where each method's map is. All have one size and share one camera.
    pub panes: Vec<Rect>,
    pub wants_3d: bool,
    /// Whether a GPU can afford a finer relief.
    pub has_gpu: bool,
    pub orbit: Orbit,
    slot: Slot,
    /// The camera of each slot's scene, once it has been moved from showing the whole map.
    cameras: PerSlot<Option<(Version, Option<Camera>)>>,
    fitted: Viewport,
    heightfield: Option<Heightfield>,
    is_3d: bool,
}

impl Default for Views {
    fn default() -> Self {
        let blank =
            Scene::new(Scenario::Grid, pathscope::map::Map::new(pathscope::map::Size::of(1, 1)));
        let (panes, orbit, cameras, heightfield) = Default::default();
        let fitted = Viewport::fitted(&blank, [1.0; 2]);
        Self {
            room: Rect::ZERO,
            panes,
            wants_3d: false,
            has_gpu: false,
            orbit,
            slot: Slot::Grid,
            cameras,
            fitted,
            heightfield,
            is_3d: false,
        }
    }
}

impl Views {
    /// The height of the caption over each pane of a race.
    pub const CAPTION: f32 = 26.0;

    pub fn is_3d(&self) -> bool {
        self.is_3d
    }

    /// How many times taller than true the relief is, at an [`Orbit::lift`] of 1.
    pub fn natural_exaggeration(&self) -> f32 {
        self.heightfield.as_ref().map_or(1.0, |field| field.exaggeration)
    }

    pub fn pane_at(&self, at: Pos2) -> Option<usize> {
        self.panes.iter().position(|pane| pane.contains(at))
    }

    pub fn viewport(&self) -> Viewport {
        Viewport {
            camera: self.cameras[self.slot]
                .and_then(|(_, camera)| camera)
                .unwrap_or(self.fitted.camera),
            ..self.fitted
        }
    }

    pub fn sight(&self, pane: usize) -> Sight<'_> {
        Sight::new(
            self.panes[pane],
            self.viewport(),
            self.heightfield.as_ref().filter(|_| self.is_3d).map(|field| (field, self.orbit)),
        )
    }

    pub fn pan(&mut self, by: Vec2) {
        if self.is_3d {
            return self.orbit.pan(by / self.fitted.extent[1]);
        }
        let viewport = self.viewport();
        let centre = viewport
            .map_from_picture([viewport.extent[0] / 2.0 - by.x, viewport.extent[1] / 2.0 - by.y]);
        self.aim(Some(Camera { centre, ..viewport.camera }));
    }

    pub fn orbit(&mut self, by: Vec2) {
        self.orbit.turn(by);
    }

    /// A wheel or a pinch zooms at the pointer, and two fingers on a trackpad pan.
    pub fn scroll(&mut self, event: &Event, pane: usize, at: Pos2) {
        let within = at - self.panes[pane].min;
        match *event {
            Event::Zoom(factor) => self.zoom(factor, within),
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                if modifiers.command =>
            {
                self.zoom((delta.y / 200.0).exp(), within)
            }
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => self.pan(delta),
            Event::MouseWheel { delta, .. } if delta.x.abs() > delta.y.abs() => {
                self.pan(Vec2::new(delta.x * 40.0, 0.0))
            }
            Event::MouseWheel { delta, .. } => self.zoom(1.25_f32.powf(delta.y), within),
            _ => {}
        }
    }

    fn zoom(&mut self, factor: f32, about: Vec2) {
        const LARGEST_CELL: f64 = 220.0;
        if self.is_3d {
            return self.orbit.zoom(factor);
        }
        let mut viewport = self.viewport();
        let before = viewport.map_from_picture(about.into());
        viewport.camera.zoom = (viewport.camera.zoom * f64::from(factor))
            .clamp(self.fitted.camera.zoom / 2.0, LARGEST_CELL);
        let after = viewport.map_from_picture(about.into());
        let centre = [0, 1].map(|axis| viewport.camera.centre[axis] + before[axis] - after[axis]);
        self.aim(Some(Camera { centre, ..viewport.camera }));
    }

    /// Keeps the middle of the view on the map, so that the map cannot be lost.
    fn aim(&mut self, camera: Option<Camera>) {
        let ends = [self.fitted.size.width(), self.fitted.size.height()].map(f64::from);
        let on_map = |camera: Camera| Camera {
            centre: [0, 1].map(|axis| camera.centre[axis].clamp(0.0, ends[axis])),
            ..camera
        };
        self.cameras[self.slot].iter_mut().for_each(|(_, held)| *held = camera.map(on_map));
    }
}

fn lay_out(
    mut views: ResMut<Views>,
    mut focus: ResMut<Focus>,
    work: Res<Work>,
    sceneries: Res<Sceneries>,
) {
    let (views, scene, lineage) = (&mut *views, work.scene(), work.document().lineage());
    let is_new = views.cameras[work.active()].is_none_or(|(seen, _)| seen != lineage);
    if is_new || views.slot != work.active() {
        *focus = Focus::default();
    }
    views.slot = work.active();
    if is_new {
        views.cameras[views.slot] = Some((lineage, None));
        views.orbit = if views.slot == Slot::Mountains { Orbit::default() } else { views.orbit };
    }

    let count = 1 + scene.rivals.len();
    let [columns, rows] = pane_grid(count, scene, views.room.size().max(Vec2::splat(1.0)).into());
    let share = (views.room.size() / Vec2::new(columns as f32, rows as f32)).floor();
    let inset = if count > 1 { Vec2::new(2.0, Views::CAPTION) } else { Vec2::ZERO };
    let extent = (share - inset).max(Vec2::splat(1.0));
    let pane = |index: u32| {
        Rect::from_min_size(
            views.room.min
                + share * Vec2::new((index % columns) as f32, (index / columns) as f32)
                + inset,
            extent,
        )
    };
    views.panes = (0..count as u32).map(pane).collect();
    views.fitted = Viewport::fitted(scene, extent.into());
    focus.pane = focus.pane.min(count - 1);

    let land = sceneries[views.slot]
        .backdrop_of(work.document())
        .and_then(|backdrop| backdrop.land_range());
    views.is_3d = views.wants_3d && land.is_some();
    if let Some(land) = land.filter(|_| views.is_3d) {
        let vertices = if views.has_gpu { 500_000 } else { 36_000 } / count;
        views.heightfield.take_if(|field| !field.is_of(scene, land, vertices));
        views.heightfield =
            views.heightfield.take().or_else(|| Heightfield::new(scene, land, vertices));
    }
}

fn look(mut actions: MessageReader<Action>, mut views: ResMut<Views>) {
    for action in actions.read() {
        let middle = Vec2::from(views.fitted.extent) / 2.0;
        match *action {
            Action::Camera(Look::Fit) if views.is_3d => {
                views.orbit = Orbit { lift: views.orbit.lift, ..default() }
            }
            Action::Camera(Look::Fit) => views.aim(None),
            Action::Camera(Look::Zoom(factor)) => views.zoom(factor, middle),
            Action::Camera(Look::Pan(by)) if views.is_3d => views.orbit(by / 2.0),
            Action::Camera(Look::Pan(by)) => views.pan(by),
            Action::Camera(Look::Reveal(cell)) if !views.is_3d => {
                let off_centre = Vec2::from(views.viewport().centre_of(cell)) - middle;
                let beyond = off_centre - off_centre.clamp(-middle, middle);
                if beyond != Vec2::ZERO {
                    views.pan(-beyond - beyond.normalized() * 60.0);
                }
            }
            _ => {}
        }
    }
}
