//! Keeps the open map's own colours up to date.

use crate::document::Scenery;
use bevy::prelude::*;

use super::ViewSystems;
use crate::app::schedule::Pace;
use crate::app::workspace::{EditInProgress, PerSlot, Work};

pub fn plugin(app: &mut App) {
    app.init_resource::<Sceneries>().add_systems(Update, repaint.in_set(ViewSystems::Scenery));
}

pub type Sceneries = PerSlot<Scenery>;

impl Sceneries {
    /// The lowest and highest land of the open map, if it is terrain and has been painted.
    pub fn land_range(&self, work: &Work) -> Option<(f32, f32)> {
        self[work.active()].backdrop_of(work.document())?.land_range()
    }
}

fn repaint(
    work: Res<Work>,
    edit: Res<EditInProgress>,
    mut sceneries: ResMut<Sceneries>,
    mut pace: ResMut<Pace>,
) {
    let scenery = &mut sceneries[work.active()];
    scenery.tick(work.document(), edit.is_some());
    if scenery.is_busy() {
        pace.at_least(Pace::Waiting);
    }
}
