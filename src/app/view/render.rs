//! Composes the cells that each pane shows, and says where they go.

use bevy::prelude::*;
use pathscope::document::{Slot, Version};
use pathscope::picture::palette::Rgba;
use pathscope::picture::{Patch, compose, is_smooth};
use pathscope::scenario::Scene;

use super::painter::Geometry;
use super::{Painter, Sight, Views};
use crate::app::screen::Gpu;
use crate::app::searches::{Sceneries, Searches};
use crate::app::session::Work;
use crate::app::{Egui, Frame, Stage};

pub fn plugin(app: &mut App) {
    app.add_systems(Frame, update_panes.in_set(Stage::Render).run_if(resource_exists::<Painter>));
}

/// All that decides the panes' texels.
type Composed = (Slot, Version, Option<Version>, (u64, u64), Patch, usize);

fn update_panes(
    (egui, work, views): (Res<Egui>, Res<Work>, Res<Views>),
    (searches, sceneries): (Res<Searches>, Res<Sceneries>),
    (gpu, mut painter): (Res<Gpu>, ResMut<Painter>),
    (mut composed, mut texels): (Local<Option<Composed>>, Local<Vec<Rgba>>),
) {
    let (scene, search, scenery) =
        (work.scene(), &searches[work.active()], &sceneries[work.active()]);
    painter.begin(&gpu, views.heightfield.as_ref().filter(|_| views.is_3d()));
    let patch = if views.is_3d() {
        Some(Patch::whole(scene.map.size()))
    } else {
        Patch::visible(&views.viewport(), egui.pixels_per_point())
    };
    let Some((backdrop, patch)) = scenery.backdrop_of(work.document()).zip(patch) else { return };
    let wanted = Some((
        work.active(),
        work.document().version(),
        scenery.version(),
        search.appearance(),
        patch.clone(),
        views.panes.len(),
    ));
    for (index, &rect) in views.panes.iter().enumerate() {
        if *composed != wanted {
            texels.resize(patch.size().area(), Rgba::default());
            compose(backdrop, &search.moment(scene, index), &patch, &mut texels);
            painter.colour(&gpu, index, patch.size(), &texels);
        }
        let geometry = geometry(&views.sight(index), scene, &patch, &egui);
        painter.show(&gpu, index, &geometry, rect * egui.pixels_per_point());
    }
    *composed = wanted;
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
    let is_sharp = !is_smooth(scene.scenario, viewport);
    let size = patch.size();
    Geometry {
        clip_from_mesh: clip_from_mesh.to_cols_array_2d(),
        texel_from_mesh: [texel(last) - texel(first), texel(first)].map(Vec2::into),
        sharpness: viewport
            .scale()
            .map(|side| if is_sharp { (side * patch.texel_side()) as f32 * density } else { 1.0 }),
        texel_size: [size.width(), size.height()].map(|side| 1.0 / side as f32),
    }
}
