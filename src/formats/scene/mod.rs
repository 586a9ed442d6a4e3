//! Scene files: one JSON object that holds a whole [`Scene`].

mod check;
mod glyphs;
mod number_layer;
mod packing;
mod read;
mod weight_layer;
mod write;

use crate::map::LayerKind;
use crate::scenario::Scene;

pub(super) use read::read;
pub use write::{save_scene, write_scene};

/// Raised only when an older Pathscope would misread a new file. New keys do not need that.
const VERSION: u64 = 2;

/// The oldest version that holds a scene. A reader of version 1 would pass over these keys, and find
/// another route.
fn version_of(scene: &Scene) -> u64 {
    let layers = [LayerKind::Friction, LayerKind::Barriers, LayerKind::Trails];
    let has_layers = layers.into_iter().any(|layer| scene.map.has_values(layer));
    let has_lists = !scene.other_starts.is_empty() || !scene.estimates.is_empty();
    let has_settings =
        scene.rules.unit_size > 1 || scene.methods().any(|method| method.smooth || method.reopen);
    if has_layers || has_lists || has_settings { VERSION } else { 1 }
}
