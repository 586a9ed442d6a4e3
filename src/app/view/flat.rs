//! The flat view: each pane's texture on a rectangle, before a 2D camera.

use crate::picture::{Patch, Viewport, is_smooth};
use bevy::asset::embedded_asset;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::panes::{PixelDensity, SurfaceOf};
use super::texture::PaneTexture;
use super::{FlatCamera, Pane, View, ViewSystems};
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "flat.wesl");
    let contents = ViewSystems::Contents;
    app.add_plugins(Material2dPlugin::<MapMaterial>::default())
        .add_systems(Update, furnish_panes.in_set(contents).run_if(in_state(View::Flat)))
        .add_systems(PostUpdate, place_surfaces.in_set(contents).run_if(in_state(View::Flat)));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct MapMaterial {
    /// Pixels to a texel where cells keep their edges, and 1 where they blend.
    #[uniform(0)]
    sharpness: Vec2,
    #[texture(1)]
    #[sampler(2)]
    cells: Handle<Image>,
}

impl Material2d for MapMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://pathscope/app/view/flat.wesl".into()
    }
}

fn furnish_panes(
    mut commands: Commands,
    panes: Query<(Entity, &Pane, &PaneTexture), Added<Pane>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<MapMaterial>>,
) {
    for (entity, pane, texture) in &panes {
        // The pane is one unit wide and high, whatever its size on the screen.
        let projection = Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width: 1.0, height: 1.0 },
            ..OrthographicProjection::default_2d()
        });
        commands.entity(entity).insert((Camera2d, pane.camera(), projection, Msaa::Off));
        let material = MapMaterial { sharpness: Vec2::ONE, cells: texture.image.clone() };
        commands.spawn((
            Mesh2d(meshes.add(Rectangle::default())),
            MeshMaterial2d(materials.add(material)),
            SurfaceOf(entity),
            pane.layer(),
        ));
    }
}

fn place_surfaces(
    mut surfaces: Query<(
        &SurfaceOf,
        &MeshMaterial2d<MapMaterial>,
        &mut Transform,
        &mut Visibility,
    )>,
    textures: Query<Ref<PaneTexture>>,
    mut materials: ResMut<Assets<MapMaterial>>,
    camera: Res<FlatCamera>,
    density: PixelDensity,
    work: Res<Work>,
) -> Result {
    let viewport = camera.viewport();
    for (pane, material, mut transform, mut visibility) in &mut surfaces {
        let texture = textures.get(pane.0)?;
        let Some(patch) = texture.patch() else {
            *visibility = Visibility::Hidden;
            continue;
        };
        visibility.set_if_neq(Visibility::Visible);
        transform.set_if_neq(placement(patch, &viewport));
        let texel = viewport.scale().map(|side| (side * patch.texel_side()) as f32 * density.get());
        let is_smooth = is_smooth(work.scene().scenario, &viewport);
        let sharpness = if is_smooth { Vec2::ONE } else { texel.into() };
        // A material sees a resized image only once it is changed itself.
        if let Some(mut material) = materials.get_mut(material)
            && (texture.is_changed() || material.sharpness != sharpness)
        {
            material.sharpness = sharpness;
        }
    }
    Ok(())
}

/// Stretches a unit square over the part of a pane that shows a patch.
fn placement(patch: &Patch, viewport: &Viewport) -> Transform {
    let texels = [patch.size().width(), patch.size().height()].map(f64::from);
    let first = patch.origin();
    let last = [0, 1].map(|axis| first[axis] + texels[axis] * patch.texel_side());
    let [min, max] = [first, last].map(|place| Vec2::from(viewport.picture_from_map(place)));
    let extent = Vec2::from(viewport.extent);
    let centre = min.midpoint(max) / extent - 0.5;
    // A very long, thin map must not vanish.
    let size = (max - min).max(Vec2::ONE) / extent;
    Transform::from_xyz(centre.x, -centre.y, 0.0).with_scale(size.extend(1.0))
}
