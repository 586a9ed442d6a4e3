//! Puts each pane's composed cells on the GPU. Tiles have no sprites: a pane is one textured mesh.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::image::ImageSampler;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};
use pathscope::document::{Slot, Version};
use pathscope::picture::{Patch, compose, is_smooth};
use pathscope::scenario::Scene;

use super::heightfield::mesh_of;
use super::{Sight, Views};
use crate::app::searches::{Sceneries, Searches};
use crate::app::session::Work;
use crate::app::{Egui, Frame, Stage};

const SHADER: Handle<Shader> = uuid_handle!("6b0f3f0e-5a1c-4d0b-9d55-7c2f4f6f7a11");

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../../assets/map.wgsl"), "map.wgsl");
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("a fixed handle is always valid");
    app.add_plugins(Material2dPlugin::<PaneMaterial>::default())
        .add_systems(Startup, spawn_panes)
        .add_systems(Frame, update_panes.in_set(Stage::Render));
}

/// See `map.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
struct Geometry {
    clip_from_mesh: Mat4,
    texel_from_mesh: Vec4,
    bounds: Vec4,
    sharpness_and_texel: Vec4,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(IsRelief)]
struct PaneMaterial {
    #[uniform(0)]
    geometry: Geometry,
    #[texture(1)]
    #[sampler(2)]
    texels: Handle<Image>,
    is_relief: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct IsRelief(bool);

impl From<&PaneMaterial> for IsRelief {
    fn from(material: &PaneMaterial) -> Self {
        Self(material.is_relief)
    }
}

impl Material2d for PaneMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.fragment.iter_mut().for_each(|fragment| {
            fragment.shader_defs.extend(key.bind_group_data.0.then(|| "RELIEF".into()))
        });
        Ok(())
    }
}

/// All that decides a pane's texels.
type Composed = (Slot, Version, Option<Version>, (u64, u64), Patch);

/// A pane has two entities, one for each view, of which at most one is shown.
#[derive(Component)]
struct Pane {
    index: usize,
    is_relief: bool,
    composed: Option<Composed>,
}

#[derive(Resource)]
struct ReliefMesh {
    handle: Handle<Mesh>,
    serial: Option<u64>,
}

fn spawn_panes(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PaneMaterial>>,
) {
    let square = mesh_of(
        vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y],
        vec![Vec2::ZERO; 4],
        vec![0, 1, 2, 1, 3, 2],
    );
    let (flat, relief) = (meshes.add(square.clone()), meshes.add(square));
    for (index, is_relief) in
        (0..=Scene::MAX_RIVALS).flat_map(|index| [(index, false), (index, true)])
    {
        let material = PaneMaterial {
            geometry: default(),
            texels: images.add(image(1, 1, vec![0; 4])),
            is_relief,
        };
        let mesh = Mesh2d(if is_relief { &relief } else { &flat }.clone());
        commands.spawn((
            Pane { index, is_relief, composed: None },
            mesh,
            MeshMaterial2d(materials.add(material)),
            NoFrustumCulling,
            Visibility::Hidden,
        ));
    }
    commands.insert_resource(ReliefMesh { handle: relief, serial: None });
}

fn image(width: u32, height: u32, bytes: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    // The bytes are moved to the renderer, not copied.
    let image = Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    Image { sampler: ImageSampler::linear(), ..image }
}

fn update_panes(
    (egui, work, views): (Res<Egui>, Res<Work>, Res<Views>),
    (searches, sceneries): (Res<Searches>, Res<Sceneries>),
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PaneMaterial>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut relief: ResMut<ReliefMesh>,
    mut panes: Query<(&mut Pane, &mut Visibility, &MeshMaterial2d<PaneMaterial>)>,
) -> Result {
    let (scene, search, scenery) =
        (work.scene(), &searches[work.active()], &sceneries[work.active()]);
    if let Some(field) = views
        .heightfield
        .as_ref()
        .filter(|field| relief.serial.replace(field.serial) != Some(field.serial))
    {
        meshes.insert(&relief.handle, field.mesh())?;
    }
    let patch = if views.is_3d() {
        Some(Patch::whole(scene.map.size()))
    } else {
        Patch::visible(&views.viewport(), egui.pixels_per_point())
    };
    for (mut pane, mut visibility, material) in &mut panes {
        let is_used = pane.index < views.panes.len() && pane.is_relief == views.is_3d();
        let shown = scenery.backdrop_of(work.document()).zip(patch.clone()).filter(|_| is_used);
        visibility.set_if_neq(if shown.is_some() {
            Visibility::Visible
        } else {
            Visibility::Hidden
        });
        let (Some((backdrop, patch)), Some(before)) = (shown, materials.get(material)) else {
            continue;
        };

        let updated = PaneMaterial {
            geometry: geometry(&views.sight(pane.index), scene, &patch, &egui),
            ..before.clone()
        };
        let is_moved = updated.geometry != before.geometry;
        let composed = Some((
            work.active(),
            work.document().version(),
            scenery.version(),
            search.appearance(),
            patch.clone(),
        ));
        if pane.composed != composed {
            let mut bytes = vec![0; 4 * patch.size().area()];
            compose(backdrop, &search.moment(scene, pane.index), &patch, bytes.as_chunks_mut().0);
            images.insert(
                &updated.texels,
                image(patch.size().width(), patch.size().height(), bytes),
            )?;
            pane.composed = composed;
        }
        // A texture of another size is a new one, and its size is part of the geometry.
        if is_moved {
            materials.insert(material, updated)?;
        }
    }
    Ok(())
}

fn geometry(sight: &Sight, scene: &Scene, patch: &Patch, egui: &egui::Context) -> Geometry {
    let (screen, viewport, density) =
        (egui.viewport_rect(), &sight.viewport, egui.pixels_per_point());
    let cells = [viewport.size.width(), viewport.size.height()].map(f64::from);
    // Maps the unit square onto a rectangle of the screen, with y down.
    let onto = |rect: egui::Rect| {
        let (corner, size) =
            (rect.min.to_vec2() / screen.size() * 2.0, rect.size() / screen.size() * 2.0);
        Mat4::from_translation(Vec3::new(corner.x - 1.0, 1.0 - corner.y, 0.0))
            * Mat4::from_scale(Vec3::new(size.x, -size.y, 1.0))
    };
    let (clip_from_mesh, [first, last]) = match &sight.perspective {
        Some(perspective) => {
            let square_from_clip = Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0))
                * Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0));
            (onto(sight.rect) * square_from_clip * perspective.projection, [[0.0; 2], cells])
        }
        None => {
            let seen = [[0.0; 2], viewport.extent]
                .map(|corner| viewport.map_from_picture(corner))
                .map(|place| [0, 1].map(|axis| place[axis].clamp(0.0, cells[axis])));
            let [min, max] =
                seen.map(|place| sight.rect.min + viewport.picture_from_map(place).into());
            (
                onto(egui::Rect::from_min_max(min, max.max(min + egui::Vec2::splat(1.0))))
                    * Mat4::from_translation(Vec3::Z * 0.5),
                seen,
            )
        }
    };
    let texel = |place: [f64; 2]| {
        Vec2::from(
            [0, 1].map(|axis| ((place[axis] - patch.origin()[axis]) / patch.texel_side()) as f32),
        )
    };
    let is_sharp = sight.perspective.is_none() && !is_smooth(scene.scenario, viewport);
    let sharpness = Vec2::from(
        viewport
            .scale()
            .map(|side| if is_sharp { (side * patch.texel_side()) as f32 * density } else { 1.0 }),
    );
    let pair = |a: Vec2, b: Vec2| Vec4::new(a.x, a.y, b.x, b.y);
    Geometry {
        clip_from_mesh,
        texel_from_mesh: pair(texel(last) - texel(first), texel(first)),
        bounds: Vec4::new(
            sight.rect.left(),
            sight.rect.top(),
            sight.rect.right(),
            sight.rect.bottom(),
        ) * density,
        sharpness_and_texel: pair(
            sharpness,
            Vec2::new(patch.size().width() as f32, patch.size().height() as f32).recip(),
        ),
    }
}
