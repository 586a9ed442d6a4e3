//! The relief: each pane's texture on a lit mesh of the terrain, before a 3D camera.

use crate::scenario::Scene;
use bevy::asset::embedded_asset;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::shader::ShaderRef;

use super::heightfield::{Heightfield, Source};
use super::panes::SurfaceOf;
use super::texture::PaneTexture;
use super::{Orbit, Pane, Sceneries, View, ViewSystems};
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "relief.wesl");
    let contents = ViewSystems::Contents;
    let is_shown = || in_state(View::Relief);
    app.add_plugins(MaterialPlugin::<ReliefMaterial>::default())
        .init_resource::<Terrain>()
        .add_systems(OnEnter(View::Relief), spawn_light)
        .add_systems(OnExit(View::Relief), |mut terrain: ResMut<Terrain>| terrain.field = None)
        .add_systems(Update, (reshape, furnish_panes).chain().in_set(contents).run_if(is_shown()))
        .add_systems(
            PostUpdate,
            (aim_cameras, place_surfaces, refresh_materials)
                .chain()
                .in_set(contents)
                .run_if(is_shown()),
        );
}

/// A map has no gloss or shadows, so it needs little of what `StandardMaterial` works out.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct ReliefMaterial {
    #[texture(0)]
    #[sampler(1)]
    cells: Handle<Image>,
}

impl Material for ReliefMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://pathscope/app/view/relief.wesl".into()
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

/// The shape of the relief, which all panes share.
#[derive(Resource)]
pub struct Terrain {
    /// `None` in the flat view, and until the map has been painted.
    pub field: Option<Heightfield>,
    top: Handle<Mesh>,
    sides: Handle<Mesh>,
}

impl FromWorld for Terrain {
    fn from_world(world: &mut World) -> Self {
        let meshes = world.resource::<Assets<Mesh>>();
        Self { field: None, top: meshes.reserve_handle(), sides: meshes.reserve_handle() }
    }
}

/// The sun stands in the north-west, as it does in the shading of the map's own colours. With the
/// ambient light, level ground has about the colour that it has in the flat view.
fn spawn_light(mut commands: Commands) {
    commands.insert_resource(GlobalAmbientLight { brightness: 480.0, ..default() });
    commands.spawn((
        DirectionalLight { illuminance: 2200.0, ..default() },
        Transform::from_xyz(-1.0, 1.5, -1.0).looking_at(Vec3::ZERO, Vec3::Y),
        (0..=1 + Scene::MAX_RIVALS).collect::<RenderLayers>(),
        DespawnOnExit(View::Relief),
    ));
}

fn reshape(
    mut terrain: ResMut<Terrain>,
    mut meshes: ResMut<Assets<Mesh>>,
    work: Res<Work>,
    sceneries: Res<Sceneries>,
    adapter: Option<Res<RenderAdapterInfo>>,
) -> Result {
    let has_gpu = adapter.is_some_and(|adapter| adapter.device_type != wgpu_types::DeviceType::Cpu);
    let vertices = if has_gpu { 300_000 } else { 36_000 } / work.scene().methods().count();
    let backdrop = sceneries[work.active()].backdrop_of(work.document());
    let source = backdrop.and_then(|backdrop| Source::new(work.scene(), backdrop, vertices));
    if terrain.field.as_ref().map(|field| &field.source) != source.as_ref() {
        terrain.field = source.map(Heightfield::new);
        if let Some(field) = &terrain.field {
            meshes.insert(&terrain.top, field.top())?;
            meshes.insert(&terrain.sides, field.sides())?;
        }
    }
    Ok(())
}

fn furnish_panes(
    mut commands: Commands,
    panes: Query<(Entity, &Pane, &PaneTexture), Added<Pane>>,
    terrain: Res<Terrain>,
    mut materials: ResMut<Assets<ReliefMaterial>>,
) {
    for (entity, pane, texture) in &panes {
        commands.entity(entity).insert((
            Camera3d::default(),
            pane.camera(),
            Msaa::Sample4,
            // Clusters are for point lights, and there are none.
            ClusterConfig::Single,
        ));
        let material = materials.add(ReliefMaterial { cells: texture.image.clone() });
        for mesh in [&terrain.top, &terrain.sides] {
            commands.spawn((
                Mesh3d(mesh.clone()),
                MeshMaterial3d(material.clone()),
                SurfaceOf(entity),
                pane.layer(),
                // It is always in view, and its bounds change with every stroke.
                NoFrustumCulling,
            ));
        }
    }
}

fn aim_cameras(
    mut panes: Query<(&Pane, &mut Transform, &mut Projection)>,
    terrain: Res<Terrain>,
    orbit: Res<Orbit>,
) {
    let Some(field) = &terrain.field else { return };
    for (pane, mut transform, mut projection) in &mut panes {
        (*transform, *projection) = orbit.camera(pane.rect.aspect_ratio(), field.half_size());
    }
}

fn place_surfaces(
    mut surfaces: Query<(&mut Transform, &mut Visibility), With<SurfaceOf>>,
    terrain: Res<Terrain>,
    orbit: Res<Orbit>,
) {
    for (mut transform, mut visibility) in &mut surfaces {
        let Some(field) = &terrain.field else {
            *visibility = Visibility::Hidden;
            continue;
        };
        visibility.set_if_neq(Visibility::Visible);
        transform.set_if_neq(field.transform(orbit.lift));
    }
}

/// A material sees a resized image only once it is changed itself.
fn refresh_materials(
    surfaces: Query<(&SurfaceOf, &MeshMaterial3d<ReliefMaterial>)>,
    recomposed: Query<(), Changed<PaneTexture>>,
    mut materials: ResMut<Assets<ReliefMaterial>>,
) {
    for (_, material) in surfaces.iter().filter(|(pane, _)| recomposed.contains(pane.0)) {
        if let Some(material) = materials.get_mut(material) {
            material.into_inner();
        }
    }
}
