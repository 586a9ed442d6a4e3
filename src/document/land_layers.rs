//! The layers that files lay over an open terrain, each of which can be added, switched off and removed.

use std::path::Path;

use crate::Progress;
use crate::formats::{self, Added, FileError, Pricing};
use crate::map::{Layer, LayerKind};
use crate::scenario::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum LandLayer {
    Friction,
    Barriers,
    Trails,
    Picture,
    Track,
}

impl LandLayer {
    /// Its name, and what it is.
    pub fn describe(self) -> [&'static str; 2] {
        match self {
            Self::Friction => {
                ["Friction", "A raster of land cover, or of what multiplies each cell's cost"]
            }
            Self::Barriers => ["Barriers", "Rivers, fences and areas to avoid, as GeoJSON or GPX"],
            Self::Trails => {
                ["Trails", "Lines that are easier going and bridge what blocks, as GeoJSON or GPX"]
            }
            Self::Picture => {
                ["Picture", "A georeferenced map or photograph, to drape over the ground"]
            }
            Self::Track => ["Track", "A recorded walk as GPX, to price beside the route"],
        }
    }

    pub fn is_in(self, scene: &Scene) -> bool {
        match self {
            Self::Friction => scene.cover.is_some() || scene.map.has_values(LayerKind::Friction),
            Self::Barriers => scene.map.has_values(LayerKind::Barriers),
            Self::Trails => scene.map.has_values(LayerKind::Trails),
            Self::Picture => scene.drape.is_some(),
            Self::Track => scene.track.is_some(),
        }
    }

    pub fn switch(self, scene: &mut Scene) -> &mut bool {
        match self {
            Self::Friction => &mut scene.rules.uses.friction,
            Self::Barriers => &mut scene.rules.uses.barriers,
            Self::Trails => &mut scene.rules.uses.trails,
            Self::Picture => &mut scene.overlays.drape,
            Self::Track => &mut scene.overlays.track,
        }
    }

    /// Barriers and trails join those that the scene has, and the rest replace its own.
    pub fn read(
        self,
        path: &Path,
        scene: &mut Scene,
        progress: &Progress,
    ) -> Result<Added, FileError> {
        match self {
            Self::Friction => formats::add_friction(scene, path, Pricing::Later, progress),
            Self::Barriers => {
                formats::add_barriers(scene, &[path], progress).map(|()| Added::default())
            }
            Self::Trails => {
                formats::add_trails(scene, &[path], progress).map(|()| Added::default())
            }
            Self::Picture => formats::add_drape(scene, path, progress),
            Self::Track => formats::add_track(scene, path, progress),
        }
    }

    /// Between two scenes of one size.
    pub fn copy(self, from: &Scene, to: &mut Scene) {
        let map = to.map.clone();
        match self {
            Self::Friction => {
                to.map = map.with_friction(from.map.friction().cloned());
                to.cover = from.cover.clone();
            }
            Self::Barriers => to.map = map.with_barriers(from.map.barriers().cloned()),
            Self::Trails => to.map = map.with_trails(from.map.trails().cloned()),
            Self::Picture => to.drape = from.drape.clone(),
            Self::Track => to.track = from.track.clone(),
        }
    }

    /// Takes this layer from a scene that it was read into. Other barriers and trails may have come meanwhile.
    pub fn add(self, from: &Scene, to: &mut Scene) {
        let union = |old: Option<&Layer<bool>>, new: Option<&Layer<bool>>| match (old, new) {
            (Some(old), Some(new)) => Some(Layer::from_fn(old.size(), |it| old[it] || new[it])),
            _ => new.or(old).cloned(),
        };
        let map = to.map.clone();
        match self {
            Self::Barriers => {
                to.map = map.with_barriers(union(to.map.barriers(), from.map.barriers()))
            }
            Self::Trails => to.map = map.with_trails(union(to.map.trails(), from.map.trails())),
            _ => self.copy(from, to),
        }
        *self.switch(to) = true;
    }

    pub fn remove(self, scene: &mut Scene) {
        self.copy(&Scene::new(scene.scenario, scene.map.blank()), scene);
        *self.switch(scene) = true;
    }
}
