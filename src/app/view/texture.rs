//! Composes the cells that each pane shows into its texture. Tiles have no sprites.

use crate::document::{Appearance, Version};
use crate::picture::{Patch, compose};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::Extent3d;

use super::panes::PixelDensity;
use super::{FlatCamera, Pane, Sceneries, View, ViewSystems};
use crate::app::search::Searches;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.add_observer(add_texture).add_systems(PostUpdate, recompose.in_set(ViewSystems::Panes));
}

#[derive(Component)]
pub struct PaneTexture {
    pub image: Handle<Image>,
    contents: Option<Contents>,
}

impl PaneTexture {
    /// The part of the map that the image holds, if there is anything to show.
    pub fn patch(&self) -> Option<&Patch> {
        self.contents.as_ref().map(|contents| &contents.patch)
    }
}

/// All that decides a texture's texels.
#[derive(PartialEq)]
struct Contents {
    patch: Patch,
    document: Version,
    scenery: Option<(Version, bool)>,
    search: Appearance,
}

fn add_texture(pane: On<Add<Pane>>, mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let image = images.add(Image { sampler: ImageSampler::linear(), ..default() });
    commands.entity(pane.entity).insert(PaneTexture { image, contents: None });
}

fn recompose(
    mut panes: Query<(&Pane, &mut PaneTexture)>,
    mut images: ResMut<Assets<Image>>,
    (work, searches, sceneries): (Res<Work>, Res<Searches>, Res<Sceneries>),
    (view, camera, density): (Res<State<View>>, Res<FlatCamera>, PixelDensity),
) {
    let (search, scenery) = (&searches[work.active()], &sceneries[work.active()]);
    let patch = match view.get() {
        View::Flat => Patch::visible(&camera.viewport(), density.get()),
        View::Relief => Some(Patch::whole(work.scene().map.size())),
    };
    let Some((backdrop, patch)) = scenery.backdrop_of(work.document()).zip(patch) else {
        return panes.iter_mut().for_each(|(_, mut texture)| texture.contents = None);
    };
    let pixels = match view.get() {
        View::Flat => camera.viewport().cell_side() * density.get(),
        View::Relief => f32::INFINITY,
    };
    let patch = patch.refined(backdrop, pixels);
    for (pane, mut texture) in &mut panes {
        let wanted = Contents {
            patch: patch.clone(),
            document: work.document().version(),
            scenery: scenery.appearance(),
            search: search.appearance(),
        };
        if texture.contents.as_ref() != Some(&wanted)
            && let Some(mut image) = images.get_mut(&texture.image)
        {
            let size = patch.size();
            image.resize(Extent3d { width: size.width(), height: size.height(), ..default() });
            let (texels, _) = image.data.get_or_insert_default().as_chunks_mut();
            compose(backdrop, &search.moment(work.scene(), pane.index), &patch, texels);
            texture.contents = Some(wanted);
        }
    }
}
