//! Keeps the open map's own colours up to date.

use crate::document::Scenery;
use crate::picture::Backdrop;
use bevy::prelude::*;

use super::ViewSystems;
use crate::app::schedule::Pace;
use crate::app::workspace::{EditInProgress, PerSlot, Work};

pub fn plugin(app: &mut App) {
    app.init_resource::<Sceneries>().add_systems(Update, repaint.in_set(ViewSystems::Scenery));
}

pub type Sceneries = PerSlot<Scenery>;

impl Sceneries {
    /// That of the open map, if it has been painted.
    pub fn backdrop(&self, work: &Work) -> Option<&Backdrop> {
        self[work.active()].backdrop_of(work.document())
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
