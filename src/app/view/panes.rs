//! A pane is a camera with a viewport. There is one for each method in the race.

use crate::picture::{self, pane_grid};
use bevy::camera::Viewport;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiOutput, EguiPrimaryContextPass};

use super::{FlatCamera, View, ViewSystems};
use crate::app::schedule::UiSystems;
use crate::app::search::Searches;
use crate::app::workspace::Work;

/// The height of the caption over each pane of a race.
pub const CAPTION_HEIGHT: f32 = 26.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(MapArea(egui::Rect::ZERO))
        .add_systems(Update, spawn_panes.in_set(ViewSystems::Panes))
        .add_systems(EguiPrimaryContextPass, lay_out.in_set(UiSystems::Layout))
        .add_systems(PostUpdate, set_viewports.in_set(ViewSystems::Panes));
}

/// The part of the window that the panels leave for the map, in egui's points.
#[derive(Resource, Deref)]
pub struct MapArea(pub egui::Rect);

#[derive(Component)]
pub struct Pane {
    /// The place of its method in the race.
    pub index: usize,
    /// In egui's points. All panes have one size.
    pub rect: egui::Rect,
}

impl Pane {
    /// Each pane has its own colours, so its camera sees only its own surface.
    pub(super) fn layer(&self) -> RenderLayers {
        RenderLayers::layer(1 + self.index)
    }

    /// What a pane's camera has in either view.
    pub(super) fn camera(&self) -> impl Bundle {
        // The map's colours are exact, and are the legend's.
        (Camera { order: self.index as isize, ..default() }, Tonemapping::None, self.layer())
    }
}

/// On a mesh that shows the map to a pane.
#[derive(Component)]
#[relationship(relationship_target = Surfaces)]
pub(super) struct SurfaceOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = SurfaceOf, linked_spawn)]
pub(super) struct Surfaces(Vec<Entity>);

pub(super) fn spawn_panes(
    mut commands: Commands,
    panes: Query<(Entity, &Pane)>,
    work: Res<Work>,
    searches: Res<Searches>,
    view: Res<State<View>>,
) {
    let wanted = searches[work.active()].pane_count(work.scene());
    for (entity, _) in panes.iter().filter(|(_, pane)| pane.index >= wanted) {
        commands.entity(entity).despawn();
    }
    for index in panes.count()..wanted {
        commands.spawn((Pane { index, rect: egui::Rect::ZERO }, DespawnOnExit(*view.get())));
    }
}

fn lay_out(
    mut panes: Query<&mut Pane>,
    mut camera: ResMut<FlatCamera>,
    area: Res<MapArea>,
    work: Res<Work>,
) {
    use egui::{Rect, Vec2, vec2};
    let count = panes.count();
    let [columns, rows] = pane_grid(count, work.scene(), area.size().max(Vec2::splat(1.0)).into());
    let share = (area.size() / vec2(columns as f32, rows as f32)).floor();
    let inset = if count > 1 { vec2(2.0, CAPTION_HEIGHT) } else { Vec2::ZERO };
    let extent = (share - inset).max(Vec2::splat(1.0));
    for mut pane in &mut panes {
        let index = pane.index as u32;
        let offset = share * vec2((index % columns) as f32, (index / columns) as f32);
        pane.rect = Rect::from_min_size(area.min + offset + inset, extent);
    }
    camera.fitted = picture::Viewport::fitted(work.scene(), extent.into());
}

fn set_viewports(mut panes: Query<(&Pane, &mut Camera)>, density: PixelDensity) {
    for (pane, mut camera) in &mut panes {
        let pixels = pane.rect * density.get();
        let [min, max] = [pixels.min, pixels.max].map(|at| vec2(at.x, at.y).round().as_uvec2());
        let physical_size = max.saturating_sub(min).max(UVec2::ONE);
        camera.viewport = Some(Viewport { physical_position: min, physical_size, ..default() });
    }
}

/// The window's pixels to one of egui's points.
#[derive(SystemParam)]
pub(super) struct PixelDensity<'w, 's>(Single<'w, 's, &'static EguiOutput>);

impl PixelDensity<'_, '_> {
    pub fn get(&self) -> f32 {
        self.0.pixels_per_point
    }
}
